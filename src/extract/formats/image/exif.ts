import { hasSignature } from '../../bytes/signature.ts';
import type { ExtractContext, Piece } from '../../types.ts';
import { colourProfile, damaged, field, opaque, UsedBytes } from './parts.ts';
import { iptc, photoshop } from './photoshop.ts';
import { undecodable } from './pictures.ts';
import { type Directory, ORIENTATION, tiffPicture } from './tiff-pixels.ts';
import { xmp } from './xmp.ts';

/** The bytes in one value of each type (TIFF 6.0, section 2). Exif 3 adds 129, which is UTF-8. */
const SIZES: Record<number, number> = {
  1: 1,
  2: 1,
  3: 2,
  4: 4,
  5: 8,
  6: 1,
  7: 1,
  8: 2,
  9: 4,
  10: 8,
  11: 4,
  12: 8,
  13: 4,
  129: 1,
};
/** The tags that tell of people, organisations and machines. */
const NAMES: Record<number, string> = {
  269: 'DocumentName',
  270: 'ImageDescription',
  285: 'PageName',
  315: 'Artist',
  316: 'HostComputer',
  33432: 'Copyright',
  37510: 'UserComment',
  40091: 'XPTitle',
  40092: 'XPComment',
  40093: 'XPAuthor',
  40094: 'XPKeywords',
  40095: 'XPSubject',
  42032: 'OwnerName',
  42033: 'SerialNumber',
  42038: 'ImageTitle',
  42039: 'Photographer',
  42040: 'ImageEditor',
};
const STOCK_NAMES: Record<number, string> = { 271: 'Make', 272: 'Model', 305: 'Software', 37500: 'MakerNote' };
/** Tags that point to further directories: sub-images, Exif, GPS and interoperability. */
const GPS = 34853;
const POINTERS = [330, 34665, GPS, 40965];
const HEADER = 8;
const RATIONAL = 5;
const JPEG_TABLES = 347;
/** Photoshop's layers, hidden ones included. */
const LAYERS = 37724;

const BLOCKS: Record<number, (value: Buffer, context: ExtractContext) => Iterable<Piece>> = {
  700: (value) => [xmp(value)],
  33723: iptc,
  34377: (value, context) => photoshop(value, context, exif),
  34675: (value) => [colourProfile(value)],
};

/** The Orientation tag of the main image, if there is one. */
export type Orientation = number | undefined;

/** An EXIF block, which is a TIFF file with at most a thumbnail. */
export function* exif(block: Buffer, context: ExtractContext): Generator<Piece, Orientation> {
  const bytes = block.subarray(hasSignature(block, 'Exif\0') ? 6 : 0);
  if (hasSignature(bytes, 'II') || hasSignature(bytes, 'MM')) return yield* tiffStructure(bytes, 'EXIF', context);
  yield* opaque(bytes, 'EXIF');
}

