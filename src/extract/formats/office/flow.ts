import type { Place } from '../../places.ts';
import { BARRIER, TextBuilder } from '../../text-builder.ts';
import type { TextPiece } from '../../types.ts';
import { inside, nameLabelOf } from './place.ts';

/** The marks that a run of text can have, as bit flags. */
export const INSERTED = 1;
export const DELETED = 2;
export const HIDDEN = 4;
/** The space that stands for a picture or a note, which may part two words or float in the middle of one. */
export const FLOATING = 8;

/** Goes between unrelated texts. The digit stops the matcher from joining their words into one name. */
export const SEPARATOR = '\n0\n';

interface MarkedText {
  text: string;
  place: Place;
  marks: number;
}

/** One version of a flow's text, such as the text before its tracked changes. */
interface Reading {
  /** It is given only when a run with one of these marks is present. */
  needs?: number;
  /** What a run adds to this reading. */
  textOf(run: MarkedText, previous?: MarkedText): string;
  isSecondary?: boolean;
}

const without =
  (marks: number): Reading['textOf'] =>
  (run) =>
    run.marks & marks ? '' : run.text;

/** Each run stands in exactly one of the two primary readings. The others find names that cross from run to run. */
const READINGS: readonly Reading[] = [
  { textOf: without(DELETED) },
  { needs: DELETED, textOf: deletedText },
  // Before the tracked changes, and then as it is shown.
  { needs: INSERTED | DELETED, textOf: without(INSERTED | FLOATING), isSecondary: true },
  { needs: HIDDEN | FLOATING, textOf: without(DELETED | HIDDEN | FLOATING), isSecondary: true },
  // With a break wherever the marks change, so that a marked word that touches its neighbour is still a word.
  {
    needs: INSERTED | DELETED | HIDDEN,
    textOf: (run, previous) => (run.marks === previous?.marks ? run.text : `\n${run.text}`),
    isSecondary: true,
  },
];

function deletedText({ text, marks }: MarkedText, previous?: MarkedText): string {
  if (marks & DELETED) return text;
  return (previous?.marks ?? 0) & DELETED ? BARRIER : '';
}

const BATCH_CHARACTERS = 1 << 16;
/** How far a name or an encoded run is followed from one batch into the next. */
const MARGIN_CHARACTERS = 1 << 11;

/** Continuous text, such as a document's body. It is given as it is stored, before its tracked changes, and as shown. */
export class Flow {
  #runs: MarkedText[] = [];
  #size = 0;
  #due = BATCH_CHARACTERS;
  #isLineOpen = false;
  readonly #isSecondary: boolean;

  /** A secondary flow repeats text that another gives with the same place. */
  constructor({ isSecondary = false } = {}) {
    this.#isSecondary = isSecondary;
  }

  add(text: string, place: Place, marks = 0): void {
    if (!text) return;
    this.#runs.push({ text, place, marks });
    this.#size += text.length;
    this.#isLineOpen = true;
  }

  /** Adds the value of a field, after a label if it is somebody's name. */
  addValue(text: string, place: Place): void {
    if (text) this.add(nameLabelOf(place), { label: place.label, kind: 'markup' });
    this.add(text, place);
  }

  endLine(): void {
    const last = this.#runs.at(-1);
    if (!this.#isLineOpen || !last) return;
    if (last.marks) this.#runs.push({ text: '\n', place: last.place, marks: 0 });
    else last.text += '\n';
    this.#isLineOpen = false;
  }

  addLine(text: string, place: Place): void {
    this.add(text && `${text}\n`, place);
    this.#isLineOpen &&= !text;
  }

  /** Adds a line that cannot continue in the next one, such as a field's value. */
  addSeparately(text: string, place: Place): void {
    if (!text) return;
    this.addValue(text, place);
    this.add(SEPARATOR, { label: place.label, kind: 'markup' });
  }

  /** Yields and drops the text so far once there is enough of it, so that memory use stays flat. */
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

  /** The readings of all that is left. The runs from `kept` on are only context: the next batch reports them. */
  *pieces(kept?: number): Iterable<TextPiece> {
    const present = this.#runs.reduce((marks, run) => marks | run.marks, 0);
    for (const { needs, textOf, isSecondary = this.#isSecondary } of READINGS) {
      if (needs && !(needs & present)) continue;
      const builder = new TextBuilder();
      let own: TextPiece['own'];
      this.#runs.forEach((run, index) => {
        if (index === kept) own = { from: 0, to: builder.size };
        const text = textOf(run, this.#runs[index - 1]);
        if (!text) return;
        const { label, kind } = markedPlace(run.place, run.marks);
        builder.add(text, label, text === BARRIER ? 'markup' : kind, run.place.tagSides);
      });
      if (builder.size > 0) yield { ...builder.piece(), own, secondaryReading: isSecondary };
    }
  }
}

/** The flows of one document. Notes, field codes and the like each have their own, so that they cut no word in two. */
export class Flows {
  readonly #flows = new Map<string | number, Flow>();

  get(key: string | number, options?: { isSecondary: boolean }): Flow {
    let flow = this.#flows.get(key);
    if (!flow) {
      flow = new Flow(options);
      this.#flows.set(key, flow);
    }
    return flow;
  }

  secondary(key: string | number): Flow {
    return this.get(`secondary ${key}`, { isSecondary: true });
  }

  *batch(): Iterable<TextPiece> {
    for (const flow of this.#flows.values()) yield* flow.batch();
  }

  *pieces(): Iterable<TextPiece> {
    for (const flow of this.#flows.values()) yield* flow.pieces();
  }
}

export function markedPlace(place: Place, marks: number): Place {
  if (marks & DELETED) return inside(place, 'tracked deletion', 'tracked-deletion');
  if (marks & HIDDEN) return inside(place, 'hidden text', 'hidden-text');
  return marks & INSERTED ? inside(place, 'tracked insertion', 'tracked-insertion') : place;
}
