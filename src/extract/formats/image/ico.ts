import { hasSignature } from '../../bytes/signature.ts';
import type { ExtractContext, InputFile, Piece } from '../../types.ts';
import { dibOf } from './bmp.ts';
import { trailing, UsedBytes } from './parts.ts';
import { decode, picture } from './pictures.ts';

const [HEADER, ENTRY] = [6, 16];

export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const used = new UsedBytes(await source.bytes());
  const count = used.take(0, HEADER).readUInt16LE(4);
  for (let index = 0; index < count; index++) {
    const entry = used.take(HEADER + index * ENTRY, ENTRY);
    const content = used.take(entry.readUInt32LE(12), entry.readUInt32LE(8));
    const place = `icon ${index + 1}`;
    if (hasSignature(content, '\x89PNG')) {
      yield { kind: 'child', content, place };
      continue;
    }
    // Canvas decodes only the largest icon, so each is made a file of its own.
    const file = Buffer.concat([Buffer.of(0, 0, 1, 0, 1, 0), entry, content]);
    file.writeUInt32LE(HEADER + ENTRY, HEADER + 12);
    const { width, height, bits } = dibOf(content);
    yield picture({ width, height }, context, () => decode(file), place);
    // The height counts a mask of one bit a pixel as well.
    const rows = ((Math.ceil((width * bits) / 32) + Math.ceil(width / 32)) * 4 * height) / 2;
    yield* trailing(content.subarray(content.readUInt32LE(0) + (bits <= 8 ? 4 << bits : 0) + rows));
  }
  yield* used.rest('unused bytes');
}
