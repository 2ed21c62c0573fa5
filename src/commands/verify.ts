import type { KeyObject } from 'node:crypto';
import type { Candidate, Source } from '../candidate/candidate.ts';
import { hashEntries } from '../candidate/hash.ts';
import { openCandidate } from '../candidate/open.ts';
import { buildDigest } from '../certificate/build-digest.ts';
import { compare, noDifferences } from '../certificate/compare.ts';
import { compareRules, NOT_COMPARABLE, type RulesCheck } from '../certificate/compare-rules.ts';
import { treeDigest } from '../certificate/digests.ts';
import { type KeyOptions, keyId, loadKeys } from '../certificate/keys.ts';
import { type Certificate, openCertificate } from '../certificate/open.ts';
import type { Predicate } from '../certificate/statement.ts';
import { RESCAN } from '../certificate/types.ts';
import type { Config } from '../config/schema.ts';
import type { Registry, RegistrySources } from '../registry/load.ts';
import { count } from '../report/words.ts';
import type { Mask } from '../results/mask.ts';
import type { Finding, Report } from '../results/report.ts';
import { conclude } from '../results/verdict.ts';
import { hasExpired } from '../results/waivers.ts';
import { type ConfigOptions, loadConfigWithWaivers } from './load-config.ts';
import { loadRules } from './load-rules.ts';

export interface VerifyOptions extends Omit<Source, 'history'>, Pick<KeyOptions, 'publicKey'>, ConfigOptions {
  certificate: string;
  /** With the registry, added paths can be shown masked, and a change of the rules is noticed. */
  rules?: RegistrySources;
  /** Besides those of the config and those that the certificate records. */
  exclude?: readonly string[];
  reveal?: boolean;
}

const NOT_SHOWN = '[not shown]';

function difference(rule: string, path: string, message: string, remedy = RESCAN): Finding {
  return { rule, path, location: '', message, remedy };
}

/** How paths may be printed. */
interface Display {
  /** For text in the certificate, which passed the rules that it was made with. */
  known(text: string): string;
  /** For any other text, which was never scanned. */
  unscanned(text: string): string;
}

function displayOf(reveal: boolean | undefined, mask: Mask | undefined): Display {
  const known = (text: string): string => (reveal || !mask ? text : mask(text));
  return { known, unscanned: (text) => (reveal || mask ? known(text) : NOT_SHOWN) };
}

/** The findings that do not depend on the files. */
function faultsOf({ shard, waivers, tool }: Predicate, rules: RulesCheck | undefined): Finding[] {
  const faults: Finding[] = [];
  if (shard) {
    const message = `the certificate covers only shard ${shard.index} of ${shard.count}`;
    faults.push(difference('partial-certificate', '', message, 'Join all the shards with "leak-sweep merge".'));
  }
  if (hasExpired(waivers?.expires, new Date())) {
    const message = `the certificate rests on a waiver or allow entry that expired on ${waivers?.expires}`;
    faults.push(difference('waiver-expired', '', message));
  }
  if (rules === 'different') {
    const doubt = tool.build === buildDigest() ? '' : ', or the build that scanned read other names from it';
    faults.push(difference('rules-changed', '', `the registry has changed since the scan${doubt}`));
  }
  return faults;
}

type Outcome = Pick<Report, 'findings' | 'gaps'>;

async function compareTree(
  certificate: Certificate,
  candidate: Candidate,
  display: Display,
): Promise<Outcome & { files: number }> {
  const { subject, predicate } = certificate;
  const hashed = await hashEntries(candidate.entries);
  const allGaps = [...candidate.gaps, ...hashed.gaps];
  const unread = allGaps.flatMap(({ path }) => path ?? []);
  const { changed, removed, added, excluded, waived } = predicate.shard
    ? noDifferences()
    : await compare(certificate, { ...candidate, files: hashed.files }, unread);

  const addedRemedy =
    predicate.excluded.withheld || predicate.excluded.peppered
      ? `${RESCAN} If the scan left it out by a glob that holds a withheld name, pass that --exclude here too.`
      : RESCAN;
  const certified = new Set([...subject.map(({ name }) => name), ...predicate.tree.links.map(({ path }) => path)]);
  const show = (path: string): string => (certified.has(path) ? display.known(path) : display.unscanned(path));
  const findings = [
    ...changed.map((path) => difference('changed', show(path), 'it has changed since it was certified')),
    ...removed.map((path) => difference('removed', display.known(path), 'it was certified and is gone')),
    ...added.map((path) =>
      difference('added', display.unscanned(path), 'it is new, and was never scanned', addedRemedy),
    ),
  ];
  const leftOut = new Set(excluded);
  const gaps = allGaps
    .filter(({ path = '', sha256 }) => !(sha256 && waived.has(path)) && !leftOut.has(path))
    .map(({ sha256, ...gap }) => ({ ...gap, path: gap.path && show(gap.path) }));
  const files = hashed.files.filter(({ path }) => !leftOut.has(path));
  if (!predicate.shard && findings.length + gaps.length === 0 && treeDigest(files) !== predicate.tree.dirHash1)
    findings.push(difference('altered-certificate', '', "the certificate's digest is not that of its files"));
  return { findings, gaps, files: files.length };
}

