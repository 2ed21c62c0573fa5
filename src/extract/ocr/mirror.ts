import type { Engine } from './engine.ts';
import { type Area, heightOf, upsideDown } from './geometry.ts';
import { kernel } from './kernel.ts';
import type { Line } from './lines.ts';
import { filtered, patchOf } from './patch.ts';
import type { Level } from './pyramid.ts';
import { textureOf } from './texture.ts';
import { confidenceOf, type Reading } from './words.ts';

/** A line that looks like writing, with the poor reading that it gave. */
export interface Unread {
  line: Line;
  reading: Reading;
}

/** So many of the likeliest lines are tried in a mirror. */
const MOST_TRIED = 6;
/** A line on an even ground is so much likelier to be text than another of its score. */
const PLAIN_WEIGHT = 4;
/** So much of a line is tried, in its heights. */
const LONGEST = 9;
/** A mirror must raise the confidence by this much. */
const CLEARLY_BETTER = 25;

/** Whether any of a picture's unread lines reads well in a mirror, as text in a selfie or a webcam's view does. */
export function hasMirroredText(unread: readonly Unread[], levels: readonly Level[], engine: Engine): boolean {
  const promise = ({ line, reading }: Unread): number =>
    line.score * (reading.isPlain ? PLAIN_WEIGHT : 1) * (100 - confidenceOf(reading.words)) ** 2;
  const readsBetter = (area: Area, { words: before }: Reading): boolean => {
    const patch = patchOf(levels, { ...area, right: Math.min(area.right, area.left + LONGEST * heightOf(area)) });
    const ink = filtered(filtered(patch, kernel.inkByGround), kernel.mirror);
    const { isWriting, isDense } = textureOf(ink);
    const words = isWriting && isDense ? engine(ink, 1) : [];
    const hasWord = words.some(({ text, confidence }) => confidence >= 70 && /[\p{L}\p{N}]{4}/u.test(text));
    return hasWord && confidenceOf(words) > confidenceOf(before) + CLEARLY_BETTER;
  };
  return unread
    .toSorted((a, b) => promise(b) - promise(a))
    .slice(0, MOST_TRIED)
    .some(({ line, reading }) =>
      kernel.scoped(() => [line, upsideDown(line)].some((way) => readsBetter(way, reading))),
    );
}
