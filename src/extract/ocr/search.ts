import type { Bitmap } from '../types.ts';
import { Coverage } from './coverage.ts';
import type { Engine } from './engine.ts';
import { type Area, heightOf } from './geometry.ts';
import { kernel } from './kernel.ts';
import { type Line, linesOf } from './lines.ts';
import { type EdgeChoice, type Mark, marksOf, TALLEST } from './marks.ts';
import { hasMirroredText } from './mirror.ts';
import { pyramidOf } from './pyramid.ts';
import { LineReader } from './reader.ts';
import type { Reading } from './words.ts';

const DEGREE = Math.PI / 180;
const SQUARE = [0, -90];
/** A line is found from the nearest of these. Its own slope is then measured. */
const ANY = [...SQUARE, -45, 45, -22, 22, -68, 68];

const PLAIN: EdgeChoice = { contrasts: ['plain', 'strong'], ruleLength: TALLEST };
const UNRULED: EdgeChoice = { contrasts: ['plain', 'strong'], ruleLength: 13 };
const FAINT: EdgeChoice = { contrasts: ['faintest', 'faint'], ruleLength: TALLEST };

const PASSES = [
  // Plain text, and strong text on a busy ground.
  { edges: PLAIN, degrees: SQUARE, ratio: 2.2, least: 0.4 },
  // Slanted text, and again the words that were doubtful in their line, now apart from any icon beside them.
  { edges: PLAIN, degrees: ANY, ratio: 1.55, least: 1 },
  // Small text that touches an underline, a badge or the borders of a cell.
  { edges: UNRULED, degrees: SQUARE, ratio: 1.55, least: 1.5 },
  // Faint text.
  { edges: FAINT, degrees: ANY, ratio: 2.2, least: 2 },
];

export interface FoundText {
  readings: Reading[];
  hasMirroredText(): boolean;
}

/**
 * Finds and reads the lines of a picture. Each pass takes the likeliest lines first and leaves out what has been
 * read with confidence, so plain text is read once and hard text several times. The `known` areas are left out too.
 */
export function findText(bitmap: Bitmap, engine: Engine, known: readonly Area[] = []): FoundText {
  const levels = pyramidOf(bitmap);
  const found = levels.map((level) => ({ scale: level.scale, marks: marksOf(level, [PLAIN, UNRULED, FAINT]) }));
  const coverage = new Coverage(bitmap);
  for (const area of known) coverage.add(area, 'sure');
  const reader = new LineReader(levels, coverage, engine);
  for (const [pass, { edges, degrees, ...grouping }] of PASSES.entries()) {
    const lines = found.flatMap(({ scale, marks }) =>
      (marks.get(edges) ?? []).flatMap((all) => {
        const openness = all.map((mark) => coverage.openness(mark));
        return degrees.flatMap((degree) => {
          const angle = degree * DEGREE;
          const open = all.filter((_, index) => openness[index]?.(angle));
          return linesOf(open, angle, scale, grouping);
        });
      }),
    );
    const isNew = novelty();
    const isOpen = (line: Line): boolean =>
      holdsForMost(line, (mark) => coverage.openness(mark, heightOf(line))(line.angle));
    for (const line of lines.sort((a, b) => b.score - a.score))
      if (isOpen(line) && isNew(line)) kernel.scoped(() => reader.read(line, pass > 0));
  }
  const unread = reader.unread.filter(({ line }) => !holdsForMost(line, (mark) => coverage.isSure(mark)));
  return { readings: reader.readings, hasMirroredText: () => hasMirroredText(unread, levels, engine) };
}

/** Whether a test holds for most of a line, counting each mark by its size. */
function holdsForMost({ marks }: Line, test: (mark: Mark) => boolean): boolean {
  return marks.reduce((sum, mark) => sum + (test(mark) ? mark.length : -mark.length), 0) > 0;
}

/** Returns a test that is true for an area unless much the same one was tested before. */
function novelty(): (area: Area) => boolean {
  const seen = new Map<number, Area[]>();
  return (area) => {
    const slack = Math.max(1.5, 0.15 * heightOf(area));
    const band = Math.round(area.top / 32);
    const isSame = (other: Area): boolean =>
      Math.abs(other.angle - area.angle) < 0.01 &&
      Math.max(Math.abs(other.top - area.top), Math.abs(other.bottom - area.bottom)) <= slack &&
      Math.max(Math.abs(other.left - area.left), Math.abs(other.right - area.right)) <= 4 * slack;
    if ([band - 1, band, band + 1].some((near) => seen.get(near)?.some(isSame))) return false;
    seen.set(band, [...(seen.get(band) ?? []), area]);
    return true;
  };
}
