// Takes from any-ascii the few letters that src/match/fold.ts transliterates. Its whole table is slow to load.
import { writeFileSync } from 'node:fs';
import anyAscii from 'any-ascii';

/** Latin letters and all digits lie in the first two planes. */
const CODE_POINTS = 0x20000;

export function buildTransliterations(outfile) {
  const table = {};
  for (let codePoint = 0x80; codePoint < CODE_POINTS; codePoint++) {
    const character = String.fromCodePoint(codePoint);
    if (/[\p{Script=Latin}\p{Nd}]/u.test(character) && character === character.normalize('NFKD'))
      table[character] = anyAscii(character)
        .toLowerCase()
        .replace(/[^a-z0-9]/g, '');
  }
  writeFileSync(outfile, JSON.stringify(table));
}
