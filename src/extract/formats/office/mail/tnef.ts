import type { Place } from '../../../places.ts';
import type { ExtractContext, InputFile, Piece } from '../../../types.ts';
import { joinSeparated, readRecords } from '../binary/records.ts';
import { BINARY, CONTENTS, NARROW_TEXT, type Property, readProperty, WIDE_TEXT } from './properties.ts';

// Numbers of [MS-OXTNEF] 2.1.3.
const FIRST_ATTRIBUTE = 6;
const HEADER_BYTES = 9;
const [NEW_ATTACHMENT, MESSAGE_PROPERTIES, ATTACHMENT_PROPERTIES] = [0x9002, 0x9003, 0x9005];
/** The attributes that are older names for a property: subject, body, an attachment's data and its name. */
const PROPERTIES = new Map([
  [0x8004, { id: 0x0037, type: NARROW_TEXT }],
  [0x800c, { id: 0x1000, type: NARROW_TEXT }],
  [0x800f, { id: CONTENTS, type: BINARY }],
  [0x8010, { id: 0x3704, type: NARROW_TEXT }],
]);

const OBJECT = 0x0d;
const GUID_BYTES = 16;
const MULTIPLE = 0x1000;
const FIRST_NAMED = 0x8000;
/** The types whose values take more than four bytes. */
const SIZES: Record<number, number> = { 5: 8, 6: 8, 7: 8, 20: 8, 64: 8, 72: GUID_BYTES };

/** Takes the strings and files out of a list of properties, and leaves zeros in their place. */
function* takeProperties(list: Buffer): Iterable<Property> {
  let at = 0;
  const take = (size: number): Buffer => {
    if (at + size > list.length) throw new RangeError('a property is cut off');
    const bytes = list.subarray(at, at + size);
    at += (size + 3) & ~3;
    return bytes;
  };
  const number = (): number => take(4).readUInt32LE();
  for (let left = number(); left > 0; left--) {
    const tag = number();
    const [id, type] = [tag >>> 16, tag & 0xffff & ~MULTIPLE];
    if (id >= FIRST_NAMED) {
      take(GUID_BYTES);
      take(number() === 0 ? 4 : number());
    }
    const isSized = [OBJECT, NARROW_TEXT, WIDE_TEXT, BINARY].includes(type);
    for (let values = isSized || tag & MULTIPLE ? number() : 1; values > 0; values--) {
      const value = take(isSized ? number() : (SIZES[type] ?? 4));
      if (!isSized) continue;
      yield { id, type, bytes: Buffer.from(value.subarray(type === OBJECT ? GUID_BYTES : 0)) };
      value.fill(0);
    }
  }
}

/** winmail.dat, in which Outlook sends a message's formatting and attachments. */
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  const rest: Buffer[] = [];
  let owner: Place = { label: '' };
  let [at, attachments] = [FIRST_ATTRIBUTE, 0];
  try {
    while (at + HEADER_BYTES < bytes.length) {
      const attribute = bytes.readUInt16LE(at + 1);
      const end = at + HEADER_BYTES + bytes.readUInt32LE(at + 5);
      const data = Buffer.from(bytes.subarray(at + HEADER_BYTES, end));
      if ((data.reduce((sum, byte) => sum + byte, 0) & 0xffff) !== bytes.readUInt16LE(end))
        throw new RangeError('a checksum is wrong');
      if (attribute === NEW_ATTACHMENT) owner = { label: `attachment ${++attachments}`, kind: 'attachment' };
      const known = PROPERTIES.get(attribute);
      if (known) yield* readProperty({ ...known, bytes: data }, owner, context);
      else rest.push(data);
      if (attribute === MESSAGE_PROPERTIES || attribute === ATTACHMENT_PROPERTIES) {
        for (const property of takeProperties(data)) yield* readProperty(property, owner, context);
      }
      yield { kind: 'account', covers: { bytes: [[at, end + 2]] } };
      at = end + 2;
    }
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    yield { kind: 'gap', reason: 'malformed', detail: 'its attributes are damaged or cut off' };
  }
  yield* readRecords(joinSeparated([...rest, bytes.subarray(at)]), 'other attributes', context);
  yield {
    kind: 'account',
    covers: {
      bytes: [
        [0, FIRST_ATTRIBUTE],
        [at, bytes.length],
      ],
    },
  };
}
