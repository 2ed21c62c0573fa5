import bzip2 from 'unbzip2-stream/lib/bzip2.js';
import { CUT_OFF } from '../byte-reader.ts';
import { isBzip2 } from './signatures.ts';
import type { Codec } from './streams.ts';

/** More than any block takes: 900,000 symbols of at most 20 bits, and the tables. */
const BLOCK_BYTES = 2_400_000;

/** The library's own stream cannot be held back and does not say where it ended, so it is driven a block at a time. */
export const BZIP2: Codec = {
  continues: isBzip2,
  async *expand(reader) {
    let input = await reader.take(4);
    let at = 0;
    let held = 0;
    let heldCount = 0;
    function bits(count: number | null): number {
      if (count === null) return 0;
      if (count > 24) return bits(count - 16) * 0x10000 + bits(16);
      for (; heldCount < count; heldCount += 8) {
        const byte = input[at++];
        if (byte === undefined) throw CUT_OFF;
        held = (held << 8) | byte;
      }
      heldCount -= count;
      return (held >>> heldCount) & ((1 << count) - 1);
    }

    const work = new Int32Array(100_000 * bzip2.header(bits));
    for (let crc: number | null = 0; crc !== null; ) {
      input = await reader.peek(BLOCK_BYTES);
      at = 0;
      let output = Buffer.allocUnsafe(1 << 16);
      let size = 0;
      const write = (byte: number): void => {
        if (size === output.length) output = Buffer.concat([output], 4 * size);
        output[size++] = byte;
      };
      crc = bzip2.decompress(bits, write, work, work.length, crc);
      await reader.take(at);
      yield output.subarray(0, size);
    }
  },
};
