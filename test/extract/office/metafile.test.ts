import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { joinStrips } from '../../../src/extract/formats/office/metafile/strips.ts';
import { fixture } from '../../support/files.ts';
import { placesOf } from '../document-places.ts';
import { bytes, hasWord, read, u16, u32, wide } from './build.ts';

const record = (type, ...data) => bytes(u32(type, 8 + bytes(...data).length), ...data);
const emf = (...records) => bytes(record(1, Buffer.alloc(32), ' EMF', Buffer.alloc(44)), ...records, record(14));
const text = (words, height, options = 0) =>
  record(84, Buffer.alloc(28), u32(0, height, words.length, 76, options), Buffer.alloc(20), wide(words));
const plus = (type, flags, data) => record(70, u32(0), 'EMF+', u16(type, flags), u32(12 + data.length, 0), data);

test('texts at one height are read joined and apart, and at two only apart', async () => {
  const result = await read(emf(text('Or', 1), text('vo', 1), text('Quill', 2), text('finch', 3)));
  expect(['Orvo', 'Or', 'Quillfinch'].map((word) => hasWord(result, word))).toEqual([true, true, false]);
  expect(result.gaps).toEqual([]);
});

test('text drawn by glyph numbers is guessed at, and a gap unless there is none', async () => {
  const result = await read(emf(text('2UYR', 1, 0x10)));
  expect(hasWord(result, 'Orvo')).toBe(true);
  expect(result.gaps).toMatchObject([{ reason: 'unsupported' }]);
  expect((await read(emf(text('', 1, 0x10)))).gaps).toEqual([]);
});

test('joins an EMF+ image that goes on over two records', async () => {
  const image = bytes(u32(0, 2, 3, 0), readFileSync(fixture('office/label.emf')));
  const parts = [image.subarray(0, 500), image.subarray(500)];
  const { where } = await read(emf(...parts.map((part) => plus(0x4008, 0x8500, bytes(u32(image.length), part)))));
  expect(where('Halvorsen Maritime')).toContain('image 1 > drawn text');
});

test('pixels are a gap unless their header is understood', async () => {
  const pixels = Buffer.alloc(768, 0xff);
  const header = bytes(u32(40, 16, 16), u16(1, 24), Buffer.alloc(24));
  expect((await read(emf(record(81, Buffer.alloc(72), header, pixels)))).gaps).toEqual([]);
  expect((await read(emf(record(81, Buffer.alloc(72), pixels)))).gaps).toMatchObject([{ reason: 'unsupported' }]);
});

/** "KAYAK MAXIM" in straight strokes on a grid, each pair of digits a point. */
const LETTERS = {
  K: '0006 400346',
  A: '062046 1434',
  Y: '002340 2326',
  M: '0600244046',
  X: '0046 4006',
  I: '2026 1030 1636',
};
const STROKES = [...'KAYAK MAXIM'].flatMap((letter, index) =>
  (LETTERS[letter]?.split(' ') ?? []).map((line) =>
    line.match(/../g).flatMap(([x, y]) => [100 * (5.5 * index + Number(x)), 100 * Number(y)]),
  ),
);
/** Widens the drawing, so that the letters are of a usual size. */
const RULE = [0, 3000, 20000, 3000];

test.each([
  ['EMF', (points) => record(4, Buffer.alloc(16), u32(points.length / 2, ...points)), []],
  ['EMF+', (points) => plus(0x400d, 0x4000, bytes(u32(points.length / 2), u16(...points))), [plus(0x4001, 0, u32(0))]],
])('letters made of strokes are read in %s', async (_, line, header) => {
  const { where } = await read(emf(...header, ...[...STROKES, RULE].map(line)), { ocr: true });
  expect(where('KAYAK')[0]).toContain('drawn lines');
});

test('the strips of a picture are joined in the order in which they stand', async () => {
  const dib = (shade) => bytes(u32(40, 32, 2), u16(1, 32), Buffer.alloc(24), Buffer.alloc(256, shade));
  const strip = (shade, top) => ({ file: bytes('BM', u32(310, 0, 54), dib(shade)), top });
  const [{ content }] = joinStrips([strip(1, 0), strip(2, 2)]);
  expect([content.readInt32LE(22), content[54], content.at(-1)]).toEqual([4, 2, 1]);

  const drawn = (top) => record(81, u32(0, top), Buffer.alloc(64), dib(0));
  const countOf = async (...tops) => (await placesOf(emf(...tops.map(drawn)))).labelsRead('bmp').length;
  expect([await countOf(0, 2), await countOf(0, 0)]).toEqual([3, 2]);
});
