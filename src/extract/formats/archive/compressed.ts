import type { ChildPiece, ExtractContext, Extractor, Piece } from '../../types.ts';
import { ByteReader } from './byte-reader.ts';

export interface Codec {
  /** Whether a stream begins with these bytes. Absent if streams cannot be joined end to end. */
  continues?(head: Buffer): boolean;
  /** Expands one stream, leaves the reader just after it, and adds what its headers say to `notes`. */
  expand(reader: ByteReader, notes: Piece[], context: ExtractContext): AsyncIterable<Buffer>;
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
    do yield* codec.expand(reader, notes, context);
    while ((await reader.skipZeros()) && codec.continues?.(await reader.peek(10)));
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
    const isWhole = yield* readStreams(codec, reader, { name, place: '' }, context);
    if (isWhole) yield* readTrailing(reader, 'bytes after the compressed data');
  };
}

/** Whatever is left in a reader, unless it is only padding. */
export async function* readTrailing(reader: ByteReader, place: string): AsyncIterable<Piece> {
  if (await reader.skipZeros()) yield { kind: 'child', place, content: reader.until() };
}
