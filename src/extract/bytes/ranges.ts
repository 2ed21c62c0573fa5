export type Span = [start: number, end: number];

/** The stretches of a file that none of its known parts covers. */
export function* uncovered(spans: readonly Span[], length: number): Iterable<Span> {
  let at = 0;
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (start >= length) break;
    if (start > at) yield [at, start];
    at = Math.max(at, end);
  }
  if (at < length) yield [at, length];
}
