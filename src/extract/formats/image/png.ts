import { crc32, createInflate, inflateSync } from 'node:zlib';
import { GapError, limitGap, MEGABYTE } from '../../limits.ts';
import type { PlaceKind } from '../../places.ts';
import type { Bitmap, ExtractContext, InputFile, Limits, PicturePiece, Piece } from '../../types.ts';
import { exif, type Orientation } from './exif.ts';
import { damaged, field, opaque, part, trailing } from './parts.ts';
import { iptc, photoshop } from './photoshop.ts';
import { animation, decode, type Frame, picture, type Size, withOrientation } from './pictures.ts';
import { type Chunk, chunksOf } from './png-chunks.ts';
import { xmp } from './xmp.ts';

/** Chunks of a few numbers, by the most bytes that they have. A longer one is read like an unknown chunk. */
const NUMERIC: Record<string, number> = {
  ...{ IHDR: 13, PLTE: 768, tRNS: 256, acTL: 8, fcTL: 26, IDAT: Infinity, fdAT: Infinity },
  ...{ gAMA: 4, cHRM: 32, sRGB: 1, sBIT: 4, bKGD: 6, pHYs: 9, tIME: 7, cICP: 4, iDOT: 28 },
};
const XMP_KEYWORD = 'XML:com.adobe.xmp';
/** Text chunks that programs fill with dates and settings. */
const STOCK_KEYWORD =
  /^(?:date:|png:|jpeg:|exif:(?!.*(?:Artist|Owner|Comment|Copyright|Description))|Creation Time$|Software$)/;
const AFTERWARDS = ['keep', 'clear', 'restore'] as const;

export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  const chunks = [...chunksOf(bytes)];
  let orientation: Orientation;
  for (const chunk of chunks) {
    if (chunk.type === 'eXIf') orientation = yield* exif(chunk.body, context);
    else if (chunk.body.length > (NUMERIC[chunk.type] ?? 0)) yield* metadata(chunk, context);
  }
  if (context.ocr) yield* withOrientation(pictures(bytes.subarray(0, 8), chunks, context), orientation);
  const last = chunks.at(-1);
  yield* trailing(bytes.subarray(last?.end ?? 8));
  // Pictures in LibreOffice's own templates lack the end chunk and nothing else.
  if (last?.type !== 'IEND' && last?.end !== bytes.length) throw damaged('the PNG is cut off or damaged');
}

function* metadata({ type, body }: Chunk, context: ExtractContext): Iterable<Piece> {
  const end = body.indexOf(0);
  if (end < 0 || !['tEXt', 'zTXt', 'iTXt', 'iCCP'].includes(type)) return yield* opaque(body, `${type} chunk`);
  const keyword = body.toString('latin1', 0, end);
  const place = type === 'iCCP' ? 'colour profile' : `${type} chunk "${keyword}"`;
  // In iTXt a flag, a method, a language and a translated keyword come first. Otherwise only a method may.
  const start = type === 'iTXt' ? body.indexOf(0, body.indexOf(0, end + 3) + 1) + 1 : end + (type === 'tEXt' ? 1 : 2);
  const kind: PlaceKind = type === 'iCCP' || STOCK_KEYWORD.test(keyword) ? 'markup' : 'property';
  yield* field(body.subarray(0, end), place, context, 'markup');
  if (type === 'iTXt')
    for (const label of body.toString('utf8', end + 3, start).split('\0'))
      yield* field(Buffer.from(label), place, context, 'markup');
  const isPacked = type === 'iTXt' ? body[end + 1] !== 0 : type !== 'tEXt';
  const value = body.subarray(start);
  if (isPacked && keyword !== XMP_KEYWORD && !keyword.startsWith('Raw profile type'))
    return yield part(createInflate().end(value), place, kind);
  const plain = isPacked ? inflated(value, context.limits) : value;
  if (keyword === XMP_KEYWORD) yield xmp(plain, place);
  else yield* rawProfile(plain, place, context) ?? field(plain, place, context, kind);
}

