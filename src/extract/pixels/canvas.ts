import type { Canvas } from '@napi-rs/canvas';
import type { Bitmap } from '../types.ts';

/** The canvas library, without the system's fonts: they are slow to load and would make results differ by machine. */
export function loadCanvas(): Promise<typeof import('@napi-rs/canvas')> {
  process.env.DISABLE_SYSTEM_FONTS_LOAD = '1';
  return import('@napi-rs/canvas');
}

export async function canvasOf({ width, height, data }: Bitmap): Promise<Canvas> {
  const { createCanvas, ImageData } = await loadCanvas();
  const canvas = createCanvas(width, height);
  const pixels = new Uint8ClampedArray(data.buffer, data.byteOffset, width * height * 4);
  canvas.getContext('2d').putImageData(new ImageData(pixels, width, height), 0, 0);
  return canvas;
}

export function bitmapOf(canvas: Canvas): Bitmap {
  const { width, height } = canvas;
  return { width, height, data: canvas.getContext('2d').getImageData(0, 0, width, height).data };
}
