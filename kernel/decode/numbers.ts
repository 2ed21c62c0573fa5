// Reads bytes and characters that are written as numbers: arrays in source code and JSON, printed buffers, and dumps.
import { ALPHANUMERIC, fillTable, isDigit, isHexDigit, isIn, isWhiteSpace } from '../bytes';
import { IN_NUMBERS } from './encodings';
import { readDump, spellCodePoints, tryFile } from './host';
import { byteAt, numberAt } from './memory';
import { nextSign } from './signs';
import { findText, placeTrial, trial, UTF8, UTF8_IF_WORDS } from './trial';

const IN_WORD = memory.data(256);
fillTable(IN_WORD, ALPHANUMERIC);
fillTable(IN_WORD, '_.');

const COMMA = 0x2c;
const MINUS = 0x2d;

const FEWEST = 4;
const FEWEST_IN_FILE = 64;
/** Up to this many bytes may be a name and nothing else. Longer lists of small numbers are often measurements. */
const SHORT = 40;
/** A sorted list of this many numbers is an index of pages or rows. No text has its letters in order for so long. */
const FEWEST_IN_INDEX = 8;

function isInWord(offset: i32): bool {
  return isIn(IN_WORD, byteAt(offset));
}

function pastSeparators(from: i32, orColon: bool): i32 {
  let at = from;
  while (byteAt(at) === COMMA || isWhiteSpace(byteAt(at)) || (orColon && byteAt(at) === 0x3a)) at++;
  return at;
}

/** Reports what the trial's bytes hold, and returns the end of their list; or 0 if it is too short to be one. */
function reportList(start: i32, end: i32, kind: i32): i32 {
  if (trial.size < FEWEST) return 0;
  placeTrial(start, f64(end - start) / f64(trial.size));
  findText(FEWEST, kind);
  if (trial.size >= FEWEST_IN_FILE) tryFile(IN_NUMBERS);
  return end;
}

/** `0x4f, 0x72`, `4f 72`, `4F:72`, `4F-72`. */
function readHexList(start: i32): i32 {
  trial.clear();
  let at = start;
  while (true) {
    const digits = byteAt(at) === 0x30 && byteAt(at + 1) === 0x78 ? at + 2 : at;
    const byte = numberAt(digits, 2, 16);
    if (byte < 0 || isInWord(digits + 2)) return reportList(start, at, UTF8);
    trial.pushByte(byte);
    at = pastSeparators(byteAt(digits + 2) === MINUS ? digits + 3 : digits + 2, true);
  }
}

/** `79, 114` and `79 114`. Java's bytes are signed. */
function readDecimalList(start: i32): i32 {
  trial.clear();
  let at = start;
  let isSorted = true;
  while (true) {
    const digits = byteAt(at) === MINUS ? at + 1 : at;
    let end = digits;
    while (end < digits + 4 && isInWord(end)) end++;
    const value = end > digits ? numberAt(digits, end - digits, 10) : -1;
    if (u32(value) > 0xff) break;
    const byte = digits > at ? -value & 0xff : value;
    isSorted = isSorted && (trial.size === 0 || byte > trial.byteAt(trial.size - 1));
    trial.pushByte(byte);
    at = pastSeparators(end, true);
  }
  if (isSorted && trial.size >= FEWEST_IN_INDEX) return at;
  return reportList(start, at, trial.size > SHORT ? UTF8_IF_WORDS : UTF8);
}

const MOST_CODE_POINTS = 4096;

/** `1058, 1080`, `0x422, 0x438` and `U+0422 U+0438`. Lists with nothing above 127 are left to the other readers. */
function readCodePoints(start: i32): i32 {
  trial.clear();
  let at = start;
  let count = 0;
  let isSorted = true;
  let isWide = byteAt(start) === 0x55;
  let latin = 0;
  for (; count < MOST_CODE_POINTS; count++) {
    const isNamed = (byteAt(at) | 0x20) === 0x75 && byteAt(at + 1) === 0x2b;
    const isHex = isNamed || (byteAt(at) === 0x30 && (byteAt(at + 1) | 0x20) === 0x78);
    const digits = isHex ? at + 2 : at;
    let end = digits;
    while (end < digits + 6 - i32(isHex) && (isHex ? isHexDigit(byteAt(end)) : isDigit(byteAt(end)))) end++;
    if (end < digits + 2 || isInWord(end)) break;
    const point = numberAt(digits, end - digits, isHex ? 16 : 10);
    isSorted = isSorted && (count === 0 || point > trial.at(count - 1));
    isWide = isWide || point > 0x7f;
    latin += i32(point > 0x7f && point < 0x300);
    trial.push(point);
    at = pastSeparators(end, false);
  }
  // Small numbers are the code points of accented Latin letters, but no word is mostly made of those.
  if (!isWide || count < 2 || latin * 2 > count || (isSorted && count >= FEWEST_IN_INDEX)) return at;
  spellCodePoints();
  reportList(start, at, UTF8);
  return at;
}

/** A dump's first bytes lie at most this far into their row. */
const LONGEST_ROW_OPENING = 60;

/** The start of the line around an offset, if it is near and the line may open with a dump's offset; else -1. */
function rowStart(at: i32): i32 {
  let start = at;
  while (byteAt(start - 1) !== 0x0a) if (at - --start > LONGEST_ROW_OPENING) return -1;
  for (let offset = start; offset < at - 4; offset++) {
    if (byteAt(offset) === 0x30 && byteAt(offset + 1) === 0x30) return start;
  }
  return -1;
}

/** Any numbers are the code points of something, so those are read only if they say so or `wantsCodePoints`. */
export function decodeNumbers(signKind: i32, wantsCodePoints: bool): void {
  let dumpEnd = 0;
  let hexEnd = 0;
  let decimalEnd = 0;
  let codePointEnd = 0;
  for (let from = 0, sign = nextSign(signKind, 0); sign >= 0; sign = nextSign(signKind, from)) {
    const row = rowStart(sign + 4);
    let start = sign;
    while (start > from && start > sign - 5 && isInWord(start - 1)) start--;
    // A list may be in either base, and a table's first column passes for a dump's offsets.
    if (row >= dumpEnd) dumpEnd = max(row + 1, reportList(row, readDump(row), UTF8));
    if (start >= hexEnd) hexEnd = readHexList(start);
    if (start >= decimalEnd) decimalEnd = readDecimalList(byteAt(start - 1) === MINUS ? start - 1 : start);
    const isNamed = byteAt(start - 1) === 0x2b && byteAt(start - 2) === 0x55;
    if (start >= codePointEnd && (isNamed || wantsCodePoints))
      codePointEnd = readCodePoints(isNamed ? start - 2 : start);
    from = max(sign + 2, max(hexEnd, decimalEnd));
  }
}
