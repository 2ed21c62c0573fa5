import type { Bitmap } from '../types.ts';

/** Pixels up to this alpha cannot be seen. */
const UNSEEN = 8;
/** Three letters have at least this many changes of colour along their rows. */
const FEWEST_CHANGES = 30;

/** What a picture's transparent pixels would show if they were opaque, unless they are all much the same colour. */
export function erasedPart({ width, height, data }: Bitmap): Bitmap | undefined {
  let changes = 0;
  for (let at = 4; at < data.length && changes < FEWEST_CHANGES; at += 4) {
    if (data[at + 3] !== 0 || data[at - 1] !== 0) continue;
    if (data[at] !== data[at - 4] || data[at + 1] !== data[at - 3] || data[at + 2] !== data[at - 2]) changes++;
  }
  if (changes < FEWEST_CHANGES) return undefined;
  const erased = new Uint8Array(data);
  for (let at = 3; at < erased.length; at += 4) erased[at] = (erased[at] as number) <= UNSEEN ? 255 : 0;
  return { width, height, data: erased };
}
