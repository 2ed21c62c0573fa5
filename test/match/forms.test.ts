import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { samplesOf } from '../../src/controls/samples.ts';
import { createMatcher } from '../../src/match/matcher.ts';
import { fixture } from '../support/files.ts';
import { scanned } from '../support/scan.ts';

const rowsOf = (file) =>
  readFileSync(fixture(`names/${file}`), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => row.split('\t'));

describe.each(['kinds.tsv', 'edges.tsv'])('%s', (file) => {
  test.each(rowsOf(file))('%s (%s) in %j is %s', async (name, listed, text, expected) => {
    const rules = listed === 'about' ? { about: [name] } : { text: `${name}\nUnrelated Vexmoor Ltd\n` };
    const { verdict } = await scanned({ 'note.md': `${text}\n` }, { rules });
    expect(verdict).toBe(expected === 'leak' ? 'findings' : 'clean');
  });
});

async function found(rules, text, options) {
  const bytes = Buffer.from(text);
  const match = await createMatcher(
    [rules].flat().map((rule) => ({ id: 'r', ...(rule.names ? rule : { names: [rule] }) })),
  );
  return match(bytes, options).map(({ form, start, end }) => `${form}: ${bytes.toString('utf8', start, end)}`);
}

test.each([
  ['Halvorsen Maritime Group ASA', 'full: Halvorsen Maritime Group ASA'],
  ['Halvorsen Maritime Group ASA', 'without-legal-form: Halvorsen Maritime Group'],
  ['Halvorsen Maritime Group ASA', 'shortened: Halvorsen Maritime'],
  ['Halvorsen Maritime Group ASA', 'rare-word: Halvorsen'],
  ['Halvorsen Maritime Group ASA', 'inflected: Halvorsenem'],
  ['Halvorsen Maritime Group ASA', 'misspelt: Halvrosen'],
  ['John Smith', 'reordered: Smith, John'],
  ['John Smith', 'middle-names: John A. Smith'],
  ['John Smith', 'initial-and-surname: J. Smith'],
  ['John Smith', 'title-and-surname: Mr Smith'],
  ['Ilvana Zorvane', 'surname: Zorvane'],
  ['Ilvana Zorvane', 'reordered: Zorvane, Ilvana'],
  ['Ilvana Zorvane', 'initial-and-surname: I. Zorvane'],
  ['Ilvana Zorvane', 'login: izorvane'],
  ['hm-fleet.example', 'domain: hm-fleet.example'],
])('a hit of %s says its form, %s', async (name, hit) => {
  expect(await found(name, `we met ${hit.split(': ')[1]} there`)).toEqual([hit]);
});

test('a common surname alone counts once the text has named the person, until it names another', async () => {
  const text = 'Smith came. John Smith spoke. Then Smith left. Adam Smith stayed. Then Smith slept.';
  expect(await found('John Smith', text)).toEqual(['full: John Smith', 'surname: Smith']);
});

test('a word inside one listed name is no mention of another', async () => {
  expect(await found(['Zandri Labs', 'Zandri Foods'], 'at Zandri Foods today')).toEqual(['full: Zandri Foods']);
});

test('a rare word that two names share is a finding of each', async () => {
  const match = await createMatcher(['Zandri Labs', 'Zandri Foods'].map((name) => ({ id: name, names: [name] })));
  expect(match(Buffer.from('at Zandri today')).map(({ name }) => name)).toEqual(['Zandri Labs', 'Zandri Foods']);
});

test('each kind of derived form has a sample, for a long list too', () => {
  const companies = Array.from({ length: 80 }, (_, index) => ({ id: 'c', names: [`Halvorsen ${index} Ltd`] }));
  const labels = samplesOf([...companies, { id: 'p', names: ['John Smith'] }]).map(({ label }) => label);
  const count = (label) => labels.filter((other) => other === label).length;
  expect(['its name', 'its misspelt form', 'its login form'].map(count)).toEqual([81, 50, 1]);
});

test('match: full takes the whole name in any case, and no other form', async () => {
  expect(await found({ names: ['Block'], match: 'full' }, 'one block')).toEqual(['full: block']);
  expect(await found({ names: ['Zandri Foods'], match: 'full' }, 'at Zandri today')).toEqual([]);
});

test('a company in a column of contacts is sought as a company', async () => {
  expect(await found({ names: ['Zandri Foods Ltd'], isPerson: true }, 'at Zandri today')).toEqual([
    'rare-word: Zandri',
  ]);
});

test('--name takes an everyday word in any case', async () => {
  const { findings } = await scanned({ 'a.txt': 'one block' }, { rules: { names: ['Block'] } });
  expect(findings).toHaveLength(1);
});

