import type { TextPiece } from '../../types.ts';
import { APART, within } from './readings.ts';

const REPEATED_CHARACTERS = 256;

/** A workbook's table of strings, which its cells refer to by number. */
export class SharedStrings {
  readonly texts: string[] = [];
  readonly #given = new Set<number>();

  /** A long string is given to its first cell only: else a small file could expand without bound. */
  forCell(index: number): string {
    const text = this.texts[index] ?? '';
    if (text.length <= REPEATED_CHARACTERS) return text;
    if (this.#given.has(index)) return APART;
    this.#given.add(index);
    return text;
  }

  /** The whole table, since it keeps the strings of cells that were overwritten. */
  *pieces(place: string): Iterable<TextPiece> {
    yield {
      kind: 'text',
      text: this.texts.join(APART),
      place: within(place, 'shared strings'),
      secondaryReading: true,
    };
  }
}

/** A page header without its codes, such as `&C` for "centred", which stand flush against the words. */
export function withoutHeaderCodes(header: string): string {
  return header.replace(/&(?:&|K[\dA-F+-]{6}|\d+|[A-Z])/g, (code) => (code === '&&' ? '&' : ' '));
}
