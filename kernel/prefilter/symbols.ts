// Reduces a slice of text to its symbols: one byte for each letter or digit, and nothing for separators. A name is then
// the same row of bytes whatever its case, accents and spacing.
import { is, splat } from '../bytes';
import { describeCharacter } from './host';

/** The host writes a slice of at most this size at `TEXT`. It is small enough to stay in the processor's cache. */
export const SLICE_BYTES = 128 << 10;
export const TEXT = memory.data(SLICE_BYTES + 64, 16) + 16;

/** A symbol's top bit says that a word may start with it. The other seven are its code. */
export const STARTS_WORD = 0x80;
/** No character spells more symbols than this for each of its bytes. */
const MOST_SYMBOLS = 6 * SLICE_BYTES;
const PADDING = 128;
export const SYMBOLS = memory.data(MOST_SYMBOLS + 2 * PADDING, 16) + PADDING;

/** The way back to the text: how many symbols lie before each block of sixteen bytes, and each one's place in its block. */
const BLOCK_STARTS = memory.data((SLICE_BYTES >> 4) * 4 + 4, 4);
const PLACES = memory.data(MOST_SYMBOLS + PADDING);
let blocks = 0;

/** For each set of eight bits, the places of those that are set, a byte each. */
const SET_BITS = memory.data(256 * 8, 8);
for (let bits = 0; bits < 256; bits++) {
  for (let left = bits, index = 0; left !== 0; left &= left - 1) store<u8>(SET_BITS + 8 * bits + index++, ctz(left));
}

/** The kinds of character, as src/match/prefilter.ts numbers them. A mark belongs to the letter before it. */
const LOWER = 1;
const UPPER = 2;
const MARK = 3;

/** What the host has said of recent characters: the UTF-8 in four bytes, the kind, the number of symbols, and their codes. */
const CHARACTER_BITS = 13;
const CHARACTERS = memory.data(32 << CHARACTER_BITS, 16);

function sizeAt(at: i32): i32 {
  return max(1, clz(~(i32(load<u8>(TEXT + at)) << 24)));
}

function characterAt(at: i32): usize {
  const bytes = load<u32>(TEXT + at) << (32 - 8 * sizeAt(at));
  const entry = CHARACTERS + ((((bytes ^ (bytes >>> 15)) * 0x9e3779b1) >>> (32 - CHARACTER_BITS)) << 5);
  if (load<u32>(entry) !== bytes) {
    describeCharacter(TEXT + at, entry + 4);
    store<u32>(entry, bytes);
  }
  return entry;
}

function kindAt(at: i32): i32 {
  return load<u8>(characterAt(at), 4);
}

/** The last of several capitals starts a word if a small letter follows, as in "XMLOrvo". */
function mayBeLower(at: i32): bool {
  return kindAt(at) === LOWER || kindAt(at) === MARK;
}

/** The kind of the last character that was no mark. */
let previous = 0;

/** Adds the characters that start in a block, one by one. Returns the new number of symbols. */
function addAnyBlock(block: i32, symbolsBefore: i32): i32 {
  let count = symbolsBefore;
  let at = block;
  if (load<i8>(TEXT + at - 1) >= 0) previous = kindAt(at - 1);
  while ((load<u8>(TEXT + at) & 0xc0) === 0x80) at++;
  while (at < block + 16) {
    const next = at + sizeAt(at);
    const entry = characterAt(at);
    const kind = load<u8>(entry, 4);
    const spelled = i32(load<u8>(entry, 5));
    v128.store(SYMBOLS + count, v128.load(entry, 6));
    if (spelled > 16) v128.store(SYMBOLS + count, v128.load(entry, 22), 16);
    v128.store(PLACES + count, i8x16.splat(i8(at - block)));
    v128.store(PLACES + count, i8x16.splat(i8(at - block)), 16);
    const isInWord = kind === LOWER ? previous !== 0 : kind === UPPER && previous === UPPER && !mayBeLower(next);
    if (!isInWord) store<u8>(SYMBOLS + count, load<u8>(SYMBOLS + count) | STARTS_WORD);
    if (kind !== MARK) previous = kind;
    count += spelled;
    at = next;
  }
  return count;
}

/** Which of sixteen ASCII bytes lie in a range. */
function isBetween(bytes: v128, first: i32, last: i32): v128 {
  return i8x16.gt_s(i8x16.add(bytes, splat(0x7f - last)), splat(0x7e - last + first));
}

/** In lower case, with l and 1 as i and 0 as o, as `coarse` in src/match/fold.ts has them. */
function codesOf(bytes: v128): v128 {
  const lower = v128.or(bytes, splat(0x20));
  const withI = v128.bitselect(splat(0x69), lower, v128.or(is(lower, 0x6c), is(lower, 0x31)));
  return v128.bitselect(splat(0x6f), withI, is(lower, 0x30));
}

/** Returns the number of symbols. Those past the last are empty, and start a word. */
export function readSymbols(length: i32): i32 {
  memory.fill(TEXT + length, 0, 32);
  blocks = (length + 15) >> 4;
  let count = 0;
  for (let at = 0; at < length; at += 16) {
    store<i32>(at >> 2, count, BLOCK_STARTS);
    const bytes = v128.load(TEXT + at);
    const before = v128.load(TEXT + at - 1);
    const after = v128.load(TEXT + at + 1);
    if (i8x16.bitmask(v128.or(before, after)) !== 0) {
      count = addAnyBlock(at, count);
      continue;
    }
    // The same as `addAnyBlock`, for sixteen ASCII characters at once.
    const lower = isBetween(bytes, 0x61, 0x7a);
    const upper = isBetween(bytes, 0x41, 0x5a);
    const upperBefore = isBetween(before, 0x41, 0x5a);
    const inWord = v128.or(
      v128.and(lower, v128.or(upperBefore, isBetween(before, 0x61, 0x7a))),
      v128.andnot(v128.and(upper, upperBefore), isBetween(after, 0x61, 0x7a)),
    );
    const symbols = v128.or(codesOf(bytes), v128.andnot(splat(STARTS_WORD), inWord));
    const spelling = i8x16.bitmask(v128.or(v128.or(lower, upper), isBetween(bytes, 0x30, 0x39)));
    const firstPlaces = load<u64>((spelling & 0xff) << 3, SET_BITS);
    const secondPlaces = load<u64>((spelling >> 8) << 3, SET_BITS) + u64(0x08080808) * 0x100000001;
    const packed = i8x16.swizzle(symbols, i64x2.replace_lane(i64x2.splat(firstPlaces), 1, secondPlaces));
    const middle = count + popcnt(spelling & 0xff);
    store<u64>(SYMBOLS + count, i64x2.extract_lane(packed, 0));
    store<u64>(SYMBOLS + middle, i64x2.extract_lane(packed, 1));
    store<u64>(PLACES + count, firstPlaces);
    store<u64>(PLACES + middle, secondPlaces);
    count += popcnt(spelling);
  }
  memory.fill(SYMBOLS + count, u8(STARTS_WORD), PADDING);
  return count;
}

/** How many symbols lie before an offset that is a multiple of sixteen. */
export function symbolsBefore(offset: i32): i32 {
  return load<i32>(offset >> 2, BLOCK_STARTS);
}

/** The offset of the character that spells a symbol. */
export function offsetOf(symbol: i32): i32 {
  let block = 0;
  for (let size = blocks; size > 1; size -= size >> 1) {
    const middle = block + (size >> 1);
    block = select(middle, block, symbolsBefore(middle << 4) <= symbol);
  }
  return (block << 4) + load<u8>(PLACES + symbol);
}
