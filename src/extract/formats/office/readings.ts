import { TextBuilder } from '../../text-builder.ts';
import type { TextPiece } from '../../types.ts';

/** What sets a run of text apart. They combine as bits. */
export const INSERTED = 1;
export const DELETED = 2;
export const HIDDEN = 4;
/** The space that stands for a picture or a note, which may part two words or float in the middle of one. */
export const FLOATING = 8;

/** Stands between texts that have nothing to do with each other: no name is followed across a digit. */
export const APART = '\n0\n';

interface MarkedText {
  text: string;
  place: string;
  marks: number;
}

/** A way to read a flow. It is worth giving only when a run with one of the marks in `needs` is present. */
interface Reading {
  without: number;
  needs?: number;
  /** Ends a word wherever the marks change, for a run that stands flush against its neighbour. */
  apart?: boolean;
}

const READINGS: readonly Reading[] = [
  { without: DELETED },
  { without: INSERTED | FLOATING, needs: INSERTED | DELETED },
  { without: DELETED | HIDDEN | FLOATING, needs: HIDDEN | FLOATING },
  { without: 0, needs: INSERTED | DELETED | HIDDEN, apart: true },
];

const BATCH_CHARACTERS = 1 << 16;
/** How far a name or an encoded run is followed from one batch into the next. */
const MARGIN_CHARACTERS = 1 << 11;

/** Text that is read in one sweep: as it stands, as it was before its tracked changes, and as it is shown. */
export class Flow {
  #runs: MarkedText[] = [];
  #size = 0;
  #due = BATCH_CHARACTERS;
  #isLineOpen = false;

  add(text: string, place: string, marks = 0): void {
    if (!text) return;
    this.#runs.push({ text, place, marks });
    this.#size += text.length;
    this.#isLineOpen = true;
  }

  endLine(): void {
    const last = this.#runs.at(-1);
    if (!this.#isLineOpen || !last) return;
    if (last.marks) this.#runs.push({ text: '\n', place: last.place, marks: 0 });
    else last.text += '\n';
    this.#isLineOpen = false;
  }

  addLine(text: string, place: string): void {
    this.add(text && `${text}\n`, place);
    this.#isLineOpen &&= !text;
  }

  /** Gives up the text so far once there is a batch of it, so that memory stays flat. */
  *batch(): Iterable<TextPiece> {
    if (this.#size < this.#due) return;
    let kept = this.#runs.length;
    let margin = 0;
    while (kept > 0 && (margin < MARGIN_CHARACTERS || !this.#runs[kept - 1]?.text.endsWith('\n'))) {
      margin += this.#runs[--kept]?.text.length ?? 0;
    }
    this.#due = BATCH_CHARACTERS + 2 * margin;
    if (kept === 0) return;
    yield* this.pieces(kept);
    this.#runs = this.#runs.slice(kept);
    this.#size = margin;
  }

  /** The readings of all that is left. The runs from `kept` on are margin, which the next batch answers for. */
  *pieces(kept?: number): Iterable<TextPiece> {
    const present = this.#runs.reduce((marks, run) => marks | run.marks, 0);
    for (const { without, needs, apart } of READINGS) {
      if (needs && !(needs & present)) continue;
      const builder = new TextBuilder();
      let own: TextPiece['own'];
      this.#runs.forEach(({ text, place, marks }, index) => {
        if (index === kept) own = { from: 0, to: builder.size };
        if (marks & without) return;
        const isNew = apart && marks !== this.#runs[index - 1]?.marks;
        builder.add(isNew ? `\n${text}` : text, marks & ~FLOATING ? within(place, labelOf(marks)) : place);
      });
      if (builder.size > 0) yield { ...builder.piece(), own, secondaryReading: needs !== undefined };
    }
  }
}

/** The flows of one document. Notes, field codes and the like each have their own, so that they cut no word in two. */
export class Flows {
  readonly #flows = new Map<string | number, Flow>();

  get(key: string | number): Flow {
    let flow = this.#flows.get(key);
    if (!flow) {
      flow = new Flow();
      this.#flows.set(key, flow);
    }
    return flow;
  }

  *batch(): Iterable<TextPiece> {
    for (const flow of this.#flows.values()) yield* flow.batch();
  }

  *pieces(): Iterable<TextPiece> {
    for (const flow of this.#flows.values()) yield* flow.pieces();
  }
}

function labelOf(marks: number): string {
  if (marks & DELETED) return 'tracked deletion';
  return marks & HIDDEN ? 'hidden text' : 'tracked insertion';
}

export function within(outer: string | undefined, inner: string | undefined): string {
  return outer && inner ? `${outer}, ${inner}` : outer || inner || '';
}

/** "cell B4" for row 3 and column 1. */
export function cellPlace(row: number, column: number): string {
  let letters = '';
  for (let rest = column + 1; rest > 0; rest = Math.floor((rest - 1) / 26)) {
    letters = String.fromCharCode(65 + ((rest - 1) % 26)) + letters;
  }
  return `cell ${letters}${row + 1}`;
}
