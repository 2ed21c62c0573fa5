import type { TextPiece } from '../../types.ts';
import { Flow, SEPARATOR } from './flow.ts';
import { within } from './place.ts';

const REPEATED_CHARACTERS = 256;

/** A workbook's table of strings, which its cells refer to by number. */
export class SharedStrings {
  readonly texts: string[] = [];
  readonly #used = new Set<number>();

  /** A long string is given to its first cell only: else a small file could expand without bound. */
  forCell(index: number): string {
    const text = this.texts[index] ?? '';
    if (text.length > REPEATED_CHARACTERS && this.#used.has(index)) return SEPARATOR;
    this.#used.add(index);
    return text;
  }

  /** The strings that no cell has asked for, such as those of cells that were overwritten. */
  *unused(folder: string): Iterable<TextPiece> {
    const flow = new Flow();
    const label = within(folder, 'shared strings');
    for (const [index, text] of this.texts.entries()) {
      if (!this.#used.has(index)) flow.addSeparately(text, { label, kind: 'leftover' });
      yield* flow.batch();
    }
    yield* flow.pieces();
  }
}

/** A page header without its codes, such as `&C` for "centred", which stand flush against the words. */
export function withoutHeaderCodes(header: string): string {
  return header.replace(/&(?:&|K[\dA-F+-]{6}|\d+|[A-Z])/g, (code) => (code === '&&' ? '&' : ' '));
}

/** A number format with its literal text as a cell shows it. Excel quotes such text, or escapes each letter. */
export function withoutQuoting(format: string): string {
  return format.replace(/\\(.)|"/g, '$1');
}
