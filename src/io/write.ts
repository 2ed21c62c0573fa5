import { randomBytes } from 'node:crypto';
import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { causeOf, Refusal } from '../refusal.ts';

/** The path with its links resolved, as far as it exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute) || dirname(absolute) === absolute) return realpathSync.native(absolute);
  return join(realPath(dirname(absolute)), basename(absolute));
}

/** Whether a path is a folder or file, or lies inside it. Both must be resolved alike. */
export function isWithin(path: string, outer: string): boolean {
  const way = relative(outer, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Output inside the candidate would be published with it, and would change the bytes that were checked. */
export function refuseOutputInside(file: string, candidate: readonly string[], label: string): void {
  if (candidate.some((path) => isWithin(realPath(file), realPath(path)))) {
    throw new Refusal(
      'output-in-candidate',
      `${label} would be written into what is being checked`,
      'Choose a path outside it.',
    );
  }
}

export function writeFailure(label: string, error: unknown): Refusal {
  const remedy = 'Check that its folder exists, is writable and has room.';
  return new Refusal('write-failed', `${label} could not be written (${causeOf(error)})`, remedy);
}

/** Writes a file whole or not at all. A device or pipe, such as /dev/stdout, is written in place. */
export function writeAtomically(file: string, content: string, label: string): void {
  const temporary = join(dirname(file), `.${basename(file)}.${randomBytes(6).toString('hex')}.tmp`);
  try {
    if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) {
      writeFileSync(file, content);
      return;
    }
    writeFileSync(temporary, content, { flag: 'wx', flush: true });
    renameSync(temporary, file);
  } catch (error) {
    if (existsSync(temporary)) rmSync(temporary);
    throw writeFailure(label, error);
  }
}
