// Cython's LZSS. Each bit of a flag byte, from the lowest, says whether a plain byte or a copy of earlier output follows.
import { isTextByte } from '../../../../bytes/byte-class.ts';

/** Cython compresses no table that is shorter. */
const SHORTEST_TABLE = 200;
/** The data has no end mark, but holds no group of copies that is all zeros, as the padding after it does. */
const PADDING_BYTES = 8;

/**
 * Expands the data that starts at an offset until the output is full or the data is no longer sound, which may be past
 * its end. Gives nothing unless the output opens as a string table does, with text.
 */
export function expandLzss(bytes: Buffer, start: number, output: Buffer): { size: number; end: number } | undefined {
  let size = 0;
  let binary = 0;
  let zeros = 0;
  let at = start;
  for (let flags = 1; at + 3 < bytes.length && zeros < PADDING_BYTES && size < output.length; flags >>= 1) {
    if (flags === 1) flags = (bytes[at++] as number) | 0x100;
    const first = bytes[at++] as number;
    if (flags & 1) {
      if (size < SHORTEST_TABLE && !isTextByte(first) && ++binary > 8 + size / 4) return undefined;
      output[size++] = first;
      continue;
    }
    const second = bytes[at++] as number;
    zeros = first || second ? 0 : zeros + 2;
    // The distance counts from the end of what is copied.
    let distance = first;
    let length = second + 3;
    if (first >= 0x80 && second < 0x80) {
      distance += (second & 0x60) << 2;
      length = (second & 0x1f) + 3;
    } else if (first >= 0x80) {
      distance += (second & 0x7f) << 7;
      length = (bytes[at++] as number) + 3;
    }
    if (distance + length > size || size + length > output.length) break;
    output.copyWithin(size, size - distance - length, size - distance);
    size += length;
  }
  return size >= SHORTEST_TABLE ? { size, end: at } : undefined;
}
