import type { Place } from '../../../places.ts';
import type { ExtractContext, InputFile, Piece } from '../../../types.ts';
import type { Crop } from '../../crop.ts';
import { carve } from '../binary/carve.ts';
import { readOle1Object } from '../binary/ole-object.ts';
import { readRecords } from '../binary/records.ts';
import { SEPARATOR } from '../flow.ts';
import { placeOfUses } from '../picture-uses.ts';
import { within } from '../place.ts';

import { isRtf } from '../signatures.ts';
import { type Group, RtfReader } from './reader.ts';

const TOKEN = /\\([a-zA-Z]+)(-?\d+)? ?|((?:\\'[\da-fA-F]{2}|[^\\{}]+){1,4096})|\\(.)|[{}]/gs;

/** A picture's crop is given in twentieths of a point, as is the size at which it is meant to be shown. */
function cropOf(sizes: ReadonlyMap<string, number>): Crop {
  const cut = (side: string, whole: string): number =>
    Math.max(0, sizes.get(`piccrop${side}`) ?? 0) / (sizes.get(`pic${whole}goal`) || Infinity);
  return { left: cut('l', 'w'), top: cut('t', 'h'), right: cut('r', 'w'), bottom: cut('b', 'h') };
}

/** Reads a destination that is written in hexadecimal. `label` numbers it, and `anchor` is where it stands. */
async function* readData(
  { destination, data = [], sizes }: Group,
  label: string,
  anchor: Place,
  context: ExtractContext,
): AsyncIterable<Piece> {
  const written = data.join('');
  const bytes = Buffer.from(written.replace(/[^\da-f]+/gi, ''), 'hex');
  if (/[^\s\da-f]/i.test(written)) yield { kind: 'text', text: written, place: label };
  if (bytes.length === 0) return;
  if (sizes) {
    // A bare bitmap has no file header, which carving gives it.
    const [carved] = carve(bytes);
    const bitmap = carved?.start === 0 ? carved.content : undefined;
    yield { kind: 'child', content: bitmap ?? bytes, ...placeOfUses([{ place: anchor, crop: cropOf(sizes) }], label) };
    if (bitmap) yield* readRecords(bytes.subarray(carved?.end), label, context);
  } else if (destination.label === 'embedded object')
    yield* readOle1Object(bytes, within(anchor.label, label), context);
  else if (bytes.includes('SAXXMLReader')) yield* readOle1Object(bytes, label, context);
  else yield* readRecords(bytes, label, context);
}

/** An RTF document, or as a second reading the RTF that stands within other text. */
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const file = await source.bytes();
  if (isRtf(source.head)) return yield* readRtf(file, context);
  const isInString = source.head.includes('\\\\rtf1');
  const unescaped = (): string => file.toString('latin1').replace(/\\[rn]|\\(.)/g, '$1');
  for await (const piece of readRtf(isInString ? Buffer.from(unescaped(), 'latin1') : file, context))
    yield { ...piece, secondaryReading: true };
}

async function* readRtf(file: Buffer, context: ExtractContext): AsyncIterable<Piece> {
  const text = file.toString('latin1');
  const reader = new RtfReader();
  const words = new Set<string>();
  const counts = new Map<string, number>();
  const tokens = new RegExp(TOKEN);
  const readGroup = (group: Group): AsyncIterable<Piece> => {
    const count = (counts.get(group.destination.label) ?? 0) + 1;
    counts.set(group.destination.label, count);
    return readData(group, `${group.destination.label} ${count}`, reader.anchor, context);
  };
  for (let token = tokens.exec(text); token; token = tokens.exec(text)) {
    const [whole, word, value, written, symbol] = token;
    if (written) reader.text(written);
    else if (word === 'bin') {
      const bytes = file.subarray(tokens.lastIndex, tokens.lastIndex + Math.max(0, Number(value ?? 0)));
      tokens.lastIndex += bytes.length;
      if (reader.group.data) reader.group.data.push(bytes.toString('hex'));
      else yield { kind: 'child', content: bytes, place: 'binary data' };
    } else if (word || symbol) {
      if (word) words.add(word);
      reader.control(word ?? symbol ?? '', value === undefined ? undefined : Number(value));
      if (word === 'par' || word === 'row') for (const piece of reader.flows.batch()) yield piece;
    } else if (whole === '{') reader.open();
    else {
      const closed = reader.close();
      if (closed?.data) yield* readGroup(closed);
    }
  }
  reader.flush();
  yield* reader.flows.pieces();
  yield { kind: 'text', text: [...words].join(SEPARATOR), place: 'control words', placeKind: 'markup' };
  if (reader.groups.length > 0 || reader.group.data) {
    yield { kind: 'gap', reason: 'malformed', detail: 'the RTF document is cut off' };
  }
}
