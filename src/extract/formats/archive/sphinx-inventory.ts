import type { ExtractContext, Piece, Source } from '../../types.ts';
import { ByteReader } from './byte-reader.ts';
import { readStreams, readTrailing } from './compressed.ts';
import { ZLIB } from './zlib.ts';

/** Sphinx's objects.inv: four lines of comment, then every title, label and address of the site as zlib data. */
export async function* extract(source: Source, context: ExtractContext): AsyncIterable<Piece> {
  const reader = new ByteReader(source.chunks());
  const header = await reader.take(/^(?:#[^\n]*\n){4}/.exec(source.head.toString('latin1'))?.[0].length ?? 0);
  yield { kind: 'text', text: header.toString(), place: 'inventory header' };
  if (yield* readStreams(ZLIB, reader, { place: 'inventory' }, context))
    yield* readTrailing(reader, 'bytes after the inventory');
}
