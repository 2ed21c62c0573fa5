import { kernel } from './kernel.ts';
import { type Patch, partOf } from './patch.ts';

// Lengths are in heights of the line's patch.

/** A blank this wide is no gap between the letters of a word. */
const WIDE_SPACE = 0.35;
/** The blank that is kept at each end of a segment. */
const MARGIN = 0.11;
/** Less than this is a letter or two, which are misread when they stand alone. */
const SHORTEST = 1;
/** A column with no more ink than this is blank. */
const BLANK = 0.15;

/**
 * Cuts the ink of a line at its wide spaces, such as those of a terminal or a table. The same word in another line
 * then gives the same pixels, and need not be read again.
 */
export function segmentsOf(line: Patch): Patch[] {
  const { width, height, pixels } = line;
  const ranges: [start: number, end: number][] = [];
  const isShort = ([start, end]: [number, number]): boolean => end - start < SHORTEST * height;
  for (const [column, peak] of kernel.floats(kernel.columnPeaks(pixels, width, height), width).entries()) {
    if (peak <= BLANK) continue;
    const last = ranges.at(-1);
    if (last && column - last[1] < WIDE_SPACE * height) last[1] = column + 1;
    else ranges.push([column, column + 1]);
  }
  const merged: typeof ranges = [];
  for (const [index, range] of ranges.entries()) {
    const [last, before] = [merged.at(-1), ranges[index - 1]];
    if (last && before && (isShort(range) || isShort(before))) last[1] = range[1];
    else merged.push([...range]);
  }
  const margin = Math.round(MARGIN * height);
  return merged.map(([start, end]) => partOf(line, start - margin, end + margin));
}
