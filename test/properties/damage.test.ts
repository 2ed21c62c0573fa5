import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NAME, noise, zip } from '../extract/archive-builders.ts';
import { fixture } from '../support/files.ts';
import { places, scanned } from '../support/scan.ts';
import { damage, damaged, seeds } from './damage.ts';

// RUNS=5000 SEED=1 makes this a fuzzer.
test('a cut or corrupted file never crashes the run, and is not clean while the name stands in it', async () => {
  const files = seeds();
  const cases = fc.sample(damage, { numRuns: fc.readConfigureGlobal().numRuns });
  const tree = {};
  const planted = [];
  for (const [index, how] of cases.entries()) {
    const { name, bytes } = await damaged(files, how);
    tree[`${index}/${name}`] = bytes;
    if (how.plant) planted.push(`${index}/${name}`);
  }
  const config = { limits: { secondsPerFile: 60 } };
  const { findings, gaps, controls } = await scanned(tree, {
    rules: { names: [NAME] },
    config,
    threads: 1,
    ocr: false,
  });
  expect(controls.missing).toEqual([]);
  expect(gaps.filter(({ reason, message }) => reason === 'crash' || message.includes('seconds'))).toEqual([]);
  const flagged = new Set([...findings, ...gaps].map(({ path }) => path.split('/')[0]));
  expect(planted.filter((path) => !flagged.has(path.split('/')[0]))).toEqual([]);
}, 3_600_000);

test('a name written over pixels is found, and a short one there may be chance', async () => {
  const overwritten = (words) =>
    readFileSync(fixture('image/name.bmp'))
      .fill(noise(500), 1000, 1500)
      .fill(words, 1200, 1200 + words.length);
  const report = await scanned(
    { 'a.bmp': overwritten(` ${NAME} `), 'b.bmp': overwritten(' Orvo stands here ') },
    { ocr: false },
  );
  expect(places(report)).toEqual(['c1 a.bmp: raw bytes']);
});

test('raw bytes do not bring back a name that is excepted, or that was read in its place', async () => {
  const file = zip([{ name: 'a.txt', content: `the ${NAME} 2000 regatta`, method: 0 }]);
  const rules = (more) => ({ text: JSON.stringify({ rules: [{ id: 'c1', name: NAME, ...more }] }) });
  expect((await scanned({ 'a.zip': file }, { rules: rules({ except: [`${NAME} 2000`] }) })).verdict).toBe('clean');
  const { suggestedWaivers } = await scanned({ 'a.zip': file }, { rules: rules(), suggestWaivers: true });
  expect(suggestedWaivers).toHaveLength(1);
});

test.each([4294967296, -4294967296, 0.5])(
  'an object stream whose objects start at %d is read to an end',
  async (first) => {
    const stream = `<</Type/ObjStm/N 1/First ${first}/Length 10>>stream\n2 0 (Orvo)\nendstream`;
    const pdf = `%PDF-1.5\n1 0 obj${stream}\nendobj\ntrailer<</Root 2 0 R>>\n%%EOF\n`;
    const { findings, controls } = await scanned(
      { 'a.pdf': pdf },
      { threads: 1, config: { limits: { secondsPerFile: 30 } } },
    );
    expect(controls.missing).toEqual([]);
    expect(findings.map(({ rule }) => rule)).toContain('c7');
  },
);
