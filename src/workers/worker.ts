import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { joinExchange } from './picture-exchange.ts';
import type { Job } from './pool.ts';
import { messagesOf } from './result-messages.ts';
import { type Assignment, PROGRESS_STEPS, type Runner, takeTasks } from './task-list.ts';
import type { Setup } from './tasks.ts';

const port = parentPort as MessagePort;

/** For each job: loads its code, and gives the function that makes its runner. */
const JOBS: Record<Job, () => Promise<(assignment: Assignment) => Promise<Runner<never, unknown>>>> = {
  async scan() {
    const { createTaskRunner } = await import('./task-runner.ts');
    return ({ setup, room, current }) => {
      const { ocr } = setup as Setup;
      if (ocr) {
        ocr.offer = joinExchange(port, room, ocr.languages);
        ocr.onProgress = (fraction) => void Atomics.store(current, 1, fraction * PROGRESS_STEPS);
      }
      return createTaskRunner(setup as Setup);
    };
  },
  async site() {
    const { readerFor } = await import('../site/read-file.ts');
    return async ({ setup }) => readerFor(setup as Parameters<typeof readerFor>[0]);
  },
};

const loading = JOBS[workerData as Job]();

// A thread that is ending on an uncaught error still runs its pending promises, half torn down.
let hasCrashed = false;
process.on('uncaughtExceptionMonitor', () => {
  hasCrashed = true;
});

/** Withholds the result of a task during which the thread crashed, so that the pool reports the crash. */
function unlessCrashed(runner: Runner<never, unknown>): Runner<never, unknown> {
  return async (task, index) => {
    const result = await runner(task, index);
    return hasCrashed ? new Promise(() => {}) : result;
  };
}

port.once('message', async (assignment: Assignment) => {
  const runner = await (await loading)(assignment);
  await takeTasks(assignment, unlessCrashed(runner), (index, result) => {
    for (const message of messagesOf(index, result)) port.postMessage(message);
  });
  port.postMessage({ kind: 'idle' });
});
