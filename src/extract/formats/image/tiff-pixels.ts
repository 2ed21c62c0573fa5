import type { IFD } from 'utif2';
import { GapError } from '../../limits.ts';
import { oriented } from '../../pixels/orientation.ts';
import type { Bitmap, ExtractContext, Piece } from '../../types.ts';
import { damaged } from './parts.ts';
import { decode, picture, type Size, undecodable, undecodableGap } from './pictures.ts';

/** The numeric tags of one image. */
export type Directory = Map<number, number[]>;

interface Page {
  directory: Directory;
  isLittle: boolean;
  take(start: number, length: number): Buffer | undefined;
  place: string;
}

export const ORIENTATION = 274;
const TAG = { width: 256, height: 257, bits: 258, compression: 259, colours: 262, samples: 277, planes: 284 };
/** None, the three fax codes, LZW, Deflate twice and PackBits. For any other, UTIF returns a blank picture. */
const COMPRESSIONS = [1, 2, 3, 4, 5, 8, 32946, 32773];
const JPEG = 7;
const [GREY, RGB, CMYK] = [1, 2, 5];
const UNUSUAL = 'a TIFF of this compression or colour model';

/** The pixels of one directory. Strips and tiles are decoded one by one, each as an image of its own. */
export function* tiffPicture({ directory, isLittle, take, place }: Page, context: ExtractContext): Iterable<Piece> {
  const one = (tag: number, usual = 1): number => directory.get(tag)?.[0] ?? usual;
  const isTiled = directory.has(324);
  const lengths = directory.get(isTiled ? 325 : 279);
  const blocks = (directory.get(isTiled ? 324 : 273) ?? []).map((start, index) => take(start, lengths?.[index] ?? 0));
  const [compression, colours, bits] = [one(TAG.compression), one(TAG.colours, 0), one(TAG.bits)];
  const isPlanar = one(TAG.planes) === 2;
  const samples = isPlanar ? 1 : one(TAG.samples);
  const isKnown =
    (colours <= 3 || colours === CMYK) && (samples === 1 || bits === 8 || (bits === 16 && colours === RGB));
  if (compression !== JPEG && !(isKnown && COMPRESSIONS.includes(compression)))
    return yield undecodable(UNUSUAL, place);

  const tile = isTiled
    ? { width: one(322), height: one(323) }
    : { width: one(TAG.width), height: Math.min(one(278, Infinity), one(TAG.height)) };
  const across = Math.ceil(one(TAG.width) / tile.width);
  // The planes of a planar image come to stand one below the other, each as a grey picture.
  const size = { width: across * tile.width, height: Math.ceil(blocks.length / across) * tile.height };
  const tags = Object.fromEntries([...directory].map(([tag, values]) => [`t${tag}`, values]));
  // UTIF reads CMYK only in a browser, so its four inks are read as RGBA and converted here.
  const model = isPlanar && colours > GREY && colours !== 3 ? GREY : colours === CMYK ? RGB : colours;

  async function decodeBlock(block: Buffer): Promise<Bitmap> {
    if (compression === JPEG) {
      const tables = Buffer.from(directory.get(347) ?? []);
      return decode(tables.length > 0 ? Buffer.concat([tables.subarray(0, -2), block.subarray(2)]) : block);
    }
    const { default: utif } = await import('utif2');
    const file = new Uint8Array(Buffer.concat([Buffer.from(isLittle ? 'II' : 'MM'), block])).buffer;
    const own = { t256: [tile.width], t257: [tile.height], t262: [model], t277: [samples], t284: [1] };
    const image = {
      ...tags,
      ...own,
      t273: [2],
      t278: [tile.height],
      t279: [block.length],
      t322: undefined,
    } as unknown as IFD;
    utif.decodeImage(file as never, image);
    const data = utif.toRGBA8(image);
    if (colours === CMYK && !isPlanar) mergeBlack(data);
    // UTIF leaves the pixels of a depth that it does not know untouched.
    if (samples !== 2 && samples < 4 && data[3] === 0) throw new GapError(undecodableGap(UNUSUAL));
    return { ...tile, data };
  }

  async function load(): Promise<Bitmap> {
    const whole = { ...size, data: new Uint8Array(size.width * size.height * 4) };
    for (const [index, block] of blocks.entries()) {
      if (!block?.length) throw damaged('a part of the image is missing');
      paste(
        await decodeBlock(block),
        whole,
        tile,
        (index % across) * tile.width,
        Math.floor(index / across) * tile.height,
      );
    }
    return oriented(whole, one(ORIENTATION));
  }
  yield picture(size, context, load, place);
}

/** Turns CMYK into RGB. */
function mergeBlack(data: Uint8Array): void {
  for (let at = 0; at < data.length; at++) {
    const black = data[at | 3] as number;
    data[at] = at % 4 === 3 ? 255 : ((255 - (data[at] as number)) * (255 - black)) / 255;
  }
}

function paste(from: Bitmap, to: Bitmap, tile: Size, x: number, y: number): void {
  const length = Math.min(from.width, tile.width) * 4;
  for (let row = 0; row < Math.min(from.height, tile.height); row++) {
    const start = row * from.width * 4;
    to.data.set(from.data.subarray(start, start + length), ((y + row) * to.width + x) * 4);
  }
}
