import { extractFile, placeIn, WHOLE } from '../../src/extract/driver.ts';
import { shortfallOf } from '../../src/extract/input-account.ts';
import { DEFAULT_LIMITS } from '../../src/extract/limits.ts';
import { describeTrail, kindOf } from '../../src/extract/places.ts';

/** Extracts a document without OCR, and tells where its primary readings put some words. */
export async function placesOf(content, name = '') {
  const pieces = new Map();
  const [hiddenAreas, files, accounts] = [new Set(), [], []];
  const noteAreas = (reader, trail) => {
    files.push({ reader, trail });
    for (const area of trail.flatMap((step) => step.hiddenAreas ?? [])) hiddenAreas.add(area);
  };
  await extractFile(
    { name, content },
    { limits: DEFAULT_LIMITS, scripts: [], share: WHOLE },
    {
      text: (_, piece, trail) => void (piece.secondaryReading || piece.isRawBytes || pieces.set(piece, trail)),
      picture: noteAreas,
      used: noteAreas,
      accounted: (account) =>
        accounts.push({ unit: account.unit, total: account.total, shortfall: shortfallOf(account) }),
      finding() {},
      gap() {},
    },
  );
  const trailsOf = (words) =>
    [...pieces].flatMap(([piece, trail]) => {
      const text = Buffer.from(piece.text);
      const trails = [];
      for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1))
        trails.push([...trail, placeIn(piece, at)]);
      return trails;
    });
  return {
    kindsOf: (words) => trailsOf(words).map(kindOf),
    labelsOf: (words) => trailsOf(words).map(describeTrail),
    hiddenAreas: [...hiddenAreas],
    labelsRead: (id) => files.flatMap(({ reader, trail }) => (reader === id ? describeTrail(trail) : [])),
    accounts,
  };
}
