/** PDF's [a b c d e f]: x' = ax + cy + e, y' = bx + dy + f. */
export type Matrix = readonly [number, number, number, number, number, number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export interface Box {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

export const EVERYWHERE: Box = { left: -Infinity, bottom: -Infinity, right: Infinity, top: Infinity };

export function matrixOf(numbers: readonly number[] = []): Matrix {
  const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = numbers;
  return [a, b, c, d, e, f];
}

/** First `m`, then `n`. */
export function multiply(m: Matrix, n: Matrix): Matrix {
  return [
    m[0] * n[0] + m[1] * n[2],
    m[0] * n[1] + m[1] * n[3],
    m[2] * n[0] + m[3] * n[2],
    m[2] * n[1] + m[3] * n[3],
    m[4] * n[0] + m[5] * n[2] + n[4],
    m[4] * n[1] + m[5] * n[3] + n[5],
  ];
}

export function invert([a, b, c, d, e, f]: Matrix): Matrix {
  const scale = a * d - b * c;
  return [d / scale, -b / scale, -c / scale, a / scale, (c * f - d * e) / scale, (b * e - a * f) / scale];
}

/** Turns what runs at this angle, in degrees anticlockwise, to run left to right. */
export function levelling(angle: number): Matrix {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  return [cos, -sin, sin, cos, 0, 0];
}

/** In whole degrees from 0 to 359. */
export const angleOf = (x: number, y: number): number => (Math.round((Math.atan2(y, x) * 180) / Math.PI) + 360) % 360;

/** The box around points given as x, y, x, y and so on. */
export function boxAround(points: readonly number[], m: Matrix = IDENTITY): Box {
  const box = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity };
  for (let index = 0; index < points.length; index += 2) {
    const x = points[index] ?? 0;
    const y = points[index + 1] ?? 0;
    const across = m[0] * x + m[2] * y + m[4];
    const up = m[1] * x + m[3] * y + m[5];
    box.left = Math.min(box.left, across);
    box.right = Math.max(box.right, across);
    box.bottom = Math.min(box.bottom, up);
    box.top = Math.max(box.top, up);
  }
  return box;
}

export function transformBox({ left, bottom, right, top }: Box, m: Matrix): Box {
  return boxAround([left, bottom, right, bottom, right, top, left, top], m);
}

export function unite(boxes: readonly Box[]): Box {
  const real = boxes.filter(({ left, right }) => left <= right);
  return boxAround(real.flatMap(({ left, bottom, right, top }) => [left, bottom, right, top]));
}

export function intersect(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    bottom: Math.max(a.bottom, b.bottom),
    right: Math.min(a.right, b.right),
    top: Math.min(a.top, b.top),
  };
}

export function grow({ left, bottom, right, top }: Box, by: number): Box {
  return { left: left - by, bottom: bottom - by, right: right + by, top: top + by };
}

export const widthOf = (box: Box): number => box.right - box.left;
export const heightOf = (box: Box): number => box.top - box.bottom;
export const centreOf = (box: Box): [number, number] => [(box.left + box.right) / 2, (box.bottom + box.top) / 2];

export const overlap = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top;

export const holds = (box: Box, [x, y]: readonly [number, number]): boolean =>
  x >= box.left && x <= box.right && y >= box.bottom && y <= box.top;

export const median = (values: readonly number[]): number => Float64Array.from(values).sort()[values.length >> 1] ?? 0;

/** A start point, then three points for each cubic curve; a straight piece has its ends for control points. */
export type Contour = number[];

export function lineTo(contour: Contour, x: number, y: number): void {
  contour.push(contour.at(-2) ?? x, contour.at(-1) ?? y, x, y, x, y);
}

export function rectangle({ left, bottom, right, top }: Box): Contour {
  const contour = [left, bottom];
  lineTo(contour, right, bottom);
  lineTo(contour, right, top);
  lineTo(contour, left, top);
  lineTo(contour, left, bottom);
  return contour;
}
