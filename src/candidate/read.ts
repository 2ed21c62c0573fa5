import { createHash } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { type BufferPool, NO_POOL } from '../io/buffer-pool.ts';
import type { Gap } from '../results/report.ts';
import type { Blob, Entry } from './candidate.ts';
import { specialFileGap, unreadableGap } from './walk.ts';

const CHUNK_BYTES = 2 << 20;

/** For bytes that are only hashed. It is small enough to stay in the processor's cache. */
const SCRATCH = Buffer.allocUnsafeSlow(128 << 10);

/** If a pipe or a link has taken the file's place since the walk, opening it neither blocks nor follows. */
const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NONBLOCK ?? 0) | (constants.O_NOFOLLOW ?? 0);

/** With `failure`, the bytes were read, but they only point to the content, as a Git LFS pointer does. */
export type Reading = { sha256: string; size: number; failure?: Gap; gap?: undefined } | { gap: Gap };

type Use = (content: AsyncIterable<Buffer>) => Promise<void>;

/** To Git LFS, a pointer is a blob under 1024 bytes that starts with one of these version URLs. */
const LFS_POINTER = /^\s*version https?:\/\/(?:git-lfs\.github\.com\/spec|hawser\.github\.com\/spec|git-media\.io)\//;
const LFS_POINTER_BYTES = 1024;

export function changedGap(path: string): Gap {
  return {
    path,
    reason: 'changed',
    message: 'it changed while it was read',
    remedy: 'Let the build finish, then run again.',
  };
}

/**
 * Reads a file once, for both its digest and its use, so that the bytes hashed are the bytes scanned. `use` may give
 * the chunks back to the pool as it goes. The first, which holds the file's head, stays valid until it is done.
 */
export function readEntry(entry: Entry, use?: Use, pool = NO_POOL): Promise<Reading> {
  const { file } = entry;
  if (typeof file === 'string') return readFile(entry, file, pool, use);
  return file instanceof Uint8Array ? readFile(entry, Buffer.from(file), pool, use) : readFromGit(entry, file, use);
}

async function readFromGit({ path, size }: Entry, file: Blob | { bytes: string }, use?: Use): Promise<Reading> {
  const stream =
    'bytes' in file ? [Buffer.from(file.bytes, 'latin1')].values() : (await loadGit()).streamBlob(file, size);
  const hash = createHash('sha256');
  let small = '';
  let failure: unknown;
  async function* chunks(): AsyncGenerator<Buffer> {
    try {
      for (let next = await stream.next(); !next.done; next = await stream.next()) {
        hash.update(next.value);
        if (size < LFS_POINTER_BYTES) small += next.value.toString('latin1');
        yield next.value;
      }
    } catch (error) {
      failure = error;
    }
  }
  try {
    await use?.(chunks());
  } finally {
    for await (const _ of chunks());
  }
  if (failure) return { gap: unreadableGap(path, failure) };
  const remedy = 'Scan the checked-out file by its path, then waive this pointer (--suggest-waivers).';
  return readingOf(path, { sha256: hash.digest('hex'), size }, small, remedy);
}

/** `small` is the content of a file that is small enough to be a Git LFS pointer. */
function readingOf(
  path: string,
  { sha256, size }: { sha256: string; size: number },
  small: string,
  remedy: string,
): Reading {
  if (!LFS_POINTER.test(small)) return { sha256, size };
  const message = 'it is a Git LFS pointer, whose content is stored elsewhere';
  return { sha256, size, failure: { path, reason: 'lfs-pointer', message, remedy, sha256 } };
}

let gitObjects: Promise<typeof import('./git/objects.ts')> | undefined;
const loadGit = (): NonNullable<typeof gitObjects> => (gitObjects ??= import('./git/objects.ts'));

async function readFile(entry: Entry, file: string | Buffer, pool: BufferPool, use?: Use): Promise<Reading> {
  let descriptor: number;
  try {
    descriptor = openSync(file, OPEN_FLAGS);
  } catch (error) {
    return { gap: unreadableGap(entry.path, error) };
  }
  try {
    const before = fstatSync(descriptor);
    if (!before.isFile()) return { gap: specialFileGap(entry.path) };
    const hash = createHash('sha256');
    let size = 0;
    let small = '';
    let failure: unknown;
    const next = (into?: Buffer): Buffer | undefined => {
      // A file that has grown has changed, and may never end.
      if (size > before.size) return undefined;
      try {
        const buffer = into ?? pool.take(Math.min(CHUNK_BYTES, before.size - size));
        const count = readSync(descriptor, buffer, 0, buffer.length, size);
        const chunk = into || count < buffer.length ? buffer.subarray(0, count) : buffer;
        hash.update(chunk);
        size += chunk.length;
        if (before.size < LFS_POINTER_BYTES) small += chunk.toString('latin1');
        return chunk.length > 0 ? chunk : undefined;
      } catch (error) {
        failure = error;
        return undefined;
      }
    };
    const first = pool.take(use ? Math.min(CHUNK_BYTES, before.size) : 0);
    async function* chunks(): AsyncIterable<Buffer> {
      for (let chunk = next(first); chunk; chunk = size < before.size ? next() : undefined) yield chunk;
    }
    await use?.(chunks());
    pool.giveBack(first);
    while (next(SCRATCH));
    if (failure) return { gap: unreadableGap(entry.path, failure) };
    // A writer can put the modification time back, but not the time of the last change.
    const after = fstatSync(descriptor);
    const isSame = size === before.size && after.mtimeMs === before.mtimeMs && after.ctimeMs === before.ctimeMs;
    if (!isSame) return { gap: changedGap(entry.path) };
    const remedy = 'Fetch the content with "git lfs pull" (in a workflow, check out with "lfs: true"), then run again.';
    return readingOf(entry.path, { sha256: hash.digest('hex'), size }, small, remedy);
  } finally {
    closeSync(descriptor);
  }
}
