// Deflate and Brotli have no signature, and programs embed assets in both. Such data is sought only where the program
// takes its address and the bytes look random.
import { isUtf8 } from 'node:buffer';
import { brotliDecompressSync, inflateRawSync } from 'node:zlib';
import { looksRandom } from '../../../bytes/chance.ts';
import type { Span } from '../../../bytes/ranges.ts';
import { byteRange } from '../../../input-account.ts';
import { MEGABYTE } from '../../../limits.ts';
import type { Piece } from '../../../types.ts';
import { unreadKindOf } from '../unread-formats.ts';

const DECODERS = { 'Deflate data': inflateRawSync, 'Brotli data': brotliDecompressSync };
/** Random bytes often expand without fault, but not into this much text. */
const SHORTEST_TEXT = 64;
/** Larger data is left to be a gap, as a long stretch of random bytes. */
const LARGEST_CONTENT = 64 * MEGABYTE;
/** Where a compressed format's own header has ended. */
const AFTER_HEADER = 256;

/** Reads what is embedded at some ascending offsets, and returns the bytes that it has accounted for. */
export function* readHeaderless(bytes: Buffer, offsets: readonly number[]): Generator<Piece, Span[]> {
  const spans: Span[] = [];
  for (const start of offsets) {
    if (start < (spans.at(-1)?.[1] ?? 0)) continue;
    // A program that reads a format holds its signature too, but with no compressed data after it.
    const unread = looksRandom(bytes, start + AFTER_HEADER) && unreadKindOf(bytes.subarray(start));
    if (unread) yield { ...unread.gap, place: `from byte ${start}` };
    const found = looksRandom(bytes, start) && compressedText(bytes.subarray(start));
    if (!found) continue;
    const span: Span = [start, start + found.size];
    spans.push(span);
    yield { kind: 'child', place: `${found.what} at byte ${start}`, content: found.text, covers: byteRange(...span) };
  }
  return spans;
}

/** What `info: true` makes a decoder return. */
interface Expanded {
  buffer: Buffer;
  engine: { bytesWritten: number };
}

function compressedText(bytes: Buffer): { what: string; text: Buffer; size: number } | undefined {
  for (const [what, decode] of Object.entries(DECODERS)) {
    try {
      const { buffer, engine } = decode(bytes, { info: true, maxOutputLength: LARGEST_CONTENT }) as unknown as Expanded;
      const isText = buffer.length >= SHORTEST_TEXT && isUtf8(buffer) && !buffer.includes(0);
      if (isText) return { what, text: buffer, size: engine.bytesWritten };
    } catch {
      // Most addresses lead to a table of numbers.
    }
  }
  return undefined;
}
