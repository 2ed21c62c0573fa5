// Where strings follow their lengths, a length or the next field's tag can be a letter, and take the edge from a word.
import type { Span } from './ranges.ts';

const SHORTEST = 3;
const STRING_WIRE_TYPE = 2;
/** After the last string of a run there may be a tag, and a number that is printable too. */
const MOST_BYTES_AFTER = 2;
/** A longer run is prose, in which some letter always passes for a length. */
const LONGEST_RUN = 300;

/** The length that the bytes before an offset give: one byte, or a little-endian number of two or four. */
export function lengthBefore(bytes: Buffer, start: number): number {
  if (bytes[start - 1] || bytes[start - 2]) return (bytes[start - 1] || bytes[start - 2]) as number;
  return bytes[start - 3] ? 0 : (bytes[start - 4] ?? 0);
}

/** The strings of a printable run, if it is a series of strings that each follow their length. */
export function countedStrings(bytes: Buffer, start: number, end: number): Span[] {
  if (end - start > LONGEST_RUN) return [];
  // What stands before a C string is no length.
  const length = bytes[end] === 0 ? 0 : lengthBefore(bytes, start);
  if (length >= SHORTEST && length < end - start) {
    const rest = seriesFrom(bytes, start + length, end);
    if (rest) return [[start, start + length], ...rest];
  }
  // The run's first byte may be the length, or a tag and its second the length.
  if (start + 1 + (bytes[start] as number) === end) return [[start + 1, end]];
  return (bytes[start] as number) < 0x20 ? (seriesFrom(bytes, start, end) ?? []) : [];
}

/** Either each string follows its length alone, or each follows a tag of Protocol Buffers and then its length. */
function seriesFrom(bytes: Buffer, start: number, end: number): Span[] | undefined {
  function series(hasTags: boolean): Span[] | undefined {
    const spans: Span[] = [];
    for (let at = start; end - at > MOST_BYTES_AFTER; ) {
      if (hasTags && ((bytes[at++] as number) & 7) !== STRING_WIRE_TYPE) return undefined;
      const from = at + 1;
      at = from + (bytes[at] as number);
      if (at > end) return undefined;
      spans.push([from, at]);
    }
    return spans;
  }
  return series(true) ?? series(false);
}

/** The Latin letters that a small number turns into when it is read as UTF-16 a byte out of step. */
const COUNT = /[\u0100\u0200\u1e00]/;

/** Drops the words that are such numbers: they have one of these letters, and no two plain ones together. */
export function withoutCounts(text: string): string {
  if (!COUNT.test(text)) return text;
  return text.replace(/\p{sc=Latin}+/gu, (word) => (COUNT.test(word) && !/[a-z]{2}/i.test(word) ? ' ' : word));
}
