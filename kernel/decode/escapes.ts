// The escapes that are common enough to be read here. Each reader takes the offset of an escape's first character,
// adds what it means to the replacement, and returns its end; or 0 if it is none.
import { isDigit, isLetter } from '../bytes';
import { readHighBytes } from './host';
import { byteAt, numberAt } from './memory';
import { replacement } from './view';

const BACKSLASH = 0x5c;
const BACKSPACE = 0x08;
const EQUALS = 0x3d;
const PERCENT = 0x25;

/** Adds the UTF-8 of a code point, or of U+FFFD if it is no character. */
function addCharacter(codePoint: i32): void {
  const value = u32(codePoint) > 0x10ffff || codePoint >> 11 === 0x1b ? 0xfffd : codePoint;
  const following = value < 0x80 ? 0 : value < 0x800 ? 1 : value < 0x10000 ? 2 : 3;
  replacement.pushByte(following === 0 ? value : (0xff80 >> following) | (value >> (6 * following)));
  for (let shift = 6 * following - 6; shift >= 0; shift -= 6) replacement.pushByte(0x80 | ((value >> shift) & 0x3f));
}

/** Ends a row of escaped bytes. The host decides what those beyond ASCII mean. */
function endBytes(at: i32, end: i32): i32 {
  let bits = 0;
  for (let index = 0; index < replacement.size; index++) bits |= replacement.byteAt(index);
  if (bits >= 0x80) readHighBytes();
  return end > at ? end : 0;
}

function lineBreakEnd(at: i32): i32 {
  const feed = byteAt(at) === 0x0d ? at + 1 : at;
  return byteAt(feed) === 0x0a ? feed + 1 : 0;
}

/** `%C3%B8`, and JavaScript's old `%u00F8`. */
export function percentEscapes(at: i32): i32 {
  const unit = byteAt(at + 1) === 0x75 ? numberAt(at + 2, 4, 16) : -1;
  if (unit >= 0) {
    addCharacter(unit);
    return at + 6;
  }
  let end = at;
  for (; byteAt(end) === PERCENT && numberAt(end + 1, 2, 16) >= 0; end += 3)
    replacement.pushByte(numberAt(end + 1, 2, 16));
  return endBytes(at, end);
}

/** RFC 2045, 6.7. */
export function quotedPrintable(at: i32): i32 {
  let end = at;
  while (byteAt(end) === EQUALS) {
    const isUpperCase = byteAt(end + 1) < 0x61 && byteAt(end + 2) < 0x61;
    const byte = isUpperCase ? numberAt(end + 1, 2, 16) : -1;
    const next = byte >= 0 ? end + 3 : lineBreakEnd(end + 1);
    // A rule of equals signs, or base64's padding, is no soft line break.
    if (next === 0 || (byte < 0 && byteAt(end - 1) === EQUALS)) break;
    if (byte >= 0) replacement.pushByte(byte);
    end = next;
  }
  return endBytes(at, end);
}

/** How many hex digits stand at an offset, up to the six that a code point takes. */
function hexDigitsAt(at: i32): i32 {
  let count = 0;
  while (count < 6 && numberAt(at + count, 1, 16) >= 0) count++;
  return count;
}

/** `\u{f8}` and `\x{f8}`. */
function bracedEscape(at: i32): i32 {
  const digits = hexDigitsAt(at + 3);
  if (digits === 0 || byteAt(at + 3 + digits) !== 0x7d) return 0;
  addCharacter(numberAt(at + 3, digits, 16));
  return at + 4 + digits;
}

/** `\u00f8`, a surrogate pair of those, and `\U000000f8`. */
function unicodeEscape(at: i32, digits: i32): i32 {
  const value = numberAt(at + 2, digits, 16);
  if (value < 0) return 0;
  const end = at + 2 + digits;
  const low = value >> 10 === 0x36 && byteAt(end) === BACKSLASH ? numberAt(end + 2, 4, 16) : -1;
  const isPair = low >> 10 === 0x37;
  addCharacter(isPair ? 0x10000 + ((value & 0x3ff) << 10) + (low & 0x3ff) : value);
  return isPair ? end + 6 : end;
}

/** `\xc3\xb8` and `\303\270`. */
function byteEscapes(at: i32): i32 {
  let end = at;
  for (; byteAt(end) === BACKSLASH; end += 4) {
    const byte = byteAt(end + 1) === 0x78 ? numberAt(end + 2, 2, 16) : numberAt(end + 1, 3, 8);
    if (u32(byte) > 0xff) break;
    replacement.pushByte(byte);
  }
  return endBytes(at, end);
}

/** The escapes of JSON, JavaScript, Python, C, shells and Markdown. */
export function backslashEscape(at: i32): i32 {
  const next = byteAt(at + 1);
  const isPunctuation = next >= 0x20 && next < 0x7f && !isLetter(next) && !isDigit(next);
  // These are n, r, t, f and v.
  const isWhiteSpace = next === 0x6e || next === 0x72 || next === 0x74 || next === 0x66 || next === 0x76;
  if (isPunctuation || isWhiteSpace || next === 0x62) {
    replacement.pushByte(isPunctuation ? next : isWhiteSpace ? 0x0a : BACKSPACE);
    return at + 2;
  }
  const isU = (next | 0x20) === 0x75;
  if ((isU || next === 0x78) && byteAt(at + 2) === 0x7b) return bracedEscape(at);
  if (isU) return unicodeEscape(at, next === 0x55 ? 8 : 4);
  return lineBreakEnd(at + 1) || byteEscapes(at);
}

/** CSS Syntax 3, 4.3.7: up to six hex digits and one optional space. */
export function cssEscape(at: i32): i32 {
  const digits = hexDigitsAt(at + 1);
  if (digits < 2) return 0;
  addCharacter(numberAt(at + 1, digits, 16));
  return at + 1 + digits + i32(byteAt(at + 1 + digits) === 0x20);
}

const MOST_ERASED = 100;
let erased = 0;

/** A row of backspaces. A terminal also writes a space over each character that it takes back. */
export function backspaces(at: i32): i32 {
  let end = at;
  for (erased = 0; byteAt(end) === BACKSPACE && erased < MOST_ERASED; erased++) {
    end += byteAt(end + 1) === 0x20 && byteAt(end + 2) === BACKSPACE ? 3 : 1;
  }
  return end;
}

/** Where the characters start that the backspaces just read take back. None lies before `from` or a control character. */
export function erasedStart(at: i32, from: i32): i32 {
  let start = at;
  for (let left = erased; left > 0 && start > from && byteAt(start - 1) >= 0x20; left--) {
    do start--;
    while (byteAt(start) >> 6 === 2);
  }
  return start;
}
