import { hasExpired } from '../results/waivers.ts';
import type { Line, OverrideLine, RunLine } from './line.ts';

export const OVERRIDE_HOURS = 4;
export const HOUR_MS = 3_600_000;

export interface TreeInHand {
  tree: string;
  links: string;
  /** The registry's digest, salted with `tree`. */
  rules: string;
  /** The engines that the config asks for. */
  engines: readonly string[];
}

/** What a ledger says of one tree. */
export interface Standing {
  state: 'clean' | 'findings' | 'unavailable' | 'waiver-expired' | 'rules-changed' | 'engine-not-run' | 'not-scanned';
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

/** The latest run over this tree under these rules decides: an earlier clean one may have looked at less. */
export function standingOf(lines: readonly Line[], { tree, links, rules, engines }: TreeInHand, now: Date): Standing {
  const own = lines.filter((line) => line.tree === tree && line.links === links);
  const runs = own.filter((line): line is RunLine => line.kind === 'run' && line.rules !== undefined);
  const run = runs.findLast((line) => line.rules === rules);
  const line = own.findLast((line) => line.kind === 'override');
  const override = line && { line, isInForce: isInForce(line, now) };
  if (!run) return { state: runs.length > 0 ? 'rules-changed' : 'not-scanned', override };
  if (run.verdict !== 'clean') return { state: run.verdict, run, override };
  if (!engines.every((engine) => run.engines?.includes(engine))) return { state: 'engine-not-run', run, override };
  return { state: hasExpired(run.expires, now) ? 'waiver-expired' : 'clean', run, override };
}
