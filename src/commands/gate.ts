import type { Source } from '../candidate/candidate.ts';
import { hashEntries } from '../candidate/hash.ts';
import { openCandidate } from '../candidate/open.ts';
import { linksDigest, registryDigest, treeDigest } from '../certificate/digests.ts';
import { loadConfig } from '../config/load.ts';
import { chooseEngines } from '../engines/names.ts';
import { refuseOutputInside } from '../io/write.ts';
import type { OverrideLine } from '../ledger/line.ts';
import { type LedgerOptions, ledgerFile, readLedger } from '../ledger/read.ts';
import { HOUR_MS, OVERRIDE_HOURS, type Standing, standingOf } from '../ledger/standing.ts';
import { damageWarnings } from '../ledger/summary.ts';
import { actor, appendLine } from '../ledger/write.ts';
import { Refusal } from '../refusal.ts';
import type { RegistrySources } from '../registry/load.ts';
import type { Mask } from '../results/mask.ts';
import type { Gap, Report } from '../results/report.ts';
import { conclude } from '../results/verdict.ts';
import { loadRules } from './load-rules.ts';

/** With no source, the tree in hand is that of HEAD. */
export interface GateOptions extends Omit<Source, 'history'>, LedgerOptions {
  rules: RegistrySources;
  /** Besides those of the config, as they were given to the scan. */
  exclude?: readonly string[];
  /** The reason for letting this tree pass unscanned. It is written to the ledger. */
  override?: string;
  /** How long the override lasts. */
  hours?: number;
}

const CAUSES: Record<Exclude<Standing['state'], 'clean'>, string> = {
  'not-scanned': 'the ledger has no run over this tree',
  'rules-changed': 'this tree was scanned only under other rules',
  'engine-not-run': 'this tree was scanned without an engine that the config asks for',
  'waiver-expired': 'the clean run over this tree rests on a waiver that has expired',
  unavailable: 'the last run over this tree could not vouch for it',
  findings: 'the last run over this tree found something that must not be published',
};

/** The scan that would record this tree, for a POSIX shell. */
function scanCommand(options: GateOptions, source: Source, mask: Mask): string {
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

type Ruling = Partial<Pick<Report, 'findings' | 'gaps' | 'narrowings' | 'notAsked'>> & { summary: string };

function rulingOn({ state, run, override }: Standing, command: string, mask: Mask): Ruling {
  const by = (who: string | undefined): string => (who ? ` by ${mask(who)}` : '');
  if (state === 'clean') {
    const summary = `a clean run of ${run?.at}${by(run?.who)} covers this tree`;
    return { summary, narrowings: run?.narrowings.map((text) => mask(text)), notAsked: run?.notAsked };
  }
  if (override?.isInForce) {
    const { who, until, reason } = override.line;
    const words = `overridden${by(who)} until ${until}: ${mask(reason)}`;
    return { summary: `not vouched for, but ${words}`, narrowings: [words], notAsked: [`anything (${CAUSES[state]})`] };
  }
  const message = CAUSES[state];
  const remedy = `Run: ${command}`;
  const mend = `Remove what it found, from history too if that was scanned. Then run, with that run's other options: ${command}`;
  const lapse = { reason: 'override-lapsed', message: 'the override for this tree has lapsed', remedy };
  const gaps: Gap[] = [
    ...(state === 'findings' ? [] : [{ reason: state, message, remedy }]),
    ...(override ? [lapse] : []),
  ];
  const findings =
    state === 'findings' ? [{ rule: 'recorded-findings', path: '', location: '', message, remedy: mend }] : [];
  return { summary: message, findings, gaps };
}

/** Scans nothing: passes only if the ledger has a clean run over this very tree under these rules, or an override. */
export async function gate(options: GateOptions): Promise<Report> {
  const config = await loadConfig(options.config);
  const ledger = await ledgerFile({ ...options, config });
  const { rules, mask } = await loadRules(options.rules);
  const { paths = [], staged, repository } = options;
  const source = { paths, staged, repository, git: options.git ?? (paths.length > 0 || staged ? undefined : 'HEAD') };
  const candidate = await openCandidate(source, [...(config.exclude ?? []), ...(options.exclude ?? [])]);
  const { files, gaps } = await hashEntries(candidate.entries);
  // Such a gap is a part of the tree that its digests leave out.
  const unknown = [...candidate.gaps, ...gaps].filter(({ sha256, reason }) => !sha256 && reason !== 'link-out');
  const inHand = { tree: treeDigest(files), links: linksDigest(candidate) };

  if (options.override !== undefined && unknown.length === 0) {
    refuseOutputInside(ledger, paths, 'the ledger');
    appendLine(ledger, overrideLine(options, { ...inHand, commit: candidate.commit }, mask));
  }
  const [{ lines, damaged }, digest] = await Promise.all([readLedger({ ledger }), registryDigest(rules, inHand.tree)]);
  const engines = chooseEngines(config.engines).map(({ name }) => name);
  const standing = standingOf(lines, { ...inHand, rules: digest, engines }, new Date());
  const ruling: Ruling =
    unknown.length > 0
      ? {
          summary: 'the tree could not be read whole',
          gaps: unknown.map((gap) => ({ ...gap, path: gap.path && mask(gap.path) })),
        }
      : rulingOn(standing, scanCommand(options, source, mask), mask);
  const { findings = [], gaps: open = [], narrowings = [], notAsked = [], summary } = ruling;
  return conclude({
    tool: 'leak-sweep',
    findings,
    gaps: open,
    // The gate's one control is the line of the ledger that it rests on.
    controls: { expected: 1, observed: Number(findings.length + open.length === 0), missing: [] },
    coverage: { files: files.length },
    summary,
    narrowings,
    notAsked,
    warnings: damageWarnings(damaged),
  });
}
