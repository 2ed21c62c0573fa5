import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { type ScanOptions, scan } from '../commands/scan.ts';
import { refuseOutputInside, writeAtomically } from '../io/write.ts';
import { causeOf, Refusal } from '../refusal.ts';
import { count } from '../report/numbers.ts';
import type { HistoryRewrite, Report } from '../results/report.ts';
import { repeated, type ScanFlags } from './options.ts';

export interface TriageFlags {
  waivers?: string[];
  filterRepo?: string;
}

export function addTriageOptions(command: Command): Command {
  return command
    .option('--waivers <file>', 'add the waivers of a file, such as one from the review page (repeats)', repeated)
    .option('--filter-repo <folder>', 'with --history and --reveal: write the input files for git-filter-repo');
}

/** The files hold the names, so they need `--reveal`, and must not land where they could be committed. */
function prepareFolder(folder: string, { history, reveal, paths = [] }: ScanOptions): void {
  if (history === undefined || !reveal)
    throw new Refusal('usage', '--filter-repo needs --history and --reveal', 'Add --history=--all --reveal.');
  refuseOutputInside(folder, ['.', ...paths], 'the files for git-filter-repo');
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    const message = `the folder of --filter-repo could not be made (${causeOf(error)})`;
    throw new Refusal('write-failed', message, 'Choose another path.');
  }
}

const shellWord = (text: string): string => (/^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** Writes the files, and returns what to do with them. */
function writeRewrite(folder: string, { replacements, mailmap, renames, beyondReach }: HistoryRewrite): string[] {
  const files = [
    { name: 'replacements.txt', content: replacements, flags: ['--replace-text', '--replace-message'] },
    { name: 'mailmap', content: mailmap, flags: ['--mailmap'] },
    { name: 'renames.txt', content: renames, flags: ['--paths-from-file'] },
  ];
  for (const { name, content } of files) writeAtomically(join(folder, name), content, 'a file for git-filter-repo');
  const words = files.flatMap(({ name, content, flags }) =>
    content ? flags.map((flag) => `${flag} ${shellWord(resolve(folder, name))}`) : [],
  );
  const command = `check the files that --filter-repo wrote, run this in a fresh clone, and scan again: git filter-repo ${words.join(' ')}`;
  const rest = `the files for git-filter-repo leave ${count(beyondReach, 'findings')} outside plain text: remove those files with --invert-paths, and rename refs yourself`;
  return [...(words.length > 0 ? [command] : []), ...(beyondReach > 0 ? [rest] : [])];
}

/** A scan that also prepares the review page and the files of `--filter-repo`. */
export async function scanForTriage(options: ScanOptions, flags: ScanFlags & TriageFlags): Promise<Report> {
  const { filterRepo, format } = flags;
  if (filterRepo !== undefined) prepareFolder(filterRepo, options);
  const { historyRewrite, ...report } = await scan({
    ...options,
    // The review page offers a waiver for each finding.
    suggestWaivers: options.suggestWaivers || (format === 'html' && options.reveal),
    planRewrite: filterRepo !== undefined,
  });
  if (filterRepo === undefined || !historyRewrite) return report;
  return { ...report, notes: [...(report.notes ?? []), ...writeRewrite(filterRepo, historyRewrite)] };
}
