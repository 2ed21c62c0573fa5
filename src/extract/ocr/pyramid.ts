import type { Bitmap } from '../types.ts';

/**
 * A picture at one scale. Colour is multiplied by alpha, and alpha counts as a fourth colour, so that dark and light
 * text both stand out from a transparent ground.
 */
export interface Level {
  width: number;
  height: number;
  data: Uint8Array;
  /** Pixels of the picture to one of this level. */
  scale: number;
}

const STEP = 3;
/** A level thinner than this holds no text that the one before it could not. */
const THINNEST = 14;

/** The picture at full size, a third, a ninth and so on. Text of any size is of a handy size in one of them. */
export function pyramidOf(bitmap: Bitmap): Level[] {
  const levels: Level[] = [];
  for (let level = premultiplied(bitmap); ; level = shrunk(level)) {
    levels.push(level);
    if (Math.min(level.width, level.height) < THINNEST * STEP) return levels;
  }
}

function premultiplied({ width, height, data: source }: Bitmap): Level {
  const data = new Uint8Array(source);
  const pixels = new Int32Array(data.buffer);
  for (let at = 0; at < pixels.length; at++) {
    const pixel = pixels[at] as number;
    const alpha = pixel >>> 24;
    if (alpha < 255 && pixel !== 0) pixels[at] = mixed(0, pixel | 0xff000000, alpha);
  }
  return { width, height, data, scale: 1 };
}

function shrunk(level: Level): Level {
  const width = Math.floor(level.width / STEP);
  const height = Math.floor(level.height / STEP);
  const pixels = new Int32Array(level.data.buffer);
  const data = new Uint8Array(width * height * 4);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++, to += 4) {
      // Two channels are summed at once, each in its own half of a number.
      let even = 0;
      let odd = 0;
      for (let row = 0, from = (y * level.width + x) * STEP; row < STEP; row++, from += level.width) {
        for (let at = from; at < from + STEP; at++) {
          even += (pixels[at] as number) & 0xff00ff;
          odd += ((pixels[at] as number) >>> 8) & 0xff00ff;
        }
      }
      data[to] = (even & 0xffff) / STEP ** 2;
      data[to + 1] = (odd & 0xffff) / STEP ** 2;
      data[to + 2] = (even >>> 16) / STEP ** 2;
      data[to + 3] = (odd >>> 16) / STEP ** 2;
    }
  }
  return { width, height, data, scale: level.scale * STEP };
}

/** One pixel with so many 256ths of another, two channels at a time. */
export function mixed(one: number, other: number, share: number): number {
  if (share === 0) return one;
  const even = Math.imul(one & 0xff00ff, 256 - share) + Math.imul(other & 0xff00ff, share);
  const odd = Math.imul((one >>> 8) & 0xff00ff, 256 - share) + Math.imul((other >>> 8) & 0xff00ff, share);
  return ((even >>> 8) & 0xff00ff) | (odd & ~0xff00ff);
}
