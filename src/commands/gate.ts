import type { Candidate, Source } from '../candidate/candidate.ts';
import { hashEntries } from '../candidate/hash.ts';
import { openCandidate } from '../candidate/open.ts';
import { buildDigest } from '../certificate/build-digest.ts';
import { linksDigest, treeDigest } from '../certificate/digests.ts';
import { registryDigest } from '../certificate/secret-digest.ts';
import { waiversDigest } from '../certificate/waivers-used.ts';
import type { Config } from '../config/schema.ts';
import { chooseEngines } from '../engines/names.ts';
import { refuseOutputInside } from '../io/write.ts';
import { type Explanation, explainStatus } from '../ledger/explain-status.ts';
import type { OverrideLine } from '../ledger/line.ts';
import { type LedgerOptions, ledgerFile, readLedger } from '../ledger/read.ts';
import { damageWarnings } from '../ledger/summary.ts';
import { type GateQuery, HOUR_MS, OVERRIDE_HOURS, statusOf } from '../ledger/tree-status.ts';
import { actor, appendLine } from '../ledger/write.ts';
import { Refusal } from '../refusal.ts';
import type { RegistrySources } from '../registry/load.ts';
import { count } from '../report/words.ts';
import type { Mask } from '../results/mask.ts';
import type { Gap, Report } from '../results/report.ts';
import { conclude } from '../results/verdict.ts';
import { type ConfigOptions, loadConfigWithWaivers } from './load-config.ts';
import { type LoadedRules, loadRules } from './load-rules.ts';

/** With no source, the tree of HEAD is checked. */
export interface GateOptions extends Omit<Source, 'history'>, LedgerOptions, ConfigOptions {
  rules: RegistrySources;
  /** Besides those of the config, as they were given to the scan. */
  exclude?: readonly string[];
  /** The reason for letting this tree pass unscanned. It is written to the ledger. */
  override?: string;
  /** How long the override lasts. */
  hours?: number;
}

interface Tree {
  candidate: Candidate;
  digests: Pick<GateQuery, 'tree' | 'links'>;
  /** Parts of the tree that its digests leave out. */
  unknown: Gap[];
}

function sourceOf({ paths = [], staged, repository, git }: GateOptions): Source {
  return { paths, staged, repository, git: git ?? (paths.length > 0 || staged ? undefined : 'HEAD') };
}

async function hashTree(options: GateOptions, config: Config): Promise<Tree> {
  const candidate = await openCandidate(sourceOf(options), [...(config.exclude ?? []), ...(options.exclude ?? [])]);
  const { files, gaps } = await hashEntries(candidate.entries);
  return {
    candidate,
    digests: { tree: treeDigest(files), links: linksDigest(candidate) },
    unknown: [...candidate.gaps, ...gaps].filter(({ sha256, reason }) => !sha256 && reason !== 'link-out'),
  };
}

async function queryOf(
  { candidate, digests }: Tree,
  config: Config,
  { registry, mask }: LoadedRules,
): Promise<GateQuery> {
  const [rules, build] = await Promise.all([registryDigest(registry, digests.tree), buildDigest()]);
  return {
    ...digests,
    rules,
    build,
    waivers: waiversDigest(config),
    exclusions: [...candidate.excluded.keys()].map((glob) => mask(glob)),
    engines: chooseEngines(config.engines).map(({ name }) => name),
  };
}

