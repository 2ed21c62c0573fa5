import { statSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../refusal.ts';
import { defaultThreads, Pool } from '../workers/pool.ts';
import { kindOnDisk } from './files.ts';
import { dialectOf } from './generators.ts';
import { isHtml, isMarkdown } from './pages/page.ts';
import { type FileResult, type Job, readerFor } from './read-file.ts';
import type { Site } from './site.ts';

/** Starting a thread is worth it from about this much HTML on. */
const BYTES_PER_THREAD = 8 * 2 ** 20;
const MARKDOWN_COST = 40;

function costOf(file: string): number {
  if (kindOnDisk(file) !== 'file') return 0;
  return statSync(file).size * (isMarkdown(file) ? MARKDOWN_COST : isHtml(file) ? 1 : 0.1);
}

/** Reads every file once, on more threads if there is enough to read. The result is in the order given. */
export async function readFiles(
  site: Site,
  paths: readonly string[],
  {
    keepsPage = () => true,
    checks = [],
    gathers,
  }: Partial<Pick<Job, 'checks' | 'gathers'>> & { keepsPage?(path: string): boolean } = {},
): Promise<FileResult[]> {
  const job = { root: site.tree.root, checks, gathers };
  const files = paths.map((path) => ({ path, keepsPage: keepsPage(path), dialect: dialectOf(site.generatorOf(path)) }));
  const cost = files.reduce((sum, { path }) => sum + costOf(join(job.root, path)), 0);
  const others = Math.max(0, Math.min(defaultThreads(), files.length, Math.floor(cost / BYTES_PER_THREAD)) - 1);
  const read = readerFor(job);
  const outcomes = await new Pool({ job: 'site', mayIdle: true }).run(job, files, {
    threads: { first: others, most: others },
    // A string cut from a page keeps the whole page in memory, and a copy does not.
    here: async (file) => structuredClone(await read(file)),
  });
  return files.map(({ path }, index) => {
    const outcome = outcomes[index];
    if (outcome && !('lost' in outcome)) return outcome;
    const message = `the thread that read ${path} failed (${outcome?.cause ?? 'no result'})`;
    throw new Refusal('crash', message, 'Run it again, with more memory.');
  });
}
