import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../package.ts';
import { causeOf } from '../refusal.ts';
import { PictureExchange } from './picture-exchange.ts';
import { withBatches } from './result-messages.ts';
import { type Assignment, PROGRESS_STEPS, type Runner, sharedNumbers, shareTasks, takeTasks } from './task-list.ts';
import type { TaskResult } from './tasks.ts';

export { sharedNumbers };

/** The command whose tasks a thread does. */
export type Job = 'scan' | 'site';

/** A task whose thread died or ran out of time. */
export interface Loss {
  lost: 'crash' | 'time';
  cause: string;
  /** For a file that ran out of time: its digest and size, so that its gap can be waived. */
  file?: { sha256: string; size: number };
}

export type Outcome<Result = TaskResult> = Result | Loss | undefined;

export interface PoolOptions<Task, Result> {
  /** How many threads to start with, and how many to grow to if the work lasts. */
  threads: { first: number; most: number };
  /** The time limit of a task, if it has one. */
  secondsFor?: (task: Task) => number | undefined;
  /** Whether a task may have pictures to hand to idle threads. */
  mayOffer?: (task: Task) => boolean;
  /** Lets the calling thread take tasks too. */
  here?: Runner<Task, Result>;
  onOutcome?: (index: number, outcome: Result | Loss) => void;
  /** Told every so often how far each running task has come, from 0 to 1. */
  onRunning?: (running: { index: number; fraction: number }[]) => void;
}

interface Thread {
  current: Int32Array;
  /** The task that it was on when last watched, and since when. */
  index: number;
  since: number;
  /** It has come as far as taking tasks. */
  hasStarted: boolean;
  isIdle: boolean;
  loss?: Loss;
}

/** Each thread may hold a large file and its own OCR engine. */
export const defaultThreads = (): number => Math.min(availableParallelism(), 8);

/** Work that is still waiting after this long repays another thread's start-up. */
const PATIENCE_MS = 100;

/** With a ceiling of 2 GB or more, V8 lets a heap grow to four times what is live before it collects. Below, to twice. */
const resourceLimits = { maxOldGenerationSizeMb: 2000 };

/**
 * Worker threads that take tasks from one shared list. Files are read off the main thread so that one that hangs or
 * kills its reader costs that file alone, and so that no library can print or patch its way into the caller's process.
 */
export class Pool {
  readonly #job: Job;
  readonly #workers = new Set<Worker>();
  /** Started early, to load while the main thread reads the registry. */
  readonly #spares = new Set<Worker>();

  /** The work is likely to be too little to repay a thread, so the caller tries it first. */
  readonly tryInlineFirst: boolean;

  /** With `mayIdle` there may turn out to be no work, so no thread starts before there is some. */
  constructor({ job = 'scan' as Job, mayIdle = false, tryInlineFirst = false } = {}) {
    this.#job = job;
    this.tryInlineFirst = tryInlineFirst;
    if (!mayIdle && !tryInlineFirst) this.startEarly(1);
  }