function inflated(bytes: Buffer, limits: Limits): Buffer {
  try {
    return inflateSync(bytes, { maxOutputLength: Math.ceil(limits.fileMegabytes * MEGABYTE) });
  } catch (error) {
    throw error instanceof RangeError ? new GapError(limitGap('fileMegabytes', limits)) : error;
  }
}

/** ImageMagick, GIMP and ExifTool keep JPEG's kinds of metadata in a text chunk: a name, a length, then hex. */
function rawProfile(text: Buffer, place: string, context: ExtractContext): Iterable<Piece> | undefined {
  const [, name, hex] = /^\n([\w ]{1,20})\n *\d+\n([\da-f\n]+)$/i.exec(text.toString('latin1')) ?? [];
  if (!name || !hex) return undefined;
  const bytes = Buffer.from(hex.replaceAll('\n', ''), 'hex');
  if (bytes.length * 2 !== hex.replaceAll('\n', '').length) return undefined;
  const profile = (): Iterable<Piece> => {
    if (/^(Exif\0|II\*\0|MM\0\*)/.test(bytes.toString('latin1', 0, 5))) return exif(bytes, context);
    if (bytes.subarray(0, 20).includes('8BIM')) return photoshop(bytes, context, exif);
    if (name === 'xmp') return [xmp(bytes)];
    return bytes[0] === 0x1c ? iptc(bytes, context) : opaque(bytes, place);
  };
  return [{ kind: 'text', text: name, place, placeKind: 'markup' }, ...profile()];
}

function* pictures(signature: Buffer, chunks: readonly Chunk[], context: ExtractContext): Iterable<PicturePiece> {
  const header = chunks.find(({ type }) => type === 'IHDR')?.body;
  if (!header) return;
  const size = { width: header.readUInt32BE(0), height: header.readUInt32BE(4) };
  const palette = chunks.filter(({ type }) => type === 'PLTE' || type === 'tRNS').map(({ whole }) => whole);
  const load =
    ({ width, height }: Size, data: Buffer[]) =>
    (): Promise<Bitmap> => {
      const head = Buffer.from(header);
      head.writeUInt32BE(width, 0);
      head.writeUInt32BE(height, 4);
      const parts = [chunkOf('IHDR', [head]), ...palette, chunkOf('IDAT', data), chunkOf('IEND', [])];
      return decodePng(Buffer.concat([signature, ...parts]));
    };
  const still: Buffer[] = [];
  const frames: Frame[] = [];
  let data = still;
  for (const { type, body } of chunks) {
    if (type === 'IDAT' || type === 'fdAT') data.push(type === 'IDAT' ? body : body.subarray(4));
    if (type !== 'fcTL') continue;
    data = [];
    const [width, height, x, y] = [4, 8, 12, 16].map((at) => body.readUInt32BE(at)) as [number, number, number, number];
    const afterwards = AFTERWARDS[body.readUInt8(24)] ?? 'keep';
    frames.push({ x, y, width, height, afterwards, blends: body[25] === 1, load: load({ width, height }, data) });
  }
  if (still.length > 0) yield picture(size, context, load(size, still));
  yield* animation(size, frames, context);
}

function chunkOf(type: string, parts: readonly Buffer[]): Buffer {
  const chunk = Buffer.concat([Buffer.from(`\0\0\0\0${type}`), ...parts, Buffer.alloc(4)]);
  chunk.writeUInt32BE(chunk.length - 12);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/**
 * An eraser often only makes pixels transparent, and canvas drops their colour. The slower decoder keeps it, and so
 * reads the pictures that have such pixels.
 */
async function decodePng(file: Buffer): Promise<Bitmap> {
  const bitmap = await decode(file);
  for (let at = 3; at < bitmap.data.length; at += 4) {
    if (bitmap.data[at] !== 0) continue;
    const { default: pngjs } = await import('pngjs');
    return pngjs.PNG.sync.read(file, { checkCRC: false });
  }
  return bitmap;
}
