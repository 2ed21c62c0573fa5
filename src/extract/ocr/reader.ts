import type { Coverage } from './coverage.ts';
import type { Engine } from './engine.ts';
import { type Area, heightOf, lengthOf, upsideDown } from './geometry.ts';
import { kernel } from './kernel.ts';
import type { Line } from './lines.ts';
import type { Unread } from './mirror.ts';
import { filtered, type Patch, partOf, patchOf } from './patch.ts';
import type { Level } from './pyramid.ts';
import { textureOf } from './texture.ts';
import { toWordEdges } from './word-edges.ts';
import { confidenceOf, isSure, isSureWord, type Reading, SURE, type Word } from './words.ts';

/** A line read with less than this may be no text. */
const DOUBTFUL = 50;
/** A word read with less than this may stand on a ground of its own. */
const GARBLED = 45;
/** After this many sure letters in one direction, it is taken for the way up of the picture. */
const SETTLED = 12;
/** A line that scores less than this is too short or too loose to be worth a second way of reading. */
const WEAK = 2.5;
/** In pixels. Lower letters cannot be told from the texture of a photograph. */
const SMALLEST_ON_BUSY_GROUND = 9;

/** The engine's time goes by width, and narrowed text reads as well. Widening parts letters that run together. */
const STRETCH = { plain: 0.8, hard: 1.15 };

/** Reads the lines of one picture, each in as many ways as it takes. */
export class LineReader {
  readonly readings: Reading[] = [];
  /** The lines that look like writing, and that gave no sure text either way up. */
  readonly unread: Unread[] = [];
  readonly #levels: readonly Level[];
  readonly #coverage: Coverage;
  readonly #engine: Engine;
  /** For each direction, the sure letters read upright less those read upside down. */
  readonly #upright = new Map<number, number>();

  constructor(levels: readonly Level[], coverage: Coverage, engine: Engine) {
    this.#levels = levels;
    this.#coverage = coverage;
    this.#engine = engine;
  }

  read(line: Line, isRetry: boolean): void {
    const direction = Math.round(line.angle);
    const votes = this.#upright.get(direction) ?? 0;
    const [likely, other] = votes < 0 ? [upsideDown(line), line] : [line, upsideDown(line)];
    let reading = this.#readOneWay(likely, line.score, isRetry);
    if (!reading) return;
    if (mayBeUpsideDown(line, reading, votes)) {
      const turned = this.#readOneWay(other, line.score, isRetry);
      if (turned && confidenceOf(turned.words) > confidenceOf(reading.words) + 10) reading = turned;
    }
    this.readings.push(reading);

    const { words, isPlain } = reading;
    if (!words.some(isSureWord)) this.unread.push({ line, reading });
    const isText = words.some(({ text }) => /[\p{L}\p{N}]{4}/u.test(text)) && confidenceOf(words) >= DOUBTFUL;
    if (isText || isPlain) this.#coverage.add(line, isText ? 'doubtful' : 'illegible');
    let letters = 0;
    for (const word of words.filter((word) => isSure(word) && (isText || confidenceOf(words) >= SURE))) {
      this.#coverage.add(word, 'sure');
      if (word.text.length > 3) letters += word.angle === line.angle ? word.text.length : -word.text.length;
    }
    this.#upright.set(direction, votes + letters);
  }

  /** The best of a reading against the ground and, where that fails, of the other ways to tell ink from it. */
  #readOneWay(area: Area, score: number, isRetry: boolean): Reading | undefined {
    let patch = patchOf(this.#levels, area);
    let byGround = filtered(patch, kernel.inkByGround);
    const { isWriting, isPlain, isEven } = textureOf(byGround);
    const whole = isWriting && isEven ? toWordEdges(this.#levels, area) : area;
    if (lengthOf(whole) > lengthOf(area)) {
      patch = patchOf(this.#levels, whole);
      byGround = filtered(patch, kernel.inkByGround);
    }
    let words = isWriting
      ? this.#wordsOf(isRetry ? filtered(byGround, kernel.withoutRules) : byGround, isRetry || !isEven)
      : undefined;
    const isGarbled = !words || words.some(({ confidence }) => confidence < GARBLED);
    const filters = [
      ...(isGarbled && area.angle === 0 ? [kernel.inkByContrast] : []),
      ...(isEven ? [] : [kernel.inkByColour]),
    ];
    const isHopeless = score < WEAK || (!isWriting && heightOf(area) < SMALLEST_ON_BUSY_GROUND);
    for (const filter of isHopeless ? [] : filters) {
      if (words?.length && words.every(isSure)) break;
      words = this.#improved(words, filtered(patch, filter));
    }
    return words && { words, isPlain };
  }

  /** Reads again from other ink what lies between the sure words at the ends of a line, and keeps the better reading. */
  #improved(words: Word[] | undefined, ink: Patch): Word[] | undefined {
    const all = words ?? [];
    const isAnchored = all.some(isSureWord);
    const first = isAnchored ? all.findIndex((word) => !isSure(word)) : 0;
    const end = isAnchored ? all.findLastIndex((word) => !isSure(word)) + 1 : all.length;
    const columnAt = (along: number): number => Math.round(((along - ink.area.left) * ink.width) / lengthOf(ink.area));
    const part = partOf(ink, columnAt(all[first - 1]?.right ?? -Infinity), columnAt(all[end]?.left ?? Infinity));
    const { isWriting, isDense } = textureOf(part);
    if (!isWriting || !isDense) return words;
    const others = this.#wordsOf(part, true);
    const changed = all.toSpliced(first, end - first, ...others);
    const isBetter = confidenceOf(others) > confidenceOf(all.slice(first, end));
    // The reading that is less sure may still be the one that has a name right.
    this.readings.push({ words: isBetter ? all : changed, isPlain: false });
    return isBetter ? changed : words;
  }

  #wordsOf(ink: Patch, isHard: boolean): Word[] {
    return this.#engine(ink, isHard ? STRETCH.hard : STRETCH.plain);
  }
}

/**
 * The rows of a page share one way up. Once that is known, a line must be longer and read worse to be turned over. A
 * slanted label may stand either way, whatever the others do.
 */
function mayBeUpsideDown({ angle, score }: Line, { words }: Reading, votes: number): boolean {
  const confidence = confidenceOf(words);
  const isSlanted = Math.abs(Math.sin(2 * angle)) > 0.2;
  if (!isSlanted && Math.abs(votes) >= SETTLED)
    return score >= 2 * WEAK && confidence < DOUBTFUL + 10 && !words.some(isSureWord);
  return score >= WEAK && confidence < (Math.abs(angle) < 0.1 && votes >= 0 ? DOUBTFUL + 15 : SURE);
}
