import { type Area, heightOf, lengthOf } from './geometry.ts';
import { kernel } from './kernel.ts';
import { filtered, patchOf } from './patch.ts';
import type { Level } from './pyramid.ts';

/** How far a word may go on beyond a line, and how wide a blank ends it, in heights of the line. */
const FARTHEST = 3;
const SPACE = 0.25;

/** Lengthens a line that was found with part of a word missing. Half a word can hide one name and pass for another. */
export function toWordEdges(levels: readonly Level[], line: Area): Area {
  const reach = FARTHEST * heightOf(line);
  const overhang = (edge: number, way: 1 | -1): number => {
    const around = { ...line, left: edge - reach, right: edge + reach };
    const { area, width, height, pixels } = filtered(patchOf(levels, around), kernel.inkByGround);
    const ink = kernel.floats(pixels, width * height);
    const scale = lengthOf(area) / width;
    const first = Math.round((edge - area.left) / scale) + Math.min(0, way);
    let inked = 0;
    for (let steps = 1, column = first; column >= 0 && column < width; steps++, column += way) {
      const middle = ink.subarray((column + 0.3) * height, (column + 0.7) * height);
      if (middle.some((value) => value > 0.3)) inked = steps;
      else if ((steps - inked) * scale >= SPACE * heightOf(line)) return inked > 2 ? inked * scale : 0;
    }
    return 0;
  };
  return { ...line, left: line.left - overhang(line.left, -1), right: line.right + overhang(line.right, 1) };
}
