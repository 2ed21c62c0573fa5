import { availableParallelism } from 'node:os';
import type { Candidate } from '../candidate/candidate.ts';
import { READERS } from '../controls/canaries.ts';
import { drawNonce } from '../scan-tree/markers.ts';
import { type Evidence, gather } from './gather.ts';
import { planTasks } from './plan.ts';
import { type Outcome, type Pool, sharedNumbers } from './pool.ts';
import type { Setup, Task } from './tasks.ts';

/** Each thread may hold a large file and its own OCR engine. */
const MOST_THREADS = 8;

export interface Workforce {
  /** Without one the work is done on this thread, where no time limit can stop it. */
  pool?: Pool;
  threads?: number;
  /** Controls to run although no file calls for them. */
  extraTasks?: readonly Task[];
  onProgress?: (done: number, total: number) => void;
}

export interface Examined {
  evidence: Evidence;
  tasks: Task[];
  outcomes: Outcome[];
}

/** Extracts and searches a candidate, with the controls beside it. */
export async function examine(
  candidate: Candidate,
  question: Omit<Setup, 'nonce' | 'canaryClaims'>,
  { pool, threads: most = Math.min(availableParallelism(), MOST_THREADS), extraTasks = [], onProgress }: Workforce,
): Promise<Examined> {
  const setup: Setup = { ...question, nonce: drawNonce(), canaryClaims: sharedNumbers(READERS.length) };
  const { tasks, threads: first } = planTasks(candidate, Math.max(1, most));
  tasks.push(...extraTasks);
  const onDone = (done: number): void => onProgress?.(done, tasks.length);
  const outcomes = await (pool
    ? pool.run(setup, tasks, { threads: { first, most }, onDone })
    : runHere(setup, tasks, onDone));
  return { evidence: gather(candidate, setup, tasks, outcomes), tasks, outcomes };
}

async function runHere(setup: Setup, tasks: readonly Task[], onDone: (done: number) => void): Promise<Outcome[]> {
  const scan = await (await import('./scanner.ts')).createScanner(setup);
  const outcomes: Outcome[] = [];
  for (const [index, task] of tasks.entries()) onDone(outcomes.push(await scan(task, index)));
  return outcomes;
}
