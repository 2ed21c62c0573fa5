// Writes the two tables of src/match/fold.ts. The packages that they come from hold far more, and are slow to load.
import { readFileSync, writeFileSync } from 'node:fs';
import anyAscii from 'any-ascii';

export const LETTER_PACKAGES = ['any-ascii', 'unhomoglyph'];

/** Latin letters and all digits lie in the first two planes. */
const CODE_POINTS = 0x20000;

/** The plain letters or digits for each Latin letter and each digit that does not decompose: ø, ß, ٣. */
function transliterations() {
  const table = {};
  for (let codePoint = 0x80; codePoint < CODE_POINTS; codePoint++) {
    const character = String.fromCodePoint(codePoint);
    if (!/[\p{Script=Latin}\p{Nd}]/u.test(character) || character !== character.normalize('NFKD')) continue;
    table[character] = anyAscii(character)
      .toLowerCase()
      .replace(/[^a-z0-9]/g, '');
  }
  return table;
}

/** The Latin letter that a character looks like, by Unicode's table of confusables. */
function lookAlikes() {
  const table = {};
  for (const [letter, shape] of Object.entries(
    JSON.parse(readFileSync('node_modules/unhomoglyph/data.json', 'utf8')),
  )) {
    // Letters are decomposed before they are looked up.
    if (letter !== letter.normalize('NFKD')) continue;
    if (shape === 'rn') table[letter] = 'm';
    // The table files every upright stroke under l, capital I included.
    else if (shape === 'l' && letter !== letter.toLowerCase()) table[letter] = 'i';
    else if (/^[a-z]$/i.test(shape)) table[letter] = shape.toLowerCase();
  }
  return table;
}

export function buildLetterTables(outfile) {
  writeFileSync(outfile, JSON.stringify({ transliterations: transliterations(), lookAlikes: lookAlikes() }));
}