  /** Lets some threads load their code while the caller prepares their work. */
  startEarly(count: number): void {
    while (this.#spares.size < count) this.#spares.add(this.#spawn());
  }

  #spawn(): Worker {
    const options = { workerData: this.#job, stdout: true, stderr: true, execArgv: [], resourceLimits };
    const worker = new Worker(packagePath('dist/worker.js'), options);
    worker.stdout.resume();
    worker.stderr.resume();
    worker.on('error', (error) => process.env.LEAK_SWEEP_DEBUG && console.error(error));
    worker.on('exit', () => {
      this.#workers.delete(worker);
      this.#spares.delete(worker);
    });
    this.#workers.add(worker);
    return worker;
  }

  /** One outcome for each task. A task that nothing is known of has none, and the caller must miss it. */
  run<Task, Result>(
    setup: unknown,
    tasks: readonly Task[],
    options: PoolOptions<Task, Result>,
  ): Promise<Outcome<Result>[]> {
    const { threads, secondsFor, mayOffer, here, onOutcome, onRunning } = options;
    const outcomes: Outcome<Result>[] = new Array(tasks.length).fill(undefined);
    const shared = { setup, list: shareTasks(tasks), next: sharedNumbers(1) };
    const alive = new Map<Worker, Thread>();
    const isWaiting = (): boolean => Atomics.load(shared.next, 0) < tasks.length;
    const exchange = new PictureExchange(threads.most, tasks.filter((task) => mayOffer?.(task)).length);
    let [done, enlisted, isWorkingHere] = [0, 0, here !== undefined];

    return new Promise((resolve, reject) => {
      const finish = (): void => {
        clearInterval(watch);
        for (const worker of alive.keys()) void worker.terminate();
        alive.clear();
        resolve(outcomes);
      };
      const finishIfStuck = (): void => {
        if (!isWorkingHere && [...alive.values()].every(({ isIdle }) => isIdle)) finish();
      };
      const settle = (index: number, outcome: Result | Loss): void => {
        if (outcomes[index]) return;
        outcomes[index] = outcome;
        if (mayOffer?.(tasks[index] as Task)) exchange.fileEnded();
        onOutcome?.(index, outcome);
        if (++done === tasks.length) finish();
      };
      const enlist = (): void => {
        const [worker = this.#spawn()] = this.#spares;
        this.#spares.delete(worker);
        const current = sharedNumbers(2).fill(-1);
        const thread: Thread = { current, index: -1, since: 0, hasStarted: false, isIdle: false };
        const batches: unknown[][] = [];
        alive.set(worker, thread);
        worker.on('message', (message) => {
          thread.hasStarted = true;
          if (message.kind === 'findings') return void batches.push(message.batch);
          if (message.kind === 'result') return settle(message.index, withBatches(message.result, batches));
          exchange.receive(worker, message);
          thread.isIdle ||= message.kind === 'idle';
          if (message.kind === 'idle') finishIfStuck();
          else if (exchange.lacksThread && enlisted < threads.most) grow();
        });
        worker.on('error', (error) => (thread.loss ??= { lost: 'crash', cause: causeOf(error) }));
        worker.on('exit', () => {
          if (!alive.delete(worker)) return;
          const index = Atomics.load(current, 0);
          exchange.lose(worker);
          if (index >= 0) settle(index, thread.loss ?? { lost: 'crash', cause: 'exit' });
          // A thread that died before taking a task would die again.
          if (index >= 0 && isWaiting()) enlist();
          else finishIfStuck();
        });
        worker.postMessage({ ...shared, current, room: exchange.room } satisfies Assignment);
      };
      const grow = (): void => {
        enlisted++;
        enlist();
      };
      const watch = setInterval(() => {
        const now = performance.now();
        const running: { index: number; fraction: number }[] = [];
        for (const [worker, thread] of alive) {
          const index = Atomics.load(thread.current, 0);
          if (index !== thread.index) Object.assign(thread, { index, since: now });
          if (index < 0) continue;
          thread.hasStarted = true;
          running.push({ index, fraction: Atomics.load(thread.current, 1) / PROGRESS_STEPS });
          if (now - thread.since <= (secondsFor?.(tasks[index] as Task) ?? Infinity) * 1000) continue;
          thread.loss ??= { lost: 'time', cause: '' };
          void worker.terminate();
        }
        onRunning?.(running);
        const haveStarted = [...alive.values()].every(({ hasStarted }) => hasStarted);
        while (haveStarted && isWaiting() && enlisted < threads.most) grow();
      }, PATIENCE_MS);
      while (enlisted < threads.first) grow();
      if (here)
        takeTasks(shared, here, settle).then(() => {
          isWorkingHere = false;
          finishIfStuck();
        }, reject);
    });
  }

  /** Stops every thread, without waiting for it. */
  close(): void {
    for (const worker of this.#workers) void worker.terminate();
  }
}