/** The scan that would record this tree, for a POSIX shell. */
function scanCommand(options: GateOptions, mask: Mask): string {
  const source = sourceOf(options);
  const { files = [], names = [], about = [], packs = [], column = [] } = options.rules;
  const flag = (name: string, ...values: (string | undefined)[]): string[] =>
    values.flatMap((value) => (value === undefined ? [] : [name, mask(value)]));
  const words = [
    ...(source.paths ?? []).map((path) => mask(path)),
    ...flag('--git', source.git),
    ...(source.staged ? ['--staged'] : []),
    ...flag('--rules', ...files),
    ...flag('--name', ...names.map(() => '...')),
    ...flag('--about', ...about.map(() => '...')),
    ...flag('--pack', ...packs),
    ...flag('--column', ...[column].flat()),
    ...flag('--exclude', ...(options.exclude ?? [])),
    ...flag('--config', typeof options.config === 'string' ? options.config : undefined),
    ...flag('--waivers', ...(options.waivers ?? [])),
    ...flag('--ledger', options.ledger),
  ];
  const quote = (word: string): string => (/^[\w./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return ['leak-sweep', ...words.map(quote)].join(' ');
}

function overrideLine(
  { override: reason = '', hours = OVERRIDE_HOURS }: GateOptions,
  covered: Pick<OverrideLine, 'tree' | 'links' | 'commit'>,
  mask: Mask,
): OverrideLine {
  if (reason.trim() === '') throw new Refusal('usage', 'an override needs a reason', 'Write it: --override "REASON".');
  if (!(hours > 0 && hours <= OVERRIDE_HOURS))
    throw new Refusal(
      'usage',
      `an override lasts ${OVERRIDE_HOURS} hours at most`,
      `Give --hours up to ${OVERRIDE_HOURS}.`,
    );
  const now = Date.now();
  const [at = '', until = ''] = [now, now + hours * HOUR_MS].map((time) => new Date(time).toISOString());
  const who = actor();
  return { ledger: 1, kind: 'override', at, until, who: who && mask(who), ...covered, reason: mask(reason.trim()) };
}

/** Narrowings for the paths that the gate was told to exclude, unless the recorded run excluded them too. */
function furtherExclusions({ excluded }: Candidate, recorded: readonly string[], mask: Mask): string[] {
  const isRecorded = (start: string): boolean => recorded.some((narrowing) => narrowing.startsWith(start));
  return [...excluded]
    .filter(([glob, left]) => left > 0 && !isRecorded(`excluded ${mask(glob)} (${count(left, 'paths')}`))
    .map(([glob]) => `excluded ${mask(glob)} from this check`);
}

function reportOf(explanation: Explanation, { candidate }: Tree, mask: Mask, warnings: string[] = []): Report {
  const { isOverridden, narrowings = [], ...rest } = explanation;
  const report = conclude({
    tool: 'leak-sweep',
    findings: [],
    gaps: [],
    controls: { expected: 0, observed: 0, missing: [] },
    coverage: { files: candidate.entries.length },
    notAsked: [],
    ...rest,
    narrowings: [...narrowings, ...furtherExclusions(candidate, narrowings, mask)],
    warnings,
  });
  return isOverridden ? { ...report, verdict: 'overridden' } : report;
}

/** Scans nothing: passes only if the ledger has a clean run over this exact tree under these rules, or an override. */
export async function gate(options: GateOptions): Promise<Report> {
  const config = await loadConfigWithWaivers(options);
  const ledger = await ledgerFile({ ...options, config });
  const rules = await loadRules(options.rules);
  const { mask } = rules;
  const tree = await hashTree(options, config);
  if (tree.unknown.length > 0) {
    const gaps = tree.unknown.map((gap) => ({ ...gap, path: gap.path && mask(gap.path) }));
    return reportOf({ summary: 'the tree could not be read whole', gaps }, tree, mask);
  }
  if (options.override !== undefined) {
    refuseOutputInside(ledger, options.paths ?? [], 'the ledger');
    appendLine(ledger, overrideLine(options, { ...tree.digests, commit: tree.candidate.commit }, mask));
  }
  const [query, { lines, damaged }] = await Promise.all([queryOf(tree, config, rules), readLedger({ ledger })]);
  const explanation = explainStatus(
    statusOf(lines, query, new Date()),
    scanCommand(options, mask),
    mask.forFindings([]),
  );
  return reportOf(explanation, tree, mask, damageWarnings(damaged));
}
