import { GapError, limitGap, MEGABYTE } from './limits.ts';
import type { ChildPiece, Limits, Meter } from './types.ts';

/** Counts the bytes of one inner file against `limits.expandedMegabytes`. */
export interface Budget {
  /** Counts bytes as this file's. It throws once the file on disk has expanded past the limit. */
  meter: Meter;
  /** The budget of a file inside this one. */
  inner(): Budget;
  isSpent(): boolean;
}

/**
 * Counts what one file on disk expands to. A container counts as the larger of itself and its content, so the bytes of
 * a .tar.gz count once, although they pass as the tar file and again as its entries.
 */
export function openBudget(limits: Limits): Budget {
  let left = limits.expandedMegabytes * MEGABYTE;
  const isSpent = (): boolean => left < 0;

  /** `outer.counted` is how many of the container's counted bytes the files inside it have not yet used up. */
  function budgetIn(outer: { counted: number }): Budget {
    const own = { counted: 0 };
    async function* meter(content: ChildPiece['content']): AsyncIterable<Uint8Array> {
      for await (const chunk of content instanceof Uint8Array ? [content] : content) {
        const countedBefore = Math.min(chunk.length, outer.counted);
        outer.counted -= countedBefore;
        own.counted += chunk.length;
        left -= chunk.length - countedBefore;
        if (isSpent()) throw new GapError(limitGap('expandedMegabytes', limits));
        yield chunk;
      }
    }
    return { meter, inner: () => budgetIn(own), isSpent };
  }
  return budgetIn({ counted: 0 });
}
