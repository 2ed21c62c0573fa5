import { createHash } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import type { Gap } from '../verdict/report.ts';
import type { Entry } from './candidate.ts';
import { specialFileGap, unreadableGap } from './walk.ts';

const CHUNK_BYTES = 2 << 20;

/** If a pipe or a link has taken the file's place since the walk, opening it neither blocks nor follows. */
const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NONBLOCK ?? 0) | (constants.O_NOFOLLOW ?? 0);

export type Reading = { sha256: string; size: number; gap?: undefined } | { gap: Gap };

export function changedGap(path: string): Gap {
  return {
    path,
    reason: 'changed',
    message: 'it changed while it was read',
    remedy: 'Let the build finish, then run again.',
  };
}

/** Reads a file once, for both its digest and its use, so that the bytes hashed are the bytes scanned. */
export async function readEntry(
  entry: Entry,
  use?: (content: AsyncIterable<Buffer>) => Promise<void>,
): Promise<Reading> {
  let descriptor: number;
  try {
    descriptor = openSync(typeof entry.file === 'string' ? entry.file : Buffer.from(entry.file), OPEN_FLAGS);
  } catch (error) {
    return { gap: unreadableGap(entry.path, error) };
  }
  try {
    const before = fstatSync(descriptor);
    if (!before.isFile()) return { gap: specialFileGap(entry.path) };
    const hash = createHash('sha256');
    let size = 0;
    let failure: unknown;
    const next = (): Buffer | undefined => {
      // One byte past the stated size shows that there is more.
      if (size > before.size) return undefined;
      try {
        const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, before.size - size + 1));
        const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, size));
        hash.update(chunk);
        size += chunk.length;
        return chunk.length > 0 ? chunk : undefined;
      } catch (error) {
        failure = error;
        return undefined;
      }
    };
    async function* chunks(): AsyncIterable<Buffer> {
      for (let chunk = next(); chunk; chunk = next()) yield chunk;
    }
    await use?.(chunks());
    while (next());
    if (failure) return { gap: unreadableGap(entry.path, failure) };
    const isSame = size === before.size && fstatSync(descriptor).mtimeMs === before.mtimeMs;
    return isSame ? { sha256: hash.digest('hex'), size } : { gap: changedGap(entry.path) };
  } finally {
    closeSync(descriptor);
  }
}
