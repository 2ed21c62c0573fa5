import { Worker } from 'node:worker_threads';
import { packagePath } from '../package.ts';
import { causeOf } from '../refusal.ts';
import { shareTasks, type TaskList } from './task-list.ts';
import type { Setup, Task, TaskResult } from './tasks.ts';

export interface Assignment {
  setup: Setup;
  list: TaskList;
  /** Shared by all threads: the index of the next task that none has taken. */
  next: Int32Array;
  /** The index of the task that this thread is on, or -1. */
  current: Int32Array;
}

export interface Delivery {
  index: number;
  result: TaskResult;
}

/** A task whose thread died or ran out of time. */
export interface Loss {
  lost: 'crash' | 'time';
  cause: string;
}

export type Outcome = TaskResult | Loss | undefined;

export interface PoolOptions {
  /** How many threads to start with, and how many to grow to if the work lasts. */
  threads: { first: number; most: number };
  onDone?: (done: number) => void;
}

/** Work that is still waiting after this long repays another thread's start-up. */
const PATIENCE_MS = 100;

/** With a ceiling of 2 GB or more, V8 lets a heap grow to four times what is live before it collects. Below, to twice. */
const resourceLimits = { maxOldGenerationSizeMb: 2000 };

export function sharedNumbers(count: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4 * count));
}

/**
 * Worker threads that take tasks from one shared list. Files are read off the main thread so that one that hangs or
 * kills its reader costs that file alone, and so that no library can print or patch its way into the caller's process.
 */
export class Pool {
  readonly #workers = new Set<Worker>();
  /** Started early, to load while the main thread reads the registry. */
  #spare: Worker | undefined;

  /** The work is likely to be too little to repay a thread, so the caller tries it first. */
  readonly tryInlineFirst: boolean;

  /** With `mayIdle` there may turn out to be no work, so no thread starts before there is some. */
  constructor({ mayIdle = false, tryInlineFirst = false } = {}) {
    this.tryInlineFirst = tryInlineFirst;
    if (!mayIdle && !tryInlineFirst) this.#spare = this.#spawn();
  }

  #spawn(): Worker {
    const worker = new Worker(packagePath('dist/worker.js'), {
      stdout: true,
      stderr: true,
      execArgv: [],
      resourceLimits,
    });
    worker.stdout.resume();
    worker.stderr.resume();
    worker.on('error', (error) => process.env.LEAK_SWEEP_DEBUG && console.error(error));
    worker.on('exit', () => {
      this.#workers.delete(worker);
      if (this.#spare === worker) this.#spare = undefined;
    });
    this.#workers.add(worker);
    return worker;
  }

  /** One outcome for each task. A task that nothing is known of has none, and its markers will be missed. */
  run(setup: Setup, tasks: readonly Task[], { threads, onDone }: PoolOptions): Promise<Outcome[]> {
    const outcomes: Outcome[] = new Array(tasks.length).fill(undefined);
    const list = shareTasks(tasks);
    const next = sharedNumbers(1);
    const busy = new Map<Worker, { current: Int32Array; index: number; since: number; loss?: Loss }>();
    const isWaiting = (): boolean => Atomics.load(next, 0) < tasks.length;
    let done = 0;

    return new Promise((resolve) => {
      const finish = (): void => {
        clearInterval(watch);
        resolve(outcomes);
      };
      const settle = (index: number, outcome: Outcome): void => {
        if (outcomes[index]) return;
        outcomes[index] = outcome;
        onDone?.(done + 1);
        if (++done === tasks.length) finish();
      };
      const enlist = (): void => {
        const worker = this.#spare ?? this.#spawn();
        this.#spare = undefined;
        const current = sharedNumbers(1).fill(-1);
        const state: { current: Int32Array; index: number; since: number; loss?: Loss } = {
          current,
          index: -1,
          since: 0,
        };
        busy.set(worker, state);
        worker.on('message', ({ index, result }: Delivery) => settle(index, result));
        worker.on('error', (error) => (state.loss ??= { lost: 'crash', cause: causeOf(error) }));
        worker.on('exit', () => {
          busy.delete(worker);
          const index = Atomics.load(current, 0);
          if (index >= 0) settle(index, state.loss ?? { lost: 'crash', cause: 'exit' });
          // A thread that died before taking a task would die again.
          if (index >= 0 && isWaiting()) enlist();
          else if (busy.size === 0) finish();
        });
        worker.postMessage({ setup, list, next, current } satisfies Assignment);
      };
      let enlisted = 0;
      const watch = setInterval(() => {
        const now = performance.now();
        for (const [worker, state] of busy) {
          const index = Atomics.load(state.current, 0);
          if (index !== state.index) Object.assign(state, { index, since: now });
          else if (tasks[index]?.kind === 'file' && now - state.since > setup.limits.secondsPerFile * 1000) {
            state.loss ??= { lost: 'time', cause: '' };
            void worker.terminate();
          }
        }
        const isStarted = [...busy.values()].every(({ index }) => index >= 0);
        for (; isStarted && isWaiting() && enlisted < threads.most; enlisted++) enlist();
      }, PATIENCE_MS);
      for (; enlisted < threads.first; enlisted++) enlist();
    });
  }

  /** Stops every thread, without waiting for it. */
  close(): void {
    for (const worker of this.#workers) void worker.terminate();
  }
}
