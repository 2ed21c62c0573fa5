import type { Carry, CarryOptions } from '../certificate/carry-over.ts';
import type { Programs } from '../engines/program.ts';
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

/** Which files this run reads, and which it leaves to an earlier certificate or another shard. */
export interface FileSelection {
  /** The candidate with only the entries to be read here. All its paths are still scanned. */
  toScan: Candidate;
  carry?: Carry;
  shard?: Shard;
  /** The files of the other shards, whose digests tie this one to the whole tree. */
  elsewhere: Hashed;
}

export interface SelectedRun extends FinishedScan {
  programs?: Programs;
  selection: FileSelection;
  /** Lists the candidate again, under other exclusions. */
  open: (exclude: readonly string[]) => Promise<Candidate>;
}

/** Distributes the entries by size, so that shards take about as long, in an order that every machine agrees on. */
function shareOf(entries: readonly Entry[], { index, count }: Shard): Entry[] {
  if (![index, count].every(Number.isInteger) || index < 1 || index > count)
    throw new Refusal('usage', 'there is no such shard', 'Give --shard as I/N, with I from 1 to N.');
  const key = ({ path, past = '' }: Entry): string => `${path}\0${past}`;
  const sorted = entries.toSorted((a, b) => b.size - a.size || (key(a) < key(b) ? -1 : Number(key(a) > key(b))));
  return sorted.filter((_, place) => place % count === index - 1);
}

export async function selectFiles(
  candidate: Candidate,
  shard: Shard | undefined,
  earlier: CarryOptions | undefined,
): Promise<FileSelection> {
  if (!shard && !earlier) return { toScan: candidate, elsewhere: { files: [], gaps: [] } };
  const share = shard ? shareOf(candidate.entries, shard) : candidate.entries;
  const carry = earlier && (await (await import('../certificate/carry-over.ts')).carryOver(share, earlier));
  const entries = share.filter(({ path, past }) => past || !carry?.files.has(path));
  const others = (these: readonly Entry[]): Entry[] => {
    const taken = new Set(these);
    return candidate.entries.filter((entry) => !entry.past && !taken.has(entry));
  };
  const otherPaths = others(entries).map(({ path }) => path);
  return { toScan: { ...candidate, entries, otherPaths }, carry, shard, elsewhere: await hashEntries(others(share)) };
}

/** Adds the files that were not read here. They bring no controls: nothing was tested on them in this run. */
export function completeEvidence(evidence: Evidence, { carry, elsewhere }: FileSelection): Evidence {
  const carried = [...(carry?.files.values() ?? [])];
  return {
    ...evidence,
    files: [...evidence.files, ...carried],
    carried: carried.length,
    // A gap that has a digest can be waived, so the file's own shard reports it.
    gaps: [...evidence.gaps, ...elsewhere.gaps.filter(({ sha256 }) => sha256 === undefined)],
    picturesHoldText: evidence.picturesHoldText || carried.some(({ picturesHoldText }) => picturesHoldText),
  };
}

function notAskedOfGit({ isFromGit, isPartial, history }: Candidate): string[] {
  if (isPartial) return ['files that this commit leaves as they were'];
  return isFromGit && !history ? ['history: earlier versions, messages and authors (add --history)'] : [];
}

/** Adds to a report what was carried over, left to other shards or not asked. */
export function withSelection(report: Report, { carry, shard, toScan }: FileSelection): Report {
  const part = shard && `shard ${shard.index} of ${shard.count}: the other shards' files were not read`;
  return {
    ...report,
    coverage: { ...report.coverage, ...(carry && { 'files carried over': carry.files.size }) },
    narrowings: [...report.narrowings, ...(part ? [part] : [])],
    notAsked: [...report.notAsked, ...notAskedOfGit(toScan)],
    warnings: [...report.warnings, ...(carry?.warning ? [carry.warning] : [])],
  };
}
