import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../package.ts';
import { causeOf, Refusal } from '../refusal.ts';
import { kindOnDisk } from './files.ts';
import { type Inspection, type Job, work } from './inspect.ts';
import { isHtml, isMarkdown } from './pages/page.ts';

/** A thread repays its start and warm-up with about this much HTML. */
const BYTES_PER_THREAD = 8 * 2 ** 20;
const MARKDOWN_COST = 40;
const MOST_THREADS = 6;

function costOf(file: string): number {
  if (kindOnDisk(file) !== 'file') return 0;
  return statSync(file).size * (isMarkdown(file) ? MARKDOWN_COST : isHtml(file) ? 1 : 0.1);
}

/** Inspects every file once, in this thread and as many others as repay. The result is in the order given. */
export async function inspectAll({ root, checks, files }: Omit<Job, 'next'>): Promise<Inspection[]> {
  const cost = files.reduce((sum, { path }) => sum + costOf(join(root, path)), 0);
  const threads = Math.min(availableParallelism(), MOST_THREADS, files.length, Math.floor(cost / BYTES_PER_THREAD));
  const job: Job = { root, checks, files, next: new Int32Array(new SharedArrayBuffer(4)) };
  const done = new Map<string, Inspection>();
  const deliver = (inspection: Inspection): void => void done.set(inspection.path, inspection);
  let cause = 'no result';
  const helpers = Array.from({ length: threads - 1 }, () => {
    const worker = new Worker(packagePath('dist/site-worker.js'), { workerData: job, execArgv: [] });
    worker.on('message', deliver).on('error', (error) => {
      cause = causeOf(error);
    });
    return new Promise((resolve) => worker.on('exit', resolve));
  });
  // A string cut from a page keeps the whole page in memory, and a copy does not.
  await Promise.all([work(job, (inspection) => deliver(structuredClone(inspection))), ...helpers]);
  return files.map(({ path }) => {
    const inspection = done.get(path);
    if (inspection) return inspection;
    throw new Refusal('crash', `the thread that read ${path} failed (${cause})`, 'Run it again, with more memory.');
  });
}
