import { ACCENTS, RIGHT_TO_LEFT } from './letters.ts';
import type { GlyphRun } from './marks.ts';

/** Runs that stand side by side, with their extent in the coordinates of `GlyphRun`. */
export interface Line {
  text: string;
  runs: GlyphRun[];
  start: number;
  end: number;
  v: number;
  size: number;
  angle: number;
}

// Distances are in ems.
const WORD_GAP = 0.14;
const COLUMN_GAP = 0.95;
const SAME_ROW = 0.45;

/** Lines in the order in which they were drawn. This reading survives overlaps, curves and tight columns. */
export function drawnLines(runs: readonly GlyphRun[]): Line[] {
  const lines: Line[] = [];
  let from = 0;
  for (let index = 1; index <= runs.length; index++) {
    const last = runs[index - 1] as GlyphRun;
    const next = runs[index];
    if (next && continues(last, next)) continue;
    lines.push(lineOf(runs.slice(from, index), false));
    from = index;
  }
  return lines;
}

function continues(last: GlyphRun, next: GlyphRun): boolean {
  const size = Math.max(last.style.size, next.style.size);
  const gap = gapBetween(last, next);
  const level = last.style.angle !== next.style.angle || Math.abs(next.v - last.v) < SAME_ROW * size;
  return level && gap > -1.2 * size && gap < COLUMN_GAP * size;
}

function gapBetween(last: GlyphRun, next: GlyphRun): number {
  const from = last.style;
  const to = next.style;
  const end = last.u + last.width;
  if (from.angle === to.angle) return next.u - end;
  const across = next.u * to.cos - next.v * to.sin - (end * from.cos - last.v * from.sin);
  const up = next.u * to.sin + next.v * to.cos - (end * from.sin + last.v * from.cos);
  return Math.hypot(across, up);
}

/** Lines by position alone, top to bottom and left to right for each direction of writing, cut at wide gaps. */
export function placedLines(drawn: readonly Line[]): Line[] {
  const sorted = drawn.toSorted((a, b) => a.angle - b.angle || b.v - a.v);
  const lines: Line[] = [];
  for (let from = 0, to = 1; from < sorted.length; to++) {
    const first = sorted[from] as Line;
    const next = sorted[to];
    if (next?.angle === first.angle && first.v - next.v < SAME_ROW * Math.min(first.size, next.size) * 1.1) continue;
    for (const line of cutRow(sorted.slice(from, to))) lines.push(line);
    from = to;
  }
  return lines;
}

function cutRow(row: Line[]): Line[] {
  row.sort((a, b) => a.start - b.start);
  const groups: Line[][] = [];
  let end = -Infinity;
  for (const line of row) {
    const group = groups.at(-1);
    // Letters set far apart are each a line of their own so far.
    const reach = line.text.length === 1 && group?.at(-1)?.text.length === 1 ? 1.5 : COLUMN_GAP;
    if (group && line.start - end < reach * line.size) group.push(line);
    else groups.push([line]);
    end = Math.max(end, line.end);
  }
  return groups.map((group) => {
    const [only] = group;
    if (only && group.length === 1 && PLAIN.has(only)) return only;
    const runs = group.flatMap((line) => line.runs);
    if (runs.every(({ style }) => style.angle === only?.angle)) runs.sort((a, b) => a.u - b.u);
    return lineOf(withoutOverprint(runs), true);
  });
}

/** Lines that read the same by position as by order of drawing, which most do. */
const PLAIN = new WeakSet<Line>();

/** Bold and shadows are often made by drawing text again, slightly aside. */
function withoutOverprint(runs: GlyphRun[]): GlyphRun[] {
  return runs.filter((run, index) => {
    const last = runs[index - 1];
    return !(last?.text === run.text && Math.abs(run.u - last.u) < (0.4 * run.width) / run.characters.length);
  });
}

/**
 * A line as drawn takes every drawn space for a word break. A line as placed drops those that take no room, and sets
 * a raised footnote mark apart.
 */
