import { readOpaqueFile } from '../../../bytes/opaque.ts';
import type { ExtractContext, InputFile, Piece } from '../../../types.ts';
import { type FontKind, fontKindOf } from '../signatures.ts';
import { readCff } from './cff.ts';
import { readEot, readSfnt, readWoff, readWoff2 } from './containers.ts';
import { readType1 } from './type1.ts';

const READERS: Record<FontKind, (bytes: Buffer, context: ExtractContext) => AsyncIterable<Piece>> = {
  sfnt: readSfnt,
  woff: readWoff,
  woff2: readWoff2,
  eot: readEot,
  type1: readType1,
  cff: readCff,
};

/** As a fallback, this also gets the font programs of a PDF whose first bytes are unusual. */
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const kind = fontKindOf(source.head);
  const bytes = await source.bytes();
  yield* kind ? READERS[kind](bytes, context) : readOpaqueFile(bytes, context, { among: 'numbers' });
}
