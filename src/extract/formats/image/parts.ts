import { deflateRawSync } from 'node:zlib';
import { hasSignature } from '../../bytes/signature.ts';
import { readingsOf } from '../../charsets.ts';
import { GapError } from '../../limits.ts';
import type { PlaceKind } from '../../places.ts';
import type { ChildPiece, ExtractSettings, Piece } from '../../types.ts';
import { jpegLength } from './jpeg-segments.ts';
import { pngLength } from './png-chunks.ts';

/** Too few bytes to hold a compressed or encrypted file: padding, or a tool's mark. */
const SCRAP = 64;
/** PowerPoint, among others, fills up a block with whatever was in its memory. */
const LONGEST_PADDING = 4096;
/** A multiple of the usual sizes of a record in memory. */
const RECORD = 24;
const EMBEDDED = [
  { signature: Buffer.from('ffd8ff', 'hex'), lengthOf: jpegLength },
  { signature: Buffer.from('89504e470d0a1a0a', 'hex'), lengthOf: pngLength },
];
/** A false start may cost a pass over all that follows it. */
const MOST_FALSE_STARTS = 200;

export function damaged(detail: string): GapError {
  return new GapError({ kind: 'gap', reason: 'malformed', detail });
}

/** Some bytes that must all be there. */
export function slice(bytes: Buffer, start: number, length: number): Buffer {
  if (start + length > bytes.length) throw damaged('the image is cut off');
  return bytes.subarray(start, start + length);
}

function isBlank(bytes: Buffer): boolean {
  return bytes.every((byte) => byte === 0 || byte === 0xff);
}

/** A part whose role is known. If it is no text and of no format, its strings are read. */
export function part(content: ChildPiece['content'], place: string, placeKind: PlaceKind): ChildPiece {
  return { kind: 'child', content, place, placeKind, fallback: 'strings' };
}

export function colourProfile(content: ChildPiece['content']): ChildPiece {
  return part(content, 'colour profile', 'markup');
}

/** A field of text with no declared encoding. With a zero inside, it may be UTF-16 or no text at all. */
export function* field(
  bytes: Buffer,
  place: string,
  { scripts }: ExtractSettings,
  placeKind: PlaceKind = 'property',
): Iterable<Piece> {
  const text = bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0) + 1);
  if (text.length === 0) return;
  for (const [index, reading] of readingsOf(text, scripts).entries())
    yield { kind: 'text', text: reading, place, placeKind, ...(index > 0 && { secondaryReading: true }) };
  if (text.includes(0)) yield { ...part(bytes, place, 'markup'), secondaryReading: true };
}

/** Bytes in a maker's own layout: their strings, and the previews that such blocks often hold. */
export function* opaque(bytes: Buffer, place: string, kind: PlaceKind = 'markup'): Iterable<Piece> {
  if (isBlank(bytes)) return;
  let from = 0;
  for (const [start, end] of embeddedImages(bytes)) {
    if (start < from) continue;
    if (start > from) yield part(bytes.subarray(from, start), place, kind);
    yield {
      kind: 'child',
      content: bytes.subarray(start, end),
      place: `${place}, embedded image`,
      placeKind: 'attachment',
    };
    from = end;
  }
  if (from < bytes.length) yield part(bytes.subarray(from), place, kind);
}

function embeddedImages(bytes: Buffer): [start: number, end: number][] {
  const found: [number, number][] = [];
  for (const { signature, lengthOf } of EMBEDDED) {
    let falseStarts = 0;
    for (let at = bytes.indexOf(signature); at >= 0; ) {
      const length = lengthOf(bytes.subarray(at));
      if (length) found.push([at, at + length]);
      else if (++falseStarts > MOST_FALSE_STARTS) throw damaged('a block of the image is full of broken images');
      at = bytes.indexOf(signature, at + (length ?? 1));
    }
  }
  return found.sort((a, b) => a[0] - b[0]);
}

/**
 * What follows the end of an image: further images, as in a multi-picture file, or any other file. Unknown bytes are
 * a gap, since they may be the rest of the picture as it was before a crop.
 */
export function* trailing(bytes: Buffer): Iterable<Piece> {
  let rest = bytes;
  for (let number = 2; !isBlank(rest); number++) {
    const start = rest.findIndex((byte) => byte !== 0);
    const length = hasSignature(rest, '\xff\xd8\xff', start) && jpegLength(rest.subarray(start));
    if (!length) break;
    yield { kind: 'child', content: rest.subarray(start, start + length), place: `image ${number}` };
    rest = rest.subarray(start + length);
  }
  const place = 'data after the image';
  // Samsung's cameras end a photograph with a table of fields and previews, and a motion photo with a video too.
  const isSamsung = hasSignature(rest, 'SEFT', rest.length - 4) && !rest.includes('ftyp');
  if (isPadding(rest) || isSamsung) yield* opaque(rest, place, 'leftover');
  else if (!isBlank(rest)) yield { kind: 'child', content: rest, place, placeKind: 'leftover' };
}

/**
 * Whether these few bytes can be no piece of a compressed or encrypted file. Such a piece would not shrink, whereas
 * text does, and so does a table of numbers once each byte is taken from the one a record before it.
 */
function isPadding(bytes: Buffer): boolean {
  const filled = bytes.subarray(
    bytes.findIndex((byte) => byte !== 0),
    bytes.findLastIndex((byte) => byte !== 0) + 1,
  );
  if (filled.length <= SCRAP) return true;
  if (bytes.length > LONGEST_PADDING) return false;
  const differences = filled.map((byte, at) => byte - (filled[at - RECORD] ?? 0));
  return [filled, differences].some((form) => deflateRawSync(form).length < 0.75 * filled.length);
}

/** Keeps count of the bytes that a file's structure accounts for, since editors leave old values in the rest. */
export class UsedBytes {
  readonly #bytes: Buffer;
  readonly #spans: [start: number, end: number][] = [];
  #taken = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  take(start: number, length: number): Buffer {
    const bytes = slice(this.#bytes, start, length);
    this.#spans.push([start, start + length]);
    this.#taken += length;
    if (this.#taken > 16 * this.#bytes.length + 2 ** 20) throw damaged('the parts of the image overlap');
    return bytes;
  }

  /** The bytes never taken. Those after the last taken one are read by `readTail`. */
  *rest(place: string, readTail = trailing): Iterable<Piece> {
    const unused: Buffer[] = [];
    let at = 0;
    for (const [start, end] of this.#spans.sort((a, b) => a[0] - b[0])) {
      if (start > at) unused.push(this.#bytes.subarray(at, start), Buffer.alloc(2));
      at = Math.max(at, end);
    }
    yield* opaque(Buffer.concat(unused), place, 'leftover');
    yield* readTail(this.#bytes.subarray(at));
  }
}