test('derived forms are found in text that is read from pixels', async () => {
  expect(await found('Halvorsen Maritime Group', 'to Ha1vorsen now', { ocr: true })).toEqual(['rare-word: Ha1vorsen']);
});

test('for masking, how a name is written makes no difference', async () => {
  const hits = await found(
    ['Block, Inc.', 'Halvorsen Maritime', 'John Smith'],
    'block/Kim Halvorsen/jsmith/Smith.txt',
    { forMasking: true },
  );
  expect(hits.map((hit) => hit.split(': ')[1])).toEqual(['block', 'Halvorsen', 'jsmith', 'Smith']);
});

test('the verdict counts the everyday names, and their uses that were passed over', async () => {
  const { verdict, narrowings } = await scanned(
    { 'a.md': 'Block the *block*, and unblock it.' },
    { rules: { text: 'Block\nOrvo Block Works' } },
  );
  expect([verdict, narrowings]).toEqual([
    'clean',
    [expect.stringMatching(/^1 name made of everyday words .*; 2 other uses passed over$/)],
  ]);
});

test.each([
  [true, [{ name: 'Block', uses: 2 }]],
  [false, undefined],
])('with reveal %s, the names that were passed over are %j', async (reveal, names) => {
  const { passedOver } = await scanned({ 'a.md': 'A block, or a block.' }, { rules: { text: 'Block\nOrvo' }, reveal });
  expect(passedOver).toEqual(names);
});

test("the markers around a text are no part of a name's surroundings", async () => {
  const { findings } = await scanned({ 'a.txt': 'Zorvane' }, { rules: { text: 'Hilda Zorvane\n' } });
  expect(findings.map(({ form }) => form)).toEqual(['surname']);
});

test.each([
  ['Ask Kim Halvorsen.', 'searchindex.js', 'clean'],
  ['Ask Kim.', 'searchindex.js', 'findings'],
  ['Ask Kim Halvorsen.', 'tenants.js', 'findings'],
])('beside a page that says %j, the bare word in %s gives %s', async (page, file, verdict) => {
  const files = { 'a.html': `<p>${page}</p>`, [file]: 'Search.setIndex({"terms":{"ask":0,"halvorsen":0}})' };
  expect((await scanned(files, { rules: { text: 'Halvorsen Maritime\n' } })).verdict).toBe(verdict);
});

test('derived forms are masked in paths', async () => {
  const files = { 'halvorsen_q3/jsmith/Block.txt': 'We met Halvorson.' };
  const report = await scanned(files, { rules: { text: 'Halvorsen Maritime\nJohn Smith\nBlock, Inc.' } });
  expect(report.findings[0].path).toBe('[withheld]_q3/[withheld]/[withheld].txt');
});

test('every slip of the keyboard in a rare word is found', async () => {
  const word = 'Quorvexian';
  const slips = fc
    .tuple(fc.integer({ min: 1, max: word.length - 2 }), fc.constantFrom(...'abcdefghjkmpstwyz'))
    .chain(([at, letter]) => {
      const [head, tail] = [word.slice(0, at), word.slice(at)];
      return fc.constantFrom(
        head + letter + tail,
        head + letter + tail.slice(1),
        head + tail.slice(1),
        head + tail[1] + tail[0] + tail.slice(2),
      );
    });
  await fc.assert(
    fc.asyncProperty(slips, fc.nat(12), async (slip, indent) => {
      expect(await found(`${word} Foods`, `${' '.repeat(indent)}${slip}.`)).toHaveLength(1);
    }),
  );
});

test('the samples of any name fire, so that no list makes a run unavailable', async () => {
  const words =
    `The Project Group Holdings Bank of and & de van Dr. Jr. J. A.B. John Will Mark May Smith Baker Block Target News IT HP 3M
    Texas Zorvane Østrøm O'Keeffe McOrvo Anne-Marie NETFLIX cat Inc. AS Co 24 Тихоречье 蒼嶺 orvo.com Class A (Oslo) , Judge Page I`.split(
      /\s+/,
    );
  const name = fc
    .array(fc.constantFrom(...words), { minLength: 1, maxLength: 4 })
    .map((parts) => parts.join(' '))
    .filter((text) => /\p{L}/u.test(text));
  await fc.assert(
    fc.asyncProperty(fc.array(name, { minLength: 20, maxLength: 40 }), fc.boolean(), async (names, isAbout) => {
      const rules = isAbout ? { about: names } : { text: `${names.join('\n')}\nOrvo` };
      expect((await scanned({ 'a.txt': '-' }, { rules })).controls.missing).toEqual([]);
    }),
    { numRuns: Number(process.env.RUNS ?? 25) },
  );
});
