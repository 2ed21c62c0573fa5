import type { Bitmap, ExtractSettings, Piece } from '../types.ts';

/** The text that a picture shows. */
export async function* readPicture(_bitmap: Bitmap, _settings: ExtractSettings): AsyncIterable<Piece> {
  yield { kind: 'gap', reason: 'unsupported', detail: 'pixels are not read' };
}
