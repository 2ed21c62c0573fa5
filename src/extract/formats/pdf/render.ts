import { bitmapOf, loadCanvas } from '../../pixels/canvas.ts';
import { boxedPng } from '../../pixels/preview.ts';
import type { Bitmap } from '../../types.ts';
import { ASSET_FOLDERS } from './core.ts';
import { type Box, heightOf, type Matrix, matrixOf, transformBox, widthOf } from './geometry.ts';

/** A page as a viewer shows it. */
export interface Rendering {
  bitmap: Bitmap;
  /** From the page's coordinates to pixels. */
  matrix: Matrix;
}

export type Render = (pixelsPerPoint: number) => Promise<Rendering>;

const MOST_PIXELS = 24e6;

/** Renders a page of a file. pdf.js's drawing half and the canvas load only here. */
export async function renderPage(file: Uint8Array, pageNumber: number, pixelsPerPoint: number): Promise<Rendering> {
  const { createCanvas } = await loadCanvas();
  const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
  // It takes the array away, so it gets a copy. The parser is the one that core.ts has loaded.
  const task = getDocument({ data: new Uint8Array(file), ...ASSET_FOLDERS, verbosity: 0 });
  try {
    const page = await (await task.promise).getPage(pageNumber);
    const { width, height } = page.getViewport({ scale: 1 });
    const viewport = page.getViewport({ scale: Math.min(pixelsPerPoint, Math.sqrt(MOST_PIXELS / (width * height))) });
    const canvas = createCanvas(Math.ceil(viewport.width), Math.ceil(viewport.height));
    await page.render({ canvas: canvas as never, viewport }).promise;
    return { bitmap: bitmapOf(canvas), matrix: matrixOf(viewport.transform) };
  } finally {
    await task.destroy();
  }
}

/** The page with a box drawn on it. A preview is a courtesy: a page that cannot be drawn has none. */
export async function previewOf(render: Render, box: Box): Promise<Uint8Array | undefined> {
  try {
    const { bitmap, matrix } = await render(1.5);
    const pixels = transformBox(box, matrix);
    return await boxedPng(bitmap, {
      x: pixels.left,
      y: pixels.bottom,
      width: widthOf(pixels),
      height: heightOf(pixels),
    });
  } catch {
    return undefined;
  }
}
