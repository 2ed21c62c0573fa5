import { createHash } from 'node:crypto';
import { MIRRORED, oriented } from '../pixels/orientation.ts';
import type { Bitmap } from '../types.ts';
import { type Engine, engineFor } from './engine.ts';
import { erasedPart } from './erased.ts';
import { type Area, mirrored } from './geometry.ts';
import { layOut } from './layout.ts';
import { Recent } from './recent.ts';
import { findText } from './search.ts';
import { confidenceOf, isSureWord, type Layout, type PictureText, type Reading, type Word } from './words.ts';

/** Three letters need at least this many pixels, one way and the other. */
const SMALLEST = { short: 6, long: 12 };
const REMEMBERED_PICTURES = 500;

const pictures = new Recent<PictureText>(REMEMBERED_PICTURES);

export async function recognise(bitmap: Bitmap, languages: readonly string[]): Promise<PictureText> {
  const { width, height, data } = bitmap;
  if (data.length !== width * height * 4) throw new RangeError('the pixels do not fill the picture');
  if (Math.min(width, height) < SMALLEST.short || Math.max(width, height) < SMALLEST.long) return { shown: layOut([]) };
  const key = createHash('sha256').update(`${languages} ${width} `).update(data).digest('base64');
  return pictures.get(key, () => readPicture(bitmap, engineFor(languages)));
}

function readPicture(bitmap: Bitmap, engine: Engine): PictureText {
  const { readings, hasMirroredText } = findText(bitmap, engine);
  const read = (pixels: Bitmap, known?: Area[]): Layout => layoutOf(findText(pixels, engine, known).readings);
  // Text that reads well as it stands would be slow to read in a mirror, and to no purpose.
  const legible = readings.flatMap(({ words }) => (words.some(isSureWord) ? words : []));
  const erased = erasedPart(bitmap);
  return {
    shown: layoutOf(readings),
    erased: erased && read(erased),
    mirrored: hasMirroredText()
      ? read(
          oriented(bitmap, MIRRORED),
          legible.map((word) => mirrored(word, bitmap.width)),
        )
      : undefined,
  };
}

function layoutOf(readings: readonly Reading[]): Layout {
  return layOut(readings.some(showsText) ? readings.filter(mayBeText) : []);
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
