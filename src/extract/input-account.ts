import { Coverage, type Span } from './bytes/ranges.ts';

/** What a file is measured in. Parts are those of a document package, or the entries that a directory lists. */
export type Unit = 'bytes' | 'pages' | 'parts' | 'frames';

/** Ranges of a file, counted from 0 and without their ends: page 3 is `{ pages: [[2, 3]] }`. */
export type Covers = Partial<Record<Unit, readonly Span[]>>;

/** Without an end, it is all the rest of the file. */
export function byteRange(start: number, end = Number.POSITIVE_INFINITY): Covers {
  return { bytes: [[start, end]] };
}

/** How much of a file there is in one unit, and which ranges were searched, decoded or reported as a gap. */
export interface InputAccount {
  unit: Unit;
  total: number;
  covered: Span[];
}

/** How many units no range covers. Anything but 0 is a missing control. */
export function shortfallOf({ total, covered }: InputAccount): number {
  return [...new Coverage(covered).uncovered(total)].reduce((sum, [start, end]) => sum + end - start, 0);
}

/** Adds up what an extractor's pieces cover of one file, so that a piece that was dropped shows as a shortfall. */
export class InputAccounts {
  readonly #totals = new Map<Unit, number>();
  readonly #covered = new Map<Unit, Coverage>();

  /** An extractor that never yields a total for one of its units has a shortfall too. */
  constructor(units: readonly Unit[] = []) {
    for (const unit of units) this.expect(unit, 1);
  }

  expect(unit: Unit, total: number): void {
    this.#totals.set(unit, total);
  }

  /** Records the ranges and totals of a piece that has been consumed. */
  add({ covers, totals }: { kind: string; covers?: Covers; totals?: Partial<Record<Unit, number>> }): void {
    for (const [unit, total] of Object.entries(totals ?? {})) this.expect(unit as Unit, total);
    for (const [unit, spans] of Object.entries(covers ?? {}) as [Unit, readonly Span[]][]) {
      const covered = this.#covered.get(unit) ?? new Coverage();
      this.#covered.set(unit, covered);
      for (const [start, end] of spans) covered.add(start, end);
    }
  }

  /** How far the reading has come, from 0 to 1, by the unit that has come furthest. */
  fractionDone(): number {
    const units = [...this.#totals].filter(([unit]) => unit !== 'bytes');
    return Math.min(
      1,
      Math.max(0, ...units.map(([unit, total]) => (this.#covered.get(unit)?.added ?? 0) / (total || 1))),
    );
  }

  close(): InputAccount[] {
    return [...this.#totals].map(([unit, total]) => ({ unit, total, covered: this.#covered.get(unit)?.spans ?? [] }));
  }
}
