import type { PDFDocumentLoadingTask } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { bitmapOf, loadCanvas } from '../../pixels/canvas.ts';
import { boxedPng } from '../../pixels/preview.ts';
import type { Bitmap } from '../../types.ts';
import { type Box, heightOf, intersect, type Matrix, matrixOf, transformBox, widthOf } from '../geometry.ts';
import { ASSET_FOLDERS } from './core.ts';

/** A page as a viewer shows it. */
export interface Rendering {
  bitmap: Bitmap;
  /** From the page's coordinates to pixels. */
  matrix: Matrix;
}

/** Renders a page, or the part of it in a box. */
export type Render = (pixelsPerPoint: number, part?: Box) => Promise<Rendering>;

const MOST_PIXELS = 24e6;

/** Shows the pages of one file. pdf.js's drawing half and the canvas load only when a page is asked for. */
export class Viewer {
  readonly #file: Uint8Array;
  #task: PDFDocumentLoadingTask | undefined;

  constructor(file: Uint8Array) {
    this.#file = file;
  }

  page(number: number): Render {
    return async (pixelsPerPoint, part) => {
      const { createCanvas } = await loadCanvas();
      const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
      // It takes the array away, so it gets a copy. The parser is the one that core.ts has loaded.
      this.#task ??= getDocument({ data: new Uint8Array(this.#file), ...ASSET_FOLDERS, verbosity: 0 });
      const page = await (await this.#task.promise).getPage(number);
      const { width, height, transform } = page.getViewport({ scale: 1 });
      const whole = { left: 0, bottom: 0, right: width, top: height };
      const area = part ? intersect(whole, transformBox(part, matrixOf(transform))) : whole;
      const [across, down] = [Math.max(1, widthOf(area)), Math.max(1, heightOf(area))];
      const scale = Math.min(pixelsPerPoint, Math.sqrt(MOST_PIXELS / (across * down)));
      const viewport = page.getViewport({ scale, offsetX: -area.left * scale, offsetY: -area.bottom * scale });
      const canvas = createCanvas(Math.ceil(across * scale), Math.ceil(down * scale));
      await page.render({ canvas: canvas as never, viewport }).promise;
      page.cleanup();
      return { bitmap: bitmapOf(canvas), matrix: matrixOf(viewport.transform) };
    };
  }

  async close(): Promise<void> {
    await this.#task?.destroy();
    this.#task = undefined;
  }
}

/** The page with a box drawn on it. If it cannot be drawn, the finding goes without a preview. */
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
