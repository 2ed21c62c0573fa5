import type { ChildPiece, ExtractContext, Piece } from '../../types.ts';
import type { ByteReader } from '../byte-reader.ts';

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

/** Whatever is left in a reader, unless it is only padding. */
export async function* readTrailing(reader: ByteReader, place: string): AsyncIterable<Piece> {
  if (await reader.skipZeros()) yield { kind: 'child', place, content: reader.until() };
}
