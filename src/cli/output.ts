// The file of --output. It may replace a report of ours and nothing else.
import { accessSync, closeSync, constants, openSync, readSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { realPath, refuseOutputInside, writeAtomically, writeFailure } from '../io/write.ts';
import { Refusal } from '../refusal.ts';

const SAMPLE_BYTES = 64 << 10;
const TOOL = '(?:leak-sweep|site-honesty)';

/** How JSON, SARIF and HTML reports start. */
const OPENINGS = [
  new RegExp(`^\\{\\s*"tool": ?"${TOOL}"`),
  new RegExp(`^\\{"\\$schema":"[^"]*sarif[^]{0,300}"driver":\\{"name":"${TOOL}"`),
  new RegExp(`^<!doctype html>[^]{0,2000}<title>[^<]* · ${TOOL}</title>`),
];

/** How text and GitHub reports end: a verdict line, then at most what was not asked. */
const ENDING =
  /(?:^|\n)(?:clean|findings|unavailable|overridden|extracted|inspected): (?:\d.*\d.*|.*\b(?:certificate|tree|shards?|vouched)\b.*)\n(?:Not asked: .*\n)?$/;

function isOurReport(file: string, size: number): boolean {
  const descriptor = openSync(file, 'r');
  const read = (position: number): string => {
    const bytes = Buffer.alloc(SAMPLE_BYTES);
    // git may have changed the line endings of a report that was committed.
    return bytes.toString('utf8', 0, readSync(descriptor, bytes, 0, bytes.length, position)).replaceAll('\r\n', '\n');
  };
  try {
    const head = read(0);
    return OPENINGS.some((opening) => opening.test(head)) || ENDING.test(read(Math.max(0, size - SAMPLE_BYTES)));
  } finally {
    closeSync(descriptor);
  }
}

/** Removes an older report, and refuses any other file. An empty one, as `mktemp` makes, and a device or pipe stay. */
export function removeOldReport(file: string): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size === 0) return;
  if (!isOurReport(file, stats.size)) {
    const message = '--output would replace a file that is not a report of this tool';
    throw new Refusal('not-a-report', message, 'Choose another path, or remove that file yourself.');
  }
  rmSync(realPath(file));
}

/** Comes before the run, so that no older report is left however it ends, and no run is made whose report is lost. */
export function prepareOutput(file: string, candidate: readonly string[]): void {
  refuseOutputInside(file, candidate, 'the report');
  try {
    removeOldReport(file);
    if (!statSync(file, { throwIfNoEntry: false })) accessSync(dirname(file), constants.W_OK);
  } catch (error) {
    throw error instanceof Refusal ? error : writeFailure('the report', error);
  }
}

export function writeOutput(file: string, report: string): void {
  // The run may have put its ledger there.
  removeOldReport(file);
  writeAtomically(file, report, 'the report');
}
