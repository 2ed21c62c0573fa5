import { decodePage, UTF16, WESTERN } from '../../../charsets.ts';
import type { ExtractContext, Piece } from '../../../types.ts';
import { readRecords } from '../binary/records.ts';
import { Flow } from '../flow.ts';
import { inside, within } from '../place.ts';
import { UNSET } from '../stock-names.ts';
import type { Stream } from './stream.ts';

const CODE_PAGE = 1;
/** The properties that an author sets, by their number in each stream's first set. The second set is all theirs. */
const SUMMARY: Record<number, string> = {
  2: 'title',
  3: 'subject',
  4: 'author',
  5: 'keywords',
  6: 'comments',
  7: 'template',
  8: 'last saved by',
};
const DOCUMENT_SUMMARY: Record<number, string> = { 2: 'category', 14: 'manager', 15: 'company', 27: 'status' };
const [NARROW_TEXT, WIDE_TEXT] = [0x1e, 0x1f];

/** [MS-OLEPS]: the text properties in their code page, and then the rest, such as lists and the thumbnail. */
export async function* readProperties({ name, bytes, folder }: Stream, context: ExtractContext): AsyncIterable<Piece> {
  const place = within(folder.label, 'document properties');
  yield* readRecords(bytes, place, context);
  const flow = new Flow();
  for (let index = 0; index < Math.min(2, bytes.readUInt32LE(24)); index++) {
    const set = bytes.subarray(bytes.readUInt32LE(44 + 20 * index));
    const starts = new Map<number, number>();
    for (let entry = 0; entry < set.readUInt32LE(4); entry++) {
      starts.set(set.readUInt32LE(8 + 8 * entry), set.readUInt32LE(12 + 8 * entry));
    }
    const pageAt = starts.get(CODE_PAGE);
    const page = pageAt ? set.readUInt16LE(pageAt + 4) : WESTERN;
    const ordered = [...starts].sort(([, a], [, b]) => a - b);
    for (const [position, [id, start]] of ordered.entries()) {
      const value = set.subarray(start, ordered[position + 1]?.[1]);
      const type = value.length > 8 && value.readUInt32LE();
      if (type !== NARROW_TEXT && type !== WIDE_TEXT) continue;
      const size = value.readUInt32LE(4) * (type === WIDE_TEXT ? 2 : 1);
      const text = decodePage(value.subarray(8, 8 + size), type === WIDE_TEXT ? UTF16 : page).replace(/\0+$/, '');
      const field = index > 0 ? 'custom property' : (name.includes('Document') ? DOCUMENT_SUMMARY : SUMMARY)[id];
      flow.addSeparately(text, inside({ label: place }, field, field && !UNSET.test(text) ? 'property' : 'markup'));
    }
  }
  yield* flow.pieces();
}
