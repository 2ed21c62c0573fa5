import { type Area, boxAround, heightOf } from './geometry.ts';
import { type Mark, spanOf } from './marks.ts';

const CELL = 2;
/** How often doubtful text is read before it is left as it is. */
const MOST_TRIES = 2;
/** A line that is thinner by this factor than an earlier one in its place is a fresh try. */
const TIGHTER = 1.25;
/** Lines whose slopes differ by more than this many degrees cannot be readings of the same text. */
const SAME_WAY = 8;

/** About so many points of a large mark are tested. */
const SAMPLES = 16;

const always = (): boolean => true;
const never = (): boolean => false;

const OUTCOMES = { illegible: 1, doubtful: 2, sure: 3 };

const degreesOf = (angle: number): number => (Math.round((angle * 180) / Math.PI) + 360) % 180;

/** The range of x in which `factor * x` lies between two bounds. It is empty or endless if the factor is 0. */
function solve(factor: number, least: number, most: number): [from: number, to: number] {
  const divisor = factor || Number.EPSILON;
  return divisor > 0 ? [least / divisor, most / divisor] : [most / divisor, least / divisor];
}

/** Where in a picture text has been read: how tall it is, which way it runs, and whether it deserves another try. */
export class Coverage {
  readonly #columns: number;
  readonly #heights: Uint16Array;
  readonly #slopes: Uint8Array;
  readonly #tries: Uint8Array;
  readonly #outcomes: Uint8Array;

  constructor({ width, height }: { width: number; height: number }) {
    this.#columns = Math.floor(width / CELL) + 1;
    const cells = this.#columns * (Math.floor(height / CELL) + 1);
    this.#heights = new Uint16Array(cells);
    this.#slopes = new Uint8Array(cells);
    this.#tries = new Uint8Array(cells);
    this.#outcomes = new Uint8Array(cells);
  }

  add(area: Area, outcome: keyof typeof OUTCOMES): void {
    const box = boxAround([area]);
    const [cos, sin] = [Math.cos(area.angle), Math.sin(area.angle)];
    const [rank, height, slope] = [OUTCOMES[outcome], heightOf(area), degreesOf(area.angle)];
    const firstColumn = Math.max(0, Math.floor(box.x / CELL));
    const lastColumn = Math.min(this.#columns - 1, Math.floor((box.x + box.width) / CELL));
    const lastRow = Math.min(this.#tries.length / this.#columns - 1, (box.y + box.height) / CELL);
    for (let row = Math.max(0, Math.floor(box.y / CELL)); row <= lastRow; row++) {
      const y = (row + 0.5) * CELL;
      const [alongFrom, alongTo] = solve(cos, area.left - 1 - y * sin, area.right + 1 - y * sin);
      const [acrossFrom, acrossTo] = solve(-sin, area.top - y * cos, area.bottom - y * cos);
      const from = Math.max(firstColumn, Math.ceil(Math.max(alongFrom, acrossFrom) / CELL - 0.5));
      const to = Math.min(lastColumn, Math.floor(Math.min(alongTo, acrossTo) / CELL - 0.5));
      if (from <= to) this.#fill(row * this.#columns + from, row * this.#columns + to + 1, rank, height, slope);
    }
  }

  #fill(from: number, to: number, outcome: number, height: number, slope: number): void {
    const [outcomes, heights, slopes, tries] = [this.#outcomes, this.#heights, this.#slopes, this.#tries];
    for (let cell = from | 0; cell < to; cell++) {
      if (outcome < (outcomes[cell] as number)) continue;
      const isTighter = height * TIGHTER < (heights[cell] as number);
      tries[cell] = isTighter ? 1 : Math.min(MOST_TRIES, (tries[cell] as number) + 1);
      outcomes[cell] = outcome;
      heights[cell] = height;
      slopes[cell] = slope;
    }
  }

  /**
   * Tells for each angle whether a mark is still worth reading at it, and, if `lineHeight` is given, in a line so tall.
   * It is if a quarter of its points are.
   */
  openness(mark: Mark, lineHeight = 0): (angle: number) => boolean {
    const tallest = 6 * (spanOf(mark) + 4);
    const stride = 2 * (Math.floor(mark.length / 2 / SAMPLES) | 1);
    const enough = mark.length / stride / 4;
    const tried: number[] = [];
    let untried = 0;
    for (let at = 0; at < mark.length; at += stride) {
      const cell = this.#cellOf(mark, at);
      const outcome = this.#outcomes[cell] as number;
      // Small print may stand between the letters of a large heading.
      if (outcome === 0 || (this.#heights[cell] as number) > tallest) {
        if (++untried > enough) return always;
      } else if (outcome !== OUTCOMES.sure) tried.push(cell);
    }
    if (untried + tried.length <= enough) return never;
    return (angle) => {
      const slope = degreesOf(angle);
      return untried + tried.filter((cell) => this.#deservesRetry(cell, slope, lineHeight)).length > enough;
    };
  }

  /** Whether the middle of a mark lies in a word that was read with confidence. */
  isSure(mark: Mark): boolean {
    return this.#outcomes[this.#cellOf(mark, (mark.length >> 2) << 1)] === OUTCOMES.sure;
  }

  #cellOf(mark: Mark, at: number): number {
    return Math.floor((mark[at + 1] as number) / CELL) * this.#columns + Math.floor((mark[at] as number) / CELL);
  }

  #deservesRetry(cell: number, slope: number, lineHeight: number): boolean {
    const turn = Math.abs((this.#slopes[cell] as number) - slope);
    // What was illegible one way may be text that runs another.
    if (Math.min(turn, 180 - turn) > SAME_WAY) return this.#outcomes[cell] === OUTCOMES.illegible;
    return (this.#tries[cell] as number) < MOST_TRIES || lineHeight * TIGHTER < (this.#heights[cell] as number);
  }
}
