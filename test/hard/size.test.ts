import { appendFileSync, linkSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, crc32, deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { join as bytes, LEAK, latin1, noise, tar, zip } from '../extract/archive-builders.ts';
import { folder } from '../support/files.ts';
import { MEGABYTE, outcome, repeated, sweep } from './support.ts';

const many = (length, make) => Array.from({ length }, (_, index) => make(index));
const EXPANDS = 'it expands to more than 2,048 MB';

test('100,000 files are certified', async () => {
  const root = folder(Object.fromEntries(many(500, (n) => [`0/page-${n}.html`, `<p>Page ${n} of many</p>`])));
  for (let copy = 1; copy < 200; copy++) {
    mkdirSync(join(root, `${copy}`));
    for (let n = 0; n < 500; n++) linkSync(join(root, `0/page-${n}.html`), join(root, `${copy}/page-${n}.html`));
  }
  expect(await sweep(root)).toMatchObject({ verdict: 'clean', coverage: { files: 100_000 } });
});

test('a name at the end of a single line of 1 GB is found', async () => {
  const root = folder();
  const block = repeated('words, and no end of the line; ', 16);
  for (let size = 0; size < 1024 * MEGABYTE; size += block.length) appendFileSync(join(root, 'line.txt'), block);
  appendFileSync(join(root, 'line.txt'), 'Orvo');
  expect(outcome(await sweep(root))).toEqual(['findings', 'c7 line.txt: line 1']);
});

const AT_MOST_FINDINGS = { megabytes: 800 };

test('200,000 findings are all listed', async () => {
  const { findings, gaps } = await sweep(
    { 'a.txt': many(200_000, (n) => `Row ${n} is for Orvo\n`).join('') },
    AT_MOST_FINDINGS,
  );
  expect([findings.length, findings.at(-1).location, gaps]).toEqual([200_000, 'line 200000', []]);
});

test('a hit on every line of many large files ends in a list that says it is cut short', async () => {
  const report = await sweep(Object.fromEntries(many(4, (n) => [`${n}.txt`, repeated('Orvo\n', 4)])), AT_MOST_FINDINGS);
  expect(report.verdict).toBe('findings');
  expect(new Set(report.findings.map(({ path }) => path)).size).toBe(4);
  expect(report.gaps[0]).toMatchObject({ reason: 'limit-reached', message: expect.stringContaining('not listed') });
});

test('a zip of 20,000 files is read to the last', async () => {
  const entries = many(20_000, (n) => ({ name: `${n}.txt`, content: n === 19_999 ? LEAK : `Page ${n}` }));
  expect(outcome(await sweep({ 'a.zip': zip(entries) }))).toEqual(['findings', 'c1 a.zip: 19999.txt > line 1']);
});

test('a zip near the size limit, with one stored entry of markup, is read', async () => {
  const content = bytes(repeated('<p>words &amp; more words in a paragraph</p> ', 180), 'Orvo');
  const files = { 'a.zip': zip([{ name: 'a.html', content, method: 0 }]) };
  expect(outcome(await sweep(files))).toEqual(['findings', 'c7 a.zip: a.html > line 1']);
});

test('archives nested 200 deep are a gap', async () => {
  const content = many(200, String).reduce(
    (inner, _, n) =>
      [gzipSync(inner), zip([{ name: 'a', content: inner }]), tar([{ name: 'a', content: inner }])][n % 3],
    LEAK,
  );
  expect(outcome(await sweep({ a: content }))).toEqual([
    'unavailable',
    'limit-reached a: it is nested more than 12 deep',
  ]);
});

const nested = (open, inner, close) => `${open.repeat(200_000)}${inner}${close.repeat(200_000)}`;

test.each([
  ['a.html', nested('<div>', 'Or<b>vo</b>', '</div>')],
  ['a.json', nested('[', '"\\u004frvo"', ']')],
  ['a.rtf', `{\\rtf1 ${nested('{', "\\'4frvo", '}')}}`],
  ['a.svg', `<svg xmlns="http://www.w3.org/2000/svg">${nested('<g>', '<text>Orvo</text>', '</g>')}</svg>`],
  [
    'a.docx',
    zip([
      { name: '[Content_Types].xml', content: '<Types/>' },
      {
        name: 'word/document.xml',
        content: `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">${nested('<w:tbl><w:tc><w:p>', '<w:t>Or</w:t><w:t>vo</w:t>', '</w:p></w:tc></w:tbl>')}</w:document>`,
      },
    ]),
  ],
  ['a.pdf', `%PDF-1.4\n1 0 obj ${nested('[', '(Orvo)', ']')} endobj\ntrailer <</Root 1 0 R>>\n%%EOF\n`],
])('a name nested 200,000 deep in %s is found, or the depth is a gap', async (name, content) => {
  const { findings, gaps } = await sweep({ [name]: content });
  if (/rtf|docx/.test(name))
    return expect(gaps).toMatchObject([{ message: 'its markup is nested more than 1,000 deep' }]);
  expect(findings.map(({ rule }) => rule)).toContain('c7');
  expect(gaps.filter(({ reason }) => reason === 'crash')).toEqual([]);
});

const members = (count) => bytes(...Array(count).fill(gzipSync(repeated('a few words ', 16))));

test.each([
  ['a.gz', () => members(256)],
  ['a.gz.gz', () => gzipSync(members(1024))],
  ['a.zip', () => zip(many(3, (n) => ({ name: `${n}`, content: 'a', size: 2 ** 30 })))],
  ['a.html', () => `<img src="data:application/gzip;base64,${members(200).toString('base64')}">`],
])('a bomb is a gap: %s', async (name, make) => {
  expect(outcome(await sweep({ [name]: make() }))).toEqual(['unavailable', `limit-reached ${name}: ${EXPANDS}`]);
});

test('a zip that understates its size, and archives that multiply, meet the limit all the same', async () => {
  const tenOf = (content) => zip(many(10, (n) => ({ name: `${n}`, content })));
  const files = {
    'lie.zip': zip([{ name: 'a', content: repeated('words ', 40), size: 10 }]),
    'many.zip': many(7, String).reduce(tenOf, repeated('words ', 1)),
  };
  expect(new Set(outcome(await sweep(files, { limits: { expandedMegabytes: 20 } })))).toEqual(
    new Set([
      'unavailable',
      ...Object.keys(files).map((name) => `limit-reached ${name}: it expands to more than 20 MB`),
    ]),
  );
});

test.each([
  ['a.zip', zip([{ name: 'a' }])],
  ['a.bin', noise(1000)],
])('what must be held whole and expands past the limit is a gap: %s', async (name, head) => {
  const content = bytes(head, Buffer.alloc(300 * MEGABYTE));
  const params = { [constants.BROTLI_PARAM_QUALITY]: 1 };
  expect(outcome(await sweep({ [`${name}.br`]: brotliCompressSync(content, { params }) }))).toContain(
    `limit-reached ${name}.br: it is larger than 200 MB`,
  );
});

function png(width, height, data) {
  const be = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type, body) => bytes(be(body.length), type, body, be(crc32(bytes(type, body))));
  const header = bytes(be(width), be(height), [1, 0, 0, 0, 0]);
  return bytes(latin1('\x89PNG\r\n\x1a\n'), chunk('IHDR', header), chunk('IDAT', deflateSync(data)), chunk('IEND', ''));
}

test.each([
  ['a.png', () => png(20_000, 20_000, Buffer.alloc(2501 * 20_000))],
  [
    'a.gif',
    () => latin1('GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\xff\xff\xff\xff\0\x02\x02D\x01\0;'),
  ],
])('a picture that expands enormously is a gap: %s', async (name, make) => {
  expect(outcome(await sweep({ [name]: make() }))).toEqual([
    'unavailable',
    `limit-reached ${name}: it has more than 100 megapixels`,
  ]);
});
