import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WINDOW_BYTES } from '../../src/extract/formats/text/windows.ts';
import { join, tar, zip } from '../extract/archive-builders.ts';
import { isFound } from '../support/scan.ts';

const names = fc.constantFrom(
  'Orvo',
  'Halvorsen Maritime',
  'Østrøm Fjällbryggeri',
  '蒼嶺精密工業',
  "Brandt & O'Keeffe",
);
const filler = (size) => Buffer.alloc(size, 'some words\n');

const CHARSETS = {
  utf8: (text) => Buffer.from(text),
  utf16le: (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  utf16be: (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  entities: (text) => Buffer.from(text.replace(/[^a-z\s]/gu, (letter) => `&#${letter.codePointAt(0)};`)),
};

/** Each puts a file into another, about so many bytes from its start. */
const LAYERS = {
  gzip: (content) => gzipSync(content),
  members: (content, at) => join(gzipSync(content.subarray(0, at)), gzipSync(content.subarray(at))),
  zlib: (content) => deflateSync(content),
  zip: (content, at) =>
    zip([
      { name: 'a', content: filler(at) },
      { name: 'b', content },
    ]),
  stored: (content, at) =>
    zip([
      { name: 'a', content: filler(at), method: 0 },
      { name: 'b', content, method: 0 },
    ]),
  unlisted: (content) =>
    zip([
      { name: 'a', content: 'a' },
      { name: 'b', content, unlisted: true },
    ]),
  tar: (content, at) =>
    tar([
      { name: 'a', content: filler(at) },
      { name: 'b', content },
    ]),
  dataUri: (content, at) => join(filler(at), ` <img src="data:;base64,${content.toString('base64')}">`),
  json: (content, at) =>
    join(JSON.stringify({ a: `${filler(at)}`, b: content.toString('base64') }).replaceAll('/', '\\/')),
  mail: (content, at) =>
    join(
      'From: a@example.org\r\nTo: b@example.org\r\nSubject: a\r\nMIME-Version: 1.0\r\nContent-Type: multipart/mixed; boundary=x\r\n\r\n--x\r\n\r\n',
      filler(at),
      '\r\n--x\r\nContent-Type: application/octet-stream\r\nContent-Transfer-Encoding: base64\r\n\r\n',
      content.toString('base64').replace(/.{76}/g, '$&\r\n'),
      '\r\n--x--\r\n',
    ),
};

const keyOf = (table) => fc.constantFrom(...Object.keys(table));
/** Anywhere early, or around the end of the head by which a format is told. */
const offset = fc.oneof(
  { weight: 5, arbitrary: fc.nat(2000) },
  { weight: 1, arbitrary: fc.integer({ min: 64_000, max: 66_000 }) },
);

test('a name at any offset under any stack of containers and encodings is found', async () => {
  const stack = fc.array(fc.tuple(keyOf(LAYERS), offset), { maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(names, keyOf(CHARSETS), offset, stack, async (name, charset, at, stack) => {
      const text = CHARSETS[charset](`${filler(at)} made for ${name}, in confidence`);
      expect(
        await isFound(
          name,
          stack.reduce((inner, [layer, at]) => LAYERS[layer](inner, at), text),
        ),
      ).toBe(true);
    }),
  );
});

test('a name across any seam of a stream is found', async () => {
  const forms = fc.constantFrom(String, encodeURIComponent, (text) => Buffer.from(text).toString('base64'));
  const seams = fc.constantFrom(1 << 16, 1 << 18, WINDOW_BYTES - (1 << 14), WINDOW_BYTES);
  const carriers = fc.constantFrom('gzip', 'members', 'stored', 'tar');
  await fc.assert(
    fc.asyncProperty(names, forms, seams, fc.nat(40), carriers, async (name, form, seam, before, carrier) => {
      const text = join(filler(seam - before), ` ${form(`for ${name}.`)} `, filler(40_000));
      expect(await isFound(name, LAYERS[carrier](text, carrier === 'members' ? seam : 0))).toBe(true);
    }),
    { numRuns: fc.readConfigureGlobal().numRuns / 2 },
  );
});
