import type { Bitmap } from '../types.ts';
import type { Box } from './box.ts';
import { canvasOf, discard, loadCanvas } from './canvas.ts';

const LONGEST_SIDE = 900;
/** How much of a large picture is shown around the box. */
const WINDOW = 1800;
/** The height shown, as a part of the width. A strip of a page can be read without enlarging it. */
const STRIP = 0.25;
const PADDING = 4;

/** A small PNG of the part of a picture around a box, with the box drawn on it. */
export async function boxedPng(bitmap: Bitmap, box: Box): Promise<Uint8Array> {
  const [left, width] = windowAround(box.x, box.width, bitmap.width, WINDOW);
  const [top, height] = windowAround(box.y, box.height, bitmap.height, width * STRIP);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  const { createCanvas } = await loadCanvas();
  const canvas = createCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const context = canvas.getContext('2d');
  // Both dark and light text on a transparent ground show against grey.
  context.fillStyle = '#aaa';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(scale, scale);
  context.translate(-left, -top);
  context.imageSmoothingQuality = 'high';
  const whole = await canvasOf(bitmap);
  context.drawImage(whole, 0, 0);
  const padding = PADDING / scale;
  context.strokeStyle = '#e5173f';
  context.lineWidth = 3 / scale;
  context.strokeRect(box.x - padding, box.y - padding, box.width + 2 * padding, box.height + 2 * padding);
  const png = await canvas.encode('png');
  discard(canvas, whole);
  return png;
}

function windowAround(start: number, length: number, whole: number, wanted: number): [start: number, length: number] {
  const size = Math.min(whole, Math.max(wanted, length * 1.2));
  return [Math.max(0, Math.min(whole - size, start + (length - size) / 2)), size];
}
