import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createFold, foldText } from '../../src/match/fold.ts';
import { endOf, Prefilter, packKeys } from '../../src/match/prefilter.ts';

const SLICE_BYTES = 128 << 10;
const fold = createFold([]);

/** The places that the prefilter reports for some words, as "word start", and its slips as they are written. */
function searcher(words: string[], flags = {}) {
  const keys = words.map((word) => ({
    symbols: foldText(word, fold),
    mustStartWord: false,
    mustEndWord: false,
    mayBeMisspelt: false,
    ...flags,
  }));
  const prefilter = new Prefilter(packKeys(keys), fold);
  return (content: string, ignoresEnds = false) => {
    const text = Buffer.from(content);
    const [needles, slips] = [[], new Set()];
    const onNeedle = (number, start) => {
      if (endOf(text, start, keys[number].symbols, 0, fold) >= 0) needles.push(`${words[number]} ${start}`);
    };
    const onSlip = (_, start, end) => slips.add(text.toString('utf8', start, end));
    prefilter.search(text, { onNeedle, onSlip }, ignoresEnds);
    return { needles: needles.sort(), slips: [...slips] };
  };
}

test('long needles are found exactly where a search from every character finds them', () => {
  const letters = (min, max) => fc.string({ unit: fc.constantFrom(...'abжé'), minLength: min, maxLength: max });
  const filler = fc.string({ unit: fc.constantFrom(...'abABжЖé -\n\u0301蒼😀'), maxLength: 30 });
  const words = fc.uniqueArray(letters(6, 9), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(words, fc.array(filler, { minLength: 8, maxLength: 8 }), (listed, fillers) => {
      const content = listed.map((word, index) => fillers[index] + word).join('');
      const text = Buffer.from(content);
      const expected = [];
      let start = 0;
      for (const character of content) {
        for (const word of fold(character.codePointAt(0)) ? listed : [])
          if (endOf(text, start, foldText(word, fold), 0, fold) >= 0) expected.push(`${word} ${start}`);
        start += Buffer.byteLength(character);
      }
      expect(searcher(listed)(content).needles).toEqual(expected.sort());
    }),
    { numRuns: 60 },
  );
});

test.each(['. ', 'x ', 'ж'])('a needle near the end of a slice of "%s" is found once', (filler) => {
  const long = 'Halvorsen Maritime '.repeat(5).trim();
  const search = searcher(['Orvo', long]);
  const size = Buffer.byteLength(filler);
  for (const seam of [SLICE_BYTES / 2, SLICE_BYTES]) {
    for (let start = seam - 300; start < seam + 10; start += 7 * size) {
      const text = `${filler.repeat(start / size)} Orvo ${long} ${filler.repeat(SLICE_BYTES / size / 2)}`;
      expect(search(text).needles).toEqual([`${long} ${start + 6}`, `Orvo ${start + 1}`]);
    }
  }
});

test.each(['', 'é'.repeat(3)])('a short needle is found where a word may start, after "%s"', (lead) => {
  const search = searcher(['Orvo', 'HP'], { mustStartWord: true });
  const count = (text) => search(`${lead} ${text}`).needles.length;
  expect(['orvo', 'isOrvo', 'XMLOrvo', '3orvo', '蒼orvo', 'a_ORVO', 'hp'].map(count)).toEqual([1, 1, 1, 1, 1, 1, 1]);
  expect(['corvo', 'Corvo', 'CORVO', 'éorvo', 'e\u0301orvo', 'php'].map(count)).toEqual([0, 0, 0, 0, 0, 0]);
});

test('a needle that must end a word is found inside one only for masking', () => {
  const search = searcher(['Apple'], { mustEndWord: true });
  expect(search('Apples').needles).toEqual([]);
  expect(search('Apples', true).needles).toEqual(['Apple 0']);
  expect(search('AppleTV').needles).toEqual(['Apple 0']);
});

test.each(['Zurvan', 'Zurvane', 'Тихоречье', 'Vandenburghstraatweg'])(
  'each slip in %s is reported, every time',
  (word) => {
    const search = searcher([word], { mayBeMisspelt: true });
    const slips = [...word].flatMap((letter, index) => {
      const [head, tail] = [word.slice(0, index), word.slice(index + 1)];
      const swapped = index > 0 ? head + tail.slice(0, 1) + letter + tail.slice(1) : word;
      return [`${head}q${tail}`, `${head}${letter}q${tail}`, head + tail, swapped];
    });
    for (const slip of slips.filter(({ length }) => length >= 6)) {
      expect([search(`see ${slip}, too`).slips, search(slip).slips]).toEqual([[slip], [slip]]);
    }
    expect(search(`q${word.slice(1, -1)}q`).slips).toEqual([]);
  },
);
