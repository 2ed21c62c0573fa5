import { hasSignature } from '../../../bytes/signature.ts';
import type { ExtractContext, InputFile, Piece } from '../../../types.ts';
import { joinSeparated, readRecords } from '../binary/records.ts';
import { Drawing } from './drawing.ts';
import { readEmf } from './emf.ts';
import { readWmf } from './wmf.ts';

/** EMF and WMF, and the StarView metafiles in which LibreOffice keeps the previews of charts and objects. */
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  const drawing = new Drawing();
  try {
    if (hasSignature(bytes, 'VCLMTF')) drawing.rest.push(bytes);
    else if (hasSignature(bytes, ' EMF', 40)) readEmf(bytes, drawing);
    else readWmf(bytes, drawing);
  } finally {
    // What was drawn before a damaged record still counts.
    yield* drawing.pieces();
    yield* readRecords(joinSeparated(drawing.rest), 'records', context);
  }
}
