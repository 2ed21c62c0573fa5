import type { Box } from '../pixels/box.ts';

/** A rectangle in axes that are turned clockwise by `angle` radians, so that its text runs from left to right. */
export interface Area {
  angle: number;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export const lengthOf = (area: Area): number => area.right - area.left;
export const heightOf = (area: Area): number => area.bottom - area.top;

/** How far two areas overlap along the text. A gap is negative. */
export const overlapAlong = (a: Area, b: Area): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);
export const overlapAcross = (a: Area, b: Area): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

/** The smallest area at an angle that holds some points, given as x and y in turn. */
export function areaAround(points: ArrayLike<number>, angle: number): Area {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let at = 0; at < points.length; at += 2) {
    const along = (points[at] as number) * cos + (points[at + 1] as number) * sin;
    const across = (points[at + 1] as number) * cos - (points[at] as number) * sin;
    if (along < left) left = along;
    if (along > right) right = along;
    if (across < top) top = across;
    if (across > bottom) bottom = across;
  }
  return { angle, left, right, top, bottom };
}

/** An area's corners in the picture, as x and y in turn. */
export function cornersOf({ angle, left, right, top, bottom }: Area): number[] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [left, right].flatMap((along) =>
    [top, bottom].flatMap((across) => [along * cos - across * sin, along * sin + across * cos]),
  );
}

/** The upright box around some areas. */
export function boxAround(areas: readonly Area[]): Box {
  const area = areaAround(areas.flatMap(cornersOf), 0);
  return { x: area.left, y: area.top, width: lengthOf(area), height: heightOf(area) };
}

/** The same pixels, read from the other end. */
export function upsideDown({ angle, left, right, top, bottom }: Area): Area {
  return {
    angle: angle > 0 ? angle - Math.PI : angle + Math.PI,
    left: -right,
    right: -left,
    top: -bottom,
    bottom: -top,
  };
}

/** Where an area stands once the left and right of a picture are swapped. */
export function mirrored(area: Area, pictureWidth: number): Area {
  return areaAround(
    cornersOf(area).map((value, at) => (at % 2 === 0 ? pictureWidth - value : value)),
    -area.angle,
  );
}

/** Calls `visit` for every two areas of one angle that stand side by side, no further apart than `reach` heights. */
export function forNeighbours(
  areas: readonly Area[],
  reach: number,
  visit: (one: number, other: number) => void,
): void {
  const heights = areas.map(heightOf);
  const tallest = heights.reduce((most, height) => Math.max(most, height), 1);
  const bandHeight = tallest / 4;
  const bands = new Map<number, number[]>();
  const order = areas.map((_, index) => index).sort((a, b) => (areas[a] as Area).left - (areas[b] as Area).left);
  for (const index of order) {
    const area = areas[index] as Area;
    for (let band = Math.floor(area.top / bandHeight); band * bandHeight <= area.bottom; band++) {
      const open = bands.get(band) ?? [];
      let kept = 0;
      for (const earlier of open) {
        const other = areas[earlier] as Area;
        const gap = area.left - other.right;
        if (gap > reach * tallest) continue;
        open[kept++] = earlier;
        const isFirstShared = Math.floor(Math.max(area.top, other.top) / bandHeight) === band;
        const [one, two] = [heights[index] as number, heights[earlier] as number];
        if (isFirstShared && gap <= reach * Math.max(one, two) && overlapAcross(area, other) > Math.min(one, two) / 2)
          visit(earlier, index);
      }
      open.length = kept;
      open.push(index);
      bands.set(band, open);
    }
  }
}
