import type { Canvas } from '@napi-rs/canvas';
import { GapError, limitGap } from '../../limits.ts';
import type { Box } from '../../pixels/box.ts';
import { bitmapOf, canvasOf, discard, loadCanvas } from '../../pixels/canvas.ts';
import { changedPart } from '../../pixels/changes.ts';
import { oriented } from '../../pixels/orientation.ts';
import type { Bitmap, ExtractSettings, GapPiece, PicturePiece } from '../../types.ts';

export interface Size {
  width: number;
  height: number;
}

/** Pixels of a declared size, which is held to the limit before anything is decoded. */
export function picture(
  size: Size,
  settings: ExtractSettings,
  load: () => Promise<Bitmap>,
  place?: string,
): PicturePiece {
  return {
    kind: 'picture',
    place,
    async load() {
      checkSize(size, settings);
      return load();
    },
  };
}

/** Pictures as an Orientation tag asks for them to be shown. */
export function* withOrientation(pictures: Iterable<PicturePiece>, orientation?: number): Iterable<PicturePiece> {
  for (const piece of pictures) yield { ...piece, load: async () => oriented(await piece.load(), orientation) };
}

function checkSize({ width, height }: Size, { limits }: ExtractSettings): void {
  if (width * height > limits.megapixels * 1e6) throw new GapError(limitGap('megapixels', limits));
}

/** Pixels that no decoder here reads. As a picture, they are a gap only when OCR is on. */
export function undecodable(what: string, place?: string): PicturePiece {
  return { kind: 'picture', place, load: () => Promise.reject(new GapError(undecodableGap(what))) };
}

export function undecodableGap(what: string): GapPiece {
  return {
    kind: 'gap',
    reason: 'unsupported',
    detail: `the pixels of ${what} are not read`,
    remedy: 'Save it as PNG or JPEG.',
  };
}

/** Decodes an image file, upright as its metadata asks, and at its own size unless `resize` gives another. */
export async function decode(file: Buffer, resize = (size: Size): Size => size): Promise<Bitmap> {
  const { createCanvas, loadImage } = await loadCanvas();
  const image = await loadImage(file);
  const { width, height } = resize(image);
  const canvas = createCanvas(width, height);
  canvas.getContext('2d').drawImage(image, 0, 0, width, height);
  // This frees the decoded pixels, which for a photograph take 100 MB.
  image.src = Buffer.alloc(0);
  const bitmap = bitmapOf(canvas);
  discard(canvas);
  return bitmap;
}

export interface Frame extends Box {
  load(): Promise<Bitmap>;
  /** Whether it is laid over what is there, and does not replace it. */
  blends: boolean;
  /** What becomes of its area before the next frame. */
  afterwards: 'keep' | 'clear' | 'restore';
}

/** What each frame of an animation changes, as a viewer sees it. The pictures must be loaded in turn. */
export function* animation(size: Size, frames: readonly Frame[], settings: ExtractSettings): Iterable<PicturePiece> {
  const [only] = frames;
  if (only && frames.length === 1) return yield picture(only, settings, only.load);
  // A frame may reach beyond the declared screen.
  const whole = frames.reduce(
    (all, { x, y, width, height }) => ({
      width: Math.max(all.width, x + width),
      height: Math.max(all.height, y + height),
    }),
    size,
  );
  let screen: Canvas | undefined;
  let last: Bitmap | undefined;
  for (const [index, frame] of frames.entries()) {
    const draw = async (): Promise<Bitmap> => {
      const { x, y, width, height } = frame;
      screen ??= (await loadCanvas()).createCanvas(whole.width, whole.height);
      const context = screen.getContext('2d');
      const before = frame.afterwards === 'restore' && context.getImageData(x, y, width, height);
      if (!frame.blends) context.clearRect(x, y, width, height);
      const layer = await canvasOf(await frame.load());
      context.drawImage(layer, x, y);
      discard(layer);
      const bitmap = bitmapOf(screen);
      if (before) context.putImageData(before, x, y);
      else if (frame.afterwards === 'clear') context.clearRect(x, y, width, height);
      const fresh = last ? changedPart(bitmap, last) : bitmap;
      last = bitmap;
      return fresh;
    };
    yield picture(whole, settings, draw, `frame ${index + 1}`);
  }
}
