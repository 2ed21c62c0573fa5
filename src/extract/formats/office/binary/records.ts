import { BUILT_IN_NOISE, readOpaque } from '../../../bytes/opaque.ts';
import type { PlaceKind } from '../../../places.ts';
import type { ExtractContext, Piece } from '../../../types.ts';
import { SEPARATOR } from '../flow.ts';
import { type PictureUses, placeOfUses } from '../picture-uses.ts';
import { within } from '../place.ts';
import { carve } from './carve.ts';

interface RecordOptions {
  /** The kind of place of records that have no better reader. Otherwise their strings are a secondary reading. */
  kind?: PlaceKind;
  uses?: PictureUses;
}

/** Reads binary records without following their layout: the files and pictures in them, then the strings of the rest. */
export async function* readRecords(
  bytes: Buffer,
  place: string,
  context: ExtractContext,
  { kind: placeKind = 'markup', uses }: RecordOptions = {},
): AsyncIterable<Piece> {
  const rest: Buffer[] = [];
  let from = 0;
  for (const { start, end, content = bytes.subarray(start, end) } of carve(bytes)) {
    rest.push(bytes.subarray(from, start));
    from = end;
    const shown = uses?.at(start) ?? [];
    yield {
      kind: 'child',
      content,
      ...placeOfUses(shown, within(shown.length > 0 ? '' : place, `picture ${rest.length}`)),
    };
  }
  const records = joinSeparated([...rest, bytes.subarray(from)]);
  const counted = countedStrings(records);
  if (counted) yield { kind: 'text', text: counted, place, placeKind, secondaryReading: placeKind === 'markup' };
  for await (const piece of readOpaque(records, context, { secondaryReading: true, refuseNoise: BUILT_IN_NOISE })) {
    // An offset into these rearranged bytes would lead nowhere.
    const inner = within(place, piece.place?.replace(/ ?(at|from) byte \d+/, ''));
    if (piece.kind === 'text') yield { ...piece, locate: undefined, place: inner, placeKind };
    else if (!/^(zip|zlib) /.test(piece.place ?? '')) yield { ...piece, place: inner };
    // Among its settings, Office keeps themes, layouts, queries and printers' data in compressed form.
    else yield { ...piece, place: inner, placeKind: placeKind === 'markup' ? 'internal-name' : 'attachment' };
  }
}

const BREAK = Buffer.alloc(4);

/** Joins runs of bytes so that no string goes on from one into the next. */
export function joinSeparated(runs: Buffer[]): Buffer {
  return Buffer.concat(runs.flatMap((run) => [run, BREAK]));
}

const PRINTABLE = /^[^\p{C}][\P{C}\t\r\n]*$/u;
const isControl = (byte = 0): boolean => byte < 0x20 && byte !== 9 && byte !== 10 && byte !== 13;

/**
 * Office writes a string after its length, with nothing to end it, so the next byte may pass for a further letter.
 * These are the strings cut at their true end: the length in one to four bytes, or before a flag for UTF-16.
 */
function countedStrings(bytes: Buffer): string {
  const found = new Set<string>();
  const take = (at: number, count: number, width: number): void => {
    const end = at + count * width;
    if (end > bytes.length) return;
    for (let unit = at; unit < end; unit += width) {
      if (isControl(bytes[unit]) && (width === 1 || (bytes[unit + 1] ?? 0) === 0)) return;
    }
    const text = bytes.toString(width === 1 ? 'latin1' : 'utf16le', at, end);
    // Office keeps zip files among its records, in whose headers a number before a path is not its length.
    const isCutPath = width === 1 && text.includes('/') && /[a-z]/.test(bytes.toString('latin1', end, end + 1));
    if (PRINTABLE.test(text) && !isCutPath) found.add(text);
  };
  for (let at = 0; at + 4 < bytes.length; at++) {
    const count = bytes[at] ?? 0;
    const next = bytes[at + 1] ?? 0;
    // The long text of a cell or note in an .xlsb.
    if (next > 0 && bytes[at + 2] === 0 && bytes[at + 3] === 0 && bytes[at + 5] === 0)
      take(at + 4, count + 256 * next, 2);
    if (next > 1 || count < 2) continue;
    if (next === 1) take(at + 2, count, 2);
    else if (bytes[at + 2] === 1) take(at + 3, count, 2);
    else if (bytes[at + 2] !== 0) take(at + 2, count, 1);
    else if (bytes[at + 3] !== 0) take(at + 3, count, 1);
    else for (const width of [1, 2]) take(at + 4, count, width);
  }
  return [...found].join(SEPARATOR);
}
