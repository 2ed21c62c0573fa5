// Adobe Technical Note 5176.

import { readOpaqueFile } from '../../../bytes/opaque.ts';
import { readUndeclared } from '../../../charsets.ts';
import { BARRIER } from '../../../text-builder.ts';
import type { ExtractContext, Piece } from '../../../types.ts';

/** The names, notices and glyph names, which are stored with nothing between them. */
export async function* readCff(bytes: Buffer, context: ExtractContext): AsyncIterable<Piece> {
  const names = readIndex(bytes, bytes.readUInt8(2));
  const strings = readIndex(bytes, readIndex(bytes, names.end).end);
  const text = [...names.items, ...strings.items].map((item) => readUndeclared(item, context.scripts)).join(BARRIER);
  yield { kind: 'text', text, place: 'font strings' };
  yield* readOpaqueFile(bytes, context, { among: 'numbers', secondaryReading: true });
}

function readIndex(bytes: Buffer, at: number): { items: Buffer[]; end: number } {
  const count = bytes.readUInt16BE(at);
  if (count === 0) return { items: [], end: at + 2 };
  const width = bytes.readUInt8(at + 2);
  const offsetOf = (item: number): number =>
    at + 2 + (count + 1) * width + bytes.readUIntBE(at + 3 + item * width, width);
  const items = Array.from({ length: count }, (_, item) => {
    if (offsetOf(item) > offsetOf(item + 1)) throw new RangeError('the offsets of an index must ascend');
    return bytes.subarray(offsetOf(item), offsetOf(item + 1));
  });
  return { items, end: offsetOf(count) };
}
