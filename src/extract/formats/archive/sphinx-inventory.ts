import { ByteReader } from '../../bytes/byte-reader.ts';
import { readStreams, readTrailing } from '../../bytes/compression/streams.ts';
import { ZLIB } from '../../bytes/compression/zlib.ts';
import { byteRange } from '../../input-account.ts';
import type { ExtractContext, InputFile, Piece } from '../../types.ts';

/** Sphinx's objects.inv: four lines of comment, then every title, label and address of the site as zlib data. */
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const reader = new ByteReader(source.chunks());
  const header = await reader.take(/^(?:#[^\n]*\n){4}/.exec(source.head.toString('latin1'))?.[0].length ?? 0);
  yield { kind: 'text', text: header.toString(), place: 'inventory header', covers: byteRange(0, header.length) };
  if (yield* readStreams(ZLIB, reader, { place: 'inventory' }, context))
    yield* readTrailing(reader, 'bytes after the inventory');
}
