import type { Candidate } from '../candidate/candidate.ts';
import { readEntry } from '../candidate/read.ts';
import { READERS } from '../controls/canaries.ts';
import { drawNonce } from '../controls/markers.ts';
import { samplesOf } from '../controls/samples.ts';
import { builtinTableOf } from '../engines/builtin.ts';
import type { Programs } from '../engines/program.ts';
import type { Perform } from '../engines/run-external-engines.ts';
import { FORMATS } from '../extract/formats/index.ts';
import { TEXT_FORMAT } from '../extract/formats/text/index.ts';
import type { Format } from '../extract/types.ts';
import { type Evidence, tallyResults } from '../results/tally-results.ts';
import { planTasks } from './plan-tasks.ts';
import { defaultThreads, type Outcome, type Pool, sharedNumbers } from './pool.ts';
import { type OnProgress, trackProgress } from './progress.ts';
import type { Setup, Task, TaskResult } from './tasks.ts';

export interface RunOptions {
  /** Without one the work is done on this thread, where no time limit can stop it. */
  pool?: Pool;
  threads?: number;
  /** The external engines that were asked for. */
  programs?: Programs;
  /** Controls to run although no file calls for them. */
  extraTasks?: readonly Task[];
  onProgress?: OnProgress;
  /** Told of each result as it arrives from a thread, so that the caller can take what is bulky out of it. */
  onResult?: (task: Task, result: TaskResult) => void;
}

export interface TaskResults {
  evidence: Evidence;
  tasks: Task[];
  outcomes: Outcome[];
}

/** Extracts and searches a candidate, with the controls beside it. */
export async function runTasks(
  candidate: Candidate,
  question: Omit<Setup, 'needles' | 'nonce' | 'canaryClaims' | 'listed'>,
  { pool, threads: most = defaultThreads(), programs, extraTasks = [], onProgress, onResult }: RunOptions,
): Promise<TaskResults> {
  const { tasks, threads: first } = planTasks(candidate, Math.max(1, most));
  if (!pool?.tryInlineFirst) pool?.startEarly(first);
  const setup: Setup = {
    ...question,
    exclude: [...candidate.excluded.keys()],
    needles: builtinTableOf(question.rules),
    nonce: drawNonce(),
    canaryClaims: sharedNumbers(READERS.length),
    listed: sharedNumbers(1),
  };
  // A long list's samples take as long as a large file, so they are not left to the end.
  tasks.unshift({ kind: 'samples', samples: samplesOf(setup.rules) });
  tasks.push(...extraTasks);
  const perform: Perform = async (setup, some) => {
    setup.listed.fill(0);
    const progress =
      onProgress && some === tasks ? trackProgress(tasks, setup.ocr !== undefined, onProgress) : undefined;
    if (!pool) return runHere(setup, some, (index) => progress?.finish(index));
    const outcomes = await pool.run<Task, TaskResult>(setup, some, {
      threads: { first: some === tasks ? first : 1, most },
      secondsFor: ({ kind }) => (kind === 'file' ? setup.limits.secondsPerFile : undefined),
      mayOffer: ({ kind }) => kind === 'file',
      onRunning: progress?.advance,
      onOutcome(index, outcome) {
        progress?.finish(index);
        if (!('lost' in outcome)) onResult?.(some[index] as Task, outcome);
      },
    });
    await digestOverdue(some, outcomes);
    return outcomes;
  };
  const external =
    programs &&
    (await (await import('../engines/run-external-engines.ts')).runExternalEngines(programs, setup, tasks, perform));
  const outcomes =
    external?.outcomes ??
    (pool?.tryInlineFirst ? await runIfText(setup, tasks) : undefined) ??
    (await perform(setup, tasks));
  const evidence = tallyResults(candidate, setup, tasks, outcomes);
  external?.addTo(evidence);
  return { evidence, tasks, outcomes };
}

/** A file that ran out of time took its digest with it, and a waiver needs one. */
async function digestOverdue(tasks: readonly Task[], outcomes: readonly Outcome[]): Promise<void> {
  for (const [index, outcome] of outcomes.entries()) {
    const task = tasks[index];
    if (task?.kind !== 'file' || !outcome || !('lost' in outcome) || outcome.lost !== 'time') continue;
    const reading = await readEntry(task.entry);
    if (!reading.gap) outcome.file = { sha256: reading.sha256, size: reading.size };
  }
}

/**
 * Does the work on this thread if it is all text, which is read in linear time by our own code. Any other reader needs
 * a thread that can be stopped, so none is run here, and meeting one voids the attempt.
 */
async function runIfText(setup: Setup, tasks: readonly Task[]): Promise<Outcome[] | undefined> {
  const idle: Format['load'] = async () => ({ async *extract() {} });
  const formats = FORMATS.map((format) => (format === TEXT_FORMAT ? format : { ...format, load: idle }));
  const results = await runHere({ ...setup, canaryClaims: sharedNumbers(READERS.length) }, tasks, () => {}, formats);
  return results.every(({ used }) => used.every((id) => id === TEXT_FORMAT.id)) ? results : undefined;
}

async function runHere(
  setup: Setup,
  tasks: readonly Task[],
  onDone: (index: number) => void,
  formats = FORMATS,
): Promise<TaskResult[]> {
  const scan = await (await import('./task-runner.ts')).createTaskRunner(setup, formats);
  const outcomes: TaskResult[] = [];
  for (const [index, task] of tasks.entries()) {
    outcomes.push(await scan(task, index));
    onDone(index);
  }
  return outcomes;
}
