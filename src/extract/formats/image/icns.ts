import { hasSignature } from '../../bytes/signature.ts';
import type { Bitmap, ExtractContext, InputFile, Piece } from '../../types.ts';
import { damaged, opaque, slice, trailing } from './parts.ts';
import { picture, undecodable } from './pictures.ts';

const HEADER = 8;
const JPEG_2000 = ['\0\0\0\x0cjP  ', '\xff\x4f\xff\x51'];

/** The side of each type of icon whose channels are packed in runs, one channel after another. */
const PACKED: Record<string, number> = {
  ...{ is32: 16, il32: 32, ih32: 48, it32: 128 },
  ...{ icp4: 16, icp5: 32, ic04: 16, ic05: 32, icsb: 18 },
};
/** The width and the bits a pixel of masks and of icons with the system's palette. Their values are read as greys. */
const PLAIN: Record<string, [width: number, bits: number]> = {
  ...{ ICON: [32, 1], 'ICN#': [32, 1], 'icm#': [16, 1], 'ics#': [16, 1], 'ich#': [48, 1] },
  ...{ icm4: [16, 4], ics4: [16, 4], icl4: [32, 4], ich4: [48, 4] },
  ...{ icm8: [16, 8], ics8: [16, 8], icl8: [32, 8], ich8: [48, 8] },
  ...{ s8mk: [16, 8], l8mk: [32, 8], h8mk: [48, 8], t8mk: [128, 8] },
};
/** Whole sets of icons for the dark, selected and template looks. They lack a header of their own. */
const SETS = ['\xfd\xd9\x2f\xa8', 'slct', 'sbtp'];

/** An Apple icon file: a list of elements, each a type, a length and an icon of one size. */
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  const end = bytes.readUInt32BE(4);
  for (let at = HEADER, number = 1; at < end; number++) {
    const length = slice(bytes, at, HEADER).readUInt32BE(4);
    if (length < HEADER) throw damaged('the icon file is damaged');
    yield* element(slice(bytes, at, length), `icon ${number}`, context);
    at += length;
  }
  yield* trailing(bytes.subarray(end));
}

function* element(whole: Buffer, place: string, context: ExtractContext): Iterable<Piece> {
  const [type, body] = [whole.toString('latin1', 0, 4), whole.subarray(HEADER)];
  if (hasSignature(body, '\x89PNG') || hasSignature(body, 'icns')) return yield { kind: 'child', content: body, place };
  if (SETS.includes(type))
    return yield { kind: 'child', content: Buffer.concat([Buffer.from('icns'), whole.subarray(4)]), place };
  const [side, plain] = [PACKED[type], PLAIN[type]];
  if (JPEG_2000.some((signature) => hasSignature(body, signature))) yield undecodable('a JPEG 2000 icon', place);
  else if (side) return yield picture({ width: side, height: side }, context, async () => unpack(body, side), place);
  else if (plain) {
    const size = { width: plain[0], height: Math.ceil((body.length * 8) / plain[1] / plain[0]) };
    return yield picture(size, context, async () => ({ ...size, data: greysOf(body, size, plain[1]) }), place);
  }
  yield* opaque(body, place);
}

function unpack(body: Buffer, side: number): Bitmap {
  const hasAlpha = hasSignature(body, 'ARGB');
  const channels = hasAlpha ? [3, 0, 1, 2] : [0, 1, 2];
  const count = side * side;
  const values = Buffer.alloc(channels.length * count);
  // The largest icon begins with four zeros.
  for (let at = hasAlpha || side === 128 ? 4 : 0, to = 0; to < values.length; ) {
    const control = body.readUInt8(at++);
    const run = control < 128 ? slice(body, at, control + 1) : Buffer.alloc(control - 125, body.readUInt8(at));
    at += control < 128 ? run.length : 1;
    to += run.copy(values, to);
  }
  const data = new Uint8Array(4 * count).fill(255);
  for (const [index, value] of values.entries())
    data[4 * (index % count) + (channels[Math.floor(index / count)] as number)] = value;
  return { width: side, height: side, data };
}

function greysOf(body: Buffer, { width, height }: { width: number; height: number }, bits: number): Uint8Array {
  const most = (1 << bits) - 1;
  const indexAt = (bit: number): number => ((body[bit >> 3] ?? 0) >> (8 - bits - (bit & 7))) & most;
  return new Uint8Array(4 * width * height).map((_, at) =>
    at % 4 === 3 ? 255 : (255 * indexAt((at >> 2) * bits)) / most,
  );
}
