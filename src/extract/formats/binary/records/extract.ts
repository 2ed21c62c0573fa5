import { piecesOf } from '../../../bytes/strings.ts';
import type { TextRun } from '../../../bytes/text-runs.ts';
import type { InputFile, Piece } from '../../../types.ts';
import { textsIn } from './items.ts';

/** Always a second reading: the file's own format, or the gap for unknown bytes, covers all of it. */
export async function* extract(source: InputFile): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  function* runs(): Iterable<TextRun> {
    for (const [start, end] of textsIn(bytes)) yield { text: bytes.toString('utf8', start, end), start, end };
  }
  for (const piece of piecesOf(runs())) yield { ...piece, secondaryReading: true };
}
