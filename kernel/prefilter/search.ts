// Searches the symbols of a slice: for long needles at every second symbol, for short ones at each word's start, and
// for misspelt ones in each long word.
import { firstBytes, hashOfBytes, splat } from '../bytes';
import { foundNeedle, foundSlip } from './host';
import {
  ANCHOR,
  anchors,
  codesOf,
  halves,
  headHash,
  keyHash,
  MUST_END_WORD,
  MUST_START_WORD,
  mayStartShortNeedle,
  Needle,
  NO_ENTRY,
  probeShift,
  probeSlotsAt,
  probes,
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

/**
 * The symbols are searched a batch at a time. A first loop lists the places that are worth a closer look, with no
 * branch that depends on the text, since the processor would often guess it wrong.
 */
const BATCH = 56 * 32;
const PLACES = memory.data(4 * (BATCH + 64), 4);
const STARTS = memory.data(4 * (BATCH + 64), 4);
const LONG_STARTS = memory.data(4 * (BATCH + 64), 4);

/** Adds a place to the list that ends at an address, if it is wanted. Returns the new end. */
function listIf(isWanted: i32, place: i32, end: usize): usize {
  store<i32>(end, place);
  return end + (isWanted << 2);
}

const PROBE_SLOTS = memory.data(2 * BATCH + 64, 16);

/** Probes at every second symbol, which is the first or the second of any anchor. */
function findLongNeedles(from: i32, to: i32): void {
  const table = probes;
  const shift = probeShift;
  for (let at = from, slots = PROBE_SLOTS; at < to; at += 8, slots += 16) {
    v128.store(slots, inline.always(probeSlotsAt(SYMBOLS + at, shift)));
  }
  let end = PLACES;
  for (let at = from, slots = PROBE_SLOTS; at < to; at += 8, slots += 16) {
    end = listIf(load<u8>(table + load<u32>(slots)), at, end);
    end = listIf(load<u8>(table + load<u32>(slots, 4)), at + 2, end);
    end = listIf(load<u8>(table + load<u32>(slots, 8)), at + 4, end);
    end = listIf(load<u8>(table + load<u32>(slots, 12)), at + 6, end);
  }
  let anchorsEnd = STARTS;
  for (let place = PLACES; place < end; place += 4) {
    const at = load<i32>(place);
    anchorsEnd = listIf(i32(anchors.mayHold(keyHash(SYMBOLS + at - 1, ANCHOR))), at - 1, anchorsEnd);
    anchorsEnd = listIf(i32(anchors.mayHold(keyHash(SYMBOLS + at, ANCHOR))), at, anchorsEnd);
  }
  for (let place = STARTS; place < anchorsEnd; place += 4) lookUp(load<i32>(place), ANCHOR);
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

/** Words of under sixteen symbols that are near no needle, each in the slot of its hash. A text repeats its words. */
const WORD_BITS = 14;
const CLEARED_WORDS = memory.data(16 << WORD_BITS, 16);

/** The length of the word that starts with a symbol, or 17 if it is longer. */
function cappedLength(start: i32): i32 {
  return ctz(i8x16.bitmask(v128.load(SYMBOLS + start + 1)) | 0x10000) + 1;
}

function wordAt(start: i32): v128 {
  return firstBytes(v128.load(SYMBOLS + start), cappedLength(start));
}

function slotOf(word: v128): usize {
  return CLEARED_WORDS + (hashOfBytes(word, WORD_BITS) << 4);
}

function findSlips(start: i32): void {
  let length = cappedLength(start);
  while (!startsWord(start + length)) length++;
  const isNearHead = checkHalf(headHash(SYMBOLS + start, length), start, length);
  const isNearTail = checkHalf(tailHash(SYMBOLS + start + length, length), start, length);
  if (length < 16 && !isNearHead && !isNearTail) v128.store(slotOf(wordAt(start)), wordAt(start));
}

/** A bit for each of 64 symbols that starts a word. */
function wordStartsAt(address: usize): u64 {
  const low = i8x16.bitmask(v128.load(address)) | (i8x16.bitmask(v128.load(address, 16)) << 16);
  const high = i8x16.bitmask(v128.load(address, 32)) | (i8x16.bitmask(v128.load(address, 48)) << 16);
  return u64(u32(low)) | (u64(high) << 32);
}

/** The symbols are taken 56 at a time, so that the bits also show how long the last words are. */
const STRIDE = 56;

/** Writes the places of the lowest four set bits, or noise where there are fewer. Returns the other bits. */
function listFourBits(bits: u64, first: i32, address: usize): u64 {
  const second = bits & (bits - 1);
  const third = second & (second - 1);
  const fourth = third & (third - 1);
  store<i32>(address, first + i32(ctz(bits)));
  store<i32>(address, first + i32(ctz(second)), 4);
  store<i32>(address, first + i32(ctz(third)), 8);
  store<i32>(address, first + i32(ctz(fourth)), 12);
  return fourth & (fourth - 1);
}

/** Adds the places of the set bits to the list that ends at an address. Returns the new end. */
function listBits(bits: u64, first: i32, end: usize): usize {
  for (let left = bits, address = end; left !== 0; address += 32) {
    left = inline.always(listFourBits(listFourBits(left, first, address), first, address + 16));
  }
  return end + (usize(popcnt(bits)) << 2);
}

function searchWords(from: i32, to: i32): void {
  let wordsEnd = STARTS;
  let longWordsEnd = LONG_STARTS;
  for (let at = from; at < to; at += STRIDE) {
    const all = wordStartsAt(SYMBOLS + at);
    const starts = all & ((u64(1) << min(STRIDE, to - at)) - 1);
    wordsEnd = inline.always(listBits(starts, at, wordsEnd));
    // A word that may be misspelt has no other start among its next five symbols.
    const near = (all >>> 1) | (all >>> 2);
    longWordsEnd = inline.always(listBits(starts & ~(near | (near >>> 2) | (all >>> 5)), at, longWordsEnd));
  }
  let end = PLACES;
  for (let word = STARTS; word < wordsEnd; word += 4) {
    end = listIf(i32(mayStartShortNeedle(SYMBOLS + load<i32>(word))), load<i32>(word), end);
  }
  for (let place = PLACES; place < end; place += 4) findShortNeedles(load<i32>(place));
  end = PLACES;
  for (let word = LONG_STARTS; word < longWordsEnd; word += 4) {
    const symbols = wordAt(load<i32>(word));
    end = listIf(i32(v128.any_true(v128.xor(symbols, v128.load(slotOf(symbols))))), load<i32>(word), end);
  }
  for (let place = PLACES; place < end; place += 4) findSlips(load<i32>(place));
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
  for (let from = 0; from < count; from += BATCH) findLongNeedles(from, min(from + BATCH, count));
  for (let from = 0; from < limit; from += BATCH) searchWords(from, min(from + BATCH, limit));
  return next;
}
