// Tells whether deflated text can start with the trial's bytes (RFC 1951, 3.2.4, 3.2.6 and 3.2.7). Most random bytes
// have a valid block type, and asking zlib about each run would take many times as long as the search.
import { isPrintable } from '../bytes';
import { trial } from './trial';

/** Fewer characters come out of random bytes by chance. */
const SHORTEST_TEXT = 8;

let bitsRead = 0;

/** The next bit, in deflate's order. Those past the end are zero. */
function readBit(): i32 {
  const byte = bitsRead >> 3 < trial.size ? trial.byteAt(bitsRead >> 3) : 0;
  return (byte >> (bitsRead++ & 7)) & 1;
}

/** A number's lowest bit comes first. */
function readNumber(count: i32): i32 {
  let value = 0;
  for (let place = 0; place < count; place++) value |= readBit() << place;
  return value;
}

/** A Huffman code's highest bit comes first. */
function readCode(count: i32): i32 {
  let value = 0;
  for (let place = 0; place < count; place++) value = (value << 1) | readBit();
  return value;
}

/** Whether the first symbols, in the fixed codes, are bytes of text and then perhaps a copy of some of them. */
function opensWithFixedCodes(): bool {
  for (let size = 0; size < SHORTEST_TEXT; size++) {
    const short = readCode(7);
    if (short < 0x18) {
      // The length of a copy, its extra bits, and a distance that must lie within the text so far.
      readNumber(max(0, (short - 5) >> 2));
      return short > 0 && readCode(5) < size;
    }
    const code = (short << 1) | readBit();
    if (code >= 0xc0 && code < 0xc8) return size > 0;
    const byte = code < 0xc0 ? code - 0x30 : ((code << 1) | readBit()) - 0x100;
    if (byte < 0x80 ? !isPrintable(byte) : size === 0 && (byte < 0xc2 || byte > 0xf4)) return false;
  }
  return true;
}

export function opensDeflatedText(): bool {
  bitsRead = 0;
  const isFinal = readBit() === 1;
  const type = readNumber(2);
  // A stored block gives its length twice, the second time inverted.
  if (type === 0) return trial.size > 5 && (load<u16>(trial.data, 1) ^ load<u16>(trial.data, 3)) === 0xffff;
  if (type === 1) return isFinal && opensWithFixedCodes();
  if (type !== 2 || readNumber(5) >= 30 || readNumber(5) >= 30) return false;
  let filled = 0;
  for (let count = readNumber(4) + 4; count > 0; count--) filled += (128 >> readNumber(3)) & 127;
  return filled === 128;
}
