// CBOR, MessagePack and Protocol Buffers. None has a signature, so bytes that parse as one are read this way as well as
// in their own. That gives each string its exact bounds, where a tag or length beside it would pass for a letter.
import { isUtf8 } from 'node:buffer';
import { Cursor } from '../../../bytes/cursor.ts';
import type { Span } from '../../../bytes/ranges.ts';
import { HEAD_BYTES } from '../../../source.ts';

/** Passes over one item, or the head of a list, and gives the length of the string that follows. */
type ItemReader = (cursor: Cursor) => number;

const invalid = (): never => {
  throw new RangeError('no item starts with this byte');
};

/** RFC 8949, section 3. Every item opens with its type and a number, so nesting does not matter. */
export const cborItem: ItemReader = (cursor) => {
  const initial = cursor.byte();
  const [type, extra] = [initial >> 5, initial & 31];
  if (extra === 31) return 0;
  const number = extra < 24 ? extra : extra < 28 ? cursor.number(1 << (extra - 24)) : invalid();
  return type === 2 || type === 3 ? number : 0;
};

/** By the first byte from 0xc4 on: the width of a string's length, and the bytes to pass over after that. */
const MESSAGE_PACK_LENGTH = [1, 2, 4, 1, 2, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 0, 0, 0, 0];
const MESSAGE_PACK_FIXED = [0, 0, 0, 1, 1, 1, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 2, 3, 5, 9, 17, 0, 0, 0, 2, 4, 2, 4];

const messagePackItem: ItemReader = (cursor) => {
  const initial = cursor.byte();
  if (initial >> 5 === 5) return initial & 31;
  if (initial === 0xc1) invalid();
  const length = cursor.number(MESSAGE_PACK_LENGTH[initial - 0xc4] ?? 0);
  cursor.take(MESSAGE_PACK_FIXED[initial - 0xc4] ?? 0);
  return length;
};

const protobufItem: ItemReader = (cursor) => {
  const tag = cursor.leb128();
  const wireType = tag < 8 ? invalid() : tag % 8;
  if (wireType === 2) return cursor.leb128();
  if (wireType === 0) cursor.leb128();
  else cursor.take(wireType === 1 ? 8 : wireType === 5 ? 4 : invalid());
  return 0;
};

/** The strings of a series of items, and the offset after the last item. That is -1 if one is invalid. */
export function stringsIn(bytes: Buffer, readItem: ItemReader, start = 0): { strings: Span[]; end: number } {
  const strings: Span[] = [];
  const cursor = new Cursor(bytes, start);
  try {
    while (cursor.at < bytes.length) {
      const length = readItem(cursor);
      if (length > 0) strings.push([cursor.at, cursor.at + length]);
      cursor.at += length;
    }
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { strings, end: -1 };
  }
  return { strings, end: cursor.at };
}

const isControl = (byte: number): boolean => byte < 9 || (byte > 13 && byte < 32);

/** Valid UTF-8 with no control characters but white space. */
export const isText = (bytes: Buffer): boolean => !bytes.some(isControl) && isUtf8(bytes);

/** The encodings that these bytes parse as, as far as the head goes. Plain text parses as none. */
function readersOf(head: Buffer): ItemReader[] {
  const first = head[0] ?? 0;
  const opensWithList = first >> 6 === 2 || (first >= 0xd9 && first <= 0xdf);
  const readers = opensWithList ? [cborItem, messagePackItem] : [];
  if (head.subarray(0, 256).some(isControl)) readers.push(protobufItem);
  return readers.filter((readItem) => {
    const { strings, end } = stringsIn(head, readItem);
    const isCut = head.length === HEAD_BYTES && (end > head.length || (strings.at(-1)?.[1] ?? 0) > HEAD_BYTES - 1024);
    return strings.length > 0 && (end === head.length || isCut);
  });
}

export const resemblesRecords = (head: Buffer): boolean => readersOf(head).length > 0;

const DEEPEST_MESSAGE = 32;

/** The bounds of each text in a file. In Protocol Buffers a string may also be a message of its own. */
export function* textsIn(bytes: Buffer): Iterable<Span> {
  function* texts(readItem: ItemReader, [start, end]: Span, depth: number): Iterable<Span> {
    const parsed = stringsIn(bytes.subarray(0, end), readItem, start);
    if (parsed.end !== end && depth > 0) return;
    for (const span of parsed.strings) {
      if (isText(bytes.subarray(...span))) yield span;
      else if (readItem === protobufItem && depth < DEEPEST_MESSAGE) yield* texts(readItem, span, depth + 1);
    }
  }
  for (const readItem of readersOf(bytes.subarray(0, HEAD_BYTES))) yield* texts(readItem, [0, bytes.length], 0);
}
