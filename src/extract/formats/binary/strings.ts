import { asBuffer } from '../../source.ts';
import { lastAtMost } from '../../text-builder.ts';
import type { ExtractContext, Piece, Source, TextPiece } from '../../types.ts';
import { ByteReader } from '../archive/byte-reader.ts';
import { type Run, runsOf } from './runs.ts';

const WINDOW_BYTES = 1 << 20;
const OVERLAP_BYTES = 512;

/** Runs this close are fields of one record, and a name may go on from one to the next. */
const NEIGHBOUR_BYTES = 8;
const BARRIER = '\n\ufffd\n';

/**
 * The readable text in opaque bytes: UTF-8, Latin-1 and UTF-16 of either order. `scripts` are those of the registry,
 * and `base` is the offset of these bytes in their file.
 */
export function readStrings(
  bytes: Uint8Array,
  scripts: readonly string[] = [],
  base = 0,
): TextPiece & { text: string } {
  const parts: string[] = [];
  const starts: number[] = [];
  const origins: number[] = [];
  let size = 0;
  let last: Run | undefined;
  for (const run of runsOf(asBuffer(bytes), scripts)) {
    if (last) {
      const distance = run.start - last.end;
      const separator = distance >= 0 && distance <= NEIGHBOUR_BYTES ? '\n' : BARRIER;
      parts.push(separator);
      size += Buffer.byteLength(separator);
    }
    parts.push(run.text);
    starts.push(size);
    origins.push(base + run.start);
    size += Buffer.byteLength(run.text);
    last = run;
  }
  const locate = (offset: number): string => `string at byte ${origins[lastAtMost(starts, offset)]}`;
  return { kind: 'text', text: parts.join(''), locate };
}

/** The strings of any number of bytes, a window at a time. */
export async function* stringsOf(
  content: Buffer | AsyncIterable<Buffer>,
  scripts: readonly string[],
): AsyncIterable<Piece> {
  const reader = new ByteReader(content);
  for (;;) {
    const window = await reader.peek(WINDOW_BYTES);
    const piece = readStrings(window, scripts, reader.position);
    if (piece.text) yield piece;
    if (window.length < WINDOW_BYTES) return;
    // The next window opens between words, so that the tail of a word is not taken for a whole one.
    let step = WINDOW_BYTES - OVERLAP_BYTES;
    while (step > WINDOW_BYTES - 2 * OVERLAP_BYTES && (window[step] ?? 0) >= 0x30) step--;
    await reader.take(step);
  }
}

export function extract(source: Source, { scripts }: ExtractContext): AsyncIterable<Piece> {
  return stringsOf(source.chunks(), scripts);
}
