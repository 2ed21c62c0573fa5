import type { Source } from '../candidate/candidate.ts';
import { hashEntries } from '../candidate/hash.ts';
import { openCandidate } from '../candidate/open.ts';
import { compare, noDifferences } from '../certificate/compare.ts';
import { registryDigest, treeDigest } from '../certificate/digests.ts';
import { type KeyOptions, keyId, loadKeys } from '../certificate/keys.ts';
import { openCertificate } from '../certificate/open.ts';
import type { Predicate } from '../certificate/statement.ts';
import { RESCAN } from '../certificate/types.ts';
import { loadConfig } from '../config/load.ts';
import type { Config } from '../config/schema.ts';
import type { RegistrySources } from '../registry/load.ts';
import { count } from '../report/words.ts';
import type { Finding, Report } from '../results/report.ts';
import { conclude } from '../results/verdict.ts';
import { hasExpired } from '../results/waivers.ts';
import { loadRules } from './load-rules.ts';

export interface VerifyOptions extends Omit<Source, 'history'>, Pick<KeyOptions, 'publicKey'> {
  certificate: string;
  /** With the registry, added paths can be shown masked, and a change of the rules is noticed. */
  rules?: RegistrySources;
  /** Its exclusions apply, as they did to the scan. */
  config?: Config | string;
  /** Besides those that the certificate records. */
  exclude?: readonly string[];
  reveal?: boolean;
}

const NOT_SHOWN = '[not shown]';

function difference(rule: string, path: string, message: string, remedy = RESCAN): Finding {
  return { rule, path, location: '', message, remedy };
}

/** What is wrong with a certificate whatever the tree. */
function faultsOf({ shard, waivers }: Predicate, rulesHold: boolean): Finding[] {
  const faults: Finding[] = [];
  if (shard) {
    const message = `the certificate covers only shard ${shard.index} of ${shard.count}`;
    faults.push(difference('partial-certificate', '', message, 'Join all the shards with "leak-sweep merge".'));
  }
  if (hasExpired(waivers?.expires, new Date()))
    faults.push(
      difference('waiver-expired', '', `the certificate rests on a waiver that expired on ${waivers?.expires}`),
    );
  if (!rulesHold) faults.push(difference('rules-changed', '', 'the registry has changed since the scan'));
  return faults;
}

/** Whether a certificate covers exactly these paths and bytes. Each difference is a finding. */
export async function verify(options: VerifyOptions): Promise<Report> {
  const { trusted } = await loadKeys({ publicKey: options.publicKey });
  const certificate = openCertificate(options.certificate, trusted);
  const { predicate } = certificate;
  const { rules, mask } = options.rules ? await loadRules(options.rules) : {};
  const digest = rules && registryDigest(rules, predicate.registry.salt);
  // What the certificate says passed the rules of its day; anything else was never scanned.
  const showKnown = (text: string): string => (options.reveal || !mask ? text : mask(text));
  const showNew = (text: string): string => (options.reveal || mask ? showKnown(text) : NOT_SHOWN);

  const given = [...((await loadConfig(options.config)).exclude ?? []), ...(options.exclude ?? [])];
  const candidate = await openCandidate(options, [...predicate.excluded.globs, ...given]);
  const hashed = await hashEntries(candidate.entries);
  const gaps = [...candidate.gaps, ...hashed.gaps];
  const unread = gaps.flatMap(({ path }) => path ?? []);
  const { changed, removed, added, excluded, waived } = predicate.shard
    ? noDifferences()
    : await compare(certificate, { ...candidate, files: hashed.files }, unread);

  const addedRemedy = predicate.excluded.withheld
    ? `${RESCAN} If the scan left it out by a glob that holds a withheld name, pass that --exclude here too.`
    : RESCAN;
  const certified = new Set([
    ...certificate.subject.map(({ name }) => name),
    ...predicate.tree.links.map(({ path }) => path),
  ]);
  const show = (path: string): string => (certified.has(path) ? showKnown(path) : showNew(path));
  const findings = [
    ...faultsOf(predicate, !digest || (await digest) === predicate.registry.scrypt),
    ...changed.map((path) => difference('changed', show(path), 'it has changed since it was certified')),
    ...removed.map((path) => difference('removed', showKnown(path), 'it was certified and is gone')),
    ...added.map((path) => difference('added', showNew(path), 'it is new, and was never scanned', addedRemedy)),
  ];

  const leftOut = new Set(excluded);
  const open = gaps.filter(({ path = '', sha256 }) => !(sha256 && waived.has(path)) && !leftOut.has(path));
  const files = hashed.files.filter(({ path }) => !leftOut.has(path));
  if (findings.length + open.length === 0 && treeDigest(files) !== predicate.tree.dirHash1)
    findings.push(difference('altered-certificate', '', "the certificate's digest is not that of its files"));

  const signer = trusted ? `, signed by key ${keyId(trusted).slice(0, 16)}` : ', of unchecked origin';
  const summary =
    findings.length > 0
      ? `the certificate does not cover this tree (${count(findings.length, 'differences')})`
      : open.length > 0
        ? `the tree could not be compared with the certificate (${count(open.length, 'gaps')})`
        : `the certificate of ${predicate.issuedAt}${signer}, covers exactly these paths and bytes (${count(files.length, 'files')})`;
  const more = given.filter((glob) => !predicate.excluded.globs.includes(glob) && candidate.excluded.get(glob));
  return conclude({
    tool: 'leak-sweep',
    findings,
    gaps: open.map(({ sha256, ...gap }) => ({ ...gap, path: gap.path && show(gap.path) })),
    controls: { ...predicate.controls, missing: [] },
    coverage: { files: files.length },
    summary,
    narrowings: [
      ...predicate.narrowings.map(showKnown),
      ...more.map((glob) => `excluded ${showNew(glob)} from this check`),
    ],
    notAsked: [
      ...(trusted ? [] : ['who issued the certificate (bytes were checked, not origin)']),
      ...(rules ? [] : ['whether the registry has changed']),
    ],
    warnings: [],
  });
}
