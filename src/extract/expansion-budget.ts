import { GapError, limitGap, MEGABYTE } from './limits.ts';
import type { ChildPiece, Limits, Meter } from './types.ts';

/** One file's part in the count. */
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
  let room = limits.expandedMegabytes * MEGABYTE;
  const isSpent = (): boolean => room < 0;

  function budgetIn(outer: { prepaid: number }): Budget {
    const own = { prepaid: 0 };
    async function* meter(content: ChildPiece['content']): AsyncIterable<Uint8Array> {
      for await (const chunk of content instanceof Uint8Array ? [content] : content) {
        const covered = Math.min(chunk.length, outer.prepaid);
        outer.prepaid -= covered;
        own.prepaid += chunk.length;
        room -= chunk.length - covered;
        if (isSpent()) throw new GapError(limitGap('expandedMegabytes', limits));
        yield chunk;
      }
    }
    return { meter, inner: () => budgetIn(own), isSpent };
  }
  return budgetIn({ prepaid: 0 });
}
