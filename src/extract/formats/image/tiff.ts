import type { ExtractContext, InputFile, Piece } from '../../types.ts';
import { tiffStructure } from './exif.ts';

export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  yield* tiffStructure(await source.bytes(), 'TIFF', context);
}
