import type { Bitmap } from '../types.ts';
import { Coverage } from './coverage.ts';
import type { Engine } from './engine.ts';
import { type Area, heightOf } from './geometry.ts';
import { type Line, linesOf } from './lines.ts';
import { edgesOf, FAINTEST, type Mark, marksOf, PLAIN, TALLEST } from './marks.ts';
import { pyramidOf } from './pyramid.ts';
import { LineReader } from './reader.ts';
import type { Reading } from './words.ts';

const DEGREE = Math.PI / 180;
const STRONG = 96;
const SQUARE = [0, -90];
/** A line is found from the nearest of these. Its own slope is then measured. */
const ANY = [...SQUARE, -45, 45, -22, 22, -68, 68];

/**
 * The looks taken at a picture. `contrasts` are the steps in colour that count as an edge, and a straight edge as long
 * as `rule` is no part of a letter.
 */
const LOOKS = [
  // Plain text, and strong text on a busy ground.
  { contrasts: [PLAIN, STRONG], rule: TALLEST, degrees: SQUARE, ratio: 2.2, least: 0.4 },
  // Slanted text, and again the words that were doubtful in their line, now apart from any icon beside them.
  { contrasts: [PLAIN, STRONG], rule: TALLEST, degrees: ANY, ratio: 1.55, least: 1 },
  // Small text that touches an underline, a badge or the borders of a cell.
  { contrasts: [PLAIN, STRONG], rule: 13, degrees: SQUARE, ratio: 1.55, least: 1.5 },
  // Faint text.
  { contrasts: [FAINTEST, 20], rule: TALLEST, degrees: ANY, ratio: 2.2, least: 2 },
];

/**
 * Finds and reads the lines of a picture. Each look takes the likeliest lines first and leaves out what has been
 * read with confidence, so plain text is read once and hard text several times.
 */
export async function findText(bitmap: Bitmap, start: () => Promise<Engine>): Promise<Reading[]> {
  const levels = pyramidOf(bitmap);
  const edges = levels.map(edgesOf);
  const coverage = new Coverage(bitmap);
  const reader = new LineReader(levels, coverage, start);
  const found = new Map<string, Mark[]>();
  for (const [look, { contrasts, rule, degrees, ...stringing }] of LOOKS.entries()) {
    const lines = edges.flatMap((level) =>
      contrasts.flatMap((contrast) => {
        const { scale } = level.level;
        const key = `${scale} ${contrast} ${rule}`;
        const marks = found.get(key) ?? marksOf(level, contrast, rule);
        found.set(key, marks);
        return degrees.flatMap((degree) => {
          const open = marks.filter((mark) => coverage.isOpen(mark, degree * DEGREE));
          return linesOf(open, degree * DEGREE, scale, stringing);
        });
      }),
    );
    const isNew = novelty();
    for (const line of lines.sort((a, b) => b.score - a.score))
      if (isMostlyOpen(line, coverage) && isNew(line)) await reader.read(line, look > 0);
  }
  return reader.readings;
}

function isMostlyOpen(line: Line, coverage: Coverage): boolean {
  const balance = line.marks.reduce(
    (sum, mark) => sum + mark.length * (coverage.isOpen(mark, line.angle, heightOf(line)) ? 1 : -1),
    0,
  );
  return balance > 0;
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
