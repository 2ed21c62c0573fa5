import { constants, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { toBase32 } from '@exodus/bytes/base32.js';
import ascii85 from 'ascii85';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import lzString from 'lz-string';
import { describe, expect, test } from 'vitest';
import { kernelWith } from '../../src/extract/decode/kernel.ts';
import { WINDOW_BYTES } from '../../src/extract/formats/text/windows.ts';
import { extracted } from '../support/extract.ts';
import { isFound, places, scanned } from '../support/scan.ts';

const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const base64 = (content) => Buffer.from(content).toString('base64');
const inAlphabet = (bytes, letterOf) =>
  base64(bytes).replace(/./g, (one) => letterOf(Math.max(0, BASE64.indexOf(one))));
const wrap = (text, width, between = '\n') => text.replace(new RegExp(`.{${width}}`, 'g'), `$&${between}`);
const hexOf = (bytes, write) =>
  Array.from(bytes, (byte) => write(byte.toString(16).toUpperCase().padStart(2, '0'))).join('');
const misread = (text, written, read) => iconv.decode(iconv.encode(text, written), read);

const plantUml = (text) => inAlphabet(deflateRawSync(text), (value) => `0123456789${BASE64.slice(0, 52)}-_`[value]);

function uuencode(bytes, zero = '`') {
  const letterOf = (value) => (value === 0 ? zero : String.fromCharCode(0x20 + value));
  const lines = Array.from({ length: Math.ceil(bytes.length / 45) }, (_, line) =>
    bytes.subarray(line * 45, line * 45 + 45),
  );
  const body = lines.map((line) => `${letterOf(line.length)}${inAlphabet(line, letterOf)}\n`).join('');
  return `begin 644 notes.bin\n${body}${zero}\nend\n`;
}

function cloudflare(address, key = 0x5a) {
  return Buffer.from([key, ...Buffer.from(address).map((byte) => byte ^ key)]).toString('hex');
}

function excalidraw(text) {
  const scene = JSON.stringify({ type: 'excalidraw', elements: [{ type: 'text', text }] });
  const encoded = deflateSync(scene).toString('latin1');
  return Buffer.from(JSON.stringify({ version: '1', encoding: 'bstring', compressed: true, encoded }), 'latin1');
}

const pythonBytes = (bytes) =>
  `b'${bytes.toString('latin1').replace(/[^ -&(-[\]-~]/g, (one) => `\\x${one.charCodeAt(0).toString(16).padStart(2, '0')}`)}'`;

/** How ordinary tools write some text. */
const PAYLOADS = {
  'an lz-string address': (text) => `[Try](https://play.example/#code/${lzString.compressToEncodedURIComponent(text)})`,
  'lz-string in a query': (text) => `?a=${encodeURIComponent(lzString.compressToBase64(text))}&b=1`,
  'wrapped lz-string': (text) => `\`\`\`compressed-json\n${wrap(lzString.compressToBase64(text), 64, '\n\n')}\n\`\`\``,
  'a PlantUML address': (text) => `![Flow](https://uml.example/plantuml/svg/${plantUml(text)})`,
  'a PlantUML address with a prefix': (text) => `https://uml.example/png/~1${plantUml(text)}`,
  'raw deflate after the folders of a URL': (text) =>
    `https://a.example/edit/${deflateRawSync(text).toString('base64url')}`,
  "Cloudflare's e-mail form": (text) => `<a href="/cdn-cgi/l/email-protection#${cloudflare(`a@b?subject=${text}`)}">`,
  base32: (text) => `secret: ${wrap(toBase32(Buffer.from(text), { padding: true }), 76)}`,
  'base32 in small letters': (text) => `https://a.example/s/${toBase32(Buffer.from(text)).toLowerCase()}`,
  'base32 of gzip': (text) => toBase32(gzipSync(text)),
  Ascii85: (text) => `data: <~${wrap(ascii85.encode(Buffer.from(text)).toString(), 72)}~>`,
  'Ascii85 of zlib': (text) => `stream\n${wrap(ascii85.encode(deflateSync(text)).toString(), 64)}~>\nendstream`,
  'Ascii85 in JSON': (text) => JSON.stringify({ data: `<~${ascii85.encode(Buffer.from(text))}~>` }),
  'bare Ascii85': (text) => `blob = b'''${ascii85.encode(Buffer.from(text))}'''`,
  uuencode: (text) => `See below.\n${uuencode(Buffer.from(text))}`,
  'uuencode with spaces and CRLF': (text) => uuencode(gzipSync(text), ' ').replace(/ *\n/g, '\r\n'),
  'UTF-7': (text) => iconv.encode(text, 'utf-7').toString(),
  "IMAP's UTF-7": (text) => `* LIST () "/" "${iconv.encode(text, 'utf-7-imap')}"`,
  'an Excalidraw scene in an SVG': (text) => `<!-- payload-start -->${base64(excalidraw(text))}<!-- payload-end -->`,
  'an Excalidraw scene as Latin-1': excalidraw,
  'bytes that Python printed': (text) => `>>> packed\n${pythonBytes(gzipSync(text))}\n`,
};

describe('a name is found in', () => {
  const name = fc.constantFrom('Orvo', 'Østrøm Fjällbryggeri', 'Тихоречье Логистик', '蒼嶺精密工業');
  const words = fc.lorem({ maxCount: 20 });
  test.each(Object.keys(PAYLOADS))('%s', async (kind) => {
    await fc.assert(
      fc.asyncProperty(name, words, words, async (name, before, after) => {
        const payload = PAYLOADS[kind](`a note for ${before} ${name} ${after}`);
        expect(await isFound(name, payload)).toBe(true);
      }),
      { numRuns: 25 },
    );
    const nearMiss = PAYLOADS[kind]('a note on the corvorant, a bird');
    expect(await isFound('Orvo', nearMiss)).toBe(false);
    expect((await extracted(Buffer.from(nearMiss), { ocr: false })).gaps).toEqual([]);
  });
});

const lines = (records) => records.map((record) => JSON.stringify(record)).join('\n');
const typed = (keys, ...kinds) =>
  lines([{ version: 2 }, ...[...keys].flatMap((key, at) => kinds.map((kind) => [at / 8, kind, key]))]);
const timed = (text) => text.split(' ').map((word, start) => ({ word, start, speaker: 'A' }));
const events = (...parts) =>
  parts.map((content) => `data: ${JSON.stringify({ id: 'c1', choices: [{ delta: { content } }] })}\n\n`).join('');
const TIHO = 'Тихоречье';

describe('a name is found', () => {
  test.each([
    ['typed a letter an event', 'Zorvane Office', typed('ssh zorvane-office\r\n', 'o')],
    ['typed with its echo', 'Orvo', typed('cd orvo\r', 'i', 'o')],
    ['typed with slips', 'Orvo', typed([...'cd orbb', '\b \b', '\b\x1b[K', ...'vo\r'], 'o')],
    ['across two chunks of output', 'Quillfinch', typed([`${'ls -l '.repeat(300)}quil`, '\x1b[0mlfinch here'], 'o')],
    [
      'over timed words',
      'Zorvane Office',
      JSON.stringify({ text: 'x', words: timed('we met Zorvane Office today') }, null, 1),
    ],
    [
      'over words in arrays',
      'Hal Mar',
      JSON.stringify([
        ['to', 0.1],
        ['hal', 0.5],
        ['mar', 0.9],
        ['now', 1.2],
      ]),
    ],
    ['over words that Python printed', 'Hal Mar', "[{'w': 'at', 't': 1}, {'w': 'hal', 't': 2}, {'w': 'mar', 't': 3}]"],
    ['over an event stream', 'Zorvane Office', events('We met', ' Z', 'orv', 'ane', ' Office', '.')],
    ['over an event stream in a HAR file', 'Orvo', JSON.stringify({ text: events('to', ' Or', 'vo', ' now') })],
    ['over escaped letters of a stream', TIHO, events('\\u0422\\u0438', 'хоре', 'чье').replaceAll('\\\\', '\\')],
    ['behind a guarded capital', 'Quorvex', 'title={A report for {Q}uorvex}'],
    ['behind braces within it', 'McQuorvex', 'Mc{Q}uor{}ve{X}'],
    ['behind stacked accents', 'Orvo Thắng', "author={Orvo Th{\\'{\\u{a}}}ng}"],
    ["behind TeX's letters", 'Østrøm Fjällbryggeri', '{\\O}str\\o m Fj\\"all\\-bryggeri'],
    ['behind an accent with a braced letter', 'Müller', 'by M\\"{u}ller'],
    ['behind accents with a space', 'Françoise Dvořák', "Fran\\c coise Dvo\\v{r}\\'ak"],
    ['behind a dotless i', 'Martínez', "Mart\\'{\\i}nez"],
    ['behind a style', 'Orvo', '\\textsc{Or}vo and {\\bf O}rvx'],
    ['behind TeX in JSON', 'Müllerhof', JSON.stringify({ author: 'M{\\"u}llerhof' })],
    ['behind the fonts of a manual page', 'Orvo', 'Run \\fBorvo\\fR first'],
    ['behind the characters of a manual page', 'Østrøm', 'by \\[u00D8]str\\[u00F8]m'],
    ['in percent escapes of Windows-1251', TIHO, `/${hexOf(iconv.encode(TIHO, 'windows-1251'), (hex) => `%${hex}`)}/`],
    ['in percent escapes of Shift JIS', 'テストラボ', '/%83e%83X%83g%83%89%83%7B/'],
    ['in quoted-printable of Windows-1250', 'Łódka', 'to =A3=F3dka'],
    ['in a mail header in KOI8-R', TIHO, `=?koi8-r?B?${base64(iconv.encode(TIHO, 'koi8-r'))}?=`],
    ['in Windows-1251 read as Western', TIHO, misread(`для ${TIHO}`, 'windows-1251', 'windows-1252')],
    ['in UTF-8 read as Windows-1251', TIHO, misread(`для ${TIHO}`, 'utf-8', 'windows-1251')],
    ['in UTF-8 read by a Mac', 'Ostrom', misread('Østrøm', 'utf-8', 'macintosh')],
    ['in UTF-8 read by a console', 'Østrøm', misread('Østrøm', 'utf-8', 'cp437')],
    ['in UTF-8 read as GBK', '蒼嶺精密工業', misread('to 蒼嶺精密工業', 'utf-8', 'gbk')],
    ['in mis-decoded UTF-8 after a sound quote', 'Østrøm', `“${misread('Østrøm', 'utf-8', 'latin1')}”`],
    [
      'in od -c',
      'Quillfinch',
      '0000000   n   o   t   e   s       o   n       t   h   e       Q   u   i\n0000020   l   l   f   i   n   c   h  \\n\n',
    ],
    ['in the words of hexdump', 'Quillfinch', '0000000 6f74 5120 6975 6c6c 6966 636e 0a68\n000000e\n'],
    ['in code points', TIHO, `fromCharCode(${Array.from(TIHO, (one) => one.codePointAt(0))})`],
    ['in named code points', 'Orvo', 'U+004F U+0072 U+0076 U+006F'],
    [
      'in a long list of bytes in capitals',
      'Orvo',
      JSON.stringify(Buffer.from('INVOICE 42 FOR ORVO, DUE AT THE END OF MAY 2027')),
    ],
    ['in base64 of MessagePack', 'Orvo', base64(Buffer.from('\x82\xa2id\x07\xa3org\xa4Orvo\xc0', 'latin1'))],
    ['in hex that has no letters', 'Vestra', `id ${Buffer.from('Vestra').toString('hex')}`],
  ])('%s', async (_, name, text) => {
    expect(await isFound(name, text)).toBe(true);
    expect(await isFound('Vexillum', text)).toBe(false);
  });
});

test.each([
  ['words typed a letter an event', 'Orvo', typed('for voters', 'o')],
  [
    'two fields of one record',
    'Hal Mar',
    lines([
      { a: 'to Hal', n: 1, b: 'Mar' },
      { a: 'x', n: 2, b: 'y' },
    ]),
  ],
  ['the same field at two depths', 'Hal Mar', JSON.stringify({ text: 'Hal', parts: [{ n: 1, text: 'Mar' }] })],
  ['the versions of two packages', 'X19', JSON.stringify([{ v: 'x1' }, { v: '9.0' }, { v: '2.0' }])],
  ['an apostrophe beside escaped bytes', 'Æsir', 'at /%E9/ they’sir'],
  ['a long list of page numbers', 'Föx', '{"a":[70,79,120,171,215,221,274,284]}'],
  ['a short list of page numbers', 'Éqt', '{"a":[275,312,355]}'],
  ['braces in a longer word', 'Orvo', 'c{o}rvorant'],
])('no name is made of %s', async (_, name, text) => {
  expect(await isFound(name, text)).toBe(false);
});

test('any deflated text is taken for one, however it starts', () => {
  const kernel = kernelWith(Buffer.alloc(0));
  const opensDeflatedText = (bytes) => {
    kernel.fill(kernel.exports.trial, bytes);
    return kernel.exports.opensDeflatedText() === 1;
  };
  const texts = fc.string({ unit: fc.constantFrom(...'aa--- \nZø蒼'), minLength: 8, maxLength: 300 });
  fc.assert(fc.property(texts, (text) => opensDeflatedText(deflateRawSync(text, { strategy: constants.Z_FIXED }))));
  fc.assert(fc.property(texts, (text) => opensDeflatedText(deflateRawSync(text))));
});

test('a name over records is reported once, on the line where it starts', async () => {
  const words = JSON.stringify(timed('we met Halvorsen Maritime and Orvo'), null, 1);
  expect(places(await scanned({ 'a.json': words }))).toEqual(['c1 a.json: line 13', 'c7 a.json: line 28']);
});

test('uuencoded bytes of no known format are a gap', async () => {
  const opaque = Buffer.from(Array.from({ length: 3000 }, (_, index) => (index * index * 31 + 7) % 251));
  expect((await extracted(Buffer.from(uuencode(opaque)))).gaps).toMatchObject([{ reason: 'unsupported' }]);
});

test('a uuencoded file at the end of a window is read whole', async () => {
  const numbers = Array.from({ length: 30_000 }, (_, index) => (index * 7919) % 100_003).join(' ');
  const text = `${'some words\n'.repeat((WINDOW_BYTES - 50_000) / 11)}${uuencode(gzipSync(`${numbers} Orvo`))}`;
  expect(await scanned({ text })).toMatchObject({ findings: [{ rule: 'c7' }], gaps: [] });
});
