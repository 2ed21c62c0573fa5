import { ByteReader } from '../../../bytes/byte-reader.ts';
import { inflate } from '../../../bytes/compression/inflate.ts';
import { candidatesIn } from '../../../bytes/embedded.ts';
import { hasSignature } from '../../../bytes/signature.ts';
import type { ChildPiece } from '../../../types.ts';

/** A picture that stands between two offsets of other bytes. */
export interface Carving {
  start: number;
  end: number;
  content?: ChildPiece['content'];
}

/** Looks at a place where a signature begins. A header that runs past the end of the bytes is never passed to it. */
type Carver = (bytes: Buffer, at: number) => Carving | undefined;

const HEADER_BYTES = 52;

/** The bytes that end a zlib sync flush, and an empty last block that completes such a stream. */
const [FLUSH, LAST_BLOCK] = ['\0\0\xff\xff', Buffer.from([3, 0])];

/** Inflates only when it is pulled, so that the driver's limits hold. PowerPoint ends some streams with a mere flush. */
export async function* inflated(bytes: Buffer): AsyncIterable<Uint8Array> {
  const isFlushed = hasSignature(bytes, FLUSH, bytes.length - FLUSH.length);
  if (isFlushed) yield* inflate(new ByteReader(Buffer.concat([bytes.subarray(2), LAST_BLOCK])), 'deflate');
  else yield* inflate(new ByteReader(bytes), 'zlib');
}

/** The size of a device-independent bitmap's header and palette. */
function pixelsAt(bitmap: Buffer): number {
  const [headerSize, depth] = [bitmap.readUInt32LE(), bitmap.readUInt16LE(14)];
  const colours = Math.min(256, bitmap.readUInt32LE(32)) || (depth <= 8 ? 1 << depth : 0);
  return headerSize + 4 * colours + (bitmap.readUInt32LE(16) === 3 && headerSize === 40 ? 12 : 0);
}

/** The file header that turns such a bitmap into a BMP file. */
function bitmapStart(bitmap: Buffer, size: number): Buffer {
  const start = Buffer.alloc(14);
  start.write('BM');
  start.writeUInt32LE(start.length + size, 2);
  start.writeUInt32LE(start.length + pixelsAt(bitmap), 10);
  return start;
}

const bitmap: Carver = (bytes, start) => {
  const from = bytes.subarray(start);
  const [width, height, compression] = [from.readInt32LE(4), Math.abs(from.readInt32LE(8)), from.readUInt32LE(16)];
  const isRunLength = compression === 1 || compression === 2;
  const pixels = isRunLength ? from.readUInt32LE(20) : Math.ceil((width * from.readUInt16LE(14)) / 32) * 4 * height;
  const size = pixelsAt(from) + pixels;
  if (pixels === 0 || size > from.length) return undefined;
  return { ...sized(start, size), content: Buffer.concat([bitmapStart(from, size), from.subarray(0, size)]) };
};

/** The oldest header, which Excel still writes before the background picture of a sheet. */
const coreBitmap: Carver = (bytes, start) => {
  const header = Buffer.alloc(40);
  header.writeUInt32LE(header.length);
  header.writeUInt32LE(bytes.readUInt16LE(start + 4), 4);
  header.writeUInt32LE(bytes.readUInt16LE(start + 6), 8);
  bytes.copy(header, 12, start + 8, start + 12);
  const end = start + 12 + Math.ceil((header.readUInt32LE(4) * 3) / 4) * 4 * header.readUInt32LE(8);
  if (end > bytes.length || end === start + 12) return undefined;
  const pixels = bytes.subarray(start + 12, end);
  const content = Buffer.concat([bitmapStart(header, header.length + pixels.length), header, pixels]);
  return { start, end, content };
};

/** LibreOffice deflates the palette and pixels, after their two sizes and the compression that they had before. */
const deflatedBitmap: Carver = (bytes, start) => {
  const header = Buffer.from(bytes.subarray(start, start + 40));
  header.writeUInt32LE(bytes.readUInt32LE(start + 48), 16);
  const end = start + 52 + bytes.readUInt32LE(start + 40);
  async function* content(): AsyncIterable<Uint8Array> {
    yield bitmapStart(header, 40 + bytes.readUInt32LE(start + 44));
    yield header;
    yield* inflated(bytes.subarray(start + 52, end));
  }
  return { start, end, content: content() };
};

