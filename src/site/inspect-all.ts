import { statSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../refusal.ts';
import { defaultThreads, Pool } from '../workers/pool.ts';
import { kindOnDisk } from './files.ts';
import { type Inspection, inspectorFor, type Job } from './inspect.ts';
import { isHtml, isMarkdown } from './pages/page.ts';

/** A thread repays its start and warm-up with about this much HTML. */
const BYTES_PER_THREAD = 8 * 2 ** 20;
const MARKDOWN_COST = 40;

function costOf(file: string): number {
  if (kindOnDisk(file) !== 'file') return 0;
  return statSync(file).size * (isMarkdown(file) ? MARKDOWN_COST : isHtml(file) ? 1 : 0.1);
}

/** Inspects every file once, in this thread and as many others as repay. The result is in the order given. */
export async function inspectAll({ files, ...job }: Job): Promise<Inspection[]> {
  const cost = files.reduce((sum, { path }) => sum + costOf(join(job.root, path)), 0);
  const others = Math.max(0, Math.min(defaultThreads(), files.length, Math.floor(cost / BYTES_PER_THREAD)) - 1);
  const inspect = inspectorFor(job);
  const outcomes = await new Pool({ job: 'site', mayIdle: true }).run(job, files, {
    threads: { first: others, most: others },
    // A string cut from a page keeps the whole page in memory, and a copy does not.
    here: async (file) => structuredClone(await inspect(file)),
  });
  return files.map(({ path }, index) => {
    const outcome = outcomes[index];
    if (outcome && !('lost' in outcome)) return outcome;
    const message = `the thread that read ${path} failed (${outcome?.cause ?? 'no result'})`;
    throw new Refusal('crash', message, 'Run it again, with more memory.');
  });
}
