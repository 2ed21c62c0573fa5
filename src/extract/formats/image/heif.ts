import { createGunzip, createInflate } from 'node:zlib';
import type { ExtractContext, InputFile, Piece } from '../../types.ts';
import { exif } from './exif.ts';
import { damaged, opaque, part, slice, UsedBytes } from './parts.ts';
import { decode, picture, type Size, undecodable } from './pictures.ts';
import { xmp } from './xmp.ts';

interface Box {
  type: string;
  /** The offsets of the box and of its body in their parent. */
  start: number;
  at: number;
  body: Buffer;
}

const AVIF_IMAGES = ['av01', 'grid'];
const OTHER_IMAGES = ['hvc1', 'avc1', 'vvc1', 'j2k1', 'unci'];

/** AVIF and HEIC: a table of items, each an image or a block of metadata (ISO/IEC 14496-12 and 23008-12). */
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  const used = new UsedBytes(bytes);
  const boxes = boxesOf(bytes, 0);
  for (const { type, start, at, body } of boxes) {
    used.take(start, at - start);
    // The items take their own bytes from mdat, and the rest of it is read as unused.
    used.take(at + body.length, 0);
    if (type !== 'mdat') yield* opaque(used.take(at, body.length), `${type} box`);
  }
  const meta = boxes.find(({ type }) => type === 'meta');
  const isSequence = boxes.some(({ type }) => type === 'moov');
  if (meta) yield* items(bytes, meta, used, context);
  if (isSequence) yield undecodable('the later frames of an AVIF or HEIC sequence');
  else if (!meta) throw damaged('the image has no table of items');
  yield* used.rest('unused bytes');
}

function* items(bytes: Buffer, meta: Box, used: UsedBytes, context: ExtractContext): Iterable<Piece> {
  const tables = new Map(boxesOf(meta.body, 4).map((box) => [box.type, box]));
  const table = (type: string): Buffer => tables.get(type)?.body ?? Buffer.alloc(8);
  const contents = locate(table('iloc'), (isInline, start, length) =>
    isInline ? slice(table('idat'), start, length) : used.take(start, length || bytes.length - start),
  );
  const parts = partsOfOthers(table('iref'));
  const size = largestSize(table('iprp'));
  const info = table('iinf');
  let hasOtherImages = false;
  for (const { body } of boxesOf(info, info[0] === 0 ? 6 : 8)) {
    const idSize = body[0] === 2 ? 2 : 4;
    const id = body.readUIntBE(4, idSize);
    const type = body.toString('latin1', 6 + idSize, 10 + idSize);
    const content = Buffer.concat(contents.get(id) ?? []);
    if (type === 'Exif') yield* exif(content.subarray(4 + content.readUInt32BE(0)), context);
    else if (type === 'mime') {
      const [, mediaType, encoding] = body.toString('latin1', 10 + idSize).split('\0');
      const unpacked = encoding ? (encoding === 'gzip' ? createGunzip() : createInflate()).end(content) : content;
      yield mediaType?.includes('rdf')
        ? Buffer.isBuffer(unpacked)
          ? xmp(unpacked)
          : part(unpacked, 'XMP', 'property')
        : { kind: 'child', content: unpacked, place: `item ${id}`, placeKind: 'attachment' };
    } else if (OTHER_IMAGES.includes(type)) hasOtherImages = true;
    else if (!AVIF_IMAGES.includes(type)) yield* opaque(content, `item ${id}`);
    else if (!parts.has(id) && !info.includes('hvc1')) {
      const primary = tables.get('pitm');
      if (!primary) throw damaged('the image names no primary item');
      // Canvas decodes only the primary item, so each image is made that in turn.
      const load = () => {
        const file = Buffer.from(bytes);
        file.writeUIntBE(id, meta.at + primary.at + 4, primary.body.length - 4);
        return decode(file);
      };
      const isPrimary = primary.body.readUIntBE(4, primary.body.length - 4) === id;
      yield picture(size, context, load, isPrimary ? undefined : `item ${id}`);
    }
  }
  if (hasOtherImages) yield undecodable('a HEIC image');
}

/** The boxes from an offset on, as far as they are whole. */
function boxesOf(bytes: Buffer, from: number): Box[] {
  const boxes: Box[] = [];
  for (let start = from; start + 8 <= bytes.length; ) {
    const short = bytes.readUInt32BE(start);
    const at = start + (short === 1 ? 16 : 8);
    const end = short === 0 ? bytes.length : start + (short === 1 ? Number(bytes.readBigUInt64BE(start + 8)) : short);
    if (end < at || end > bytes.length) break;
    boxes.push({ type: bytes.toString('latin1', start + 4, start + 8), start, at, body: bytes.subarray(at, end) });
    start = end;
  }
  return boxes;
}

/** The extents of each item. */
function locate(
  iloc: Buffer,
  take: (isInline: boolean, start: number, length: number) => Buffer,
): Map<number, Buffer[]> {
  let at = 0;
  const next = (size: number): number => {
    at += size;
    return slice(iloc, at - size, size).reduce((sum, byte) => sum * 256 + byte, 0);
  };
  const [version, , sizes, moreSizes] = [next(1), next(3), next(1), next(1)];
  const idSize = version < 2 ? 2 : 4;
  const contents = new Map<number, Buffer[]>();
  for (let count = next(idSize); count > 0; count--) {
    const [id, method, , base, extents] = [
      next(idSize),
      next(version > 0 ? 2 : 0),
      next(2),
      next(moreSizes >> 4),
      next(2),
    ];
    const extent = (): Buffer => {
      next(version > 0 ? moreSizes & 15 : 0);
      return take((method & 15) === 1, base + next(sizes >> 4), next(sizes & 15));
    };
    contents.set(id, Array.from({ length: extents }, extent));
  }
  return contents;
}

/** The items that are decoded with another: the tiles of a grid, and alpha planes. */
function partsOfOthers(iref: Buffer): Set<number> {
  const idSize = iref[0] === 0 ? 2 : 4;
  const parts = new Set<number>();
  for (const { type, body } of boxesOf(iref, 4)) {
    if (type === 'auxl') parts.add(body.readUIntBE(0, idSize));
    if (type === 'dimg' && body.readUInt16BE(idSize) > 2)
      for (let at = idSize + 2; at < body.length; at += idSize) parts.add(body.readUIntBE(at, idSize));
  }
  return parts;
}

function largestSize(iprp: Buffer): Size {
  return boxesOf(iprp, 0)
    .flatMap(({ type, body }) => (type === 'ipco' ? boxesOf(body, 0) : []))
    .flatMap(({ type, body }) => (type === 'ispe' ? { width: body.readUInt32BE(4), height: body.readUInt32BE(8) } : []))
    .reduce((most, size) => (size.width * size.height > most.width * most.height ? size : most), {
      width: 0,
      height: 0,
    });
}