/** [MS-ODRAW] 2.2.24: a metafile with a header of its own, and deflated unless that says otherwise. */
const drawingMetafile: Carver = (bytes, at) => {
  const start = at + 8 + (bytes.readUInt8(at) & 0x10 ? 32 : 16) + 34;
  const end = at + 8 + bytes.readUInt32LE(at + 4);
  if (bytes[start - 1] !== 0xfe || end <= start) return undefined;
  const stored = bytes.subarray(start, end);
  return { start, end, content: bytes[start - 2] === 0 ? inflated(stored) : stored };
};

/** [MS-ODRAW] 2.2.27 to 2.2.30: a JPEG, PNG or TIFF after one or two digests and a tag. */
const drawingImage: Carver = (bytes, at) => ({
  start: at + 8 + (bytes.readUInt8(at) & 0x10 ? 32 : 16) + 1,
  end: at + 8 + bytes.readUInt32LE(at + 4),
});

const sized = (start: number, size: number): Carving => ({ start, end: start + size });

/** Each signature is a pattern over Latin-1 text, without capturing groups. */
const CARVERS: readonly (readonly [string, Carver])[] = [
  ['[\\x40\\x50]\\x3d\\x1a\\xf0|[\\x60\\x70]\\x21\\x1b\\xf0|[\\x20\\x30]\\x54\\x1c\\xf0', drawingMetafile],
  ['..[\\x1d\\x1e\\x29\\x2a]\\xf0.{21}(?:.{16})?(?:\\x89PNG|\\xff\\xd8\\xff|II\\*\\0|MM\\0\\*|GIF8)', drawingImage],
  [
    '[\\x28\\x6c\\x7c]\\0\\0\\0..\\0\\0..(?:\\0\\0|\\xff\\xff)\\x01\\0[\\x01\\x04\\x08\\x10\\x18\\x20]\\0[\\0-\\x03]\\0\\0\\0',
    bitmap,
  ],
  ['\\x01\\0\\0\\0..\\0\\0.{32} EMF', (bytes, start) => sized(start, bytes.readUInt32LE(start + 48))],
  [
    '[\\x01\\x02]\\0\\x09\\0\\0[\\x01\\x03].{10}\\0\\0',
    (bytes, start) => {
      const metafile = sized(start, 2 * bytes.readUInt32LE(start + 6));
      return hasSignature(bytes, '\x03\0\0\0\0\0', metafile.end - 6) ? metafile : undefined;
    },
  ],
  ['\\x28\\0\\0\\0.{8}\\x01\\0.\\0SD\\0\\x01', deflatedBitmap],
  ['\\x0c\\0\\0\\0.{4}\\x01\\0\\x18\\0', coreBitmap],
];

const SIGNATURES = new RegExp(CARVERS.map(([signature]) => `(${signature})`).join('|'), 'gs');

/**
 * Finds the bitmaps and metafiles in binary records by their own headers, so that it does not matter which record
 * holds them. One that is cut off runs to the end of the bytes, and its format reports the damage.
 */
export function* carve(bytes: Buffer): Iterable<Carving> {
  const text = bytes.toString('latin1');
  const signatures = new RegExp(SIGNATURES);
  let files: { start: number; end: number }[] | undefined;
  for (let match = signatures.exec(text); match; match = signatures.exec(text)) {
    const at = match.index;
    if (at + HEADER_BYTES > bytes.length) return;
    // A picture inside a whole file, such as a zip, is left for that file's reader.
    files ??= [...candidatesIn(bytes, () => 0)].flatMap((found) => ('end' in found ? found : [])).reverse();
    while ((files.at(-1)?.end ?? Infinity) <= at) files.pop();
    const isInFile = (files.at(-1)?.start ?? Infinity) <= at;
    const carver = CARVERS[match.findIndex((group, index) => index > 0 && group !== undefined) - 1]?.[1];
    const carving = isInFile ? undefined : carver?.(bytes, at);
    const isFound = carving !== undefined && carving.end > carving.start + 8;
    signatures.lastIndex = isFound ? carving.end : at + 1;
    if (isFound) yield { ...carving, end: Math.min(carving.end, bytes.length) };
  }
}
