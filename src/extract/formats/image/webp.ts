import type { ExtractContext, InputFile, Piece } from '../../types.ts';
import { exif, type Orientation } from './exif.ts';
import { colourProfile, damaged, opaque, slice, trailing } from './parts.ts';
import { animation, decode, type Frame, type Size, withOrientation } from './pictures.ts';
import { xmp } from './xmp.ts';

interface Chunk {
  type: string;
  body: Buffer;
}

const PIXELS = ['VP8 ', 'VP8L', 'ALPH'];
const HAS_ALPHA = 0x10;

export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  const end = 8 + bytes.readUInt32LE(4);
  const frames: Frame[] = [];
  let orientation: Orientation;

  /** Reads the chunks of the file or of one frame, and notes the image among them. */
  function* read(content: Buffer, placing?: Buffer): Iterable<Piece> {
    const pixels: Chunk[] = [];
    for (const { type, body } of chunksOf(content)) {
      if (PIXELS.includes(type)) pixels.push({ type, body });
      else if (type === 'ANMF' && !placing) yield* read(body.subarray(16), slice(body, 0, 16));
      else if (type === 'EXIF') orientation = yield* exif(body, context);
      else if (type === 'XMP ') yield xmp(body);
      else if (type === 'ICCP') yield colourProfile(body);
      else if (!['VP8X', 'ANIM'].includes(type) || body.length > 10) yield* opaque(body, `${type.trim()} chunk`);
    }
    for (const image of pixels.filter(({ type }) => type !== 'ALPH')) {
      const alpha = pixels.find(({ type }) => type === 'ALPH' && image.type === 'VP8 ');
      frames.push(frameOf(image, alpha, placing));
    }
  }
  yield* read(bytes.subarray(12, end));
  yield* withOrientation(animation({ width: 1, height: 1 }, frames, context), orientation);
  yield* trailing(bytes.subarray(end));
  if (frames.length === 0 || end > bytes.length + 1) throw damaged('the WebP is cut off or damaged');
}

function* chunksOf(bytes: Buffer): Iterable<Chunk> {
  for (let at = 0; at < bytes.length; ) {
    const length = slice(bytes, at, 8).readUInt32LE(4);
    yield { type: bytes.toString('latin1', at, at + 4), body: slice(bytes, at + 8, length) };
    at += 8 + length + (length % 2);
  }
}

function bytesOf({ type, body }: Chunk): Buffer {
  const chunk = Buffer.concat([Buffer.from(`${type}\0\0\0\0`), body, Buffer.alloc(body.length % 2)]);
  chunk.writeUInt32LE(body.length, 4);
  return chunk;
}

function sizeOf({ type, body }: Chunk): Size {
  if (type === 'VP8 ') return { width: body.readUInt16LE(6) & 0x3fff, height: body.readUInt16LE(8) & 0x3fff };
  const bits = body.readUInt32LE(1);
  return { width: (bits & 0x3fff) + 1, height: ((bits >> 14) & 0x3fff) + 1 };
}

/** Canvas decodes only a first frame, so each is made a WebP of its own. */
function frameOf(image: Chunk, alpha: Chunk | undefined, placing: Buffer = Buffer.alloc(16)): Frame {
  const size = sizeOf(image);
  const load = () => {
    const features = Buffer.alloc(10);
    features[0] = HAS_ALPHA;
    features.writeUIntLE(size.width - 1, 4, 3);
    features.writeUIntLE(size.height - 1, 7, 3);
    const chunks = alpha ? [{ type: 'VP8X', body: features }, alpha, image] : [image];
    return decode(bytesOf({ type: 'RIFF', body: Buffer.concat([Buffer.from('WEBP'), ...chunks.map(bytesOf)]) }));
  };
  const [x, y, flags] = [placing.readUIntLE(0, 3) * 2, placing.readUIntLE(3, 3) * 2, placing.readUInt8(15)];
  return { ...size, x, y, load, blends: !(flags & 2), afterwards: flags & 1 ? 'clear' : 'keep' };
}
