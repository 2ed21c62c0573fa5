import type { Cutting } from './ink.ts';

export interface Texture {
  /** It is worth giving to the engine. */
  isWriting: boolean;
  /** Its ground is of one colour. */
  isEven: boolean;
  /** It is writing even if the engine cannot read it. */
  isPlain: boolean;
}

/**
 * Tells writing from the grain of a photograph. Writing has many strokes for its length, and a clear row above and
 * below it. The more it has of the one, the less it needs of the other.
 */
export function textureOf(cutting: Cutting): Texture {
  const { width, height, ink } = cutting;
  const rows = new Float32Array(height);
  let [ground, inked, opposite] = [0, 0, 0];
  for (let at = 0, row = 0; at < ink.length; at++, row = row + 1 === height ? 0 : row + 1) {
    const value = ink[at] as number;
    rows[row] = (rows[row] as number) + Math.abs(value);
    if (Math.abs(value) < 0.12) ground++;
    if (value > 0) inked += value * value;
    else opposite += value * value;
  }
  const edge = Math.ceil(height / 4);
  const middle = rows.subarray(edge, -edge).reduce((sum, row) => sum + row, 0) / (height - 2 * edge);
  const clutter = Math.max(Math.min(...rows.subarray(0, edge)), Math.min(...rows.subarray(-edge))) / middle;
  const strokes = Math.max(...[0.4, 0.5, 0.6].map((share) => strokesIn(cutting, Math.floor(height * share))));
  const aspect = width / height;
  const density = strokes / aspect;
  const [bare, noise] = [ground / ink.length, opposite / inked];
  const mostClutter = density < 2 ? 0.08 : aspect < 3 ? 0.25 : aspect < 7 ? 0.42 : 0.85;
  const isWriting =
    strokes >= (clutter < 0.08 ? 3 : 4) && density >= 1 && clutter <= mostClutter && bare >= 0.3 && noise <= 0.15;
  const isEven = bare > 0.5 && noise < 0.02;
  return { isWriting, isEven, isPlain: isEven && clutter < 0.08 && strokes >= 7 && density >= 2 };
}

/** How often the ink rises along a row. */
function strokesIn({ height, ink }: Cutting, row: number): number {
  let [count, extreme, isInside] = [0, 0, false];
  for (let at = row; at < ink.length; at += height) {
    const value = ink[at] as number;
    if (isInside ? value < extreme - 0.25 : value > extreme + 0.25) {
      isInside = !isInside;
      if (isInside) count++;
    }
    extreme = isInside ? Math.max(extreme, value) : Math.min(extreme, value);
  }
  return count;
}
