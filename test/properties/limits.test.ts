import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { join, tar, zip } from '../extract/archive-builders.ts';
import { extracted } from '../support/extract.ts';
import { fixture } from '../support/files.ts';

const MEGABYTE = 1 << 20;
const text = (size) => Buffer.alloc(size, 'words ');
const zipped = (content) => zip([{ name: 'a', content }]);
const gapsOf = async (input, limits) => (await extracted(input, { limits })).gaps.map(({ detail }) => detail);

test('depth: met exactly, and passed by one', async () => {
  const containers = fc.constantFrom(gzipSync, zipped, (content) => tar([{ name: 'a', content }]));
  await fc.assert(
    fc.asyncProperty(fc.array(containers, { minLength: 2, maxLength: 14 }), async (stack) => {
      const file = stack.reduce((inner, wrap) => wrap(inner), text(50));
      expect(await gapsOf(file, { depth: stack.length })).toEqual([]);
      expect(await gapsOf(file, { depth: stack.length - 1 })).toEqual([
        `it is nested more than ${stack.length - 1} deep`,
      ]);
    }),
    { numRuns: 20 },
  );
});

test.each([
  ['gzip', gzipSync],
  ['zip', zipped],
  ['zip in zip in gzip', (content) => gzipSync(zipped(zipped(content)))],
  ['tar', (content) => tar([{ name: 'a', content }])],
])('expandedMegabytes in %s: met exactly, and passed by one', async (_, wrap) => {
  expect(await gapsOf(wrap(text(MEGABYTE)), { expandedMegabytes: 1 })).toEqual([]);
  expect(await gapsOf(wrap(text(MEGABYTE + 1)), { expandedMegabytes: 1 })).toContain('it expands to more than 1 MB');
});

test('the bytes of a .tar.gz count once', async () => {
  const file = gzipSync(tar([{ name: 'a', content: text(MEGABYTE - 1536) }]));
  expect(await gapsOf(file, { expandedMegabytes: 1 })).toEqual([]);
});

test('the documents in an archive share its allowance', async () => {
  const document = zip([
    { name: '[Content_Types].xml', content: '<Types/>' },
    {
      name: 'word/document.xml',
      content: `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:t>${text(600_000)}</w:t></w:document>`,
    },
  ]);
  const archive = (...names) => zip(names.map((name) => ({ name, content: document })));
  expect(await gapsOf(archive('a.docx'), { expandedMegabytes: 1 })).toEqual([]);
  expect(await gapsOf(archive('a.docx', 'b.docx'), { expandedMegabytes: 1 })).toEqual(['it expands to more than 1 MB']);
});

test('fileMegabytes: met exactly, and passed by one, in one chunk or many; text is exempt', async () => {
  const file = (size) => join(zipped('a'), Buffer.alloc(size - zipped('a').length));
  for (const wrap of [(bytes) => bytes, gzipSync]) {
    expect(await gapsOf(wrap(file(MEGABYTE)), { fileMegabytes: 1 })).toEqual([]);
    expect(await gapsOf(wrap(file(MEGABYTE + 1)), { fileMegabytes: 1 })).toEqual(['it is larger than 1 MB']);
    expect(await gapsOf(wrap(text(MEGABYTE + 1)), { fileMegabytes: 1 })).toEqual([]);
  }
});

test('megapixels: met exactly, and passed by one', async () => {
  const png = readFileSync(fixture('image/name.png'));
  const pixels = png.readUInt32BE(16) * png.readUInt32BE(20);
  expect(await gapsOf(png, { megapixels: pixels / 1e6 })).toEqual([]);
  expect(await gapsOf(png, { megapixels: (pixels - 1) / 1e6 })).toEqual([
    expect.stringMatching(/more than .* megapixels/),
  ]);
});
