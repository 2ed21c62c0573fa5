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

/** Gives the smallest area at an angle that holds some points, which come as x and y in turn. */
export function measurerAt(angle: number): (points: ArrayLike<number>) => Area {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return (points) => {
    let left = Infinity;
    let right = -Infinity;
    let top = Infinity;
    let bottom = -Infinity;
    for (let at = 0; at < points.length; at += 2) {
      const along = (points[at] as number) * cos + (points[at + 1] as number) * sin;
      const across = (points[at + 1] as number) * cos - (points[at] as number) * sin;
      if (along < left) left = along;
      if (along > right) right = along;
      if (across < top) top = across;
      if (across > bottom) bottom = across;
    }
    return { angle, left, right, top, bottom };
  };
}

export function areaAround(points: ArrayLike<number>, angle: number): Area {
  return measurerAt(angle)(points);
}

/** The smallest area that holds one or more others of one angle. */
export function unionOf(areas: readonly Area[]): Area {
  let { angle, left, right, top, bottom } = areas[0] as Area;
  for (const area of areas) {
    left = Math.min(left, area.left);
    right = Math.max(right, area.right);
    top = Math.min(top, area.top);
    bottom = Math.max(bottom, area.bottom);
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
