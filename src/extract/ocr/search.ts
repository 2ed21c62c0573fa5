import type { Bitmap } from '../types.ts';
import { Coverage } from './coverage.ts';
import type { Engine } from './engine.ts';
import { type Area, heightOf, lengthOf, upsideDown } from './geometry.ts';
import { type Line, linesOf } from './lines.ts';
import { CONTRASTS, edgesOf, marksOf } from './marks.ts';
import { pyramidOf } from './pyramid.ts';
import { type Cutting, cut, stripOf, textureOf } from './strip.ts';

export interface Word extends Area {
  text: string;
  confidence: number;
}

/** The words of one line, as one attempt read them. */
export interface Reading {
  words: Word[];
  /** It stands on an even ground and is built like writing, whether or not the engine knows its script. */
  isPlain: boolean;
}

const DEGREE = Math.PI / 180;
/** The directions in which lines are sought, and how many heights long one must be. Its own slope is then measured. */
const DIRECTIONS = [
  { angles: [0, -90], shortest: 1.3 },
  { angles: [-45, 45, -22, 22, -68, 68], shortest: 2.5 },
];

/** A word read with this confidence is not looked at again. */
export const SURE = 80;
/** A line read with less than this may be upside down. */
const DOUBTFUL = 55;

/**
 * Finds and reads the lines of a picture. It looks at every scale, contrast and direction, likeliest first, and each
 * look leaves out what has been read with confidence: plain text is read once, and hard text several times.
 */
export async function findText(bitmap: Bitmap, start: () => Promise<Engine>): Promise<Reading[]> {
  const levels = pyramidOf(bitmap);
  const coverage = new Coverage(bitmap);
  const isNew = novelty();
  const readings: Reading[] = [];
  /** Counts the vote on which way up the text of each direction is. */
  const turned = new Map<number, number>();

  async function read(line: Line): Promise<void> {
    if (line.marks.every((mark) => coverage.holds(mark)) || !isNew(line)) return;
    const cutting = cut(levels, line);
    const { strokes, ground, noise } = textureOf(cutting);
    const aspect = lengthOf(line) / heightOf(line);
    if (strokes < Math.max(3, 0.6 * aspect) || ground < 0.3 || noise > 0.25) return;
    const engine = await start();
    const direction = Math.round(line.angle);
    const votes = turned.get(direction) ?? 0;
    const attempts = [() => cutting, () => cut(levels, upsideDown(line))];
    if (votes > 0) attempts.reverse();
    let best: Word[] = [];
    for (const attempt of attempts) {
      const words = wordsOf(attempt(), engine);
      // Upside-down letters often look like others, so a turn must be clearly better.
      if (best.length === 0 || confidenceOf(words) > confidenceOf(best) + 10) best = words;
      if (confidenceOf(best) >= (direction === 0 ? DOUBTFUL : SURE) || Math.abs(votes) > 60 || aspect < 2) break;
    }
    const sure = best.filter((word) => word.confidence >= SURE && isCredible(word, line));
    for (const word of sure) coverage.add(word);
    const letters = sure.reduce((sum, { text }) => sum + (text.length > 3 ? text.length : 0), 0);
    turned.set(direction, votes + (sure[0]?.angle === line.angle ? -letters : letters));
    readings.push({ words: best, isPlain: ground > 0.5 && noise < 0.02 && strokes >= Math.max(6, aspect) });
  }

  for (const level of levels) {
    const edges = edgesOf(level);
    for (const contrast of CONTRASTS) {
      let marks = marksOf(edges, contrast);
      for (const { angles, shortest } of DIRECTIONS) {
        marks = marks.filter((mark) => !coverage.holds(mark));
        const lines = angles
          .flatMap((angle) => linesOf(marks, angle * DEGREE, level.scale))
          .filter((line) => lengthOf(line) >= heightOf(line) * (line.angle === 0 ? shortest : Math.max(2, shortest)));
        for (const line of lines.sort((a, b) => b.score - a.score)) await read(line);
      }
    }
  }
  return readings;
}

/** Whether a word accounts for its pixels: a few confident letters do not explain a long stretch. */
function isCredible(word: Word, line: Area): boolean {
  return lengthOf(word) <= (word.text.length * 1.3 + 2) * heightOf(line) && /[\p{L}\p{N}]/u.test(word.text);
}

/** Returns a test that is true for an area unless much the same one was tested before. */
function novelty(): (area: Area) => boolean {
  const seen = new Map<number, Area[]>();
  return (area) => {
    const slack = Math.max(1, 0.12 * heightOf(area));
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

function wordsOf(cutting: Cutting, engine: Engine): Word[] {
  const { area } = cutting;
  const at = (fraction: number): number => area.left + fraction * lengthOf(area);
  return engine(stripOf(cutting)).map(({ text, confidence, from, to }) => ({
    ...area,
    left: at(from),
    right: at(to),
    text,
    confidence,
  }));
}

/** The mean confidence of some words, by their length. */
export function confidenceOf(words: readonly Word[]): number {
  const total = words.reduce((sum, { text }) => sum + text.length, 0);
  return words.reduce((sum, { text, confidence }) => sum + (confidence * text.length) / total, 0);
}
