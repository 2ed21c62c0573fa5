import { closeSync, constants, existsSync, openSync, readSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Candidate, Entry } from '../candidate/candidate.ts';
import { FORMATS } from '../extract/formats/index.ts';
import { TEXT_FORMAT } from '../extract/formats/text/index.ts';
import { HEAD_BYTES } from '../extract/source.ts';
import type { Format } from '../extract/types.ts';
import type { Task } from './tasks.ts';

/** So much work, counting a file as at least `FILE_BYTES`, repays the start-up of one more thread. */
const THREAD_BYTES = 4 << 20;
const FILE_BYTES = 16 << 10;

export interface Plan {
  tasks: Task[];
  /** How many threads to start with. */
  threads: number;
}

/** The tasks of a run, largest first so that the threads end together. A file that would hold them up is divided. */
export function planTasks(
  { entries, links, emptyFolders, gaps, history, otherPaths = [] }: Candidate,
  mostThreads: number,
): Plan {
  const work = entries.reduce((sum, { size }) => sum + Math.max(size, FILE_BYTES), 0);
  let threads = Math.ceil(work / THREAD_BYTES);
  const files = entries
    .toSorted((a, b) => b.size - a.size)
    .flatMap((entry): Task[] => {
      const count = mostThreads > 1 && entry.size * mostThreads * 2 > work ? sharesOf(entry, mostThreads) : 1;
      threads = Math.max(threads, count);
      return Array.from({ length: count }, (_, index) => ({ kind: 'file', entry, share: { index, count } }));
    });
  const lines = [
    ...[...entries.filter(({ past }) => !past), ...gaps].map(({ path = '' }) => ({ path, text: path })),
    ...[...emptyFolders, ...otherPaths, ...(history?.paths.keys() ?? [])].map((path) => ({ path, text: path })),
    ...links.flatMap(({ path, target }) => [path, target].map((text) => ({ path, text }))),
  ];
  return {
    tasks: [...files, { kind: 'paths', lines }],
    threads: Math.max(1, Math.min(threads, mostThreads)),
  };
}

/** Only a forecast: the driver finds the file's format again, from the bytes that are hashed. */
function likelyFormat(file: string): Format | undefined {
  try {
    const descriptor = openSync(file, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
    const head = Buffer.allocUnsafe(HEAD_BYTES);
    const size = readSync(descriptor, head);
    closeSync(descriptor);
    return FORMATS.find(({ accepts }) => accepts(head.subarray(0, size), basename(file)));
  } catch {
    return undefined;
  }
}

function sharesOf({ file, size }: Entry, most: number): number {
  const from = size < HEAD_BYTES || typeof file !== 'string' ? undefined : likelyFormat(file)?.divisibleFrom;
  return from === undefined ? 1 : Math.min(most, 1 + Math.floor(size / from));
}

/** Whether these are a few small text files, which are read in less time than a thread takes to start. */
export function isFewSmallTextFiles(paths: readonly string[]): boolean {
  const isSmallText = (path: string): boolean => {
    const stats = existsSync(path) ? statSync(path) : undefined;
    return stats?.isFile() === true && stats.size <= HEAD_BYTES && likelyFormat(path) === TEXT_FORMAT;
  };
  return paths.length > 0 && paths.length <= 8 && paths.every(isSmallText);
}
