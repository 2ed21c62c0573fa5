import type { Box } from '../pixels/box.ts';
import type { Bitmap } from '../types.ts';
import { type Address, kernel } from './kernel.ts';

/** A picture at one scale. In all but the full size, colour is already multiplied by alpha. */
export interface Level extends Bitmap {
  /** Pixels of the picture to one of this level. */
  scale: number;
}

/** The kernel shrinks by this factor. */
const STEP = 3;
/** A level thinner than this holds no text that the one before it could not. */
const THINNEST = 14;
/** The kernel is given so many rows at a time, so that it never holds a copy of a whole picture. */
export const BAND_ROWS = 16 * STEP;

/** The picture at full size, a third, a ninth and so on. Text of any size is of a handy size in one of them. */
export function pyramidOf(bitmap: Bitmap): Level[] {
  const levels: Level[] = [];
  for (let level = { ...bitmap, scale: 1 }; ; level = shrunk(level)) {
    levels.push(level);
    if (Math.min(level.width, level.height) < THINNEST * STEP) return levels;
  }
}

function shrunk(level: Level): Level {
  const width = Math.floor(level.width / STEP);
  const height = Math.floor(level.height / STEP);
  const data = new Uint8Array(width * height * 4);
  for (let y = 0; y < height * STEP; y += BAND_ROWS) {
    const band = { x: 0, y, width: level.width, height: Math.min(BAND_ROWS, height * STEP - y) };
    kernel.scoped(() => {
      const smaller = kernel.shrink(loadPixels(level, band), band.width, band.height);
      data.set(kernel.bytes(smaller, (band.height / STEP) * width * 4), (y / STEP) * width * 4);
    });
  }
  return { width, height, data, scale: level.scale * STEP };
}

/** Copies a part of a level into the kernel, with its colour multiplied by alpha. */
export function loadPixels(level: Level, { x, y, width, height }: Box): Address {
  const pixels = kernel.allocate(width * height * 4);
  const target = kernel.bytes(pixels, width * height * 4);
  const { buffer, byteOffset } = level.data;
  for (let row = 0; row < height; row++)
    target.set(new Uint8Array(buffer, byteOffset + ((y + row) * level.width + x) * 4, width * 4), row * width * 4);
  if (level.scale === 1) kernel.premultiply(pixels, width * height);
  return pixels;
}
