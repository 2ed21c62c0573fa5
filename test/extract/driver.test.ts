import { gzipSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { TEXT_FORMAT } from '../../src/extract/formats/text/index.ts';
import { WINDOW_BYTES, windowsOf } from '../../src/extract/formats/text/windows.ts';
import { MEGABYTE } from '../../src/extract/limits.ts';
import { extracted } from '../support/extract.ts';
import { NAME, zip } from './archive-builders.ts';

afterEach(() => vi.restoreAllMocks());

function extractedBy(extract) {
  vi.spyOn(TEXT_FORMAT, 'load').mockResolvedValue({ extract });
  return extracted(Buffer.from('Some text'));
}

test('an extractor that throws leaves a gap, which does not quote it', async () => {
  const { text, gaps } = await extractedBy(async function* () {
    yield { kind: 'text', text: 'So far' };
    throw new SyntaxError(`Unexpected "${NAME}"`);
  });
  expect([text, gaps]).toMatchObject(['So far', [{ reason: 'malformed' }]]);
  expect(JSON.stringify(gaps)).not.toContain(NAME);
});

test('a picture that cannot be decoded is a gap', async () => {
  const { gaps } = await extractedBy(async function* () {
    yield { kind: 'picture', place: 'picture 1', load: () => Promise.reject(new Error()), covers: { bytes: [[0, 9]] } };
  });
  expect(gaps).toMatchObject([{ reason: 'malformed', location: 'picture 1' }]);
});

test('the name of a member is read, as well as its content', async () => {
  const { where } = await extracted(zip([{ name: `${NAME}.txt`, content: 'Nothing here' }]));
  expect(where(NAME)).toContain(`${NAME}.txt > its name`);
});

test('the limit on depth is exact', async () => {
  const twice = gzipSync(gzipSync(NAME));
  expect(await extracted(twice, { limits: { depth: 2 } })).toMatchObject({
    text: expect.stringMatching(NAME),
    gaps: [],
  });
  expect((await extracted(twice, { limits: { depth: 1 } })).gaps).toMatchObject([{ reason: 'limit-reached' }]);
});

test("the limit on a file's size is exact", async () => {
  const bytes = zip([{ name: 'a.txt', content: NAME }]);
  const gapsAt = async (size) => (await extracted(bytes, { limits: { fileMegabytes: size / MEGABYTE } })).gaps;
  expect(await gapsAt(bytes.length)).toEqual([]);
  expect(await gapsAt(bytes.length - 1)).toMatchObject([{ reason: 'limit-reached' }]);
});

test('a name is whole wherever a long text is cut into windows', async () => {
  const chunk = Buffer.alloc(WINDOW_BYTES, 'some words, ');
  const windows = [];
  for await (const window of windowsOf([chunk, chunk, chunk])) windows.push(window);
  const margins = windows.slice(0, -1).map(({ bytes, to }) => bytes.length - to);
  expect(margins).not.toEqual([]);
  expect(Math.min(...margins)).toBeGreaterThan(10_000);
  expect(windows.reduce((sum, { from, to }) => sum + to - from, 0)).toBe(3 * WINDOW_BYTES);
});
