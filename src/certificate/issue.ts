import { randomBytes } from 'node:crypto';
import { READERS } from '../controls/canaries.ts';
import { OCR } from '../extract/ocr/index.ts';
import { writeAtomically } from '../output/write.ts';
import { VERSION } from '../package.ts';
import type { Assessment, Run } from '../scan/assess.ts';
import { registryDigest, sortedByPath, treeDigest } from './digests.ts';
import type { Statement } from './statement.ts';
import { PREDICATE_TYPE, STATEMENT_TYPE } from './types.ts';

async function statementOf(run: Run, { report, waivedPaths, mask }: Assessment): Promise<Statement> {
  const { candidate, registry, settings, evidence } = run;
  const salt = randomBytes(16).toString('hex');
  // Only a waiver lets a path that holds a name get this far. The tree's digest still covers the real one.
  const hide = waivedPaths.size > 0 ? mask : String;
  return {
    _type: STATEMENT_TYPE,
    subject: sortedByPath(evidence.files).map(({ path, sha256, used }) => {
      const name = hide(path);
      const read = waivedPaths.has(name) ? 'waived' : used.includes(OCR.id) ? 'ocr' : 'exactly';
      return { name, digest: { sha256 }, annotations: { read } };
    }),
    predicateType: PREDICATE_TYPE,
    predicate: {
      verdict: 'clean',
      issuedAt: new Date().toISOString(),
      tree: {
        dirHash1: treeDigest(evidence.files),
        links: sortedByPath(candidate.links).map(({ path, target }) => ({ path: hide(path), target: hide(target) })),
        emptyFolders: candidate.emptyFolders.map((path) => hide(path)).sort(),
      },
      tool: { name: 'leak-sweep', version: VERSION },
      extractors: Object.fromEntries(
        READERS.filter(({ id }) => evidence.used.has(id)).map(({ id, version }) => [id, version]),
      ),
      engines: evidence.engines,
      registry: { rules: registry.rules.length, salt, scrypt: await registryDigest(registry.rules, salt) },
      controls: { expected: report.controls.expected, observed: report.controls.observed },
      options: {
        exclude: [...candidate.excluded.keys()].map((glob) => mask(glob)),
        ocrLanguages: [...(settings.ocr?.languages ?? [])],
        limits: { ...settings.limits },
      },
      narrowings: report.narrowings,
      notAsked: report.notAsked,
    },
  };
}

/** Writes the certificate of a clean run. */
export async function issueCertificate(file: string, run: Run, assessment: Assessment): Promise<void> {
  writeAtomically(file, `${JSON.stringify(await statementOf(run, assessment), null, 2)}\n`, 'the certificate');
}
