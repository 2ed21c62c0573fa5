// To copy or compare a short string, a compiler puts it into the instructions, in pieces of 16, 8, 4, 2 and 1 bytes.
// The pieces can overlap, and can come last first: "Quillfin" and "ch", or "illfinch" and "Quillfin".
import { isUtf8 } from 'node:buffer';
import { isTextByte } from '../../../bytes/byte-class.ts';
import type { TextRun } from '../../../bytes/text-runs.ts';

/** The most bytes of code between the instructions that hold two pieces of one string. */
const REACH_BYTES = 40;
const SHORTEST_FIRST_PIECE = 4;
const MOST_READINGS = 16;
const LONGEST_STRING = 96;

/** Some of every constant's bytes are letters by chance, so it must have the case and length of a word. */
const WORD =
  /(?<![A-Za-z])(?:[A-Za-z][a-z]{3}|(?![AP-W]{4})[A-Z]{4,}(?![a-z]))|[a-z]{5}|[^\0-\u024f]{2}|[A-Z]{2}-\d{3}/;

/** Takes the constants of a program in the order of their instructions, and joins those that are text. */
export class InlinedStrings {
  readonly #runs: TextRun[] = [];
  /** Each way in which the latest pieces fit together, as Latin-1 text. */
  #readings: string[] = [];
  #start = 0;
  readonly #fullWidth: number;
  #last = { at: 0, size: 0 };

  /** A string has any number of pieces of the full width, and one of each narrower width. */
  constructor(fullWidth: number) {
    this.#fullWidth = fullWidth;
  }

  add(at: number, source: Buffer, start: number, width: number): void {
    let size = 0;
    while (size < width && isTextByte(source[start + size])) size++;
    const isNear = at - this.#last.at <= REACH_BYTES;
    if (size < (isNear ? 1 : SHORTEST_FIRST_PIECE)) return;
    // Only the zeros that end a C string may follow.
    for (let rest = size; rest < width; rest++) if (source[start + rest] !== 0) return;
    const piece = source.toString('latin1', start, start + size);
    if (size < SHORTEST_FIRST_PIECE && !/[A-Za-z\x80-\xbf]/.test(piece)) return;

    const joined = isNear ? this.#readings.flatMap((text) => this.#joins(text, piece)) : [];
    if (joined.length === 0 && size < SHORTEST_FIRST_PIECE) return;
    // A piece of full width may as well open another string.
    if (joined.length === 0 || size >= this.#fullWidth) this.#keepReadings();
    if (joined.length === 0) this.#start = at;
    if (joined.length === 0 || size >= this.#fullWidth) joined.unshift(piece);
    this.#readings = joined.slice(0, MOST_READINGS);
    this.#last = { at, size };
  }

  finish(): TextRun[] {
    this.#keepReadings();
    return this.#runs;
  }

  #joins(text: string, piece: string): string[] {
    if (text.length > LONGEST_STRING) return [];
    const lastSize = this.#last.size;
    const joins = [overlapping(text, piece), overlapping(piece, text)].filter((join) => join !== undefined);
    if (piece.length < lastSize || lastSize >= this.#fullWidth) joins.push(text + piece);
    if (Math.min(piece.length, lastSize) >= this.#fullWidth) joins.push(piece + text);
    return joins;
  }

  #keepReadings(): void {
    for (const reading of this.#readings) {
      const bytes = Buffer.from(reading, 'latin1');
      if (isUtf8(bytes) && WORD.test(bytes.toString()))
        this.#runs.push({ text: bytes.toString(), start: this.#start, end: this.#last.at + 1 });
    }
  }
}

/** The two texts joined where the end of the first is the start of the second. */
function overlapping(first: string, second: string): string | undefined {
  for (let size = Math.min(first.length, second.length) - 1; size > 0; size--)
    if (first.endsWith(second.slice(0, size))) return first + second.slice(size);
  return undefined;
}
