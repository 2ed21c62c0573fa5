import type { Candidate, Source } from '../candidate/candidate.ts';
import { openCandidate } from '../candidate/open.ts';
import { readEntry } from '../candidate/read.ts';
import { Refusal } from '../refusal.ts';
import { loadRegistry, type RegistrySources } from '../registry/load.ts';
import { conclude } from '../verdict/decide.ts';
import type { Finding, Report } from '../verdict/report.ts';
import { type HashedFile, registryDigest, treeDigest } from './digests.ts';
import { type Statement, statementSchema } from './statement.ts';
import { readCertificateJson } from './store.ts';
import { PREDICATE_TYPE } from './types.ts';

export interface VerifyOptions extends Source {
  certificate: string;
  /** With the registry, added paths can be shown masked, and a change of the rules is noticed. */
  rules?: RegistrySources;
  /** Besides those that the certificate records. */
  exclude?: readonly string[];
  reveal?: boolean;
}

const RESCAN = 'Scan again for a new certificate.';

function readStatement(file: string): Statement {
  const json = readCertificateJson(file);
  if (!json)
    throw new Refusal(
      'bad-certificate',
      'that file is not a leak-sweep certificate',
      'Give the certificate first, then the paths.',
    );
  if (json.predicateType !== PREDICATE_TYPE) {
    throw new Refusal('bad-certificate', 'the certificate is of a later format', 'Update leak-sweep.');
  }
  const { data } = statementSchema.safeParse(json);
  if (!data) throw new Refusal('bad-certificate', 'the certificate is damaged', RESCAN);
  return data;
}

/** Everything in a tree by its path, each with a text that changes when it does. */
function contentsOf(
  files: readonly HashedFile[],
  { links, emptyFolders }: Pick<Candidate, 'links' | 'emptyFolders'>,
): Map<string, string> {
  return new Map([
    ...files.map(({ path, sha256 }): [string, string] => [path, sha256]),
    ...links.map(({ path, target }): [string, string] => [path, `link to ${target}`]),
    ...emptyFolders.map((path): [string, string] => [path, 'empty folder']),
  ]);
}

/** Whether a certificate covers exactly these paths and bytes. Each difference is a finding. */
export async function verify(options: VerifyOptions): Promise<Report> {
  const { subject, predicate } = readStatement(options.certificate);
  const rules = options.rules && (await loadRegistry(options.rules)).rules;
  const mask = rules && (await (await import('../scan/mask.ts')).createMask(rules));
  const show = (path = ''): string => (options.reveal ? path : (mask?.(path) ?? '[not shown]'));

  const candidate = await openCandidate(options, [...predicate.options.exclude, ...(options.exclude ?? [])]);
  const files: HashedFile[] = [];
  const gaps = [...candidate.gaps];
  for (const entry of candidate.entries) {
    const reading = await readEntry(entry);
    if (reading.gap) gaps.push(reading.gap);
    else files.push({ path: entry.path, sha256: reading.sha256 });
  }

  const findings: Finding[] = [];
  const differs = (rule: string, path: string, message: string): void =>
    void findings.push({ rule, path, location: '', message, remedy: RESCAN });
  const isSameFiles = treeDigest(files) === predicate.tree.dirHash1;
  const listed = subject.map(({ name, digest }) => ({ path: name, sha256: digest.sha256 }));
  const certified = contentsOf(listed, predicate.tree);
  const present = contentsOf(files, candidate);
  const unread = new Set(gaps.map(({ path }) => path));
  for (const [path, content] of certified) {
    if (!present.has(path) && !unread.has(path)) differs('removed', path, 'it was certified and is gone');
    else if (present.has(path) && present.get(path) !== content)
      differs('changed', path, 'it has changed since it was certified');
  }
  for (const path of new Set([...present.keys(), ...unread])) {
    if (path !== undefined && !certified.has(path)) differs('added', show(path), 'it is new, and was never scanned');
  }
  if (!isSameFiles && findings.length + gaps.length === 0)
    differs('altered', '', "the certificate's digest is not that of its files");
  if (rules && (await registryDigest(rules, predicate.registry.salt)) !== predicate.registry.scrypt) {
    differs('rules-changed', '', 'the registry has changed since the scan');
  }

  return conclude({
    tool: 'leak-sweep',
    findings,
    gaps: gaps.map((gap) => ({ ...gap, path: certified.has(gap.path ?? '') ? gap.path : show(gap.path) })),
    controls: { ...predicate.controls, missing: [] },
    coverage: { files: files.length },
    narrowings: [...predicate.narrowings, ...(options.exclude ?? []).map((glob) => `excluded ${show(glob)}`)],
    notAsked: [
      'who issued the certificate (bytes were checked, not origin)',
      ...(rules ? [] : ['whether the registry has changed']),
    ],
    warnings: [],
  });
}
