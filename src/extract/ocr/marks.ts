import type { Level } from './pyramid.ts';
import { Sets } from './sets.ts';

/** A connected patch of edges, such as a letter or a small word: x and y of points on its outline, in turn. */
export type Mark = number[];

/** The steps in colour that count as an edge: plain text, text on a busy ground, and faint text. */
export const CONTRASTS = [40, 96, 9] as const;
const FAINTEST = Math.min(...CONTRASTS);

/** A straight edge of this length is a rule or a border. Letters so large are found at the next level. */
export const RULE_LENGTH = 56;

/** The pixels of a level that differ from a neighbour, in reading order, and by how much. */
export interface Edges {
  level: Level;
  positions: Int32Array;
  strengths: Uint8Array;
}

export function edgesOf(level: Level): Edges {
  const { width, height } = level;
  const across = new Int8Array(width * height);
  const down = new Int8Array(width * height);
  let count = measureSteps(level, across, down);
  const positions = new Int32Array(count);
  count = 0;
  for (let at = 0; at < across.length; at++) if (across[at] || down[at]) positions[count++] = at;
  eraseRules(across, positions, width);
  eraseRules(down, positions, 1);
  const strengths = new Uint8Array(count);
  for (let index = 0; index < count; index++) {
    const at = positions[index] as number;
    strengths[index] = Math.max(Math.abs(across[at] as number), Math.abs(down[at] as number));
  }
  return { level, positions, strengths };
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

/** Frees letters from the underlines, table rules and borders that touch them. */
function eraseRules(steps: Int8Array, positions: Int32Array, stride: number): void {
  for (let index = 0; index < positions.length; index++) {
    const start = positions[index] as number;
    const step = steps[start] as number;
    if (step === 0 || (start >= stride && (steps[start - stride] as number) * step > 0)) continue;
    let end = start + stride;
    while (end < steps.length && (steps[end] as number) * step > 0) end += stride;
    if (end - start >= RULE_LENGTH * stride) for (let at = start; at < end; at += stride) steps[at] = 0;
  }
}

/** The patches of edges of at least some contrast that are of a size to be text, in the picture's own pixels. */
export function marksOf(edges: Edges, contrast: number): Mark[] {
  const { width, scale } = edges.level;
  const { starts, ends } = runsOf(edges, contrast);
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
    if ((mark.at(-1) as number) - (mark[1] as number) < 12 * RULE_LENGTH * scale) marks.push(mark);
  }
  return marks;
}

/** Runs of neighbouring edge pixels. None crosses the end of a row, since the last column has no edges. */
function runsOf({ positions, strengths }: Edges, contrast: number): { starts: number[]; ends: number[] } {
  const starts: number[] = [];
  const ends: number[] = [];
  let end = -1;
  for (let index = 0; index < positions.length; index++) {
    if ((strengths[index] as number) < contrast) continue;
    const at = positions[index] as number;
    if (at !== end) starts.push(at);
    end = at + 1;
    ends[starts.length - 1] = end;
  }
  return { starts, ends };
}
