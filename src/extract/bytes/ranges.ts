/** From an offset up to, and without, another. */
export type Span = [start: number, end: number];

/** Remembers which ranges of a file (bytes, pages, parts) have been dealt with, so that the rest can be found. */
export class Coverage {
  /** In the order added. A range that continues the one before it is joined to it. */
  readonly spans: Span[] = [];
  #added = 0;

  constructor(spans: Iterable<Span> = []) {
    for (const [start, end] of spans) this.add(start, end);
  }

  /** The sum of the lengths added. It passes the file's size where ranges overlap. */
  get added(): number {
    return this.#added;
  }

  add(start: number, end: number): void {
    this.#added += end - start;
    const last = this.spans.at(-1);
    if (last?.[1] === start) last[1] = end;
    else this.spans.push([start, end]);
  }

  /** The ranges below `length` that were never added, in ascending order. */
  *uncovered(length: number): Iterable<Span> {
    let at = 0;
    for (const [start, end] of this.spans.toSorted((a, b) => a[0] - b[0])) {
      if (start >= length) break;
      if (start > at) yield [at, start];
      at = Math.max(at, end);
    }
    if (at < length) yield [at, length];
  }
}