/** Every tag of every directory, the images that they describe, and the bytes that none of them refers to. */
export function* tiffStructure(
  bytes: Buffer,
  kind: 'EXIF' | 'TIFF',
  context: ExtractContext,
): Generator<Piece, Orientation> {
  const used = new UsedBytes(bytes);
  const isLittle = hasSignature(bytes, 'II');
  const numberAt = (from: Buffer, at: number, size: number): number =>
    isLittle ? from.readUIntLE(at, size) : from.readUIntBE(at, size);
  // Editors often leave EXIF with offsets that lead nowhere. Nothing is lost by that: all other bytes are still read.
  const take = (start: number, length: number): Buffer | undefined =>
    kind === 'TIFF' || start + length <= bytes.length ? used.take(start, length) : undefined;

  const offsets = new Set([numberAt(take(0, HEADER) ?? Buffer.alloc(HEADER), 4, 4)]);
  const gpsOffsets = new Set<number>();
  let pages = 0;
  let orientation: Orientation;
  for (const offset of offsets) {
    const start = offset > 0 && take(offset, 2);
    const table = start && take(offset + 2, numberAt(start, 0, 2) * 12);
    if (!table) continue;
    const directory: Directory = new Map();
    const isGps = gpsOffsets.has(offset);
    for (let at = 0; at < table.length; at += 12) {
      const [tag, type] = [numberAt(table, at, 2), numberAt(table, at + 2, 2)];
      const size = SIZES[type] ?? 0;
      const length = size * numberAt(table, at + 4, 4);
      const pointer = numberAt(table, at + 8, 4);
      // Windows leaves tags that point at the header, from where the whole block would be read again and again.
      const value = length <= 4 ? table.subarray(at + 8, at + 8 + length) : pointer >= HEADER && take(pointer, length);
      if (!value) continue;
      if (BLOCKS[tag]) yield* BLOCKS[tag](value, context);
      else if (tag === JPEG_TABLES || [3, 4, 13].includes(type))
        directory.set(
          tag,
          Array.from({ length: length / size }, (_, index) => numberAt(value, index * size, size)),
        );
      else if (isGps && type === RATIONAL && length === 24)
        directory.set(
          tag,
          [0, 8, 16].map((at) => numberAt(value, at, 4) / (numberAt(value, at + 4, 4) || 1)),
        );
      else if (isGps && type === 2 && length <= 2) directory.set(tag, [...value]);
      else if (size === 1) yield* byteValue(value, tag, type, kind, context);
    }
    orientation ??= directory.get(ORIENTATION)?.[0];
    if (isGps) yield* position(directory, `${kind} GPS position`);
    for (const pointer of directory.get(GPS) ?? []) gpsOffsets.add(pointer);
    for (const pointer of POINTERS.flatMap((tag) => directory.get(tag) ?? [])) offsets.add(pointer);
    const next = offset + 2 + table.length;
    if (next + 4 <= bytes.length) offsets.add(numberAt(used.take(next, 4), 0, 4));

    const [[thumbnail], [length]] = [directory.get(513) ?? [], directory.get(514) ?? []];
    const content = thumbnail && length && take(thumbnail, length);
    if (content) yield { kind: 'child', content, place: `${kind} thumbnail`, placeKind: 'attachment' };
    if (directory.has(273) || directory.has(324)) {
      const place = kind === 'EXIF' ? 'EXIF thumbnail' : `page ${++pages}`;
      yield* tiffPicture({ directory, isLittle, take, place }, context);
    }
  }
  const unused = `${kind}, unused bytes`;
  yield* used.rest(unused, kind === 'EXIF' ? (tail) => opaque(tail, unused, 'leftover') : undefined);
  if (kind === 'TIFF' && pages === 0) throw damaged('the TIFF has no image');
  return orientation;
}

/** Tags 1 to 4 of a GPS directory: N or S, the latitude in degrees, minutes and seconds, E or W, and the longitude. */
function* position(directory: Directory, place: string): Iterable<Piece> {
  const [latitude, longitude] = [2, 4].map((tag) =>
    directory.get(tag)?.reduce((sum, part, index) => sum + part / 60 ** index, 0),
  );
  // A camera without a fix writes zeros.
  if (!latitude && !longitude) return;
  const sign = (tag: number): string => (/[SW]/.test(String.fromCharCode(directory.get(tag)?.[0] ?? 0)) ? '-' : '');
  const text = `${sign(1)}${(latitude ?? 0).toFixed(5)}, ${sign(3)}${(longitude ?? 0).toFixed(5)}`;
  yield { kind: 'text', text, place, placeKind: 'gps-position' };
}

function* byteValue(value: Buffer, tag: number, type: number, block: string, context: ExtractContext): Iterable<Piece> {
  const place = `${block} ${NAMES[tag] ?? STOCK_NAMES[tag] ?? `tag ${tag}`}`;
  const placeKind = NAMES[tag] ? 'property' : 'markup';
  const isWide = NAMES[tag]?.startsWith('XP');
  if (isWide) yield { kind: 'text', text: value.toString('utf16le'), place, placeKind };
  if (hasSignature(value, 'UNICODE\0')) {
    // Writers disagree on the byte order.
    const text = Buffer.from(value.subarray(8, value.length & ~1));
    yield { kind: 'text', text: `${text.toString('utf16le')}\n${text.swap16().toString('utf16le')}`, place, placeKind };
  }
  if (hasSignature(value, 'ASCII\0\0\0')) yield* field(value.subarray(8), place, context, placeKind);
  else if (type === 2 || type === 129 || value.length <= 4) yield* field(value, place, context, placeKind);
  else if (!isWide || value.length % 2 === 1 || value.at(-1) !== 0) yield* opaque(value, place);
  if (tag === LAYERS) yield undecodable("Photoshop's layers", place);
}
