import { readOpaque } from '../../../bytes/opaque.ts';
import { readStrings } from '../../../bytes/strings.ts';
import { decodeAs } from '../../../charsets.ts';
import { TextBuilder } from '../../../text-builder.ts';
import type { ExtractContext, Piece } from '../../../types.ts';
import { readCff } from './cff.ts';

/** Tables of outlines, metrics and layout. */
const NUMERIC =
  /^(?:glyf|loca|[hv](?:mtx|hea|dmx)|cmap|[a-z]var|[A-Z]VAR|G(?:POS|SUB|DEF)|CFF2|kern|cvt |fpgm|prep|head|maxp|COLR|CPAL|MATH|EB[DL].|LTSH|VDMX|VORG|BASE)$/;

export async function* readTable(tag: string, table: Buffer, context: ExtractContext): AsyncIterable<Piece> {
  if (tag === 'name') return yield* readNames(table, context);
  const among = NUMERIC.test(tag) ? 'numbers' : undefined;
  const pieces = tag === 'CFF ' ? readCff(table, context) : readOpaque(table, context, { among });
  const where = `font table ${tag.trim()}`;
  // A table's own offsets are not those of the file.
  for await (const { covers, ...piece } of pieces)
    yield { ...piece, place: piece.place ? `${where}, ${piece.place}` : where };
}

const NAMES = [
  'copyright',
  'family name',
  'style name',
  'unique name',
  'full name',
  'version',
  'PostScript name',
  'trademark',
  'manufacturer',
  'designer',
  'description',
  'vendor address',
  'designer address',
  'licence',
  'licence address',
];

/** By platform and encoding id. All others are UTF-16. */
const ENCODINGS: Record<string, string> = {
  '1.0': 'macintosh',
  '1.1': 'shift_jis',
  '1.2': 'big5',
  '1.3': 'euc-kr',
  '1.6': 'macgreek',
  '1.7': 'maccyrillic',
  '1.25': 'gbk',
  '1.29': 'maccenteuro',
};

function* readNames(table: Buffer, { scripts }: ExtractContext): Iterable<Piece> {
  const builder = new TextBuilder();
  const count = table.readUInt16BE(2);
  const storage = table.readUInt16BE(4);
  const seen = new Set<number>();
  for (let at = 6; at < 6 + 12 * count && builder.size < 16 * table.length; at += 12) {
    const encoding = ENCODINGS[`${table.readUInt16BE(at)}.${table.readUInt16BE(at + 2)}`] ?? 'utf16be';
    const id = table.readUInt16BE(at + 6);
    const start = storage + table.readUInt16BE(at + 10);
    if (seen.has(table.readUInt32BE(at + 8))) continue;
    seen.add(table.readUInt32BE(at + 8));
    const name = table.subarray(start, start + table.readUInt16BE(at + 8));
    builder.addLine(decodeAs(name, encoding), `font ${NAMES[id] ?? `name ${id}`}`);
  }
  yield builder.piece();
  // A renamed font can keep its old names, with no record that points to them.
  yield { ...readStrings(table, scripts), place: 'font table name', secondaryReading: true };
}
