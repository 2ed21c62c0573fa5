import { type Candidate, type Entry, isBlob } from '../candidate/candidate.ts';
import { changedGap } from '../candidate/read.ts';
import { checkAccounts, type OpenAccount } from '../controls/accounts.ts';
import { checkCanaries } from '../controls/canaries.ts';
import { checkSamples, samplesOf } from '../controls/samples.ts';
import { noControls, tally } from '../controls/tally.ts';
import type { EngineRecord } from '../engines/engine.ts';
import { limitGap } from '../extract/limits.ts';
import type { GapPiece, GapReason } from '../extract/types.ts';
import { checkCollector } from '../inspect/controls.ts';
import { addHiddenCounts, type HiddenCounts } from '../inspect/hidden-counts.ts';
import { VERSION } from '../package.ts';
import { count, digits } from '../report/numbers.ts';
import type { Loss, Outcome } from '../workers/pool.ts';
import type { Setup, Task, TaskResult } from '../workers/tasks.ts';
import { addCount } from './group-by.ts';
import { inCommit, locationOf, type RawFinding } from './raw-finding.ts';
import type { Controls, Gap } from './report.ts';
import { withoutIndexedSurnames } from './search-index.ts';

export interface ReadFile {
  path: string;
  sha256: string;
  size: number;
  /** The ids of the readers that it took. */
  used: string[];
  picturesHoldText: boolean;
  /** The globs that left out entries of it. */
  excludedInside?: string[];
}

/** All that a run saw. Nothing in it is masked or waived yet. */
export interface Evidence {
  /** Those of the tree. */
  files: ReadFile[];
  /** The versions of files that only history holds. */
  pastFiles: ReadFile[];
  findings: RawFinding[];
  gaps: Gap[];
  controls: Controls;
  /** The built-in matcher first. */
  engines: EngineRecord[];
  /** What the engines took for credentials, to be masked. */
  secrets: string[];
  warnings: string[];
  /** The ids of all readers relied on. */
  used: Set<string>;
  picturesHoldText: boolean;
  /** How many entries of archives each glob left out. */
  excludedInside: Map<string, number>;
  hiddenCounts: HiddenCounts;
  /** By rule: the uses of everyday words that were not taken for names. */
  passedOver: Map<number, number>;
  /** How many of the files were carried over, and so are in none of this run's counts. */
  carried?: number;
}

export function noEvidence(): Evidence {
  return {
    files: [],
    pastFiles: [],
    findings: [],
    gaps: [],
    controls: noControls(),
    engines: [],
    secrets: [],
    warnings: [],
    used: new Set(),
    picturesHoldText: false,
    excludedInside: new Map(),
    hiddenCounts: {},
    passedOver: new Map(),
  };
}

const WAIVE = 'or check it yourself and waive it (--suggest-waivers)';

const REMEDIES: Record<GapReason, string> = {
  encrypted: `Publish a copy without the password, ${WAIVE}.`,
  malformed: `Export it again, ${WAIVE}.`,
  unsupported: `Convert or remove it, ${WAIVE}.`,
  'limit-reached': `Make it smaller, ${WAIVE}.`,
};

function gapOf(
  { reason, detail, remedy = REMEDIES[reason] }: GapPiece,
  at: Pick<Gap, 'path' | 'location' | 'sha256' | 'innerSha256'>,
): Gap {
  return { ...at, reason, message: detail, remedy };
}

function gapOfLoss({ lost, cause, file }: Loss, path: string | undefined, { limits }: Setup): Gap {
  if (lost === 'time') return gapOf(limitGap('secondsPerFile', limits), { path, sha256: file?.sha256 });
  const remedy = 'Run it again with LEAK_SWEEP_DEBUG=1 in private, and report the fault.';
  return { path, reason: 'crash', message: `the thread that read it stopped (${cause})`, remedy };
}

/** A task's name in a message. */
export function subjectOf(task: Task): string {
  return task.kind === 'file' ? task.entry.path : `the ${task.kind}`;
}

/** Adds the findings and gaps of one task, with the commit before whatever stands in history. */
function addProblems(evidence: Evidence, task: Task, result: TaskResult, { history }: Candidate): void {
  const { path, past: commit } = task.kind === 'file' ? task.entry : {};
  for (const finding of result.findings) {
    const pathOnlyIn = task.kind === 'paths' ? history?.paths.get(finding.place.path) : undefined;
    evidence.findings.push(inCommit(finding, commit ?? pathOnlyIn));
  }
  for (const { gap, trail } of result.gaps) {
    const location = locationOf({ commit, trail, spot: { label: gap.place ?? '' } }) || undefined;
    const inner = trail.flatMap(({ sha256 }) => sha256 ?? []);
    const digests = { sha256: result.sha256, ...(inner.length > 0 && { innerSha256: inner }) };
    evidence.gaps.push(gapOf(gap, { path, location, ...digests }));
  }
  if (result.failure) evidence.gaps.push(commit ? { ...result.failure, location: commit } : result.failure);
}

