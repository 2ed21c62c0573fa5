import type { Carry, CarryOptions } from '../certificate/carry-over.ts';
import type { Method } from '../certificate/method.ts';
import type { EngineIdentity } from '../engines/engine.ts';
import { Refusal } from '../refusal.ts';
import type { FinishedScan } from '../results/build-report.ts';
import type { Report } from '../results/report.ts';
import type { Evidence } from '../results/tally-results.ts';
import type { Candidate, Entry } from './candidate.ts';
import { type Hashed, hashEntries } from './hash.ts';

/** Part `index` of `count`, counting from 1. */
export interface Shard {
  index: number;
  count: number;
}

/** Who answers for which of a candidate's files: this run, an earlier certificate, or another shard. */
export interface FileSelection {
  /** The candidate with only the entries to be read here. All its paths are still scanned. */
  toScan: Candidate;
  carry?: Carry;
  shard?: Shard;
  /** The files of the other shards, whose digests tie this one to the whole tree. */
  elsewhere: Hashed;
}

export interface SelectedRun extends FinishedScan {
  method: Method;
  selection: FileSelection;
  /** Lists the candidate again, under other exclusions. */
  open: (exclude: readonly string[]) => Promise<Candidate>;
}

/** Deals the entries out by size, so that shards take about as long, in an order that every machine agrees on. */
function shareOf(entries: readonly Entry[], { index, count }: Shard): Entry[] {
  if (![index, count].every(Number.isInteger) || index < 1 || index > count)
    throw new Refusal('usage', 'there is no such shard', 'Give --shard as I/N, with I from 1 to N.');
  const key = ({ path, past = '' }: Entry): string => `${path}\0${past}`;
  const dealt = entries.toSorted((a, b) => b.size - a.size || (key(a) < key(b) ? -1 : Number(key(a) > key(b))));
  return dealt.filter((_, place) => place % count === index - 1);
}

export async function selectFiles(
  candidate: Candidate,
  shard: Shard | undefined,
  earlier: CarryOptions | undefined,
): Promise<FileSelection> {
  if (!shard && !earlier) return { toScan: candidate, elsewhere: { files: [], gaps: [] } };
  const share = shard ? shareOf(candidate.entries, shard) : candidate.entries;
  const carry = earlier && (await (await import('../certificate/carry-over.ts')).carryOver(candidate, share, earlier));
  const entries = share.filter(({ path, past }) => past || !carry?.files.has(path));
  const others = (these: readonly Entry[]): Entry[] => {
    const taken = new Set(these);
    return candidate.entries.filter((entry) => !entry.past && !taken.has(entry));
  };
  const otherPaths = others(entries).map(({ path }) => path);
  return { toScan: { ...candidate, entries, otherPaths }, carry, shard, elsewhere: await hashEntries(others(share)) };
}

/** The evidence of a run that had nothing to read. */
export function nothingRead(engines: readonly EngineIdentity[]): Evidence {
  return {
    files: [],
    pastFiles: [],
    findings: [],
    gaps: [],
    controls: { expected: 0, observed: 0, missing: [] },
    engines: engines.map((engine) => ({ ...engine, controls: { expected: 0, observed: 0 } })),
    secrets: [],
    warnings: [],
    used: new Set(),
    picturesHoldText: false,
    excludedInside: new Map(),
    hiddenCounts: {},
    passedOver: 0,
  };
}

/** Adds what was not read here. A carried file's control is that its digest came out as certified. */
export function completeEvidence(evidence: Evidence, { carry, elsewhere }: FileSelection): Evidence {
  const carried = [...(carry?.files.values() ?? [])];
  const { expected, observed, missing } = evidence.controls;
  return {
    ...evidence,
    files: [...evidence.files, ...carried],
    // What can be waived is for the file's own shard to report.
    gaps: [...evidence.gaps, ...elsewhere.gaps.filter(({ sha256 }) => sha256 === undefined)],
    controls: { expected: expected + carried.length, observed: observed + carried.length, missing },
    picturesHoldText: evidence.picturesHoldText || carried.some(({ picturesHoldText }) => picturesHoldText),
  };
}

/** Says in a report what this run left to others. */
export function withSelection(report: Report, { carry, shard }: FileSelection): Report {
  const part = shard && `shard ${shard.index} of ${shard.count}: the other shards' files were not read`;
  return {
    ...report,
    coverage: { ...report.coverage, ...(carry && { 'files carried over': carry.files.size }) },
    narrowings: [...report.narrowings, ...(part ? [part] : [])],
    warnings: [...report.warnings, ...(carry?.warning ? [carry.warning] : [])],
  };
}
