// Searches the symbols of a slice: for long needles at every second symbol, for short ones at each word's start, and
// for misspelt ones in each long word.
import { foundNeedle, foundSlip } from './host';
import {
  ANCHOR,
  anchors,
  codesOf,
  halves,
  hashOf,
  headHash,
  isInFilter,
  MUST_END_WORD,
  MUST_START_WORD,
  mayStartShortNeedle,
  Needle,
  NO_ENTRY,
  SHORTEST_MISSPELT,
  tailHash,
} from './needles';
import { MOST_SYMBOLS, offsetOf, readSymbols, SLICE_BYTES, STARTS_WORD, SYMBOLS, symbolsBefore } from './symbols';

/** A needle has at most 64 symbols here, and its end is told by the one after it. */
const REACH = 66;

/** Only what starts before this symbol is reported. The next slice starts with it. */
let limit = 0;
let mayRunOn = false;

/** A bit for each of sixteen symbols that differs from the needle's code. */
function differences(symbols: usize, codes: usize): i32 {
  return i8x16.bitmask(i8x16.ne(v128.and(v128.load(symbols), i8x16.splat(0x7f)), v128.load(codes)));
}

function startsWord(symbol: i32): bool {
  return (load<u8>(SYMBOLS + symbol) & STARTS_WORD) !== 0;
}

function standsAt(needle: Needle, start: i32): bool {
  const length = i32(needle.length);
  for (let done = 0; done < length; done += 16) {
    const same = ctz(differences(SYMBOLS + start + done, codesOf(needle) + done));
    if (same < min(16, length - done)) return false;
  }
  if ((needle.flags & MUST_START_WORD) !== 0 && !startsWord(start)) return false;
  return (needle.flags & MUST_END_WORD) === 0 || mayRunOn || startsWord(start + length);
}

/** Reports the needles that are filed under the key at a symbol, and stand there whole. */
function checkKey(hash: u32, at: i32): void {
  for (let entry = anchors.first(hash); entry !== NO_ENTRY; entry = entry.next) {
    const start = at - entry.offset;
    if (entry.hash !== hash || u32(start) >= u32(limit)) continue;
    if (standsAt(entry.needle, start)) foundNeedle(entry.number, offsetOf(start));
  }
}

/** The places that a loop sets aside to look at afterwards. Noting a place needs no branch, which would be mispredicted. */
const NOTES = memory.data(4 * (MOST_SYMBOLS + 64), 4);
const WORD_STARTS = memory.data(4 * (MOST_SYMBOLS + 128), 4);

function noted(index: i32): i32 {
  return load<i32>(index << 2, NOTES);
}

function findLongNeedles(count: i32): void {
  const filter = anchors.filter;
  const shift = anchors.shift;
  let notes = 0;
  for (let at = 0; at < count; at += 2) {
    store<i32>(notes << 2, at, NOTES);
    notes += i32(isInFilter(filter, shift, hashOf(SYMBOLS + at, ANCHOR, 0)));
  }
  for (let index = 0; index < notes; index++) checkKey(hashOf(SYMBOLS + noted(index), ANCHOR, 0), noted(index));
}

function wordStart(word: i32): i32 {
  return load<i32>(word << 2, WORD_STARTS);
}

/** Lists where the words start, up to the end of the symbols, and returns their number. */
function listWords(count: i32): i32 {
  let words = 0;
  for (let at = 0; at <= count; at += 32) {
    let bits = i8x16.bitmask(v128.load(SYMBOLS + at)) | (i8x16.bitmask(v128.load(SYMBOLS + at, 16)) << 16);
    const end = words + popcnt(bits);
    // Writing eight at a time, some of them for nothing, is faster than testing each.
    for (let slot = WORD_STARTS + (words << 2); bits !== 0; slot += 32) {
      for (let step = 0; step < 32; step += 4, bits &= bits - 1) store<i32>(slot + step, at + ctz(bits));
    }
    words = end;
  }
  while (words > 0 && wordStart(words - 1) >= limit) words--;
  return words;
}

function findShortNeedles(words: i32): void {
  let notes = 0;
  for (let word = 0; word < words; word++) {
    const start = wordStart(word);
    store<i32>(notes << 2, start, NOTES);
    notes += i32(mayStartShortNeedle(SYMBOLS + start));
  }
  for (let index = 0; index < notes; index++) {
    for (let length = 1; length <= ANCHOR; length++) {
      const hash = hashOf(SYMBOLS + noted(index), length, length);
      if (anchors.mayHold(hash)) checkKey(hash, noted(index));
    }
  }
}

/** Whether a word is at most one slip from a needle, as far as its first and last sixteen symbols show. */
function isNear(needle: Needle, word: usize, length: i32): bool {
  const codes = codesOf(needle);
  const head = ctz(differences(word, codes) | 0x10000);
  const tail = clz((differences(word + length - 16, codes + needle.length - 16) << 16) | 0x8000);
  const differing = max(length, i32(needle.length)) - head - tail;
  if (differing <= 1 || max(head, tail) === 16) return true;
  return differing === 2 && (load<u16>(word + head) & 0x7f7f) === bswap<u16>(load<u16>(codes + head));
}

function checkHalf(hash: u32, start: i32, length: i32): void {
  for (let entry = halves.first(hash); entry !== NO_ENTRY; entry = entry.next) {
    if (entry.hash === hash && isNear(entry.needle, SYMBOLS + start, length)) {
      foundSlip(entry.number, offsetOf(start), offsetOf(start + length - 1));
    }
  }
}

function findSlips(words: i32): void {
  let notes = 0;
  for (let word = 0; word < words; word++) {
    store<i32>(notes << 2, word, NOTES);
    notes += i32(wordStart(word + 1) - wordStart(word) >= SHORTEST_MISSPELT);
  }
  for (let index = 0; index < notes; index++) {
    const start = wordStart(noted(index));
    const length = wordStart(noted(index) + 1) - start;
    const head = headHash(SYMBOLS + start, length);
    const tail = tailHash(SYMBOLS + start + length, length);
    if (halves.mayHold(head)) checkHalf(head, start, length);
    if (halves.mayHold(tail)) checkHalf(tail, start, length);
  }
}

/**
 * Searches the slice at `TEXT`, and returns the offset at which the next slice must start for no needle to be cut.
 * With `ignoresEnds`, a needle that must end a word is also reported where it does not.
 */
export function search(length: i32, isLast: bool, ignoresEnds: bool): i32 {
  const count = readSymbols(length);
  // Half a slice has room for the longest needle with the widest gaps, so a slice of few symbols is left there.
  const half = SLICE_BYTES >> 1;
  const isSparse = count - REACH < symbolsBefore(half);
  const next = isLast ? length : isSparse ? half : offsetOf(count - REACH) & ~15;
  limit = isLast ? count : symbolsBefore(next);
  mayRunOn = ignoresEnds;
  findLongNeedles(count);
  const words = listWords(count);
  findShortNeedles(words);
  findSlips(words);
  return next;
}
