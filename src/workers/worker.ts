import { parentPort } from 'node:worker_threads';
import type { Assignment, Delivery } from './pool.ts';
import { taskReader } from './task-list.ts';
import { createTaskRunner } from './task-runner.ts';

parentPort?.once('message', async ({ setup, list, next, current }: Assignment) => {
  const scan = await createTaskRunner(setup);
  const taskAt = taskReader(list);
  for (;;) {
    const index = Atomics.add(next, 0, 1);
    const task = taskAt(index);
    if (!task) break;
    Atomics.store(current, 0, index);
    parentPort?.postMessage({ index, result: await scan(task, index) } satisfies Delivery);
    Atomics.store(current, 0, -1);
  }
});
