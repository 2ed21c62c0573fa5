import { characterStart } from '../../input/utf8.ts';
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
const MARGIN = 300;
const CUT = Buffer.from(BARRIER);

/** Builds a view from parts of its parent and replacements for other parts. */
export class ViewBuilder {
  readonly #parent: View;
  #bytes: Buffer;
  #size = 0;
  #starts: Int32Array = new Int32Array(256);
  #origins: Int32Array = new Int32Array(256);
  #marks = 0;

  constructor(parent: View) {
    this.#parent = parent;
    this.#bytes = Buffer.allocUnsafe(Math.min(parent.text.length, 1 << 16));
  }

  /** Adds a range of some bytes, which stands for the parent's text at `origin`. */
  add(bytes: Uint8Array, from: number, to: number, origin: number): void {
    const count = to - from;
    if (count <= 0) return;
    if (this.#size + count > this.#bytes.length) {
      const larger = Buffer.allocUnsafe(Math.max(this.#size + count, this.#bytes.length * 2));
      this.#bytes.copy(larger, 0, 0, this.#size);
      this.#bytes = larger;
    }
    if (this.#marks === this.#starts.length) {
      this.#starts = doubled(this.#starts);
      this.#origins = doubled(this.#origins);
    }
    this.#starts[this.#marks] = this.#size;
    this.#origins[this.#marks++] = origin;
    const out = this.#bytes;
    if (count > 100) out.set(bytes.subarray(from, to), this.#size);
    else for (let index = from, at = this.#size; index < to; ) out[at++] = bytes[index++] as number;
    this.#size += count;
  }

  /** Adds the parent's unchanged text between two changes, or between a change and an end, less its far middle. */
  keep(from: number, to: number): void {
    const { text } = this.#parent;
    let resume = from;
    if (to - from > 3 * MARGIN) {
      // Cuts fall on white space, so that they make no word edge and split no encoded run.
      let stop = from === 0 ? 0 : from + MARGIN;
      while (from > 0 && stop < to && (text[stop] as number) > 0x20) stop++;
      resume = to === text.length ? to : to - MARGIN;
      while (to < text.length && resume > stop && (text[resume] as number) > 0x20) resume--;
      if (resume > stop) {
        this.add(text, from, stop, from);
        if (from > 0 && to < text.length) this.add(CUT, 0, CUT.length, stop);
      } else resume = from;
    }
    this.add(text, resume, to, resume);
  }

  finish(layer: string): View {
    const { via, origin, text } = this.#parent;
    const starts = this.#starts.subarray(0, this.#marks);
    const origins = this.#origins;
    return {
      kind: 'view',
      text: this.#bytes.subarray(0, this.#size),
      via: [...via, layer],
      origin(offset) {
        const mark = lastAtMost(starts, offset);
        return origin(characterStart(text, (origins[mark] ?? 0) + offset - (starts[mark] ?? 0)));
      },
    };
  }
}

function doubled(numbers: Int32Array): Int32Array {
  const larger = new Int32Array(numbers.length * 2);
  larger.set(numbers);
  return larger;
}
