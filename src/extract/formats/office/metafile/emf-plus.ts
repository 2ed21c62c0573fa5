import type { Bitmap } from '../../../types.ts';
import type { Drawing } from './drawing.ts';
import { PlusPathTracer } from './emf-plus-shapes.ts';

// Numbers of [MS-EMFPLUS] 2.1.1.
const HEADER = 0x4001;
const OBJECT = 0x4008;
const TEXT = 0x401c;
const PLACED_TEXT = 0x4036;
const IMAGE = 5;
const CONTINUED = 0x8000;
/** Set in the header when plain EMF records draw everything a second time. */
const IS_DUAL = 1;

/** Reads the text, images and shapes of the EMF+ records that an EMF carries in its comments. */
export class EmfPlus {
  readonly #drawing: Drawing;
  #pen: PlusPathTracer | undefined;
  #image: Buffer[] = [];
  #imageBytes = 0;
  #images = 0;

  constructor(drawing: Drawing) {
    this.#drawing = drawing;
  }

  read(records: Buffer): void {
    for (let at = 0; at + 12 <= records.length; ) {
      const [type, flags] = [records.readUInt16LE(at), records.readUInt16LE(at + 2)];
      const data = records.subarray(at + 12, at + records.readUInt32LE(at + 4));
      at += 12 + data.length;
      if (type === HEADER && !(flags & IS_DUAL)) this.#pen = new PlusPathTracer(this.#drawing);
      this.#pen?.follow(type, flags, data);
      if (type === OBJECT && ((flags >> 8) & 0x7f) === IMAGE) {
        const part = flags & CONTINUED ? data.subarray(4) : data;
        this.#image.push(part);
        this.#imageBytes += part.length;
        if (!(flags & CONTINUED) || this.#imageBytes >= data.readUInt32LE()) this.endImage();
      } else if (type === TEXT) {
        this.#drawing.write(data.toString('utf16le', 28, 28 + 2 * data.readUInt32LE(8)), data.readFloatLE(16));
      } else if (type === PLACED_TEXT) {
        const end = 16 + 2 * data.readUInt32LE(12);
        const method = data.readUInt32LE(4) & 1 ? 'write' : 'writeGlyphs';
        this.#drawing[method](data.toString('utf16le', 16, end), data.readFloatLE(end + 4));
      } else this.#drawing.rest.push(data);
    }
  }

  endImage(): void {
    if (this.#image.length === 0) return;
    const image = Buffer.concat(this.#image);
    [this.#image, this.#imageBytes] = [[], 0];
    const place = `image ${++this.#images}`;
    const { found } = this.#drawing;
    if (image.readUInt32LE(4) === 2) found.push({ kind: 'child', place, content: metafileIn(image) });
    else if (image.readUInt32LE(24) === 1) found.push({ kind: 'child', place, content: image.subarray(28) });
    else if (image[21] === 24 || image[21] === 32)
      found.push({ kind: 'picture', place, load: async () => pixels(image) });
    else this.#drawing.unreadPixels();
  }
}

/** GDI+ pads the 22-byte header of a placeable WMF to 24. */
function metafileIn(image: Buffer): Buffer {
  const isPadded = image[16] === 0xd7 && image.readUInt32LE(40) === 0x90001;
  return image.subarray(isPadded ? 40 : 16);
}

function pixels(image: Buffer): Bitmap {
  const [width, height, stride] = [image.readUInt32LE(8), image.readUInt32LE(12), image.readUInt32LE(16)];
  const size = image.readUInt8(21) / 8;
  const hasAlpha = image.readUInt8(22) & 4;
  if (width * height * size > image.length) throw new RangeError('the pixels are cut off');
  const data = Buffer.alloc(4 * width * height);
  for (let index = 0; index < width * height; index++) {
    const at = 28 + Math.floor(index / width) * stride + (index % width) * size;
    data.writeUIntBE(image.readUIntLE(at, 3), 4 * index, 3);
    data[4 * index + 3] = hasAlpha ? image.readUInt8(at + 3) : 255;
  }
  return { width, height, data };
}
