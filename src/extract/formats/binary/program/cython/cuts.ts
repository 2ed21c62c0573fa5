// Where the strings of a Cython table begin and end. Their lengths stand elsewhere in the module, in arrays of 32-bit
// numbers that nothing marks.
import { MEGABYTE } from '../../../../limits.ts';

/** Every module has this identifier, and `__name__` among those that follow it. */
const ANCHOR = '__main__';
const FROM_ANCHOR = /^[\w.\x80-\xff]+?__name__/;
/** Cython counts the names of a function's specialisations too, such as `sum[float, ndim=2]`. */
const IDENTIFIER = /^[ -~\x80-\xff]+$/;
const LONGEST_IDENTIFIER = 1000;
const SPECIAL_NAME = /^__[a-z]+__$/;
/** `__main__`, `__name__` and `__test__`. */
const FEWEST_SPECIAL_NAMES = 3;

/** The offset of `__main__`, if these bytes hold a string table. */
export function anchorIn(bytes: Buffer): number | undefined {
  for (let at = bytes.indexOf(ANCHOR); at >= 0; at = bytes.indexOf(ANCHOR, at + 1))
    if (FROM_ANCHOR.test(bytes.toString('latin1', at, at + MEGABYTE / 16))) return at;
  return undefined;
}

/**
 * The bounds of a table's text strings, which end with its identifiers. The right array of lengths is
 * the one that cuts out the most special names whole. A small module has none: its instructions hold the lengths.
 */
export function cutsOf(table: Buffer, anchor: number, program: Buffer): number[] | undefined {
  const lengths = new Uint32Array(new Uint8Array(program).buffer, 0, program.length >> 2);
  const identifiersFrom = (index: number): number[] => cutIdentifiers(table, lengths.subarray(index), anchor);
  const specialNames = (cuts: number[]): number =>
    cuts.slice(1).filter((end, index) => SPECIAL_NAME.test(table.toString('latin1', cuts[index], end))).length;
  let best = { index: 0, score: 0 };
  for (let index = lengths.indexOf(ANCHOR.length); index >= 0; index = lengths.indexOf(ANCHOR.length, index + 1)) {
    const score = specialNames(identifiersFrom(index));
    if (score > best.score) best = { index, score };
  }
  if (best.score < FEWEST_SPECIAL_NAMES) return undefined;

  return [...cutsBefore(lengths.subarray(0, best.index), anchor), ...identifiersFrom(best.index)];
}

/** Cuts strings from an offset on, for as long as they are identifiers. Nothing says where an array of lengths ends. */
function cutIdentifiers(table: Buffer, lengths: Uint32Array, from: number): number[] {
  const cuts = [from];
  let at = from;
  for (const length of lengths) {
    if (length > LONGEST_IDENTIFIER || !IDENTIFIER.test(table.toString('latin1', at, at + length))) break;
    at += length;
    cuts.push(at);
  }
  return cuts;
}

/** Cuts the strings before an offset, from the last backwards. */
function cutsBefore(lengths: Uint32Array, end: number): number[] {
  const cuts: number[] = [];
  for (let at = end, index = lengths.length - 1; at > 0 && index >= 0; index--) {
    at = Math.max(0, at - (lengths[index] as number));
    cuts.push(at);
  }
  return cuts.reverse();
}
