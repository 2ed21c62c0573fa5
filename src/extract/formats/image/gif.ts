import { hasSignature } from '../../bytes/signature.ts';
import type { ExtractContext, InputFile, Piece } from '../../types.ts';
import { damaged, field, opaque, slice, trailing } from './parts.ts';
import { animation, decode, type Frame } from './pictures.ts';
import { xmp } from './xmp.ts';

const [EXTENSION, IMAGE, TRAILER] = [0x21, 0x2c, 0x3b];
const [PLAIN_TEXT, CONTROL, COMMENT] = [0x01, 0xf9, 0xfe];
const AFTERWARDS = ['keep', 'keep', 'clear', 'restore'] as const;

const paletteSize = (flags: number): number => (flags & 0x80 ? 6 << (flags & 7) : 0);

export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  const head = slice(bytes, 0, 13 + paletteSize(bytes.readUInt8(10)));
  const frames: Frame[] = [];
  let control: Buffer = Buffer.alloc(0);
  let at = head.length;
  while (bytes[at] === EXTENSION || bytes[at] === IMAGE) {
    const start = at;
    const isImage = bytes[at] === IMAGE;
    const blocks: Buffer[] = [];
    at += isImage ? 11 + paletteSize(bytes.readUInt8(at + 9)) : 2;
    for (let length = bytes.readUInt8(at++); length > 0; at += length, length = bytes.readUInt8(at++))
      if (!isImage) blocks.push(slice(bytes, at, length));
    const whole = bytes.subarray(start, at);
    if (isImage) {
      frames.push(frameOf(head, control, whole));
      control = Buffer.alloc(0);
    } else if (whole[1] === CONTROL && whole.length === 8) control = whole;
    else yield* extension(whole, blocks, context);
  }
  yield* animation({ width: head.readUInt16LE(6), height: head.readUInt16LE(8) }, frames, context);
  yield* trailing(bytes.subarray(at + 1));
  // Many encoders leave the trailer out.
  if (at < bytes.length && bytes[at] !== TRAILER) throw damaged('the GIF is damaged');
}

function* extension(whole: Buffer, blocks: Buffer[], context: ExtractContext): Iterable<Piece> {
  if (whole[1] === COMMENT) yield* field(Buffer.concat(blocks), 'comment', context);
  else if (whole[1] === PLAIN_TEXT) yield* field(Buffer.concat(blocks.slice(1)), 'plain text', context);
  // XMP is not cut into blocks. A ramp of bytes after it leads any decoder to the end.
  else if (hasSignature(whole, 'XMP DataXMP', 3) && whole.at(-257) === 0xff) {
    yield xmp(whole.subarray(14, -258));
  } else if (!hasSignature(whole, 'NETSCAPE2.0', 3) || whole.length > 19) {
    yield* opaque(Buffer.concat(blocks), 'application data');
  }
}

/** Canvas decodes only a first frame, so each is made a GIF of its own. */
function frameOf(head: Buffer, control: Buffer, image: Buffer): Frame {
  const [x, y, width, height] = [1, 3, 5, 7].map((at) => image.readUInt16LE(at)) as [number, number, number, number];
  const load = () => {
    const file = Buffer.concat([head, control, image, Buffer.of(TRAILER)]);
    image.copy(file, 6, 5, 9);
    file.writeUInt32LE(0, head.length + control.length + 1);
    return decode(file);
  };
  return { x, y, width, height, load, blends: true, afterwards: AFTERWARDS[((control[3] ?? 0) >> 2) & 7] ?? 'keep' };
}
