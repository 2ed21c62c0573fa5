import { type Area, boxAround, heightOf, lengthOf } from './geometry.ts';
import { type Address, type InkFilter, kernel } from './kernel.ts';
import { type Level, loadPixels } from './pyramid.ts';

/** Room around a line, in its heights. With more at its ends, the engine reads a quotation mark into the blank. */
const MARGIN = { across: 0.2, along: 0.15 };
/** A line is taken from the smallest level in which it is this tall. */
const ENOUGH = 18;

/** A line cut out of a picture and turned upright, in the kernel's memory. It holds colours at first, and then ink. */
export interface Patch {
  area: Area;
  width: number;
  height: number;
  pixels: Address;
}

export function patchOf(levels: readonly Level[], line: Area): Patch {
  const size = heightOf(line);
  const level = levels.findLast(({ scale }) => size / scale >= ENOUGH) ?? (levels[0] as Level);
  const { scale } = level;
  const { angle } = line;
  const left = Math.round((line.left - size * MARGIN.along) / scale);
  const right = Math.round((line.right + size * MARGIN.along) / scale);
  const top = Math.round((line.top - size * MARGIN.across) / scale);
  const bottom = Math.round((line.bottom + size * MARGIN.across) / scale);
  const [width, height] = [right - left, bottom - top];

  const box = boxAround([{ angle, left, right, top, bottom }]);
  const [x, columns] = clipped(box.x, box.width, level.width);
  const [y, rows] = clipped(box.y, box.height, level.height);
  const source = loadPixels(level, { x, y, width: columns, height: rows });
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const firstX = (left + 0.5) * cos - (top + 0.5) * sin - 0.5 - x;
  const firstY = (left + 0.5) * sin + (top + 0.5) * cos - 0.5 - y;
  const pixels = kernel.cutPatch(source, columns, rows, firstX, firstY, cos, sin, width, height);
  const area = { angle, left: left * scale, right: right * scale, top: top * scale, bottom: bottom * scale };
  return { area, width, height, pixels };
}

/** The whole pixels around a range, at least one, that lie within a side of the picture. */
function clipped(start: number, length: number, side: number): [start: number, length: number] {
  const first = Math.max(0, Math.min(side - 1, Math.floor(start) - 1));
  return [first, Math.max(1, Math.min(side, Math.ceil(start + length) + 1) - first)];
}

export function filtered(patch: Patch, filter: InkFilter): Patch {
  return { ...patch, pixels: filter(patch.pixels, patch.width, patch.height) };
}

/** A range of the columns of a patch, at least one. */
export function partOf({ area, width, height, pixels }: Patch, from: number, to: number): Patch {
  const scale = lengthOf(area) / width;
  const first = Math.max(0, Math.min(width - 1, from));
  const columns = Math.max(1, Math.min(width, to) - first);
  const left = area.left + first * scale;
  return {
    area: { ...area, left, right: left + columns * scale },
    width: columns,
    height,
    pixels: pixels + first * height * 4,
  };
}
