// Reads one run of letters and digits as base64, base32, hex or compressed text.
import { isDigit, isLetter, isWhiteSpace } from '../bytes';
import { opensDeflatedText } from './deflate';
import { foundText, tryFile, tryLzString } from './host';
import { byteAt, standsAt } from './memory';
import { alphabetOf, decodeDigits, findOtherText, findText, PROTECTED_ADDRESS, STRETCH, trial, UTF8 } from './trial';

/** How the bytes that the host is to try as a file were written, as src/extract/decode/trial.ts numbers it. */
const IN_BASE64 = 0;
const IN_BASE64_PART = 1;
const IN_HEX = 2;
const IN_BASE32 = 3;
const IN_PLANTUML = 4;
export const IN_NUMBERS = 5;

/** What the host says of such bytes, besides that they are no file. */
const MAY_BE_FILE = 1;
const IS_FILE = 2;

const BASE64 = alphabetOf(
  memory.data(256),
  'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/',
  'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_',
);
const PLANTUML_DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_';
const PLANTUML = alphabetOf(memory.data(256), PLANTUML_DIGITS, PLANTUML_DIGITS);
const BASE32 = alphabetOf(memory.data(256), 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567', 'abcdefghijklmnopqrstuvwxyz234567');
const HEX = alphabetOf(memory.data(256), '0123456789ABCDEF', '0123456789abcdef');

/** No compressed text, and no file, takes fewer characters of base64. */
const SHORTEST_COMPRESSED = 16;
const SHORTEST_FILE = 24;
/** So many characters of base64 are enough to tell a file's format. */
const HEAD = 342;
/** Encoded bytes may follow this much of other words in their run: the folders of a URL, or a token's prefix. */
const LONGEST_PREFIX = 100;

const SMALL = 1;
const CAPITAL = 2;
const DIGIT = 4;

function classAt(offset: i32): i32 {
  const byte = byteAt(offset);
  return isDigit(byte) ? DIGIT : !isLetter(byte) ? 0 : byte >= 0x61 ? SMALL : CAPITAL;
}

function isDigitOrSpace(alphabet: usize, offset: i32): bool {
  return load<u8>(alphabet + byteAt(offset)) !== 0 || isWhiteSpace(byteAt(offset));
}

function digitsEnd(alphabet: usize, start: i32, end: i32): i32 {
  let offset = start;
  while (offset < end && isDigitOrSpace(alphabet, offset)) offset++;
  return offset;
}

/** Whether the run's start changes between small letters, capitals and digits as encoded bytes do, unlike words. */
function looksEncoded(start: i32, end: i32): bool {
  const stop = min(end, start + 64);
  let changes = 0;
  for (let offset = start + 1; offset < stop; offset++) {
    // A is six zero bits, which headers are full of.
    if ((classAt(offset) > SMALL && classAt(offset) !== classAt(offset - 1)) || byteAt(offset) === 0x41) changes++;
  }
  return changes * 10 >= stop - start;
}

/** Reads a run as a file, or as text from each of the four places at which base64 can start. */
function readBase64(start: i32, end: i32): bool {
  const mayBeFile = end - start >= SHORTEST_FILE && looksEncoded(start, end);
  for (let from = start; from === start || (from < start + 4 && (end - from) * 3 >= STRETCH * 4); from++) {
    decodeDigits(from, end, BASE64, 6);
    if (mayBeFile && from <= start + 1 && tryFile(IN_BASE64) === IS_FILE) return true;
    if (findText(from === start ? 4 : STRETCH, UTF8)) return from === start;
    // RFC 2047 puts `?B?` before the encoded words of a mail header.
    if (from === start) findOtherText(standsAt(start - 3, '?B?') || standsAt(start - 3, '?b?'));
  }
  return false;
}

/** Base32 is in one case. Without a digit, small letters are a word. */
function readBase32(start: i32, runEnd: i32): bool {
  const end = digitsEnd(BASE32, start, runEnd);
  let classes = 0;
  for (let offset = start; offset < end; offset++) classes |= classAt(offset);
  if (end - start < 7 || ((classes & ~DIGIT) !== CAPITAL && classes !== (SMALL | DIGIT))) return false;
  decodeDigits(start, end, BASE32, 5);
  return (tryFile(IN_BASE32) === IS_FILE || findText(4, UTF8)) && end === runEnd;
}

/** Whether lz-string data can start with this digit. It opens with two bits that say if a character has 8 bits or 16. */
function opensLzString(first: i32): bool {
  return (first >= 0x41 && first <= 0x50) || (first >= 0x67 && first <= 0x76);
}

/** Tries what may start with a run, or after a separator in it. Returns whether all the rest is one file. */
function readPart(start: i32, from: i32, end: i32): bool {
  if (readBase32(from, end)) return from === start;
  const size = end - from;
  if (from > start && size <= 13) {
    decodeDigits(from, end, BASE64, 6);
    findText(4, UTF8);
  }
  if (size < SHORTEST_COMPRESSED || !looksEncoded(from, end)) return false;
  if (opensLzString(byteAt(from)) && tryLzString(from, end)) return from === start;
  // PlantUML may put `~1` before its diagram.
  for (let at = from; at <= from + i32(byteAt(from - 1) === 0x7e); at++) {
    decodeDigits(at, min(end, at + 16), PLANTUML, 6);
    if (!opensDeflatedText()) continue;
    decodeDigits(at, end, PLANTUML, 6);
    const outcome = tryFile(IN_PLANTUML);
    if (outcome >= MAY_BE_FILE) return outcome === IS_FILE;
  }
  if (from === start || size < SHORTEST_FILE) return false;
  decodeDigits(from, min(end, from + HEAD), BASE64, 6);
  if (!opensDeflatedText() && tryFile(IN_BASE64_PART) < MAY_BE_FILE) return false;
  decodeDigits(from, end, BASE64, 6);
  return tryFile(IN_BASE64) === IS_FILE;
}

/** Cloudflare hides an e-mail address as hex: a key byte, and then each byte of the address XORed with it. */
function findProtectedAddress(): void {
  if (trial.size > 1024) return;
  let hasAtSign = false;
  for (let offset = 1; offset < trial.size; offset++) {
    const byte = trial.byteAt(offset) ^ trial.byteAt(0);
    if (byte < 0x20) return;
    hasAtSign = hasAtSign || byte === 0x40;
  }
  if (hasAtSign) foundText(1, trial.size, PROTECTED_ADDRESS);
}

function readHex(start: i32, end: i32): bool {
  decodeDigits(start, end, HEX, 4);
  findProtectedAddress();
  return (trial.size > 64 && tryFile(IN_HEX) === IS_FILE) || findText(6, UTF8);
}

/** Hex that shares its run with other words: a folder of a path, or what follows a prefix. */
function findHexText(start: i32, end: i32): void {
  for (let to = start + 2 * STRETCH - 1; to < end; to += 2 * STRETCH) {
    let from = to + 1;
    while (from > start && isDigitOrSpace(HEX, from - 1)) from--;
    if (from > to) continue;
    to = digitsEnd(HEX, to, end);
    if (to - from < 2 * STRETCH) continue;
    decodeDigits(from, to, HEX, 4);
    findText(STRETCH, UTF8);
  }
}

/** Tells the host of all that a run holds. Returns whether it is one whole text or file. */
export function readRun(start: i32, end: i32): bool {
  // Hex may follow 0x, or the \x of PostgreSQL.
  const digits = byteAt(start) === 0x78 ? start + 1 : byteAt(start + 1) === 0x78 ? start + 2 : start;
  if (end - digits >= 12 && digitsEnd(HEX, digits, end) === end) return readHex(digits, end);
  if (readBase64(start, end)) return true;
  findHexText(start, end);
  for (let from = start; from <= end - 6 && from < start + LONGEST_PREFIX; from++) {
    if ((from === start || classAt(from - 1) === 0) && readPart(start, from, end)) return true;
  }
  return false;
}
