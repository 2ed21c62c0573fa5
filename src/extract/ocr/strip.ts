import type { Strip } from './engine.ts';
import type { Cutting } from './ink.ts';

/** The height at which Tesseract's models read a line. */
const STRIP_HEIGHT = 36;

/** The cutting as the engine wants it. */
export function stripOf({ width, height, ink }: Cutting, stretch: number): Strip {
  const length = Math.round((width * STRIP_HEIGHT * stretch) / height);
  const scaled = resampled(resampled(ink, height, STRIP_HEIGHT), width, length);
  const grey = new Uint8Array(scaled.length);
  for (let column = 0, at = 0; column < length; column++)
    for (let row = 0; row < STRIP_HEIGHT; row++, at++)
      grey[row * length + column] = 255 * Math.max(0, Math.min(1, 1.05 - 1.15 * (scaled[at] as number)));
  return { width: length, height: STRIP_HEIGHT, grey };
}

/** Scales each run of `from` values to `to` values with a Lanczos filter, and transposes the result. */
function resampled(values: Float32Array, from: number, to: number): Float32Array {
  const runs = values.length / from;
  const result = new Float32Array(runs * to);
  const spread = Math.max(1, from / to);
  for (let target = 0; target < to; target++) {
    const centre = ((target + 0.5) * from) / to - 0.5;
    for (let source = Math.ceil(centre - 3 * spread); source <= centre + 3 * spread; source++) {
      const x = (Math.PI * (source - centre)) / spread;
      const weight = (x === 0 ? 1 : (3 * Math.sin(x) * Math.sin(x / 3)) / (x * x)) / spread;
      let at = Math.max(0, Math.min(from - 1, source));
      for (let out = target * runs, end = out + runs; out < end; out++, at += from)
        result[out] = (result[out] as number) + (values[at] as number) * weight;
    }
  }
  return result;
}
