import { type Area, boxAround, heightOf } from './geometry.ts';
import type { Mark } from './marks.ts';

const CELL = 2;

/** The parts of a picture that have been read with confidence, and the height of the text in each. */
export class Coverage {
  readonly #columns: number;
  readonly #rows: number;
  readonly #heights: Uint16Array;

  constructor({ width, height }: { width: number; height: number }) {
    this.#columns = Math.floor(width / CELL) + 1;
    this.#rows = Math.floor(height / CELL) + 1;
    this.#heights = new Uint16Array(this.#columns * this.#rows);
  }

  add(area: Area): void {
    const { x, y, width, height } = boxAround([area]);
    const [cos, sin] = [Math.cos(area.angle), Math.sin(area.angle)];
    const lastRow = Math.min(this.#rows - 1, (y + height) / CELL);
    const lastColumn = Math.min(this.#columns - 1, (x + width) / CELL);
    for (let row = Math.max(0, Math.floor(y / CELL)); row <= lastRow; row++) {
      for (let column = Math.max(0, Math.floor(x / CELL)); column <= lastColumn; column++) {
        const along = ((column + 0.5) * cos + (row + 0.5) * sin) * CELL;
        const across = ((row + 0.5) * cos - (column + 0.5) * sin) * CELL;
        if (along >= area.left - 1 && along <= area.right + 1 && across >= area.top && across <= area.bottom)
          this.#heights[row * this.#columns + column] = heightOf(area);
      }
    }
  }

  /** Whether a mark is part of what was read. Small print between the letters of a large heading is not. */
  holds(mark: Mark): boolean {
    const tallest = 6 * ((mark.at(-1) as number) - (mark[1] as number) + 4);
    let outside = 0;
    for (let at = 0; at < mark.length; at += 2) {
      const cell =
        Math.floor((mark[at + 1] as number) / CELL) * this.#columns + Math.floor((mark[at] as number) / CELL);
      const height = this.#heights[cell] as number;
      if ((!height || height > tallest) && ++outside > mark.length / 10) return false;
    }
    return true;
  }
}
