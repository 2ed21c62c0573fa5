import { kernel } from './kernel.ts';
import type { Patch } from './patch.ts';

export interface Texture {
  /** It is worth giving to the engine. */
  isWriting: boolean;
  /** It has as many strokes as ordinary type has. */
  isDense: boolean;
  /** Its ground is of one colour. */
  isEven: boolean;
  /** It is writing even if the engine cannot read it. */
  isPlain: boolean;
}

/**
 * Tells writing from the grain of a photograph. Writing has many strokes for its length, and a clear row above and
 * below it. The more it has of the one, the less it needs of the other.
 */
export function textureOf({ width, height, pixels }: Patch): Texture {
  const measures = kernel.floats(kernel.measureInk(pixels, width, height), 3 + height);
  const [ground = 0, inked = 0, opposite = 0] = measures;
  const rows = measures.subarray(3);
  const edge = Math.ceil(height / 4);
  const middle = rows.subarray(edge, -edge).reduce((sum, row) => sum + row, 0) / (height - 2 * edge);
  const clutter = Math.max(Math.min(...rows.subarray(0, edge)), Math.min(...rows.subarray(-edge))) / middle;
  const strokes = Math.max(
    ...[0.4, 0.5, 0.6].map((share) => kernel.countStrokes(pixels, width, height, Math.floor(height * share))),
  );
  const aspect = width / height;
  const density = strokes / aspect;
  const [bare, noise] = [ground / (width * height), opposite / inked];
  const mostClutter = density < 2 ? 0.08 : aspect < 3 ? 0.25 : aspect < 7 ? 0.42 : 0.85;
  const isWriting =
    strokes >= (clutter < 0.08 ? 3 : 4) && density >= 1 && clutter <= mostClutter && bare >= 0.3 && noise <= 0.15;
  const isEven = bare > 0.5 && noise < 0.02;
  const isDense = density >= 1.9 && strokes >= 6;
  return { isWriting, isDense, isEven, isPlain: isEven && clutter < 0.08 && strokes >= 7 && density >= 2 };
}
