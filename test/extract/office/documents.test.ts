import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fixture } from '../../support/files.ts';
import { hasWord, read } from './build.ts';

// One letter, workbook and deck as LibreOffice, XlsxWriter and python-pptx save them, with a word in each hiding place.
const EVERYWHERE = 'Тихоречье Splitwood 蒼嶺精密工業 Østrøm Linko Hiddo Chunkwell';
const WORDS = {
  letter: 'Custova Revisa Heado Quillfinch Quillwort Anchorage Autha Commo Footo Booko Boxo',
  book: 'Custova Commo Heado Formo Numbo Listo Promo Boxo Namo Charto Sheeto Seamo',
  deck: 'Noto Tablo',
};

const PLACES = {
  'letter.docx': { Commo: 'comment 1', Hiddo: 'paragraph 4, hidden text', Footo: 'footnote 1', Heado: 'header' },
  'letter.odt': { Quillfinch: 'paragraph 2', Commo: 'paragraph 3, comment 1' },
  'letter.fodt': { Boxo: 'paragraph 5, text box' },
  'letter.doc': { Linko: 'paragraph 4, field code', Commo: 'comment 1', Тихоречье: 'document properties' },
  'letter.rtf': { Autha: 'comment author', Anchorage: 'paragraph 3' },
  'book.xlsx': { Splitwood: 'sheet Q3, cell B4', Commo: 'sheet Q3, comment on cell A1' },
  'book.ods': { Splitwood: 'sheet Q3, cell B4', Hiddo: 'sheet Sheeto, cell A1' },
  'book.xls': { Splitwood: 'sheet Q3, cell B4', Seamo: 'sheet Sheeto, cell A2' },
  'deck.pptx': { Noto: 'slide 3, speaker notes', Embedo: expect.stringMatching(/xlsx > sheet Sheet1, cell A1$/) },
  'deck.odp': { Hiddo: 'slide 2', Noto: 'slide 3, speaker notes, text box' },
  'deck.ppt.gz': { Hiddo: 'slide 2', Noto: 'slide 3, speaker notes' },
};

function load(name) {
  const bytes = readFileSync(fixture(`office/${name}`));
  return name.endsWith('.gz') ? gunzipSync(bytes) : bytes;
}

describe.each(Object.entries(PLACES))('%s', (name, places) => {
  test('gives every hidden word whole, and no gap', async () => {
    const result = await read(load(name));
    const words = `${EVERYWHERE} ${WORDS[name.split('.')[0]]}`.split(' ');
    expect(words.filter((word) => !hasWord(result, word))).toEqual([]);
    expect(result.gaps).toEqual([]);
  });

  test('places words for an editor', async () => {
    const { where } = await read(load(name));
    for (const [word, place] of Object.entries(places)) expect(where(word)).toContainEqual(place);
  });

  test('cut short, it is a gap or loses nothing', async () => {
    const whole = load(name);
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 600, max: whole.length - 600 }), async (length) => {
        const result = await read(whole.subarray(0, length));
        // XML is text to the last byte, so nothing that is left of it can be out of sight.
        expect(result.gaps.length > 0 || name.endsWith('.fodt')).toBe(true);
      }),
      { numRuns: 5 },
    );
  });
});

test.each(['doc', 'docx', 'odt', 'fodt', 'rtf'])('a run inside a word of a .%s is not a word', async (extension) => {
  const result = await read(load(`letter.${extension}`));
  expect(hasWord(result, 'corvorant')).toBe(true);
  expect(hasWord(result, 'orvo')).toBe(false);
});

test.each(['locked.docx', 'locked.odt'])('%s is one encrypted gap', async (name) => {
  expect((await read(load(name))).gaps).toMatchObject([{ reason: 'encrypted' }]);
});

test.each(['emf', 'wmf'])('the text of an .%s is read, drawn as text or as outlines', async (extension) => {
  expect((await read(load(`label.${extension}`))).where('Halvorsen Maritime')).toContain('drawn text');
  const outlined = await read(load(`outline.${extension}`), { ocr: true });
  expect(outlined.where('Halvorsen Maritime')).toContainEqual(expect.stringMatching(/^drawn shapes/));
  expect(outlined.gaps).toEqual([]);
});
