import { hash } from 'node:crypto';
import { canvasOf, loadCanvas } from '../extract/pixels/canvas.ts';
import { describeTrail, type HiddenArea, isSeen, kindOf, type Trail } from '../extract/places.ts';
import type { Bitmap, PicturePiece } from '../extract/types.ts';

/** A picture for a person to look at. */
export interface Thumbnail {
  location: string;
  /** A reader sees none of it, or only a part. */
  hidden: boolean;
  /** Equal pictures have the same digest. */
  digest: string;
  /** A small `data:image/jpeg` URI, with what the document crops off or covers in a red frame. */
  thumbnail: string;
}

const LONGEST_SIDE = 320;
/** A smaller picture is a bullet or a rule. */
const SHORTEST_SIDE = 12;

/** Whether each pixel equals the one before it. */
const isBlank = ({ data }: Bitmap): boolean => data.every((value, index) => index < 4 || value === data[index - 4]);

async function drawSmall(bitmap: Bitmap, areas: readonly HiddenArea[]): Promise<string> {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const canvas = (await loadCanvas()).createCanvas(width, height);
  const context = canvas.getContext('2d');
  // Both a dark and a light logo on a transparent ground show against grey.
  context.fillStyle = '#bbb';
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(await canvasOf(bitmap), 0, 0, width, height);
  context.strokeStyle = '#e5173f';
  context.lineWidth = 3;
  for (const { left, top, right, bottom } of areas)
    context.strokeRect(left * width, top * height, (right - left) * width, (bottom - top) * height);
  return canvas.toDataURL('image/jpeg', 0.8);
}

/** Throws if the picture cannot be decoded. Returns undefined for one that is blank, or too small to show anything. */
export async function thumbnailOf(piece: PicturePiece, trail: Trail): Promise<Thumbnail | undefined> {
  const bitmap = await piece.load();
  if (Math.min(bitmap.width, bitmap.height) < SHORTEST_SIDE || isBlank(bitmap)) return undefined;
  const areas = trail.flatMap(({ hiddenAreas = [] }) => hiddenAreas);
  const thumbnail = await drawSmall(bitmap, areas);
  const hidden = areas.length > 0 || !isSeen(kindOf(trail));
  return { location: describeTrail(trail), hidden, digest: hash('sha256', thumbnail, 'base64'), thumbnail };
}
