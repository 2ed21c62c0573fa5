import { characterStart } from '../../io/utf8.ts';
import { BARRIER, lastAtMost } from '../text-builder.ts';

/** One way to read a text: as it stands, or with layers of markup or encoding taken off. */
export interface View {
  kind: 'view';
  /** Valid UTF-8. */
  text: Buffer;
  /** The layers taken off, outermost first. */
  via: readonly string[];
  /** The offset in the original text that an offset in this view comes from. */
  origin(offset: number): number;
}

/** How much unchanged text is kept on either side of a change. The rest has been read in the parent view. */
export const MARGIN = 300;
const NO_BYTES = Buffer.alloc(0);
const NO_MARKS = new Int32Array(0);
const CUT = Buffer.from(BARRIER);

const isCuttable = (byte: number): boolean => byte <= 0x20 || byte === 0x2c;

/** Builds a view from parts of its parent and replacements for other parts. */
export class ViewBuilder {
  readonly #parent: View;
  #bytes = NO_BYTES;
  #size = 0;
  #starts: Int32Array = NO_MARKS;
  #origins: Int32Array = NO_MARKS;
  #marks = 0;

  constructor(parent: View) {
    this.#parent = parent;
  }

  get size(): number {
    return this.#size;
  }

  /** Adds a range of some bytes, which stands for the parent's text at `origin`. */
  add(bytes: Uint8Array, from: number, to: number, origin: number): void {
    const count = to - from;
    if (count <= 0) return;
    if (this.#size + count > this.#bytes.length || this.#marks === this.#starts.length) this.#grow(count);
    this.#starts[this.#marks] = this.#size;
    this.#origins[this.#marks++] = origin;
    const out = this.#bytes;
    if (count > 100) out.set(bytes.subarray(from, to), this.#size);
    else for (let index = from, at = this.#size; index < to; ) out[at++] = bytes[index++] as number;
    this.#size += count;
  }

  #grow(count: number): void {
    const needed = this.#size + count;
    if (needed > this.#bytes.length) {
      // A view is seldom longer than its parent, and spare memory brings the next collection nearer.
      const likely = Math.min(Math.max(needed * 3, 2048), Math.max(this.#parent.text.length, needed + (needed >> 1)));
      const larger = Buffer.allocUnsafe(likely);
      this.#bytes.copy(larger, 0, 0, this.#size);
      this.#bytes = larger;
    }
    if (this.#marks === this.#starts.length) {
      this.#starts = enlarged(this.#starts);
      this.#origins = enlarged(this.#origins);
    }
  }

  /** Adds the parent's unchanged text between two changes, or between a change and an end, less its far middle. */
  keep(from: number, to: number): void {
    const { text } = this.#parent;
    let resume = from;
    if (to - from > 3 * MARGIN) {
      // Cuts fall on white space or a comma, so that they make no word edge and split no encoded run.
      let stop = from === 0 ? 0 : from + MARGIN;
      while (from > 0 && stop < to && !isCuttable(text[stop] as number)) stop++;
      resume = to === text.length ? to : to - MARGIN;
      while (to < text.length && resume > stop && !isCuttable(text[resume] as number)) resume--;
      if (resume > stop) {
        this.add(text, from, stop, from);
        if (from > 0 && to < text.length) this.add(CUT, 0, CUT.length, stop);
      } else resume = from;
    }
    this.add(text, resume, to, resume);
  }

  /** `scale` is how many bytes of the parent each byte of this view stands for. */
  finish(layer: string, scale = 1): View {
    const { via, origin, text } = this.#parent;
    const starts = this.#starts.subarray(0, this.#marks);
    const origins = this.#origins;
    return {
      kind: 'view',
      text: this.#bytes.subarray(0, this.#size),
      via: [...via, layer],
      origin(offset) {
        const mark = lastAtMost(starts, offset);
        return origin(characterStart(text, (origins[mark] ?? 0) + Math.floor((offset - (starts[mark] ?? 0)) * scale)));
      },
    };
  }
}

function enlarged(numbers: Int32Array): Int32Array {
  const larger = new Int32Array(Math.max(16, numbers.length * 4));
  larger.set(numbers);
  return larger;
}
