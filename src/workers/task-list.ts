import { deserialize, serialize } from 'node:v8';
import type { Task } from './tasks.ts';

/** The tasks of a run in memory that all threads share, so that none holds a copy of the whole list. */
export interface TaskList {
  bytes: Uint8Array;
  /** Where each block of tasks ends. */
  ends: number[];
}

const BLOCK = 256;

export function shareTasks(tasks: readonly Task[]): TaskList {
  const blocks: Buffer[] = [];
  for (let from = 0; from < tasks.length; from += BLOCK) blocks.push(serialize(tasks.slice(from, from + BLOCK)));
  const bytes = new Uint8Array(new SharedArrayBuffer(blocks.reduce((sum, { length }) => sum + length, 0)));
  let end = 0;
  const ends = blocks.map((block) => {
    bytes.set(block, end);
    end += block.length;
    return end;
  });
  return { bytes, ends };
}

/** Gives the task at an index, or nothing past the end. */
export function taskReader({ bytes, ends }: TaskList): (index: number) => Task | undefined {
  let open = { block: -1, tasks: [] as Task[] };
  return (index) => {
    const block = Math.floor(index / BLOCK);
    if (block !== open.block && block < ends.length)
      open = { block, tasks: deserialize(bytes.slice(ends[block - 1] ?? 0, ends[block])) };
    return block === open.block ? open.tasks[index % BLOCK] : undefined;
  };
}