function summaryOf(
  { findings, gaps, files }: Outcome & { files: number },
  { issuedAt }: Predicate,
  trusted?: KeyObject,
): string {
  if (findings.length > 0) return `the certificate does not cover this tree (${count(findings.length, 'differences')})`;
  if (gaps.length > 0) return `the tree could not be compared with the certificate (${count(gaps.length, 'gaps')})`;
  const signer = trusted ? `signed by key ${keyId(trusted).slice(0, 16)}` : 'of unchecked origin';
  return `the certificate of ${issuedAt}, ${signer}, covers exactly these paths and bytes (${count(files, 'files')})`;
}

interface Rescan {
  options: VerifyOptions;
  config: Config;
  predicate: Predicate;
  registry: Registry;
}

/** Where the registry cannot be compared with the certificate's, a scan shows whether it finds anything in these bytes. */
async function confirmByScan(
  verified: Report,
  why: string,
  { options, config, predicate, registry }: Rescan,
): Promise<Report> {
  const { paths, git, staged, repository, reveal, exclude = [] } = options;
  const { scanUnder } = await import('./scan.ts');
  const report = await scanUnder(registry, {
    paths,
    git,
    staged,
    repository,
    reveal,
    config: { ...config, ledger: undefined, engines: [] },
    exclude: [...predicate.excluded.globs, ...exclude],
    ocr: predicate.options.ocrLanguages.length > 0,
  });
  const warning = `the files were scanned again, since the certificate's rules cannot be compared with these: ${why}`;
  const result = report.verdict === 'clean' ? verified : report;
  return { ...result, warnings: [warning, ...result.warnings] };
}

/** Whether a certificate covers exactly these paths and bytes. Each difference is a finding. */
export async function verify(options: VerifyOptions): Promise<Report> {
  const { trusted } = await loadKeys({ publicKey: options.publicKey });
  const certificate = openCertificate(options.certificate, trusted);
  const { predicate } = certificate;
  const { registry, mask } = options.rules ? await loadRules(options.rules) : {};
  const display = displayOf(options.reveal, mask);
  const config = await loadConfigWithWaivers(options);
  const given = [...(config.exclude ?? []), ...(options.exclude ?? [])];
  const candidate = await openCandidate(options, [...predicate.excluded.globs, ...given]);
  const [rules, outcome] = await Promise.all([
    registry && compareRules(predicate, registry),
    compareTree(certificate, candidate, display),
  ]);
  outcome.findings.unshift(...faultsOf(predicate, rules));
  const further = given.filter((glob) => !predicate.excluded.globs.includes(glob) && candidate.excluded.get(glob));
  const report = conclude({
    tool: 'leak-sweep',
    findings: outcome.findings,
    gaps: outcome.gaps,
    controls: { ...predicate.controls, missing: [] },
    coverage: { files: outcome.files },
    summary: summaryOf(outcome, predicate, trusted),
    narrowings: [
      ...predicate.narrowings.map((text) => display.known(text)),
      ...further.map((glob) => `excluded ${display.unscanned(glob)} from this check`),
    ],
    notAsked: [
      ...(trusted ? [] : ['who issued the certificate (bytes were checked, not origin)']),
      ...(rules === 'same' || rules === 'different' ? [] : ['whether the registry has changed']),
    ],
    warnings: [],
  });
  const doubt = rules && NOT_COMPARABLE[rules];
  const needsScan = registry && doubt && report.verdict === 'clean';
  return needsScan ? confirmByScan(report, doubt, { options, config, predicate, registry }) : report;
}
