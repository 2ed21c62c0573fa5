// V8 collects the whole heap for every few megabytes of new Buffers, which costs a tenth of a scan of text.

export interface BufferPool {
  /** So many bytes, with whatever they held before. They start at a multiple of eight. */
  take(size: number): Buffer;
  /** Ends all use of a Buffer. Any but the very object that `take` returned is ignored, so a part of one is too. */
  giveBack(buffer: Buffer): void;
}

/** For callers that may keep what they are given. */
export const NO_POOL: BufferPool = { take: (size) => Buffer.allocUnsafe(size), giveBack() {} };

/** Blocks have sizes that are powers of two, between these. Larger ones are left to the garbage collector. */
const SMALLEST_BITS = 14;
const LARGEST_BITS = 23;

export function createBufferPool(): BufferPool {
  const free = Array.from({ length: LARGEST_BITS + 1 }, (): Buffer[] => []);
  const blocksOf = (size: number): Buffer[] | undefined => free[Math.max(SMALLEST_BITS, 32 - Math.clz32(size))];
  const lent = new WeakMap<Buffer, Buffer>();
  return {
    take(size) {
      const blocks = blocksOf(size);
      if (!blocks) return NO_POOL.take(size);
      const block = blocks.pop() ?? Buffer.allocUnsafeSlow(2 ** free.indexOf(blocks));
      const buffer = block.subarray(0, size);
      lent.set(buffer, block);
      return buffer;
    },
    giveBack(buffer) {
      const block = lent.get(buffer);
      if (block) blocksOf(buffer.length)?.push(block);
      lent.delete(buffer);
    },
  };
}
