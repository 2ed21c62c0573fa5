import type { Level } from './pyramid.ts';
import { Sets } from './sets.ts';

/** A connected patch of edges, such as a letter or a small word: x and y of points on its outline, in turn. */
export type Mark = number[];

/** The least step in colour that can be an edge. */
export const FAINTEST = 8;

/** The step that ordinary text has. */
export const PLAIN = 40;

/** Letters taller than this are found at the next level. */
export const TALLEST = 56;

interface Runs {
  starts: number[];
  ends: number[];
}

const BLOCK = { width: 64, height: 40 };

/** The pixels of a level that differ from a neighbour, in reading order. */
export interface Edges {
  level: Level;
  positions: Int32Array;
  /** For each, its step to the right and then its step down: how large, and how long the straight edge that it is on. */
  steps: Uint8Array;
  lengths: Uint8Array;
}

export function edgesOf(level: Level): Edges {
  const { width, height } = level;
  const across = new Int8Array(width * height);
  const down = new Int8Array(width * height);
  let count = measureSteps(level, across, down);
  const positions = new Int32Array(count);
  count = 0;
  for (let at = 0; at < across.length; at++) if (across[at] || down[at]) positions[count++] = at;
  const steps = new Uint8Array(2 * count);
  const lengths = new Uint8Array(2 * count);
  for (const [way, plane] of [across, down].entries()) {
    for (let index = 0; index < count; index++)
      steps[2 * index + way] = Math.abs(plane[positions[index] as number] as number);
    measureLengths(plane, positions, way === 0 ? width : 1, lengths.subarray(way));
  }
  return { level, positions, steps, lengths };
}

/** Notes each pixel's step to the right and downwards, and counts the pixels that have one. */
function measureSteps({ width, height, data }: Level, across: Int8Array, down: Int8Array): number {
  const pixels = new Int32Array(data.buffer);
  let count = 0;
  for (let y = 0; y < height - 1; y++) {
    for (let at = y * width, end = at + width - 1; at < end; at++) {
      const pixel = pixels[at] as number;
      const right = pixels[at + 1] as number;
      const below = pixels[at + width] as number;
      if (pixel === right && pixel === below) continue;
      across[at] = stepBetween(pixel, right);
      down[at] = stepBetween(pixel, below);
      if (across[at] || down[at]) count++;
    }
  }
  return count;
}

/** The signed difference in the channel that differs most. */
function stepBetween(from: number, to: number): number {
  let most = 0;
  let least = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    const step = ((to >>> shift) & 255) - ((from >>> shift) & 255);
    if (step > most) most = step;
    if (step < least) least = step;
  }
  if (most < FAINTEST && -least < FAINTEST) return 0;
  return most > -least ? Math.min(most, 127) : Math.max(least, -127);
}

/** Notes in every second place the length of each straight edge. */
function measureLengths(steps: Int8Array, positions: Int32Array, stride: number, lengths: Uint8Array): void {
  const measured = new Uint8Array(steps.length);
  for (let index = 0; index < positions.length; index++) {
    const start = positions[index] as number;
    const step = steps[start] as number;
    if (step !== 0 && !measured[start]) {
      let end = start + stride;
      while (end < steps.length && (steps[end] as number) * step > 0) end += stride;
      const length = Math.min(255, (end - start) / stride);
      for (let at = start; at < end; at += stride) measured[at] = length;
    }
    lengths[2 * index] = measured[start] as number;
  }
}

/**
 * The patches of edges of at least some contrast, in the picture's own pixels. Leaving out straight edges as long as
 * `rule` frees letters from the underlines and borders that touch them.
 */
export function marksOf(edges: Edges, contrast: number, rule: number): Mark[] {
  const { width, scale } = edges.level;
  const all = runsOf(edges, contrast, rule);
  const { starts, ends } = contrast < PLAIN ? withoutGrain(all, edges.level) : all;
  const sets = new Sets(starts.length);
  for (let run = 0, above = 0; run < starts.length; run++) {
    const from = (starts[run] as number) - width;
    const to = (ends[run] as number) - width;
    while ((ends[above] as number) < from) above++;
    for (let other = above; other < run && (starts[other] as number) <= to; other++) sets.join(run, other);
  }
  const marks: Mark[] = [];
  for (const runs of sets.groups(3)) {
    const mark: Mark = [];
    for (const run of runs) {
      const y = Math.floor((starts[run] as number) / width);
      // An edge lies between its pixel and the next.
      const row = (y + 1) * scale;
      mark.push(
        ((starts[run] as number) - y * width + 1) * scale,
        row,
        ((ends[run] as number) - y * width) * scale,
        row,
      );
    }
    if ((mark.at(-1) as number) - (mark[1] as number) < 12 * TALLEST * scale) marks.push(mark);
  }
  return marks;
}

/** Runs of neighbouring edge pixels. None crosses the end of a row, since the last column has no edges. */
function runsOf({ positions, steps, lengths }: Edges, contrast: number, rule: number): Runs {
  const starts: number[] = [];
  const ends: number[] = [];
  const isEdge = (at: number): boolean => (steps[at] as number) >= contrast && (lengths[at] as number) < rule;
  let end = -1;
  for (let index = 0; index < positions.length; index++) {
    if (!isEdge(2 * index) && !isEdge(2 * index + 1)) continue;
    const at = positions[index] as number;
    if (at !== end) starts.push(at);
    end = at + 1;
    ends[starts.length - 1] = end;
  }
  return { starts, ends };
}

/** Faint text cannot be told from grain. Grain is where a block and one beside it have edges in every row. */
function withoutGrain({ starts, ends }: Runs, { width, height }: Level): Runs {
  const columns = Math.ceil(width / BLOCK.width) + 1;
  const columnOf = (at: number): number => Math.floor((at % width) / BLOCK.width);
  const inRow = new Uint8Array(columns * height);
  const busyRows = new Uint8Array(columns * Math.ceil(height / BLOCK.height));
  const blockOf = (at: number): number => Math.floor(at / width / BLOCK.height) * columns + columnOf(at);
  for (const start of starts) {
    const cell = Math.floor(start / width) * columns + columnOf(start);
    inRow[cell] = (inRow[cell] as number) + 1;
    if (inRow[cell] === 2) busyRows[blockOf(start)] = (busyRows[blockOf(start)] as number) + 1;
  }
  const isBusy = (block: number): boolean => (busyRows[block] ?? 0) >= BLOCK.height - 1;
  const isKept = (_: number, run: number): boolean => {
    const block = blockOf(starts[run] as number);
    return !isBusy(block) || !(isBusy(block - 1) || isBusy(block + 1));
  };
  return { starts: starts.filter(isKept), ends: ends.filter(isKept) };
}
