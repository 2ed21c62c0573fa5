import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixture } from '../../support/files.ts';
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
