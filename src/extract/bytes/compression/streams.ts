import { GapError, limitGap, MEGABYTE } from '../../limits.ts';
import type { ChildPiece, ExtractContext, Extractor, Piece } from '../../types.ts';
import { ByteReader } from '../byte-reader.ts';

export interface Codec {
  /** Whether a stream begins with these bytes. Absent if streams cannot be joined end to end. */
  continues?(head: Buffer): boolean;
  /** Expands one stream, leaves the reader just after it, and adds what its headers say to `notes`. */
  expand(reader: ByteReader, notes: Piece[], context: ExtractContext): AsyncIterable<Buffer>;
}

async function* expandAll(
  codec: Codec,
  reader: ByteReader,
  notes: Piece[],
  context: ExtractContext,
): AsyncIterable<Buffer> {
  do yield* codec.expand(reader, notes, context);
  while ((await reader.skipZeros()) && codec.continues?.(await reader.peek(10)));
}

/** Ordinary data seldom shrinks a hundredfold. */
const BOMB_RATIO = 100;
const SLICE_BYTES = 1 << 16;

/** So that a reader's position shows how much a decoder has used. */
async function* inSlices(bytes: Buffer): AsyncIterable<Buffer> {
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) yield bytes.subarray(at, at + SLICE_BYTES);
}

/**
 * Expanding is many times quicker than searching. So once a file has given a hundredth of the limit, its start is
 * expanded by itself, and if that passes the limit the gap comes now instead of after searching all the way there.
 */
function watchingForBombs(codec: Codec, start: Buffer, context: ExtractContext): Codec {
  const limit = context.limits.expandedMegabytes * MEGABYTE;
  let isChecked = false;
  let written = 0;
  async function passesLimit(): Promise<boolean> {
    let size = 0;
    try {
      const reader = new ByteReader(inSlices(start));
      for await (const chunk of expandAll(codec, reader, [], context)) {
        size += chunk.length;
        if (size > limit || reader.position > SLICE_BYTES * 4 + size / BOMB_RATIO) break;
      }
    } catch {
      // The start of a long file is cut off, and real damage is met again by the reading proper.
    }
    return size > limit;
  }
  return {
    continues: codec.continues,
    async *expand(reader, notes) {
      for await (const chunk of codec.expand(reader, notes, context)) {
        yield chunk;
        written += chunk.length;
        if (isChecked || written < limit / BOMB_RATIO) continue;
        isChecked = true;
        if (await passesLimit()) throw new GapError(limitGap('expandedMegabytes', context.limits));
      }
    },
  };
}

/**
 * Yields streams that follow one another as one child, as decompressors join them, and returns whether the last was
 * read to its end.
 */
export async function* readStreams(
  codec: Codec,
  reader: ByteReader,
  child: Omit<ChildPiece, 'kind' | 'content'>,
  context: ExtractContext,
): AsyncGenerator<Piece, boolean> {
  const notes: Piece[] = [];
  let isWhole = false;
  async function* content(): AsyncIterable<Buffer> {
    yield* expandAll(codec, reader, notes, context);
    isWhole = true;
  }
  yield { kind: 'child', ...child, content: content() };
  yield* notes;
  return isWhole;
}

/** The extractor of a compressed file. Its content takes no place of its own, since an editor sees none. */
export function extractorOf(codec: Codec): Extractor {
  return async function* extract(source, context) {
    const reader = new ByteReader(source.chunks());
    const name = source.name.replace(/\.(gz|xz|bz2|zst|br|brotli|zz|zlib)$|(?<=\.svg)z$/i, '');
    const start = await reader.peek(Math.ceil((context.limits.expandedMegabytes * MEGABYTE) / BOMB_RATIO));
    const isWhole = yield* readStreams(watchingForBombs(codec, start, context), reader, { name, place: '' }, context);
    if (isWhole) yield* readTrailing(reader, 'bytes after the compressed data');
  };
}

/** Whatever is left in a reader, unless it is only padding. */
export async function* readTrailing(reader: ByteReader, place: string): AsyncIterable<Piece> {
  if (await reader.skipZeros()) yield { kind: 'child', place, content: reader.until() };
}
