// Bytes that are decoded on trial, and are most often noise, and the search for text among them.
import { isPrintable } from '../bytes';
import { foundText } from './host';
import { byteAt, listAt } from './memory';

export const trial = listAt(memory.data(16, 4));
/** Where in the text the trial's bytes come from, and how many characters there stand for one of them. */
export let trialAt = 0;
export let trialScale: f64 = 1;

export function placeTrial(at: i32, scale: f64): void {
  trialAt = at;
  trialScale = scale;
}

/** Shorter text within other bytes is too likely to be chance. */
export const STRETCH = 10;

/** The kinds of text that the host is told of, as src/extract/decode/trial-text.ts numbers them. */
export const UTF8 = 0;
export const UTF8_IF_WORDS = 1;
const UTF16_LITTLE = 2;
const UTF16_BIG = 3;
const CODE_PAGE = 4;
export const PROTECTED_ADDRESS = 5;

/** An alphabet is a table with one more than the value of each digit, and 0 for other characters. */
export function alphabetOf(table: usize, digits: string, variant: string): usize {
  for (let value = 0; value < digits.length; value++) {
    store<u8>(table + digits.charCodeAt(value), value + 1);
    store<u8>(table + variant.charCodeAt(value), value + 1);
  }
  return table;
}

/** Makes the trial of digits that hold some bits each. Other characters are skipped. */
export function decodeDigits(start: i32, end: i32, alphabet: usize, bitsEach: i32): void {
  trial.clear();
  placeTrial(start, 8 / f64(bitsEach));
  const target = trial.extend(end - start);
  let size = 0;
  for (let offset = start, bits = 0, held = 0; offset < end; offset++) {
    const digit = i32(load<u8>(alphabet + byteAt(offset)));
    if (digit === 0) continue;
    bits = (bits << bitsEach) | (digit - 1);
    held += bitsEach;
    store<u8>(target + size, bits >> (held & 7));
    size += held >> 3;
    held &= 7;
  }
  trial.size = size;
}

/** Whether a stretch follows its length: as in MessagePack, after a zero as in an SSH key, or in Protocol Buffers. */
function isCounted(start: i32, end: i32): bool {
  if (end - start < 4 || start < 2) return false;
  const tag = trial.byteAt(start - 2);
  const count = trial.byteAt(start - 1);
  return count === 0xa0 + end - start || (count >= 4 && count <= end - start && (tag === 0 || (tag & 7) === 2));
}

/** Where the printable UTF-8 from an offset on ends. */
function printableEnd(from: i32): i32 {
  let offset = from;
  while (offset < trial.size) {
    const lead = trial.byteAt(offset);
    const width = lead < 0xc2 || lead > 0xf4 ? i32(isPrintable(lead)) : clz(~lead << 24);
    let whole = i32(width > 0);
    while (whole < width && offset + whole < trial.size && trial.byteAt(offset + whole) >> 6 === 2) whole++;
    if (width === 0 || whole < width) break;
    offset += width;
  }
  return offset;
}

let stretchEnd = 0;

/** The start of the next stretch of printable UTF-8 that is long enough to count, or -1. It ends at `stretchEnd`. */
function nextStretch(from: i32, shortestWhole: i32): i32 {
  for (let start = from; start < trial.size; start = stretchEnd + 1) {
    stretchEnd = printableEnd(start);
    const size = stretchEnd - start;
    if (size >= (size === trial.size ? shortestWhole : STRETCH) || isCounted(start, stretchEnd)) return start;
  }
  return -1;
}

export function holdsText(shortestWhole: i32): bool {
  return nextStretch(0, shortestWhole) >= 0;
}

/** Reports the stretches. True if all the bytes are one, for which `shortestWhole` are enough. */
export function findText(shortestWhole: i32, kind: i32): bool {
  for (let start = nextStretch(0, shortestWhole); start >= 0; start = nextStretch(stretchEnd + 1, shortestWhole)) {
    foundText(start, stretchEnd, kind);
    if (stretchEnd - start === trial.size) return true;
  }
  return false;
}

/** So many bytes with no control character among them are not random. */
const SURELY_TEXT = 64;

/** Reports text that is not UTF-8: UTF-16, as PowerShell encodes commands, or text in a code page. */
export function findOtherText(isDeclaredText: bool): void {
  const size = trial.size;
  if (size < 8 && !isDeclaredText) return;
  let printable = 0;
  let controls = 0;
  // How many bytes at even and at odd offsets could be the high half of a letter.
  let even = 0;
  let odd = 0;
  for (let offset = 0; offset < size; offset++) {
    const byte = trial.byteAt(offset);
    printable += i32(isPrintable(byte));
    controls += i32(byte < 0x20) & i32(!isPrintable(byte));
    even += i32(byte < 8) & ~offset;
    odd += i32(byte < 8) & offset;
  }
  const mark = load<u16>(trial.data);
  if (mark === 0xfffe || (even * 5 >= size * 2 && even > odd)) foundText(0, size & ~1, UTF16_BIG);
  else if (mark === 0xfeff || odd * 5 >= size * 2) foundText(0, size & ~1, UTF16_LITTLE);
  else if (controls === 0 && (isDeclaredText || size >= SURELY_TEXT || printable * 5 >= size * 4))
    foundText(0, size, CODE_PAGE);
}
