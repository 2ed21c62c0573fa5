/** A row of character classes, one for each byte. */
export type Sign = readonly RegExp[];

/** Gives the offset of the last byte of the next sign in one text, or -1. */
export type SignSearch = (from: number) => number;

/**
 * Seeks several short signs at once by shift-and: one bit for each class of each sign, set while the text so far
 * matches the sign so far. Long text is taken two bytes a lookup; a spare bit after each sign keeps a match that
 * ends on the first of the two. The search starts as if a line break came before.
 */
export function createSignSearch(signs: readonly Sign[]): (text: Buffer) => SignSearch {
  const single = new Int32Array(256);
  const everyByte = String.fromCharCode(...single.keys());
  let [first, last, bit] = [0, 0, 0];
  for (const sign of signs) {
    first |= 1 << bit;
    last |= 1 << (bit + sign.length - 1);
    for (const { source } of [...sign, /./]) {
      for (const { index } of everyByte.matchAll(new RegExp(source, 'gs')))
        single[index] = (single[index] as number) | (1 << bit);
      bit++;
    }
  }
  if (bit > 31) throw new RangeError('the signs do not fit in a word');

  let pairs: Int32Array | undefined;
  const state = new Int32Array(1);
  return (text) => {
    const view = new DataView(text.buffer, text.byteOffset, text.length);
    if (text.length > 4096) pairs ??= pairsOf(single, first);
    return (from) => {
      state[0] = first & (single[0x0a] as number);
      let offset = pairs ? skim(view, from, pairs, first | (first << 1), last | (last << 1), state) : from;
      for (let bits = state[0]; offset < text.length; offset++) {
        bits = ((bits << 1) | first) & (single[text[offset] as number] as number);
        if ((bits & last) !== 0) return offset;
      }
      return -1;
    };
  };
}

function pairsOf(single: Int32Array, first: number): Int32Array {
  const pairs = new Int32Array(1 << 16);
  for (const [second, bits] of single.entries()) {
    const twin = single.indexOf(bits);
    if (twin < second) pairs.copyWithin(second << 8, twin << 8, (twin + 1) << 8);
    else
      pairs.set(
        single.map((earlier) => ((earlier << 1) | first) & bits),
        second << 8,
      );
  }
  return pairs;
}

/** The hot loop. It stops before the first four bytes in which a sign ends. */
function skim(
  view: DataView,
  from: number,
  pairs: Int32Array,
  starts: number,
  ends: number,
  state: Int32Array,
): number {
  const last = view.byteLength - 4;
  let bits = state[0] as number;
  let offset = from;
  for (; offset <= last; offset += 4) {
    const bytes = view.getInt32(offset, true);
    const half = ((bits << 2) | starts) & (pairs[bytes & 0xffff] as number);
    const next = ((half << 2) | starts) & (pairs[bytes >>> 16] as number);
    if (((half | next) & ends) !== 0) break;
    bits = next;
  }
  state[0] = bits;
  return offset;
}