function lineOf(runs: GlyphRun[], placed: boolean): Line {
  const first = runs[0] as GlyphRun;
  const parts: string[] = [];
  let { u: start, v, style } = first;
  let end = start + first.width;
  let plain = true;
  let last: GlyphRun | undefined;
  for (let index = 0; index < runs.length; index++) {
    const run = runs[index] as GlyphRun;
    const { size } = run.style;
    if (last) {
      const same = last.style === run.style;
      const gap = (same ? run.u - last.u - last.width : gapBetween(last, run)) / size;
      const raised = !same && size !== last.style.size && Math.abs(run.v - last.v) > 0.2 * size;
      plain &&= !raised && gap > (run.spaced ? 0.02 : -0.2);
      if (gap < -0.2 && joinAccent(parts, last, run)) {
        if (ACCENTS.has(last.text)) last = run;
        continue;
      }
      const parted =
        gap > WORD_GAP && (!isSingle(run) || !isSingle(last) || gap > WORD_GAP + trackingAt(runs, index, placed));
      if (parted || (placed ? raised || (run.spaced && gap > 0.02) : run.spaced)) parts.push(' ');
    }
    parts.push(run.text);
    if (size > style.size) ({ v, style } = run);
    if (run.u < start) start = run.u;
    if (run.u + run.width > end) end = run.u + run.width;
    last = run;
  }
  let text = parts.join('');
  if (RIGHT_TO_LEFT.test(text)) text = inLogicalOrder(parts);
  const line = { text, runs, start, end, v, size: style.size, angle: first.style.angle };
  if (plain && !/\d \d \d/.test(text)) PLAIN.add(line);
  return line;
}

const isSingle = ({ characters }: GlyphRun): boolean => characters.length === 1;

/** The letter spacing around a gap. Evenly spaced digits may be a number or a row of cells, and are read both ways. */
function trackingAt(runs: readonly GlyphRun[], index: number, withDigits: boolean): number {
  if (runs[index]?.text === '.') return 0;
  const near = runs.slice(Math.max(0, index - 4), index + 4);
  const counts = (run: GlyphRun): boolean => isSingle(run) && (withDigits || !/\d/.test(run.text));
  const gaps = near.slice(1).flatMap((run, at) => {
    const last = near[at] as GlyphRun;
    return counts(last) && counts(run) && !run.spaced ? [gapBetween(last, run) / run.style.size] : [];
  });
  return gaps.length < 3 ? 0 : Math.max(0, gaps.sort((a, b) => a - b)[(gaps.length - 1) >> 1] ?? 0);
}

/** Given two overlapping runs of which the first is the last part, joins them if one is an accent. */
function joinAccent(parts: string[], last: GlyphRun, run: GlyphRun): boolean {
  const [before, after] = [ACCENTS.get(last.text), ACCENTS.get(run.text)];
  if (!before && !after) return false;
  parts[parts.length - 1] = before
    ? run.text.replace(/^ı/, 'i').replace(/./u, `$&${before}`)
    : `${parts.at(-1)}${after}`;
  return true;
}

/** Pages hold right-to-left text as it looks. Numbers and Latin words within it run the other way. */
function inLogicalOrder(parts: readonly string[]): string {
  const sides = parts.map((part) => (RIGHT_TO_LEFT.test(part) ? 'R' : /[\p{L}\p{N}]/u.test(part) ? 'L' : '-')).join('');
  const mostlyRight = sides.split('R').length >= sides.split('L').length;
  const ordered = [...parts];
  for (const { 0: run, index } of sides.matchAll(mostlyRight ? /L([L-]*L)?/g : /R([R-]*R)?/g)) {
    for (let at = 0; at < run.length; at++) ordered[index + at] = parts[index + run.length - 1 - at] ?? '';
  }
  return (mostlyRight ? ordered.reverse() : ordered).join('');
}
