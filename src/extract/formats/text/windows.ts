import { type BufferPool, NO_POOL } from '../../../io/buffer-pool.ts';
import { characterStart } from '../../../io/utf8.ts';
import { kernelWith } from '../../decode/kernel.ts';
import { byteTable } from '../../decode/layer.ts';
import { MEGABYTE } from '../../limits.ts';

/** A part of a long text: its own range, in which its matches count, and a margin of its neighbours on both sides. */
export interface Window {
  bytes: Buffer;
  /** The offset of its first byte in the whole text. */
  start: number;
  from: number;
  to: number;
  /** The line on which the window's first byte stands. */
  line: number;
}

export const WINDOW_BYTES = 2 * MEGABYTE;
/** A match that starts in a window's own range is whole if it is no longer than this. */
const MARGIN_BYTES = 16 * 1024;
/** A window grows up to this size rather than cut an encoded run. */
const LARGEST_WINDOW = 32 * MEGABYTE;

/** A part at a time, so that a window that has grown does not enlarge the kernel's memory. */
function countLines(bytes: Uint8Array, from: number, to: number): number {
  let count = 0;
  for (let at = from; at < to; at += WINDOW_BYTES)
    count += kernelWith(bytes.subarray(at, Math.min(at + WINDOW_BYTES, to))).exports.countLineFeeds();
  return count;
}

/** Gives the line at an offset, counting on from the last answer. */
export function lineCounter(bytes: Buffer, firstLine: number): (offset: number) => number {
  let line = firstLine;
  let counted = 0;
  return (offset) => {
    line += countLines(bytes, counted, offset) - countLines(bytes, offset, counted);
    counted = offset;
    return line;
  };
}

/** Whether 60 characters have more punctuation than words and numbers do, and little of it repeats. */
function isDense(bytes: Buffer, at: number): boolean {
  const marks = new Set<number>();
  for (let offset = at; offset < at + 60; offset++)
    if (IN_BASE64[bytes[offset] as number] === 0) marks.add(bytes[offset] as number);
  return marks.size >= 8;
}

const IN_BASE64 = byteTable(/[\w+/-]/);
const IN_ASCII85_OR_UUENCODE = byteTable(/[ -u]/);

/** The last separator before `limit` that follows no long encoded run, or -1. */
function cutPlace(bytes: Buffer, from: number, limit: number): number {
  let place = -1;
  for (let offset = limit, run = 0, line = 0; offset > from; offset--) {
    const byte = bytes[offset] as number;
    run = IN_BASE64[byte] === 1 ? run + 1 : 0;
    line = IN_ASCII85_OR_UUENCODE[byte] === 1 ? line + 1 : 0;
    if (run >= 30 || (line >= 60 && isDense(bytes, offset))) place = -1;
    else if (place < 0 && run === 0 && (byte < 0x40 || byte > 0x7f)) place = characterStart(bytes, offset);
    if (place - offset >= 200) return place;
  }
  return -1;
}

/** A file inside another can come as one chunk of any size. */
export async function* sliced(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  for await (const chunk of chunks) {
    if (chunk.length <= WINDOW_BYTES) yield chunk;
    else for (let at = 0; at < chunk.length; at += WINDOW_BYTES) yield chunk.subarray(at, at + WINDOW_BYTES);
  }
}

/** The parts in one Buffer of the pool's, which gets the parts back. */
function joined(parts: Buffer[], size: number, pool: BufferPool): Buffer {
  if (parts.length === 1 && parts[0]) return parts[0];
  const whole = pool.take(size);
  let offset = 0;
  for (const part of parts) {
    offset += part.copy(whole, offset);
    pool.giveBack(part);
  }
  return whole;
}

/** Cuts a stream of text into windows, so that memory does not grow with the file. */
export async function* windowsOf(chunks: AsyncIterable<Buffer>, pool = NO_POOL): AsyncIterable<Window> {
  let parts: Buffer[] = [];
  let size = 0;
  let wanted = WINDOW_BYTES;
  let start = 0;
  let from = 0;
  let line = 1;
  /** The window opens inside a run, so no growth would make that run whole. */
  let isRunCut = false;
  for await (const chunk of sliced(chunks)) {
    if (size >= wanted) {
      const held = joined(parts, size, pool);
      const limit = held.length - MARGIN_BYTES;
      const cut = cutPlace(held, from, limit);
      parts = [held];
      wanted = cut < 0 && !isRunCut && size < LARGEST_WINDOW ? Math.min(size * 4, LARGEST_WINDOW) : WINDOW_BYTES;
      if (wanted === WINDOW_BYTES) {
        const to = cut < 0 ? characterStart(held, limit) : cut;
        const end = characterStart(held, Math.min(to + MARGIN_BYTES, held.length - 1));
        yield { bytes: held.subarray(0, end), start, from, to, line };
        const dropped = characterStart(held, to - MARGIN_BYTES);
        line += countLines(held, 0, dropped);
        parts = [Buffer.from(held.subarray(dropped))];
        pool.giveBack(held);
        size -= dropped;
        start += dropped;
        from = to - dropped;
        isRunCut = cut < 0;
      }
    }
    parts.push(chunk);
    size += chunk.length;
  }
  const bytes = joined(parts, size, pool);
  yield { bytes, start, from, to: size, line };
  pool.giveBack(bytes);
}
