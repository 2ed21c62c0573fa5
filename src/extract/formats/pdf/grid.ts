import { type Box, overlap } from '../geometry.ts';

const CELL_POINTS = 32;
const MOST_CELLS = 64;
/** So few are quicker to try one by one. */
const FEW = 16;

/** Finds the things that overlap a box without trying each, since a map or a plot has very many. */
export class Grid<Item extends { box: Box }> {
  readonly #items: readonly Item[];
  readonly #cells = new Map<number, number[]>();
  readonly #large: number[] = [];

  constructor(items: readonly Item[]) {
    this.#items = items;
    items.forEach(({ box }, index) => {
      const cells = cellsOf(box);
      if (!cells) this.#large.push(index);
      for (const cell of cells ?? []) {
        const listed = this.#cells.get(cell);
        if (listed) listed.push(index);
        else this.#cells.set(cell, [index]);
      }
    });
  }

  /** In the order given. */
  overlapping(box: Box): Item[] {
    const cells = this.#items.length > FEW ? cellsOf(box) : undefined;
    if (!cells) return this.#items.filter((item) => overlap(item.box, box));
    const found = new Set<number>();
    for (const listed of [this.#large, ...cells.map((cell) => this.#cells.get(cell) ?? [])]) {
      for (const index of listed) if (overlap((this.#items[index] as Item).box, box)) found.add(index);
    }
    return [...found].sort((a, b) => a - b).map((index) => this.#items[index] as Item);
  }
}

/** Nothing for a box that is too large to list. Far cells may share a number, which costs only time. */
function cellsOf(box: Box): number[] | undefined {
  const [left, bottom] = [Math.floor(box.left / CELL_POINTS), Math.floor(box.bottom / CELL_POINTS)];
  const [across, up] = [Math.floor(box.right / CELL_POINTS) - left + 1, Math.floor(box.top / CELL_POINTS) - bottom + 1];
  if (!(across * up <= MOST_CELLS)) return undefined;
  return Array.from(
    { length: across * up },
    (_, at) => (bottom + Math.floor(at / across)) * 1024 + left + (at % across),
  );
}
