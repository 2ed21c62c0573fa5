// The kernel's memory: the text that is being worked on, and what is made from it. Loading a text frees all the rest.
import { is, isDigit, isHexDigit } from '../bytes';

/** Loops read and write up to this many bytes past the end of their data, sixteen at a time. */
const SLACK = 64;
/** Line feeds stand before the text, so that looking back from its start needs no test. */
const LEAD_IN = 32;

let top: usize = 0;
/** Counts the texts, so that a list knows when its memory has been freed. */
let generation = 0;

export let text: usize = 0;
export let length = 0;

export function allocate(size: usize): usize {
  const start = top;
  const end = (u64(start) + size + SLACK + 15) & ~15;
  const missingPages = i32((end >> 16) + 1) - memory.size();
  // Each growth costs the host a new ArrayBuffer, so it is by 2 MB at least.
  if (missingPages > 0 && memory.grow(max(missingPages, 32)) < 0) unreachable();
  top = usize(end);
  return start;
}

/** Makes room for a text, and returns the address at which the host writes it. */
export function loadText(size: i32): usize {
  top = (__heap_base + 15) & ~15;
  generation++;
  text = allocate(size + LEAD_IN) + LEAD_IN;
  length = size;
  memory.fill(text - LEAD_IN, 0x0a, LEAD_IN);
  memory.fill(text + size, 0, SLACK);
  return text;
}

export function byteAt(offset: i32): i32 {
  return load<u8>(text + offset);
}

export function standsAt(offset: i32, word: string): bool {
  for (let index = 0; index < word.length; index++) if (byteAt(offset + index) !== word.charCodeAt(index)) return false;
  return true;
}

/** The number that some digits spell, or -1. One that is too large comes out as the largest. */
export function numberAt(at: i32, count: i32, base: i32): i32 {
  let value: i64 = 0;
  for (let offset = at; offset < at + count; offset++) {
    const byte = byteAt(offset);
    const digit = isDigit(byte) ? byte - 0x30 : isHexDigit(byte) ? (byte | 0x20) - 0x57 : base;
    if (digit >= base) return -1;
    value = value * base + digit;
  }
  return i32(min(value, i32.MAX_VALUE));
}

export function countLineFeeds(): i32 {
  let count = 0;
  for (let at = 0; at < length; at += 16) count += popcnt(i8x16.bitmask(is(v128.load(text + at), 0x0a)));
  return count;
}

/** Bytes or 32-bit numbers that grow at the end. The host reads the first two fields. */
@unmanaged
export class List {
  data: usize;
  size: i32;
  capacity: i32;
  generation: i32;

  clear(): void {
    if (this.generation !== generation) this.capacity = 0;
    this.generation = generation;
    this.size = 0;
  }

  /** Adds room for some bytes, and returns its address. */
  @inline
  extend(count: i32): usize {
    const size = this.size;
    if (size + count > this.capacity) this.grow(size + count);
    this.size = size + count;
    return this.data + size;
  }

  grow(needed: i32): void {
    this.capacity = max(needed + (needed >> 1), length + 1024);
    const larger = allocate(this.capacity);
    memory.copy(larger, this.data, this.size);
    this.data = larger;
  }

  @inline
  push(value: i32): void {
    store<i32>(this.extend(4), value);
  }

  pushByte(byte: i32): void {
    store<u8>(this.extend(1), byte);
  }

  byteAt(offset: i32): i32 {
    return load<u8>(this.data + offset);
  }

  at(index: i32): i32 {
    return load<i32>(this.data + (index << 2));
  }
}

/** A list whose fields lie at a fixed address, and so outlive each text. */
export function listAt(address: usize): List {
  return changetype<List>(address);
}

/** Empties a list and gives it a size. Returns the address at which its bytes are to be written. */
export function resize(list: List, size: i32): usize {
  list.clear();
  return list.extend(size);
}