function addCounts(evidence: Evidence, result: TaskResult, subject: string): void {
  const { markers, textsSearched, balancedAccounts } = result;
  const due = 2 * textsSearched;
  tally(
    evidence.controls,
    due,
    markers,
    () => `${digits(markers)} of ${count(due, 'markers')} came back from ${subject}`,
  );
  tally(evidence.controls, balancedAccounts, balancedAccounts, String);
  for (const id of result.used) evidence.used.add(id);
  for (const [glob, entries] of result.excluded) addCount(evidence.excludedInside, glob, entries);
  evidence.picturesHoldText ||= result.picturesHoldText;
  addHiddenCounts(evidence.hiddenCounts, result.collected);
}

/** Threads can share a large file. Its record is what all of them saw. */
function joinShares(file: ReadFile, other: ReadFile | undefined): ReadFile {
  const excluded = [...new Set([...(other?.excludedInside ?? []), ...(file.excludedInside ?? [])])];
  return {
    ...file,
    used: other ? [...new Set([...other.used, ...file.used])] : file.used,
    picturesHoldText: file.picturesHoldText || Boolean(other?.picturesHoldText),
    excludedInside: excluded.length > 0 ? excluded : undefined,
  };
}

/** Compares what came back with what was asked for. What a task did not answer for is a missing control. */
export function tallyResults(
  candidate: Candidate,
  setup: Setup,
  tasks: readonly Task[],
  outcomes: readonly Outcome[],
): Evidence {
  const evidence = { ...noEvidence(), gaps: [...candidate.gaps] };
  const { controls } = evidence;
  const files = new Map<Entry, ReadFile>();
  const canaries = new Map<string, string[]>();
  const openAccounts = new Map<Entry | Task, { subject: string; accounts: OpenAccount[] }>();
  const overdue = new Set<Entry | Task>();
  const othersSurnames = new Set<string>();
  let fired: Int32Array | undefined;
  let collected: string[] | undefined;

  function addFile(entry: Entry, file: Omit<ReadFile, 'path'>): void {
    const otherShare = files.get(entry);
    if (otherShare && otherShare.sha256 !== file.sha256) evidence.gaps.push(changedGap(entry.path));
    files.set(entry, joinShares({ path: entry.path, ...file }, otherShare));
  }

  for (const [index, task] of tasks.entries()) {
    const outcome = outcomes[index];
    const entry = task.kind === 'file' ? task.entry : undefined;
    const subject = subjectOf(task);
    if (!outcome || 'lost' in outcome) {
      if (outcome) evidence.gaps.push({ ...gapOfLoss(outcome, entry?.path, setup), location: entry?.past });
      // A file that ran out of time is a gap as a whole, which a waiver can accept. Any other loss is a failure of ours.
      if (entry && outcome?.file) {
        addFile(entry, { ...outcome.file, used: [], picturesHoldText: false });
        overdue.add(entry);
      } else tally(controls, 2, 0, () => `no marker came back from ${subject}`);
      continue;
    }
    addProblems(evidence, task, outcome, candidate);
    addCounts(evidence, outcome, subject);
    // Our samples have near misses too, which say nothing of the candidate.
    if (task.kind !== 'samples')
      for (const [rule, uses] of outcome.passedOver) addCount(evidence.passedOver, rule, uses);
    if (entry && !entry.past) for (const word of outcome.othersSurnames) othersSurnames.add(word);
    if (outcome.openAccounts.length > 0) {
      const earlier = openAccounts.get(entry ?? task)?.accounts ?? [];
      openAccounts.set(entry ?? task, { subject, accounts: [...earlier, ...outcome.openAccounts] });
    }
    for (const [id, locations] of outcome.canaries) canaries.set(id, locations);
    fired ??= outcome.fired;
    collected ??= outcome.collected?.observed;
    const { sha256, size = 0, used, picturesHoldText, excluded } = outcome;
    if (entry && sha256 !== undefined)
      addFile(entry, { sha256, size, used, picturesHoldText, excludedInside: [...excluded.keys()] });
  }

  const failed = new Set(evidence.gaps.map(({ path }) => path));
  for (const entry of candidate.entries) {
    const isAnswered = Number(files.has(entry) || failed.has(entry.path));
    tally(controls, 1, isAnswered, () => `${entry.path} was listed and never read`);
  }
  for (const [key, { subject, accounts }] of openAccounts)
    if (!overdue.has(key)) checkAccounts(controls, subject, accounts);
  const samples = tasks.find((task) => task.kind === 'samples')?.samples ?? samplesOf(setup.rules);
  checkSamples(controls, samples, fired, (rule) => setup.rules[rule]?.id ?? '');
  checkCollector(controls, setup, collected);
  checkCanaries(controls, evidence.used, canaries);
  const { expected, observed } = controls;
  evidence.engines.push({ name: 'builtin', version: VERSION, controls: { expected, observed } });
  for (const [entry, file] of files) {
    if (!entry.past) evidence.files.push(file);
    else if (isBlob(entry.file)) evidence.pastFiles.push(file);
  }
  evidence.findings = withoutIndexedSurnames(evidence.findings, othersSurnames);
  evidence.gaps = [...new Map(evidence.gaps.map((gap) => [JSON.stringify(gap), gap])).values()];
  return evidence;
}
