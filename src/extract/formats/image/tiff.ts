import type { ExtractContext, Piece, Source } from '../../types.ts';
import { tiffStructure } from './exif.ts';

export async function* extract(source: Source, context: ExtractContext): AsyncIterable<Piece> {
  yield* tiffStructure(await source.bytes(), 'TIFF', context);
}
