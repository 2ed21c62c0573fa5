import { compareDigests, type SecretDigest } from '../certificate/secret-digest.ts';
import { hasExpired } from '../results/waivers.ts';
import type { Line, OverrideLine, RunLine } from './line.ts';

export const OVERRIDE_HOURS = 4;
export const HOUR_MS = 3_600_000;

/** The present tree, rules and settings, in the form in which a ledger's line records them. */
export interface GateQuery {
  tree: string;
  links: string;
  /** Salted with `tree`. */
  rules: SecretDigest;
  build: string;
  /** The digest of the config's waivers. */
  waivers: string;
  /** The globs in force, masked. */
  exclusions: readonly string[];
  /** The engines that the config asks for. */
  engines: readonly string[];
}

export type State =
  | 'clean'
  | 'findings'
  | 'unavailable'
  | 'not-scanned'
  | 'rules-changed'
  | 'other-pepper'
  | 'other-build'
  | 'engine-not-run'
  | 'waiver-expired'
  | 'waivers-changed'
  | 'exclusion-withdrawn';

/** What a ledger says of one tree. */
export interface TreeStatus {
  state: State;
  /** The run that decides. */
  run?: RunLine;
  /** The latest override, and whether it holds now. */
  override?: { line: OverrideLine; isInForce: boolean };
}

/** The length is checked again here, so that an edited line gets no more time than a written one. */
function isInForce({ at, until }: OverrideLine, now: Date): boolean {
  const [start, end] = [Date.parse(at), Date.parse(until)];
  return start <= now.getTime() && now.getTime() < end && end - start <= OVERRIDE_HOURS * HOUR_MS;
}

const includesAll = (all: readonly string[] = [], some: readonly string[] = []): boolean =>
  some.every((item) => all.includes(item));

/** Rewriting history changes its commits, so a range counts as the same if it is written alike or is no shorter. */
function readsHistoryOf({ history: own }: RunLine, { history: other }: RunLine): boolean {
  return !other || (own !== undefined && (own.commits >= other.commits || own.range === other.range));
}

function checksAsMuch(later: RunLine, earlier: RunLine): boolean {
  return (
    includesAll(later.engines, earlier.engines) &&
    includesAll(later.ocrLanguages, earlier.ocrLanguages) &&
    readsHistoryOf(later, earlier)
  );
}

/** Why a clean run no longer holds, if it does not. */
function whyInvalid(run: RunLine, query: GateQuery, now: Date): State | undefined {
  if (run.build !== query.build) return 'other-build';
  if (!includesAll(run.engines, query.engines)) return 'engine-not-run';
  if (hasExpired(run.expires, now)) return 'waiver-expired';
  if (run.waivers !== undefined && run.waivers !== query.waivers) return 'waivers-changed';
  if (!includesAll(query.exclusions, run.excludedInside)) return 'exclusion-withdrawn';
  return undefined;
}

/** A failed run keeps the gate shut until a later clean run, which is still valid, has checked at least as much. */
function statusOfRuns(runs: readonly RunLine[], query: GateQuery, now: Date): TreeStatus {
  const holds = (run: RunLine): boolean => run.verdict === 'clean' && !whyInvalid(run, query, now);
  const latest = runs.at(-1);
  const hasLapsed = latest?.verdict === 'clean' && !runs.slice(runs.findLastIndex(hasFailed) + 1).some(holds);
  if (hasLapsed) return { state: whyInvalid(latest, query, now) ?? 'unavailable', run: latest };
  const failed = runs.findLast(
    (run, index) => hasFailed(run) && !runs.slice(index + 1).some((later) => holds(later) && checksAsMuch(later, run)),
  );
  return failed ? { state: failed.verdict, run: failed } : { state: 'clean', run: runs.findLast(holds) };
}

const hasFailed = ({ verdict }: RunLine): boolean => verdict !== 'clean';

export function statusOf(lines: readonly Line[], query: GateQuery, now: Date): TreeStatus {
  const own = lines.filter(({ tree, links }) => tree === query.tree && links === query.links);
  const line = own.findLast((line) => line.kind === 'override');
  const override = line && { line, isInForce: isInForce(line, now) };
  const runs = own.filter((line) => line.kind === 'run');
  const answers = runs.map((run) => compareDigests({ scrypt: run.rules, peppered: run.pepperedRules }, query.rules));
  const underTheseRules = runs.filter((_, index) => answers[index] === 'same');
  // A run whose rules cannot be compared may have had these, so it can shut the gate though it cannot open it.
  const relevant = runs.filter(
    (run, index) => answers[index] === 'same' || (answers[index] === 'unknown' && hasFailed(run)),
  );
  if (underTheseRules.length > 0) return { ...statusOfRuns(relevant, query, now), override };
  if (answers.includes('unknown')) return { state: 'other-pepper', override };
  return { state: runs.length > 0 ? 'rules-changed' : 'not-scanned', override };
}
