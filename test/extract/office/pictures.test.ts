import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixture } from '../../support/files.ts';
import { placesOf } from '../document-places.ts';

// LibreOffice saved these. Each shows the right half of one PNG.
test.each([
  ['doc', ['paragraph 2, picture 1', 'paragraph 3, picture 1']],
  ['rtf.gz', ['paragraph 2, picture 1', 'paragraph 3, picture 3']],
  ['xls', ['sheet Q3, picture 1']],
  ['ppt.gz', ['slide 2, picture 1']],
  ['fodp', ['slide 2, embedded file 1']],
])('a picture in a .%s has its place and its crop', async (extension, labels) => {
  const { labelsRead, hiddenAreas } = await placesOf(readFileSync(fixture(`office/cropped.${extension}`)));
  expect(labelsRead('png').sort()).toEqual(labels);
  expect(hiddenAreas[0]).toEqual({
    left: 0,
    top: 0,
    right: expect.closeTo(0.5, 1),
    bottom: 1,
    kind: 'cropped-picture',
  });
});
