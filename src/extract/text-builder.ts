import type { PlaceKind, TagSides } from './places.ts';
import type { Section, TextPiece } from './types.ts';

/** Separates texts that do not belong together. It holds a letter that no name has, so no match can span it. */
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

/** The section that holds an offset, if one does. */
export function sectionAt(sections: readonly Section[], offset: number): Section | undefined {
  for (let low = 0, high = sections.length; low < high; ) {
    const middle = (low + high) >>> 1;
    const section = sections[middle] as Section;
    if (offset < section.from) high = middle;
    else if (offset >= section.to) low = middle + 1;
    else return section;
  }
  return undefined;
}

/** Joins many small texts, such as cells or fields, into one piece that still knows the place of each. */
export class TextBuilder {
  readonly #parts: string[] = [];
  readonly #starts: number[] = [];
  readonly #places: string[] = [];
  readonly #sections: Section[] = [];
  #size = 0;

  /** The UTF-8 size so far, which is the offset of the next text. */
  get size(): number {
    return this.#size;
  }

  /** Adds text as it is. A name is followed from one text into the next, across any white space. */
  add(text: string, place: string, kind?: PlaceKind, tagSides?: TagSides): void {
    const from = this.#size;
    const isNewPlace = place !== this.#places.at(-1);
    if (isNewPlace) {
      this.#starts.push(this.#size);
      this.#places.push(place);
    }
    this.#parts.push(text);
    this.#size += Buffer.byteLength(text);
    const last = this.#sections.at(-1);
    if (!isNewPlace && last?.to === from && last.kind === kind && !tagSides) last.to = this.#size;
    else if (kind) this.#sections.push({ from, to: this.#size, kind, tagSides });
  }

  addLine(text: string, place: string, kind?: PlaceKind): void {
    this.add(`${text}\n`, place, kind);
  }

  piece(): TextPiece {
    const locate = (offset: number): string => this.#places[lastAtMost(this.#starts, offset)] ?? '';
    return { kind: 'text', text: this.#parts.join(''), locate, sections: this.#sections };
  }
}
