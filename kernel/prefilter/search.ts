// Searches the symbols of a slice: for long needles at every second symbol, for short ones at each word's start, and
// for misspelt ones in each long word.
import { firstBytes, hashOfBytes, splat } from '../bytes';
import { foundNeedle, foundSlip } from './host';
import {
  ANCHOR,
  anchors,
  codesOf,
  filterBit,
  halves,
  headHash,
  keyHash,
  MUST_END_WORD,
  MUST_START_WORD,
  mayStartShortNeedle,
  Needle,
  NO_ENTRY,
  probeHash,
  SHORTEST_MISSPELT,
  tailHash,
} from './needles';
import { offsetOf, readSymbols, SLICE_BYTES, STARTS_WORD, SYMBOLS, symbolsBefore } from './symbols';

/** A needle has at most 64 symbols here, and its end is told by the one after it. */
const REACH = 66;

/** Only what starts before this symbol is reported. The next slice starts with it. */
let limit = 0;
let mayRunOn = false;

/** A bit for each of sixteen symbols that differs from the needle's code. */
function differences(symbols: usize, codes: usize): i32 {
  return i8x16.bitmask(i8x16.ne(v128.and(v128.load(symbols), splat(0x7f)), v128.load(codes)));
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

/** Reports the needles that are filed under a number of symbols from this one on, and stand there whole. */
function lookUp(at: i32, count: i32): void {
  const hash = keyHash(SYMBOLS + at, count);
  if (!anchors.mayHold(hash)) return;
  for (let entry = anchors.first(hash); entry !== NO_ENTRY; entry = entry.next) {
    const start = at - entry.offset;
    if (entry.hash === hash && u32(start) < u32(limit) && standsAt(entry.needle, start)) {
      foundNeedle(entry.number, offsetOf(start));
    }
  }
}

/** Probes at every second symbol, which is the first or the second of any anchor. */
function findLongNeedles(count: i32): void {
  const filter = anchors.filter;
  const shift = anchors.shift;
  for (let at = 0; at < count; at += 4) {
    const first = filterBit(filter, shift, probeHash(SYMBOLS + at));
    const second = filterBit(filter, shift, probeHash(SYMBOLS + at + 2));
    if ((first | second) === 0) continue;
    for (let start = at + 1 - 2 * i32(first); start <= at + 2 * i32(second); start++) lookUp(start, ANCHOR);
  }
}

function findShortNeedles(start: i32): void {
  for (let length = 1; length < ANCHOR; length++) lookUp(start, length);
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

function checkHalf(hash: u32, start: i32, length: i32): bool {
  if (!halves.mayHold(hash)) return false;
  let isFound = false;
  for (let entry = halves.first(hash); entry !== NO_ENTRY; entry = entry.next) {
    if (entry.hash !== hash || !isNear(entry.needle, SYMBOLS + start, length)) continue;
    foundSlip(entry.number, offsetOf(start), offsetOf(start + length - 1));
    isFound = true;
  }
  return isFound;
}

/** Words of up to sixteen symbols that are near no needle, each in the slot of its hash. A text repeats its words. */
const WORD_BITS = 14;
const CLEARED_WORDS = memory.data(16 << WORD_BITS, 16);

function findSlips(start: i32): void {
  const symbols = v128.load(SYMBOLS + start);
  let length = ctz(i8x16.bitmask(v128.load(SYMBOLS + start + 1)) | 0x10000) + 1;
  const word = firstBytes(symbols, length);
  const slot = CLEARED_WORDS + (hashOfBytes(word, WORD_BITS) << 4);
  if (length <= 16 && !v128.any_true(v128.xor(word, v128.load(slot)))) return;
  while (!startsWord(start + length)) length++;
  const isNearHead = checkHalf(headHash(SYMBOLS + start, length), start, length);
  const isNearTail = checkHalf(tailHash(SYMBOLS + start + length, length), start, length);
  if (length <= 16 && !isNearHead && !isNearTail) v128.store(slot, word);
}

/** A bit for each of 64 symbols that starts a word. */
function wordStartsAt(address: usize): u64 {
  const low = i8x16.bitmask(v128.load(address)) | (i8x16.bitmask(v128.load(address, 16)) << 16);
  const high = i8x16.bitmask(v128.load(address, 32)) | (i8x16.bitmask(v128.load(address, 48)) << 16);
  return u64(u32(low)) | (u64(high) << 32);
}

/** The symbols are taken 56 at a time, so that the bits also show how long the last words are. */
const STRIDE = 56;

function searchWords(): void {
  const end = limit;
  for (let at = 0; at < end; at += STRIDE) {
    const all = wordStartsAt(SYMBOLS + at);
    const starts = all & ((u64(1) << min(STRIDE, end - at)) - 1);
    for (let left = starts; left !== 0; left &= left - 1) {
      const start = at + i32(ctz(left));
      if (mayStartShortNeedle(SYMBOLS + start)) findShortNeedles(start);
    }
    let long = starts;
    for (let distance = 1; distance < SHORTEST_MISSPELT; distance++) long &= ~(all >>> distance);
    for (; long !== 0; long &= long - 1) findSlips(at + i32(ctz(long)));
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
  searchWords();
  return next;
}
