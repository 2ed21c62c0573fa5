import { createHash } from 'node:crypto';
import { boxedPng } from '../pixels/preview.ts';
import { lastAtMost } from '../text-builder.ts';
import type { Bitmap, ExtractSettings, TextPiece } from '../types.ts';
import { otherSpellings } from './codes.ts';
import { type Engine, startEngine } from './engine.ts';
import { erasedPart } from './erased.ts';
import { boxAround } from './geometry.ts';
import { type Layout, layOut } from './layout.ts';
import { confidenceOf, type Reading, type Word } from './reader.ts';
import { findText } from './search.ts';

/** Three letters need at least this many pixels, one way and the other. */
const SMALLEST = { short: 6, long: 12 };
const REMEMBERED_PICTURES = 500;
const REMEMBERED_LINES = 20_000;

const engines = new Map<string, Promise<Engine>>();
const pictures = new Map<string, Layout>();
const lines = new Map<string, ReturnType<Engine>>();

/** The text that a picture shows; nothing, if it shows none. */
export async function* readPicture(bitmap: Bitmap, { ocr }: Pick<ExtractSettings, 'ocr'>): AsyncIterable<TextPiece> {
  const { width, height, data } = bitmap;
  if (data.length !== width * height * 4) throw new RangeError('the pixels do not fill the picture');
  if (!ocr || Math.min(width, height) < SMALLEST.short || Math.max(width, height) < SMALLEST.long) return;
  yield* readPixels(bitmap, ocr.languages);
  const erased = erasedPart(bitmap);
  if (!erased) return;
  for await (const piece of readPixels(erased, ocr.languages)) yield { ...piece, place: 'under transparent pixels' };
}

async function* readPixels(bitmap: Bitmap, languages: readonly string[]): AsyncIterable<TextPiece> {
  const key = digestOf(languages, bitmap.width, bitmap.data);
  let layout = pictures.get(key);
  if (!layout) {
    const readings = await findText(bitmap, () => engineFor(languages));
    layout = layOut(readings.some(showsText) ? readings.filter(mayBeText) : []);
    remember(pictures, key, layout, REMEMBERED_PICTURES);
  }
  const { blocks, others } = layout;
  if (blocks.length === 0) return;
  const [first, second] = [pieceOf(blocks, bitmap), pieceOf([...others, ...respelt(others)], bitmap)];
  yield first;
  if (second.text !== first.text) yield { ...second, secondaryReading: true };
}

/** One engine a thread. It reads equal lines once, since frames and screenshots of one product share most of theirs. */
function engineFor(languages: readonly string[]): Promise<Engine> {
  const name = languages.join('+');
  const engine =
    engines.get(name) ??
    startEngine(languages).then(
      (read): Engine =>
        (strip) => {
          const key = digestOf(languages, strip.width, strip.grey);
          const tokens = lines.get(key) ?? read(strip);
          remember(lines, key, tokens, REMEMBERED_LINES);
          return tokens;
        },
    );
  engines.set(name, engine);
  return engine;
}

function digestOf(languages: readonly string[], width: number, pixels: Bitmap['data']): string {
  return createHash('sha256').update(`${languages} ${width} `).update(pixels).digest('base64');
}

function remember<T>(memory: Map<string, T>, key: string, value: T, most: number): void {
  memory.set(key, value);
  if (memory.size > most) memory.delete(memory.keys().next().value as string);
}

/** The engine finds a letter or two in any texture, but not a word that it is sure of. */
function showsText({ words, isPlain }: Reading): boolean {
  const isWord = ({ text, confidence }: Word): boolean =>
    /[\p{L}\p{N}]{5}/u.test(text)
      ? confidence >= 55
      : confidence >= 80 && /[\p{L}\p{N}]{3}|\p{Ideographic}{2}/u.test(text);
  return words.some(isWord) || (isPlain && words.length > 0);
}

function mayBeText(reading: Reading): boolean {
  const { words } = reading;
  return showsText(reading) || confidenceOf(words) >= 60 || words.some(({ text }) => /[\p{L}\p{N}]{6}/u.test(text));
}

function respelt(rows: readonly Word[][]): Word[][] {
  return rows.flat().flatMap((word) => otherSpellings(word.text).map((text) => [{ ...word, text }]));
}

function pieceOf(rows: readonly Word[][], bitmap: Bitmap): TextPiece {
  const words = rows.flat();
  const texts = rows.flatMap((row) => row.map(({ text }, index) => text + (index === row.length - 1 ? '\n' : ' ')));
  let size = 0;
  const starts = texts.map((text) => {
    size += Buffer.byteLength(text);
    return size - Buffer.byteLength(text);
  });
  const boxBetween = (start: number, end: number) =>
    boxAround(words.slice(lastAtMost(starts, start), lastAtMost(starts, end - 1) + 1));
  return {
    kind: 'text',
    text: texts.join(''),
    ocr: true,
    locate(offset) {
      const { x, y, width, height } = boxBetween(offset, offset + 1);
      const row = thirdOf(['top', 'middle', 'bottom'], (y + height / 2) / bitmap.height);
      const column = thirdOf(['left', 'centre', 'right'], (x + width / 2) / bitmap.width);
      return `text in the picture, ${row} ${column}`;
    },
    preview: (start, end) => boxedPng(bitmap, boxBetween(start, end)),
  };
}

function thirdOf(names: readonly [string, string, string], fraction: number): string {
  return fraction < 1 / 3 ? names[0] : fraction < 2 / 3 ? names[1] : names[2];
}
