import type { ExtractContext, InputFile, Piece } from '../../types.ts';
import { colourProfile, UsedBytes } from './parts.ts';
import { decode, picture, type Size } from './pictures.ts';

const FILE_HEADER = 14;
const [RLE8, RLE4, JPEG, PNG] = [1, 2, 4, 5];

/** What the header of a device-independent bitmap says. The oldest form of it has 12 bytes. */
export function dibOf(header: Buffer): Size & { bits: number; compression: number } {
  if (header.readUInt32LE(0) === 12)
    return {
      width: header.readUInt16LE(4),
      height: header.readUInt16LE(6),
      bits: header.readUInt16LE(10),
      compression: 0,
    };
  const [width, height] = [Math.abs(header.readInt32LE(4)), Math.abs(header.readInt32LE(8))];
  return { width, height, bits: header.readUInt16LE(14), compression: header.readUInt32LE(16) };
}

export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  const used = new UsedBytes(bytes);
  const header = used.take(0, FILE_HEADER + bytes.readUInt32LE(FILE_HEADER)).subarray(FILE_HEADER);
  const { width, height, bits, compression } = dibOf(header);
  const start = bytes.readUInt32LE(10);
  if (bits <= 8)
    used.take(FILE_HEADER + header.length, Math.max(0, Math.min(4 << bits, start - FILE_HEADER - header.length)));
  const isPacked = [RLE8, RLE4, JPEG, PNG].includes(compression);
  const pixels = used.take(start, isPacked ? header.readUInt32LE(20) : Math.ceil((width * bits) / 32) * 4 * height);
  if (compression === JPEG || compression === PNG) yield { kind: 'child', content: pixels };
  else yield picture({ width, height }, context, () => decode(bytes));
  if (header.length === 124 && header.readUInt32LE(116) > 0)
    yield colourProfile(used.take(FILE_HEADER + header.readUInt32LE(112), header.readUInt32LE(116)));
  yield* used.rest('unused bytes');
}
