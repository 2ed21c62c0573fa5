// The drawing records that Word, Excel and PowerPoint 97 share ([MS-ODRAW]). PowerPoint's own have the same header.
import type { Crop } from '../../crop.ts';

export interface ArtRecord {
  type: number;
  /** A number in the header, whose meaning depends on the type. */
  instance: number;
  /** The offset of its header. */
  offset: number;
  data: Buffer;
}

export const HEADER_BYTES = 8;
const CONTAINER = 0xf;
/** The data of a PowerPoint extension, which is records in its turn. */
const EXTENSION = 5003;
const [STORED_PICTURE, SHAPE, SHAPE_PROPERTIES] = [0xf007, 0xf00a, 0xf00b];
const [CROP_TOP, CROP_BOTTOM, CROP_LEFT, CROP_RIGHT, PICTURE, FILL_PICTURE] = [
  0x100, 0x101, 0x102, 0x103, 0x104, 0x186,
];

/** Every record in order, each container before what it holds. */
export function* recordsOf(bytes: Buffer): Iterable<ArtRecord> {
  for (let offset = 0; offset + HEADER_BYTES <= bytes.length; ) {
    const [options, type] = [bytes.readUInt16LE(offset), bytes.readUInt16LE(offset + 2)];
    const start = offset + HEADER_BYTES;
    const data = bytes.subarray(start, start + bytes.readUInt32LE(offset + 4));
    yield { type, instance: options >> 4, offset, data };
    offset = (options & CONTAINER) === CONTAINER || type === EXTENSION ? start : start + data.length;
  }
}

/** The list of a document's pictures. Each is in its own record, or else at `delayed` in another stream. */
export function storedPictures(bytes: Buffer): { offset: number; delayed: number; length: number }[] {
  const pictures = [];
  for (const { type, offset, data } of recordsOf(bytes)) {
    if (type !== STORED_PICTURE || data.length < 32) continue;
    pictures.push({ offset, delayed: data.readUInt32LE(28), length: data.readUInt32LE(20) });
  }
  return pictures;
}

/** The shapes that show a picture. `index` is its position in the list of stored pictures. */
export function* pictureShapes(bytes: Buffer): Iterable<{ id: number; index: number; crop: Crop }> {
  let id = 0;
  for (const { type, instance, data } of recordsOf(bytes)) {
    if (type === SHAPE && data.length >= 4) id = data.readUInt32LE();
    if (type !== SHAPE_PROPERTIES) continue;
    const values = new Map<number, number>();
    for (let at = 0; at < 6 * instance && at + 6 <= data.length; at += 6)
      values.set(data.readUInt16LE(at) & 0x3fff, data.readInt32LE(at + 2));
    const number = values.get(PICTURE) ?? values.get(FILL_PICTURE);
    const cut = (side: number): number => Math.max(0, values.get(side) ?? 0) / 0x10000;
    const crop = { left: cut(CROP_LEFT), top: cut(CROP_TOP), right: cut(CROP_RIGHT), bottom: cut(CROP_BOTTOM) };
    if (number !== undefined) yield { id, index: number - 1, crop };
  }
}
