import type { TextPiece } from './types.ts';

/** A line between texts that do not belong together. No name is followed across its letter, a rune like a diamond. */
export const BARRIER = '\n\u16dc\n';

/** The index of the last of some ascending numbers that is at most `value`, or 0. */
export function lastAtMost(ascending: ArrayLike<number>, value: number): number {
  let low = 0;
  for (let high = ascending.length - 1; low < high; ) {
    const middle = (low + high + 1) >>> 1;
    if ((ascending[middle] ?? 0) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Joins many small texts, such as cells or fields, into one piece that still knows the place of each. */
export class TextBuilder {
  readonly #parts: string[] = [];
  readonly #starts: number[] = [];
  readonly #places: string[] = [];
  #size = 0;

  /** The UTF-8 size so far, which is the offset of the next text. */
  get size(): number {
    return this.#size;
  }

  /** Adds text as it is. A name is followed from one text into the next, across any white space. */
  add(text: string, place: string): void {
    if (place !== this.#places.at(-1)) {
      this.#starts.push(this.#size);
      this.#places.push(place);
    }
    this.#parts.push(text);
    this.#size += Buffer.byteLength(text);
  }

  addLine(text: string, place: string): void {
    this.add(`${text}\n`, place);
  }

  piece(): TextPiece {
    const locate = (offset: number): string => this.#places[lastAtMost(this.#starts, offset)] ?? '';
    return { kind: 'text', text: this.#parts.join(''), locate };
  }
}
