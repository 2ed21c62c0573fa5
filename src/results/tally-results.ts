import { type Candidate, type Entry, isBlob } from '../candidate/candidate.ts';
import { changedGap } from '../candidate/read.ts';
import { checkAccounts, type OpenAccount } from '../controls/accounts.ts';
import { checkCanaries } from '../controls/canaries.ts';
import { checkSamples, samplesOf } from '../controls/samples.ts';
import { noControls, tally } from '../controls/tally.ts';
import type { EngineRecord } from '../engines/engine.ts';
import { limitGap } from '../extract/limits.ts';
import type { GapPiece, GapReason } from '../extract/types.ts';
import { VERSION } from '../package.ts';
import type { Loss, Outcome } from '../workers/pool.ts';
import type { Lead, Setup, Task } from '../workers/tasks.ts';
import { labelCommits } from './label-commits.ts';
import type { Controls, Gap } from './report.ts';

export interface ReadFile {
  path: string;
  sha256: string;
  size: number;
  /** The ids of the readers that it took. */
  used: string[];
  picturesHoldText: boolean;
}

/** All that a run saw. Nothing in it is masked or waived yet. */
export interface Evidence {
  /** Those of the tree. */
  files: ReadFile[];
  /** The versions of files that only history holds. */
  pastFiles: ReadFile[];
  leads: Lead[];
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
  at: Pick<Gap, 'path' | 'location' | 'sha256'>,
): Gap {
  return { ...at, reason, message: detail, remedy };
}

function gapOfLoss({ lost, cause }: Loss, path: string | undefined, { limits }: Setup): Gap {
  if (lost === 'time') return gapOf(limitGap('secondsPerFile', limits), { path });
  const remedy = 'Run it again with LEAK_SWEEP_DEBUG=1 in private, and report the fault.';
  return { path, reason: 'crash', message: `the thread that read it stopped (${cause})`, remedy };
}

/** A task's name in a message. */
export function subjectOf(task: Task): string {
  return task.kind === 'file' ? task.entry.path : `the ${task.kind}`;
}

/** Holds what came back against what was asked for. What a task did not answer for is a missing control. */
export function tallyResults(
  candidate: Candidate,
  setup: Setup,
  tasks: readonly Task[],
  outcomes: readonly Outcome[],
): Evidence {
  const controls = noControls();
  const evidence: Evidence = {
    files: [],
    pastFiles: [],
    leads: [],
    gaps: [...candidate.gaps],
    controls,
    engines: [],
    secrets: [],
    warnings: [],
    used: new Set(),
    picturesHoldText: false,
  };
  const files = new Map<Entry, ReadFile>();
  const canaries = new Map<string, string[]>();
  const openAccounts = new Map<Entry | Task, { subject: string; accounts: OpenAccount[] }>();
  let fired: Int32Array | undefined;

  for (const [index, task] of tasks.entries()) {
    const outcome = outcomes[index];
    const path = task.kind === 'file' ? task.entry.path : undefined;
    const subject = subjectOf(task);
    if (!outcome || 'lost' in outcome) {
      if (outcome) evidence.gaps.push(gapOfLoss(outcome, path, setup));
      tally(controls, 2, 0, () => `no marker came back from ${subject}`);
      continue;
    }
    labelCommits(task, outcome, candidate);
    const { projections, markers, sha256, size = 0, used } = outcome;
    tally(
      controls,
      2 * projections,
      markers,
      () => `${markers} of ${2 * projections} markers came back from ${subject}`,
    );
    tally(controls, outcome.balancedAccounts, outcome.balancedAccounts, String);
    if (outcome.openAccounts.length > 0) {
      const key = task.kind === 'file' ? task.entry : task;
      openAccounts.set(key, {
        subject,
        accounts: [...(openAccounts.get(key)?.accounts ?? []), ...outcome.openAccounts],
      });
    }
    for (const lead of outcome.leads) evidence.leads.push(lead);
    for (const { gap, location } of outcome.unread)
      evidence.gaps.push(gapOf(gap, { path, location: location || undefined, sha256 }));
    if (outcome.failure) evidence.gaps.push(outcome.failure);
    for (const id of used) evidence.used.add(id);
    for (const [id, locations] of outcome.canaries) canaries.set(id, locations);
    evidence.picturesHoldText ||= outcome.picturesHoldText;
    fired ??= outcome.fired;

    if (task.kind !== 'file' || sha256 === undefined) continue;
    const otherShare = files.get(task.entry);
    if (otherShare && otherShare.sha256 !== sha256) evidence.gaps.push(changedGap(task.entry.path));
    files.set(task.entry, {
      path: task.entry.path,
      sha256,
      size,
      used: otherShare ? [...new Set([...otherShare.used, ...used])] : used,
      picturesHoldText: outcome.picturesHoldText || Boolean(otherShare?.picturesHoldText),
    });
  }

  const failed = new Set(evidence.gaps.map(({ path }) => path));
  for (const entry of candidate.entries) {
    tally(
      controls,
      1,
      Number(files.has(entry) || failed.has(entry.path)),
      () => `${entry.path} was listed and never read`,
    );
  }
  for (const { subject, accounts } of openAccounts.values()) checkAccounts(controls, subject, accounts);
  checkSamples(controls, samplesOf(setup.rules), fired, (rule) => setup.rules[rule]?.id ?? '');
  checkCanaries(controls, evidence.used, canaries);
  const { expected, observed } = controls;
  evidence.engines.push({ name: 'builtin', version: VERSION, controls: { expected, observed } });
  for (const [entry, file] of files) {
    if (!entry.past) evidence.files.push(file);
    else if (isBlob(entry.file)) evidence.pastFiles.push(file);
  }
  evidence.gaps = [...new Map(evidence.gaps.map((gap) => [JSON.stringify(gap), gap])).values()];
  return evidence;
}
