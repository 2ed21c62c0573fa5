// Finds Ascii85 that has no delimiters. Nearly any code is made of its digits, so only groups that hold text count.
import { isPrintable } from '../bytes';
import { byteAt } from './memory';
import { nextSign } from './signs';

/** Whether five digits stand at an offset, and make four bytes of text. */
export function isTextGroup(at: i32): bool {
  let value: u64 = 0;
  for (let offset = at; offset < at + 5; offset++) {
    const digit = byteAt(offset) - 0x21;
    if (u32(digit) >= 85) return false;
    value = value * 85 + digit;
  }
  for (let shift = 0; shift < 32; shift += 8) {
    const byte = i32(value >> shift) & 0xff;
    if (byte < 0x80 && !isPrintable(byte)) return false;
  }
  return value >> 32 === 0;
}

/** The next sign at which two such groups start, or -1. */
export function nextTextGroups(signKind: i32, from: i32): i32 {
  let at = nextSign(signKind, from);
  while (at >= 0 && !(isTextGroup(at) && isTextGroup(at + 5))) at = nextSign(signKind, at + 1);
  return at;
}
