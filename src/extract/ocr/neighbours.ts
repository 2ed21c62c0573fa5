import { type Area, heightOf, overlapAcross } from './geometry.ts';

/** Areas whose heights differ more than this are no neighbours unless they are very close. */
const MOST_RATIO = 4;

/**
 * Calls `visit` for every two areas of one angle that stand side by side, no further apart than `reach` heights of the
 * taller. It sweeps from left to right, and keeps for each horizontal band the areas that are still within reach.
 */
export function forNeighbours(
  areas: readonly Area[],
  reach: number,
  visit: (one: number, other: number) => void,
): void {
  let [tallest, total, highest] = [1, 1, Infinity];
  for (const area of areas) {
    tallest = Math.max(tallest, heightOf(area));
    total += heightOf(area);
    highest = Math.min(highest, area.top);
  }
  const bandsPerPixel = areas.length / total;
  const bands: number[][] = [];
  for (const index of fromLeftToRight(areas)) {
    const area = areas[index] as Area;
    const height = heightOf(area);
    const firstBand = Math.floor((area.top - highest) * bandsPerPixel);
    for (let band = firstBand; band <= (area.bottom - highest) * bandsPerPixel; band++) {
      while (bands.length <= band) bands.push([]);
      const open = bands[band] as number[];
      let kept = 0;
      for (let at = 0; at < open.length; at++) {
        const earlier = open[at] as number;
        const other = areas[earlier] as Area;
        const gap = area.left - other.right;
        const otherHeight = heightOf(other);
        if (gap > reach * Math.min(tallest, MOST_RATIO * otherHeight)) continue;
        open[kept++] = earlier;
        if (gap > reach * Math.max(height, otherHeight)) continue;
        const isFirstShared = band === firstBand || (other.top - highest) * bandsPerPixel >= band;
        if (isFirstShared && overlapAcross(area, other) > Math.min(height, otherHeight) / 2) visit(earlier, index);
      }
      open[kept++] = index;
      while (open.length > kept) open.pop();
    }
  }
}

/** The indexes of areas in the order of their left edges, by a counting sort of whole pixels. */
function fromLeftToRight(areas: readonly Area[]): Int32Array {
  let [first, last] = [0, 0];
  for (const { left } of areas) {
    first = Math.min(first, Math.floor(left));
    last = Math.max(last, Math.floor(left));
  }
  const starts = new Int32Array(last - first + 2);
  for (const { left } of areas) (starts[Math.floor(left) - first + 1] as number)++;
  for (let at = 1; at < starts.length; at++) (starts[at] as number) += starts[at - 1] as number;
  const order = new Int32Array(areas.length);
  areas.forEach(({ left }, index) => {
    order[(starts[Math.floor(left) - first] as number)++] = index;
  });
  return order;
}
