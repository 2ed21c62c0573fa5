import { type KeyObject, randomBytes } from 'node:crypto';
import type { Candidate } from '../candidate/candidate.ts';
import type { SelectedRun } from '../candidate/select-files.ts';
import { OCR } from '../extract/ocr/index.ts';
import type { BuiltReport } from '../results/build-report.ts';
import { placeholderFor, sortedByPath, treeDigest } from './digests.ts';
import { methodOf } from './method.ts';
import { pepperedDigest, registryDigest, storable } from './secret-digest.ts';
import type { Predicate, Statement, Subject } from './statement.ts';
import { writeCertificate } from './store.ts';
import { PREDICATE_TYPE, STATEMENT_TYPE } from './types.ts';
import { exclusionsInside, waiversUsed } from './waivers-used.ts';

function pathsOf({ entries, links, emptyFolders, gaps }: Candidate): string[] {
  return [
    ...[...entries.filter(({ past }) => !past), ...links, ...gaps].flatMap(({ path }) => path ?? []),
    ...emptyFolders,
  ];
}

/** A glob that holds a name cannot be recorded, so a digest of the paths that it left out is recorded instead. */
async function exclusionsOf(
  run: SelectedRun,
  { mask }: BuiltReport,
  salt: string,
  key?: KeyObject,
): Promise<Predicate['excluded']> {
  const { candidate } = run;
  const globs = [...candidate.excluded.keys()].filter((glob) => mask(glob) === glob).sort();
  const inside = exclusionsInside(run, mask);
  if (globs.length === candidate.excluded.size) return { globs, inside };
  const scanned = new Set(pathsOf(candidate));
  const leftOut = pathsOf(await run.open(globs)).filter((path) => !scanned.has(path));
  return { globs, inside, peppered: (await pepperedDigest(leftOut, salt, key)).peppered };
}

async function registryOf(
  { registry, selection }: SelectedRun,
  dirHash1: string,
  key?: KeyObject,
): Promise<Predicate['registry']> {
  const rules = registry.rules.length;
  const earlier = selection.carry?.from?.predicate.registry;
  if (earlier && !selection.shard) return { ...earlier, rules };
  // All shards use their tree's digest as the salt, so that `merge` can compare them without the registry.
  const salt = selection.shard ? dirHash1 : randomBytes(16).toString('hex');
  return { rules, salt, ...storable(await registryDigest(registry, salt, key)) };
}

async function statementOf(run: SelectedRun, built: BuiltReport, key?: KeyObject): Promise<Statement> {
  const { candidate, evidence, settings, programs, selection } = run;
  const { report, waivedPaths, waiversExpire, mask } = built;
  const { carry, shard, elsewhere } = selection;
  const dirHash1 = treeDigest([...evidence.files, ...elsewhere.files]);
  const [registry, excluded, method] = await Promise.all([
    registryOf(run, dirHash1, key),
    exclusionsOf(run, built, dirHash1, key),
    methodOf(settings, programs),
  ]);
  const waivers = waiversUsed(run, built);
  // Only a waiver or an allow entry lets a path that holds a name get this far.
  const masked = waivedPaths.size > 0 ? mask : String;
  const recorded = (text: string): string => (masked(text) === text ? text : placeholderFor(text, dirHash1));

  const subject = sortedByPath(evidence.files).map(
    ({ path, sha256, used, picturesHoldText, excludedInside }): Subject => {
      const read = waivedPaths.has(masked(path)) ? 'waived' : used.includes(OCR.id) ? 'ocr' : 'exactly';
      const annotations = {
        read,
        carried: carry?.files.has(path) || undefined,
        partlyExcluded: Boolean(excludedInside?.length) || undefined,
        textInPictures: picturesHoldText || undefined,
      } as const;
      return { name: recorded(path), digest: { sha256 }, annotations };
    },
  );
  return {
    _type: STATEMENT_TYPE,
    subject,
    predicateType: PREDICATE_TYPE,
    predicate: {
      verdict: 'clean',
      issuedAt: new Date().toISOString(),
      tree: {
        dirHash1,
        files: evidence.files.length + elsewhere.files.length,
        links: sortedByPath(candidate.links).map(({ path, target }) => ({
          path: recorded(path),
          target: recorded(target),
        })),
        emptyFolders: candidate.emptyFolders.map(recorded).sort(),
      },
      history: candidate.history && { commits: candidate.history.commits, digest: candidate.history.digest },
      shard,
      carriedFrom: carry?.from && carry.files.size > 0 ? [carry.from.id] : undefined,
      ...method,
      engines: evidence.engines,
      registry,
      controls: { expected: report.controls.expected, observed: report.controls.observed },
      excluded,
      waivers: waivedPaths.size > 0 || waivers ? { expires: waiversExpire, digest: waivers } : undefined,
      narrowings: report.narrowings,
      notAsked: report.notAsked,
    },
  };
}

/** Writes the certificate of a clean run. */
export async function issueCertificate(
  file: string,
  run: SelectedRun,
  built: BuiltReport,
  key?: KeyObject,
): Promise<void> {
  writeCertificate(file, await statementOf(run, built, key), key);
}
