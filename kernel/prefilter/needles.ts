// Files the needles under keys that a search can compute from the text's symbols.
import { MIXER, splat } from '../bytes';

/** A needle, as src/match/needle-table.ts writes it. Its codes follow these two bytes. */
@unmanaged
export class Needle {
  flags: u8;
  length: u8;
}

export const MUST_START_WORD = 1;
export const MUST_END_WORD = 2;
const MAY_BE_MISSPELT = 4;

export function codesOf(needle: Needle): usize {
  return changetype<usize>(needle) + 2;
}

/** A needle of at least this many symbols is filed under its anchor: the rarest row of so many. Others are filed whole. */
export const ANCHOR = 6;
export const SHORTEST_MISSPELT = 6;

let top: usize = (__heap_base + 31) & ~15;

/** Zeroed memory, which may be read up to sixteen bytes past either end. It is never freed. */
function allocate(size: usize): usize {
  const start = top;
  top = (start + size + 31) & ~15;
  const missingPages = i32(top >> 16) + 1 - memory.size();
  if (missingPages > 0 && memory.grow(missingPages) < 0) unreachable();
  return start;
}

@unmanaged
export class Entry {
  next: Entry;
  hash: u32;
  needle: Needle;
  /** The needle's number, and how many of its symbols lie before the key. */
  number: i32;
  offset: i32;
}

export const NO_ENTRY = changetype<Entry>(0);

/** A hash table of needles. Nearly every key that is looked up is absent, which one word of a Bloom filter tells. */
@unmanaged
export class Index {
  filter: usize;
  chains: usize;
  /** A hash is shifted by this to choose a word of the filter, and a chain. */
  shift: u32;
  unused: usize;

  static withRoomFor(keys: i32): Index {
    const index = changetype<Index>(allocate(offsetof<Index>()));
    index.shift = clz(max(keys, 8192));
    index.filter = allocate(4 << (32 - index.shift));
    index.chains = allocate(4 << (32 - index.shift));
    index.unused = allocate(keys * offsetof<Entry>());
    return index;
  }

  @inline
  mayHold(hash: u32): bool {
    const word = load<u32>(this.filter + ((hash >>> this.shift) << 2));
    return ((word >>> hash) & (word >>> (hash >>> 5)) & 1) !== 0;
  }

  first(hash: u32): Entry {
    return load<Entry>(this.chains + ((hash >>> this.shift) << 2));
  }

  add(hash: u32, needle: Needle, number: i32, offset: i32): void {
    const slot = (hash >>> this.shift) << 2;
    const entry = changetype<Entry>(this.unused);
    this.unused += offsetof<Entry>();
    entry.next = this.first(hash);
    entry.hash = hash;
    entry.needle = needle;
    entry.number = number;
    entry.offset = offset;
    store<Entry>(this.chains + slot, entry);
    store<u32>(this.filter + slot, load<u32>(this.filter + slot) | (1 << hash) | (1 << (hash >>> 5)));
  }
}

const CODES: u64 = u64(0x7f7f7f7f) * 0x100000001;

/** A hash of up to eight symbols, and of a small number that tells keys of different kinds apart. */
function hashOf(symbols: usize, count: i32, kind: i32): u32 {
  return u32(((load<u64>(symbols) & (CODES >>> (64 - 8 * count))) * MIXER) >>> 32) + u32(kind) * 0x9e3779b1;
}

export function keyHash(symbols: usize, count: i32): u32 {
  return hashOf(symbols, count, count);
}

/** A probe is an anchor less its first or its last symbol. This table has a 1 in the slot of each. */
export let probes: usize = 0;
export let probeShift = 0;

/** Which of sixteen symbols are the first four of each of four probes. */
const PROBE_STARTS = memory.data<u8>([0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7, 6, 7, 8, 9], 16);
const PROBE_MIXERS = memory.data<u32>([0x9e3779b1, 0x9e3779b1, 0x9e3779b1, 0x9e3779b1], 16);

/** The slots of the probes that start at an address, and two, four and six symbols later. */
export function probeSlotsAt(symbols: usize, shift: i32): v128 {
  const first = i8x16.swizzle(v128.and(v128.load(symbols), splat(0x7f)), v128.load(PROBE_STARTS));
  const last = i8x16.swizzle(v128.and(v128.load(symbols, 1), splat(0x7f)), v128.load(PROBE_STARTS));
  return i32x4.shr_u(i32x4.mul(i32x4.add(first, i32x4.shr_u(last, 3)), v128.load(PROBE_MIXERS)), shift);
}

function addProbe(symbols: usize): void {
  store<u8>(probes + i32x4.extract_lane(probeSlotsAt(symbols, probeShift), 0), 1);
}

