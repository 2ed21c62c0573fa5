import { byteRange } from '../../input-account.ts';
import type { ChildPiece, ExtractContext, Piece } from '../../types.ts';
import type { ByteReader } from '../byte-reader.ts';
import type { Span } from '../ranges.ts';

export interface Codec {
  /** Whether a stream begins with these bytes. Absent if streams cannot be joined end to end. */
  continues?(head: Buffer): boolean;
  /** Expands one stream, leaves the reader just after it, and adds what its headers say to `notes`. */
  expand(reader: ByteReader, notes: Piece[], context: ExtractContext): AsyncIterable<Buffer>;
}

export async function* expandAll(
  codec: Codec,
  reader: ByteReader,
  notes: Piece[],
  context: ExtractContext,
): AsyncIterable<Buffer> {
  do yield* codec.expand(reader, notes, context);
  while ((await reader.skipZeros()) && codec.continues?.(await reader.peek(10)));
}

/**
 * Yields streams that follow one another as one child, as decompressors join them, and returns whether the last was
 * read to its end. The child covers the reader's positions that it used up.
 */
export async function* readStreams(
  codec: Codec,
  reader: ByteReader,
  child: Omit<ChildPiece, 'kind' | 'content'>,
  context: ExtractContext,
): AsyncGenerator<Piece, boolean> {
  const notes: Piece[] = [];
  const used: Span = [reader.position, reader.position];
  let isWhole = false;
  async function* content(): AsyncIterable<Buffer> {
    try {
      yield* expandAll(codec, reader, notes, context);
    } catch (error) {
      // The error becomes a gap, which stands for all the remaining bytes.
      used[1] = Number.POSITIVE_INFINITY;
      throw error;
    }
    used[1] = reader.position;
    isWhole = true;
  }
  yield { kind: 'child', covers: { bytes: [used] }, ...child, content: content() };
  yield* notes;
  return isWhole;
}

/** Whatever is left of a file. Padding holds nothing to read. */
export async function* readTrailing(reader: ByteReader, place: string): AsyncIterable<Piece> {
  const covers = byteRange(reader.position);
  yield (await reader.skipZeros())
    ? { kind: 'child', place, content: reader.until(), covers }
    : { kind: 'account', covers };
}
