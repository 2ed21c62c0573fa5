import type { SKRSContext2D } from '@napi-rs/canvas';
import { GapError } from '../../limits.ts';
import { bitmapOf, canvasOf, loadCanvas } from '../../pixels/canvas.ts';
import type { Bitmap } from '../../types.ts';
import {
  boxAround,
  type Contour,
  heightOf,
  IDENTITY,
  levelling,
  type Matrix,
  multiply,
  transformBox,
  unite,
  widthOf,
} from '../geometry.ts';
import type { Decoder } from './bitmaps.ts';
import { type Image, imageBox } from './marks.ts';

/** Something to be drawn for OCR, in black on white whatever its colour, and whatever hides it on the page. */
export interface Figure {
  contours: Contour[];
  images: Image[];
  /** To the page. */
  matrix?: Matrix;
  evenOdd?: boolean;
  /** Set when the contours are stroked. */
  lineWidth?: number;
}

export interface Scene {
  figures: Figure[];
  /** The direction that is to run from left to right. */
  angle: number;
  pixelsPerPoint: number;
}

const MOST_PIXELS = 36e6;
const LONGEST_SIDE = 16_000;
const MARGIN = 16;

export async function rasterize({ figures, angle, pixelsPerPoint }: Scene, decode: Decoder): Promise<Bitmap> {
  const level = levelling(angle);
  const box = unite(
    figures.flatMap(({ contours, images, matrix = IDENTITY }) => {
      const m = multiply(matrix, level);
      return [
        ...contours.map((contour) => boxAround(contour, m)),
        ...images.map((image) => transformBox(imageBox(image), m)),
      ];
    }),
  );
  const [width, height] = [Math.max(0, widthOf(box)), Math.max(0, heightOf(box))];
  const scale = Math.min(
    pixelsPerPoint,
    Math.sqrt(MOST_PIXELS / (width * height)),
    LONGEST_SIDE / Math.max(width, height),
  );
  if (scale < pixelsPerPoint / 3) throw new GapError(TOO_WIDE);
  const { createCanvas } = await loadCanvas();
  const canvas = createCanvas(Math.ceil(width * scale) + 2 * MARGIN, Math.ceil(height * scale) + 2 * MARGIN);
  const context = canvas.getContext('2d');
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = 'black';
  context.globalCompositeOperation = 'darken';
  const toPixels = multiply(level, [scale, 0, 0, -scale, MARGIN - box.left * scale, MARGIN + box.top * scale]);
  const decoded = new Map<Image, Awaited<ReturnType<typeof canvasOf>>>();
  for (const figure of figures) {
    const m = multiply(figure.matrix ?? IDENTITY, toPixels);
    context.setTransform(...m);
    paint(context, figure);
    for (const image of figure.images) {
      const picture = decoded.get(image) ?? (await canvasOf(await decode(image)));
      if (figure.matrix) decoded.set(image, picture);
      context.setTransform(
        ...multiply([1 / picture.width, 0, 0, -1 / picture.height, 0, 1], multiply(image.matrix, m)),
      );
      context.drawImage(picture, 0, 0);
    }
  }
  return bitmapOf(canvas);
}

const TOO_WIDE = {
  kind: 'gap',
  reason: 'limit-reached',
  detail: 'drawn text is spread too far for its size to be read',
} as const;

function paint(context: SKRSContext2D, { contours, evenOdd, lineWidth }: Figure): void {
  context.beginPath();
  for (const contour of contours) {
    const at = (index: number): number => contour[index] ?? 0;
    context.moveTo(at(0), at(1));
    for (let i = 2; i < contour.length; i += 6) {
      context.bezierCurveTo(at(i), at(i + 1), at(i + 2), at(i + 3), at(i + 4), at(i + 5));
    }
  }
  if (lineWidth === undefined) context.fill(evenOdd ? 'evenodd' : 'nonzero');
  else {
    context.lineWidth = lineWidth;
    context.stroke();
  }
}