/** One slip leaves the first or the last half of a word whole. These are their keys, for a word of `length` symbols. */
export function headHash(word: usize, length: i32): u32 {
  return hashOf(word, min(length >> 1, 8), 2 * length);
}

export function tailHash(wordEnd: usize, length: i32): u32 {
  const count = min(length >> 1, 8);
  return hashOf(wordEnd - count, count, 2 * length + 1);
}

export let anchors = changetype<Index>(0);
export let halves = changetype<Index>(0);

/** By the first three symbols of a short needle, a bit for its fourth. Only the low five bits of each count. */
const SHORT_STARTS = memory.data(4 << 15, 4);

function shortSlot(symbols: u32): usize {
  return SHORT_STARTS + (((symbols & 31) | ((symbols >>> 3) & 0x3e0) | ((symbols >>> 6) & 0x7c00)) << 2);
}

export function mayStartShortNeedle(address: usize): bool {
  const symbols = load<u32>(address);
  return ((load<u32>(shortSlot(symbols)) >>> (symbols >>> 24)) & 1) !== 0;
}

function fileShort(needle: Needle, number: i32): void {
  const length = i32(needle.length);
  const symbols = load<u32>(codesOf(needle));
  anchors.add(keyHash(codesOf(needle), length), needle, number, 0);
  if (length > 3) store<u32>(shortSlot(symbols), load<u32>(shortSlot(symbols)) | (1 << (symbols >>> 24)));
  else {
    // Any symbols may follow.
    const step = 4 << (5 * length);
    const first = shortSlot(symbols & ((1 << (8 * length)) - 1));
    for (let slot = first; slot < SHORT_STARTS + (4 << 15); slot += step) store<i32>(slot, -1);
  }
}

/** How common each letter is in English, from a to z, on a scale of doublings. It steers anchors to rare letters. */
// biome-ignore format: one row
const COMMONNESS = memory.data<u8>([3, 6, 4, 5, 5, 7, 4, 4, 6, 7, 1, 3, 7, 5, 6, 6, 4, 0, 6, 6, 7, 5, 3, 5, 1, 4, 0, 3, 3, 3, 3, 3]);

function fileLong(needle: Needle, number: i32): void {
  const codes = codesOf(needle);
  let best = 0;
  let lowestCost = i32.MAX_VALUE;
  for (let offset = 0; offset + ANCHOR <= i32(needle.length); offset++) {
    // An anchor that other needles have, as in a shared word, would lengthen their chain.
    let cost = anchors.mayHold(keyHash(codes + offset, ANCHOR)) ? 12 : 0;
    for (let index = 0; index < ANCHOR; index++) cost += load<u8>(COMMONNESS + (load<u8>(codes + offset + index) & 31));
    best = select(offset, best, cost < lowestCost);
    lowestCost = min(cost, lowestCost);
  }
  anchors.add(keyHash(codes + best, ANCHOR), needle, number, best);
  addProbe(codes + best);
  addProbe(codes + best + 1);
}

const SWAPPED = memory.data(16);
const KEYS_OF_MISSPELT = 7;

function fileMisspelt(needle: Needle, number: i32): void {
  const codes = codesOf(needle);
  const length = i32(needle.length);
  for (let written = max(length - 1, SHORTEST_MISSPELT); written <= length + 1; written++) {
    halves.add(headHash(codes, written), needle, number, 0);
    halves.add(tailHash(codes + length, written), needle, number, 0);
  }
  // Swapping the middle two letters spoils both halves.
  if (length % 2 === 1 || length > 16) return;
  memory.copy(SWAPPED, codes, 8);
  store<u8>(SWAPPED + (length >> 1) - 1, load<u8>(codes + (length >> 1)));
  halves.add(headHash(SWAPPED, length), needle, number, 0);
}

/** Returns the address at which the host writes the needles, one after the other. */
export function reserveNeedles(size: i32): usize {
  return allocate(size);
}

function after(needle: Needle): Needle {
  return changetype<Needle>(codesOf(needle) + needle.length);
}

export function fileNeedles(first: Needle, count: i32): void {
  let misspelt = 0;
  for (let number = 0, needle = first; number < count; number++, needle = after(needle)) {
    misspelt += i32((needle.flags & MAY_BE_MISSPELT) !== 0);
  }
  anchors = Index.withRoomFor(count);
  // Few slots are filled, and yet the table stays in the processor's cache.
  probeShift = clz(min(max(32 * count, 1 << 14), 1 << 18));
  probes = allocate(1 << (32 - probeShift));
  halves = Index.withRoomFor(KEYS_OF_MISSPELT * misspelt);
  for (let number = 0, needle = first; number < count; number++, needle = after(needle)) {
    if (i32(needle.length) >= ANCHOR) fileLong(needle, number);
    else fileShort(needle, number);
    if ((needle.flags & MAY_BE_MISSPELT) !== 0) fileMisspelt(needle, number);
  }
}
