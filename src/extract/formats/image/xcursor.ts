import type { Bitmap, ExtractContext, InputFile, Piece } from '../../types.ts';
import { field, UsedBytes } from './parts.ts';
import { picture, type Size } from './pictures.ts';

const [HEADER, ENTRY] = [16, 12];
const COMMENT = { type: 0xfffe0001, header: 20 };
const IMAGE = { type: 0xfffd0002, header: 36 };

/** An X11 cursor: a table of comments and of images, one for each size and frame (Xcursor(3), "Cursor files"). */
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const used = new UsedBytes(await source.bytes());
  const count = used.take(0, HEADER).readUInt32LE(12);
  for (let index = 0; index < count; index++) {
    const entry = used.take(HEADER + index * ENTRY, ENTRY);
    const [type, start] = [entry.readUInt32LE(0), entry.readUInt32LE(8)];
    if (type === COMMENT.type) {
      const length = used.take(start, COMMENT.header).readUInt32LE(16);
      yield* field(used.take(start + COMMENT.header, length), 'comment', context);
    } else if (type === IMAGE.type) {
      const header = used.take(start, IMAGE.header);
      const size = { width: header.readUInt32LE(16), height: header.readUInt32LE(20) };
      const pixels = used.take(start + IMAGE.header, 4 * size.width * size.height);
      yield picture(size, context, async () => bitmapOf(size, pixels), `image ${index + 1}`);
    }
  }
  yield* used.rest('unused bytes');
}

/** The pixels are blue, green, red and alpha. */
function bitmapOf(size: Size, pixels: Buffer): Bitmap {
  const data = new Uint8Array(pixels);
  for (let at = 0; at < data.length; at += 4) {
    data[at] = pixels[at + 2] as number;
    data[at + 2] = pixels[at] as number;
  }
  return { ...size, data };
}
