import { readStrings } from '../strings.ts';
import { inflate } from './inflate.ts';
import type { Codec } from './streams.ts';

export const BROTLI: Codec = {
  async *expand(reader, notes, { scripts }) {
    const comment = leadingMetadata(await reader.peek(1 << 16));
    if (comment) notes.push({ kind: 'text', text: readStrings(comment, scripts).text, place: 'brotli comment' });
    yield* inflate(reader, 'brotli');
  },
};

/** `brotli --comment` opens the stream with a metadata block, which decoders pass over (RFC 7932, section 9.2). */
function leadingMetadata(head: Buffer): Buffer | undefined {
  let position = 0;
  function bits(count: number): number {
    let value = 0;
    for (let bit = 0; bit < count; bit++, position++)
      value |= (((head[position >> 3] ?? 0) >> (position & 7)) & 1) << bit;
    return value;
  }
  if (bits(1) && !bits(3)) bits(3);
  if (bits(4) !== 0b0110) return undefined;
  const length = bits(8 * bits(2)) + 1;
  const start = (position + 7) >> 3;
  return head.subarray(start, start + length);
}
