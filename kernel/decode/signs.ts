// Finds all signs in one pass, by the shift-and algorithm. A sign is a short row of character classes that shows where
// an escape or an encoded run may stand; src/extract/decode/signs.ts lists them and fills the tables.
//
// Each class has one of 128 bits, which is set while the text so far matches its sign so far.
import { allocate, length, text } from './memory';

/** For each byte, the bits of the classes that hold it. */
export const CLASS_BITS = memory.data(256 * 16, 16);
/** The bits of the signs' first classes, and then those of their last. */
export const EDGE_BITS = memory.data(32, 16);
/** For each last bit, two bytes: the sign's kind, and how far back the place that it marks lies. */
export const SIGN_OF_BIT = memory.data(128 * 2);

const MOST_KINDS = 32;
/** No sign is longer. */
const LONGEST = 16;

/** For each kind, the address of a bitmap with one bit for each byte of the text; or 0 if the text has no such sign. */
const BITMAPS = memory.data(MOST_KINDS * 4);
let kindsFound = 0;

function markLane(ends: u64, firstBit: i32, offset: i32): void {
  for (let left = ends; left !== 0; left &= left - 1) {
    const sign = SIGN_OF_BIT + ((firstBit + i32(ctz(left))) << 1);
    const place = max(0, offset - load<u8>(sign, 1));
    const slot = BITMAPS + (i32(load<u8>(sign)) << 2);
    let bitmap = load<usize>(slot);
    if (bitmap === 0) {
      const size = (length >> 3) + 48;
      bitmap = allocate(size);
      memory.fill(bitmap, 0, size);
      store<usize>(slot, bitmap);
      kindsFound |= 1 << load<u8>(sign);
    }
    const word = bitmap + ((place >> 5) << 2);
    store<i32>(word, load<i32>(word) | (1 << place));
  }
}

/** The states in which some sign ended, each as four of 16 bytes and an offset. Noting them needs no branch. */
const NOTE_BYTES = 80;
const STEPS_A_BATCH = 128;
const NOTES = memory.data(NOTE_BYTES * (STEPS_A_BATCH + 1), 16);

function markNotes(notesEnd: usize, quarter: i32): void {
  const last = v128.load(EDGE_BITS, 16);
  for (let note = NOTES; note < notesEnd; note += NOTE_BYTES) {
    for (let part = 0; part < 4; part++) {
      const ends = v128.and(v128.load(note + (part << 4)), last);
      if (!v128.any_true(ends)) continue;
      const offset = load<i32>(note, 64) + part * quarter;
      markLane(i64x2.extract_lane(ends, 0), 0, offset);
      markLane(i64x2.extract_lane(ends, 1), 64, offset);
    }
  }
}

function step(state: v128, first: v128, address: usize): v128 {
  return v128.and(v128.or(i64x2.add(state, state), first), v128.load(usize(load<u8>(address)) << 4, CLASS_BITS));
}

/**
 * Returns a bit for each kind that the text has. Each step waits for the one before it, so the four quarters of the text
 * are walked side by side.
 */
export function findSigns(): i32 {
  kindsFound = 0;
  memory.fill(BITMAPS, 0, MOST_KINDS * 4);
  const quarter = (length + 3) >> 2;
  const first = v128.load(EDGE_BITS);
  const last = v128.load(EDGE_BITS, 16);
  const start = text;
  let a = i64x2.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let offset = -LONGEST; offset < quarter; ) {
    let note = NOTES;
    for (const stop = min(quarter, offset + STEPS_A_BATCH); offset < stop; offset++) {
      const address = start + offset;
      a = step(a, first, address);
      b = step(b, first, address + quarter);
      c = step(c, first, address + 2 * quarter);
      d = step(d, first, address + 3 * quarter);
      v128.store(note, a);
      v128.store(note, b, 16);
      v128.store(note, c, 32);
      v128.store(note, d, 48);
      store<i32>(note, offset, 64);
      note += NOTE_BYTES * i32(v128.any_true(v128.and(v128.or(v128.or(a, b), v128.or(c, d)), last)));
    }
    if (note > NOTES) markNotes(note, quarter);
  }
  return kindsFound;
}

/** The next place that a sign of this kind marks, from `from` on; or -1. */
export function nextSign(kind: i32, from: i32): i32 {
  const bitmap = load<usize>(BITMAPS + (kind << 2));
  if (bitmap === 0) return -1;
  for (let offset = max(0, from); offset < length; offset = (offset | 63) + 1) {
    // Most of a bitmap is empty, and is passed over 128 bits at a time.
    while (offset < length && !v128.any_true(v128.load(bitmap + (offset >> 3)))) offset = (offset & ~7) + 128;
    const bits = load<u64>(bitmap + ((offset >> 6) << 3)) >> (offset & 63);
    if (bits === 0) continue;
    const place = offset + i32(ctz(bits));
    return place < length ? place : -1;
  }
  return -1;
}
