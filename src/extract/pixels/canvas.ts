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
  // The raw pixels are much quicker to get, but their colour is multiplied by alpha.
  const raw = canvas.data();
  return { width, height, data: isOpaque(raw) ? raw : canvas.getContext('2d').getImageData(0, 0, width, height).data };
}

export function isOpaque(pixels: Bitmap['data']): boolean {
  for (let at = 3; at < pixels.length; at += 4) if (pixels[at] !== 255) return false;
  return true;
}

/** Frees the pixels of canvases now. The garbage collector does not know their size, and would be in no hurry. */
export function discard(...canvases: Canvas[]): void {
  for (const canvas of canvases) canvas.width = 1;
}
