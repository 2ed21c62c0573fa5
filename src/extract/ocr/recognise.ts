import { createHash } from 'node:crypto';
import type { Bitmap } from '../types.ts';
import { type Engine, startEngine } from './engine.ts';
import { erasedPart } from './erased.ts';
import { layOut } from './layout.ts';
import { findText } from './search.ts';
import { confidenceOf, type Layout, type PictureText, type Reading, type Word } from './words.ts';

/** Three letters need at least this many pixels, one way and the other. */
const SMALLEST = { short: 6, long: 12 };
const REMEMBERED_PICTURES = 500;
const REMEMBERED_LINES = 20_000;

const engines = new Map<string, Promise<Engine>>();
const pictures = new Map<string, Layout>();
const lines = new Map<string, ReturnType<Engine>>();

export async function recognise(bitmap: Bitmap, languages: readonly string[]): Promise<PictureText> {
  const { width, height, data } = bitmap;
  if (data.length !== width * height * 4) throw new RangeError('the pixels do not fill the picture');
  if (Math.min(width, height) < SMALLEST.short || Math.max(width, height) < SMALLEST.long) return { shown: layOut([]) };
  const shown = await readPixels(bitmap, languages);
  const erased = erasedPart(bitmap);
  return { shown, erased: erased && (await readPixels(erased, languages)) };
}

async function readPixels(bitmap: Bitmap, languages: readonly string[]): Promise<Layout> {
  const key = digestOf(languages, bitmap.width, bitmap.data);
  let layout = pictures.get(key);
  if (!layout) {
    const readings = await findText(bitmap, () => engineFor(languages));
    layout = layOut(readings.some(showsText) ? readings.filter(mayBeText) : []);
    remember(pictures, key, layout, REMEMBERED_PICTURES);
  }
  return layout;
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
