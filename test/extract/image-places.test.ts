import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { extractFile, placeIn } from '../../src/extract/driver.ts';
import { DEFAULT_LIMITS } from '../../src/extract/limits.ts';
import { describeTrail, kindOf } from '../../src/extract/places.ts';
import { fixture } from '../support/files.ts';

/** The place and kind of each occurrence of some words. */
async function placesOf(words, content) {
  const places = new Set();
  const context = { limits: DEFAULT_LIMITS, scripts: [], share: { index: 0, count: 1 } };
  await extractFile({ content }, context, {
    text(view, piece, trail) {
      const offset = Buffer.from(view.text).indexOf(words);
      if (offset < 0 || piece.isRawBytes) return;
      const whole = [...trail, placeIn(piece, view.origin(offset))];
      places.add(`${kindOf(whole)}: ${describeTrail(whole)}`);
    },
    finding() {},
    gap() {},
    used() {},
  });
  return [...places];
}

const photo = readFileSync(fixture('image/tagged.jpg'));

test.each([
  ['Ilvana Zorvane', 'property: EXIF Artist'],
  ['Orvo Labs', 'property: XMP dc:rights'],
  ['Quillfinch', 'property: IPTC Keywords'],
  ['-33.85680, 151.21530', 'gps-position: EXIF GPS position'],
  ['Camerawerk', 'markup: EXIF Make'],
  ['adobe:ns:meta', 'markup: XMP'],
])('%s is placed as %s', async (words, place) => {
  expect(await placesOf(words, photo)).toEqual([place]);
});

test('data after the image is a leftover', async () => {
  const places = await placesOf('Halvorsen', Buffer.concat([photo, Buffer.from('Halvorsen')]));
  expect(places).toEqual([expect.stringMatching(/^leftover: data after the image/)]);
});
