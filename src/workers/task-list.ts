import { deserialize, serialize } from 'node:v8';

/** The tasks of a run in memory that all threads share, so that none holds a copy of the whole list. */
export interface TaskList {
  bytes: Uint8Array;
  /** Where each block of tasks ends. */
  ends: number[];
}

/** What a thread is told when it joins a run. */
export interface Assignment {
  setup: unknown;
  list: TaskList;
  /** Shared by all threads: the index of the next task that none has taken. */
  next: Int32Array;
  /** The index of the task that this thread is on, or -1, and then how far it has come, in `PROGRESS_STEPS`. */
  current: Int32Array;
  /** See `PictureExchange`. */
  room: Int32Array;
}

export type Runner<Task, Result> = (task: Task, index: number) => Promise<Result>;

export const PROGRESS_STEPS = 10_000;
const BLOCK = 256;

export function sharedNumbers(count: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4 * count));
}

export function shareTasks(tasks: readonly unknown[]): TaskList {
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
function taskReader<Task>({ bytes, ends }: TaskList): (index: number) => Task | undefined {
  let open = { block: -1, tasks: [] as Task[] };
  return (index) => {
    const block = Math.floor(index / BLOCK);
    if (block !== open.block && block < ends.length)
      open = { block, tasks: deserialize(bytes.slice(ends[block - 1] ?? 0, ends[block])) };
    return block === open.block ? open.tasks[index % BLOCK] : undefined;
  };
}

/** Does tasks until none is left. Every thread of a run does this. */
export async function takeTasks<Task, Result>(
  { list, next, current = new Int32Array(2) }: Pick<Assignment, 'list' | 'next'> & Partial<Assignment>,
  run: Runner<Task, Result>,
  deliver: (index: number, result: Result) => void,
): Promise<void> {
  const taskAt = taskReader<Task>(list);
  for (;;) {
    const index = Atomics.add(next, 0, 1);
    const task = taskAt(index);
    if (!task) return;
    Atomics.store(current, 1, 0);
    Atomics.store(current, 0, index);
    deliver(index, await run(task, index));
    Atomics.store(current, 0, -1);
  }
}
