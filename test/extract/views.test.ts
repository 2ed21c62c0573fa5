import { createHash } from 'node:crypto';
import { deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { Parser } from 'htmlparser2';
import { describe, expect, test } from 'vitest';
import { viewsOf } from '../../src/extract/decode/index.ts';
import { extracted } from '../support/extract.ts';
import { isFound, places, scanned } from '../support/scan.ts';

const base64 = (content) => Buffer.from(content).toString('base64');
const bytesAs = (text, write) =>
  [...Buffer.from(text)].map((byte) => write(byte.toString(16).toUpperCase().padStart(2, '0'), byte)).join('');
const TICKET = { pattern: 'PRJ-\\d{5}' };

describe('a name is found behind', () => {
  test.each([
    ['inline tags', 'Orvo', '<p>by <b class="a>b">O</b>r<wbr>vo</p>'],
    ['a comment within it', 'Orvo', 'Or<!-- a > b -->vo'],
    ['tags within a comment', 'Orvo', '<!-- <p>O<i>r</i>vo</p> -->'],
    ['tags between its words', 'Hal Mar', '<td>Hal</td><td class="x">Mar</td>'],
    ['tags within a pattern', TICKET, 'PRJ-<span>00</span>417'],
    ['CDATA', 'Orvo', '<![CDATA[O<b>r</b>vo]]>'],
    ['entities', 'Østrøm', '&Oslash;str&#xF8;m'],
    ['entities in an attribute', 'Østrøm', '<img alt="&Oslash;str&#248m">'],
    ['doubled entities', 'Lind & Berg', '&lt;p&gt;Lind &amp;amp; Berg&lt;/p&gt;'],
    ['a Markdown link', 'Hal Mar', '[Hal](https://example.org/a) Mar'],
    ['Markdown emphasis', TICKET, 'PRJ-**00417**'],
    ['a Markdown escape', TICKET, 'PRJ\\-00417'],
    ['terminal colours', 'Orvo', '\x1b[1;31morvo\x1b[0m'],
    ['percent escapes in Latin-1', 'Østrøm', '/%D8str%F8m/'],
    ['percent escapes after an equals sign', 'ACME Corp', '?q=ACME%20Corp'],
    ['percent escapes in a Windows path', 'Nord Berg', 'C:\\clients\\nord%20berg\\a.dotx'],
    ['JSON escapes in a Windows path', 'Nørd', '"C:\\\\clients\\\\n\\u00f8rd"'],
    ['a surrogate pair', '𠮷田屋', '"\\ud842\\udfb7\\u7530\\u5c4b"'],
    ['escaped markup', 'Orvo', '"O\\u003cb\\u003er\\u003c/b\\u003evo"'],
    ['octal escapes', 'Østrøm', '"\\303\\230str\\303\\270m"'],
    ['CSS escapes', 'Łódka', 'content:"\\141\\f3 dka"'],
    ['quoted-printable', 'Østrøm', '=C3=98str=C3=\r\n=B8m'],
    ['punycode', 'Østrøm', new URL('https://østrøm.example/').href],
    ['base64 of itself alone', 'Orvo', `client: ${base64('Orvo')}`],
    ['base64 in capitals', 'Acme Inc', `client: ${base64('ACME INC')}`],
    ['base64 of three Han letters', '蒼嶺社', `client: ${base64('蒼嶺社')}`],
    ['base64 at the end of a URL', 'HalMar', `https://example.org/share/${base64('HalMar')}`],
    ['base64 of UTF-16', 'Orvo', `-enc ${base64(Buffer.from('echo Orvo', 'utf16le'))}`],
    ['base64 of Latin-1', 'Østrøm', base64(Buffer.from('a note on Østrøm today', 'latin1'))],
    ['base64 of binary data', 'Quillfinch', base64(Buffer.from('\x00\x93\x01\xffQuillfinch\x00\xfe\x02', 'latin1'))],
    ['a JSON web token', 'Orvo', `eyJhbGciOiJub25lIn0.${Buffer.from('{"org":"Orvo"}').toString('base64url')}.`],
    ['hex', 'Quillfinch', `0x00 ${Buffer.from('Quillfinch').toString('hex')}`],
    ['raw deflate', 'Orvo', `<d>${base64(deflateRawSync(encodeURIComponent('<cell value="to Orvo"/>')))}</d>`],
    [
      'zlib after the folders of a URL',
      'Orvo',
      `https://kroki.test/graph/svg/${deflateSync('digraph { user -> Orvo }').toString('base64url')}`,
    ],
    ['gzip after a line of hex', 'Orvo', `${'9f86d081'.repeat(8)}\n${base64(gzipSync('sold to Orvo'))}`],
  ])('%s', async (_, name, text) => {
    expect(await isFound(name, text)).toBe(true);
    expect(await isFound('Vexillum', text)).toBe(false);
  });
});

test('a run that held something is read again in the next text, and so is one like a run that did not', async () => {
  for (const _ of [1, 2]) expect(await isFound('Orvo', `a: ${base64('to Orvo')} b: ${base64('to Orv\0')}`)).toBe(true);
});

test('a view is cut between lines, so that no name loses the words before it', () => {
  const line = 'This part was contributed by Mark Dickinson and others.';
  const text = `${`${line}\n`.repeat(40)}&amp;${`\n${line}`.repeat(40)}`;
  const [, rendered] = viewsOf(Buffer.from(text), () => false);
  expect(new Set(rendered.text.toString().trim().split('\n'))).toEqual(new Set([line, '&']));
});

test('block elements part what inline elements join', async () => {
  for (const tag of ['p', 'div', 'td', 'th', 'li', 'br', 'h1', 'h2', 'dd', 'option', 'text', 'w:p', 'v', 'c']) {
    expect(await isFound(TICKET, `<${tag}>PRJ-12</${tag}><${tag}>345</${tag}>`), tag).toBe(false);
  }
});

test('a hit is reported once, on the line of the source, whichever views show it', async () => {
  const page = `<html>\n<p>&amp; Orvo</p>\n${'<p>filler</p>\n'.repeat(200)}<p>O<b>r</b>vo</p>\n<a href="/x/%4Frvo">\n`;
  expect(places(await scanned({ 'a.html': page }))).toEqual([
    'c7 a.html: line 2',
    'c7 a.html: line 203',
    'c7 a.html: line 204',
  ]);
});

test('a file in base64 that escapes cut into lines is read whole, with no gap for its first line', async () => {
  const noise = Array.from({ length: 3000 }, (_, index) => (index * 7919) % 10007).join(' ');
  const wrapped = base64(gzipSync(`${noise} Orvo`)).replace(/.{76}/g, '$&\n');
  const report = await scanned({ 'a.ipynb': JSON.stringify({ data: wrapped }) });
  expect(report.gaps).toEqual([]);
  expect(places(report)).toEqual([expect.stringContaining('c7 a.ipynb: line 1 > base64')]);
});

test('a data URI of unknown bytes is a gap, and the same bytes as bare base64 are not', async () => {
  const opaque = base64(Buffer.from(Array.from({ length: 3000 }, (_, index) => (index * index * 31 + 7) % 251)));
  expect((await extracted(Buffer.from(`src="data:video/x;base64,${opaque}"`))).gaps).toMatchObject([
    { reason: 'unsupported' },
  ]);
  expect((await extracted(Buffer.from(`key: ${opaque}`))).gaps).toEqual([]);
});

test('escapes nested past the limit are a gap, and nested angle brackets are not', async () => {
  expect((await extracted(Buffer.from(`%${'25'.repeat(40)}41`))).gaps).toMatchObject([{ reason: 'limit-reached' }]);
  expect((await extracted(Buffer.from(`${'map<a'.repeat(40)}${'>'.repeat(40)}`))).gaps).toEqual([]);
});

test('noise that sets off every layer is no gap', async () => {
  const noise = createHash('shake256', { outputLength: 1 << 19 })
    .update('noise')
    .digest();
  const alphabet = 'abcdefxnu0123456789ACDEF  \n\\\\%%&&==<<>>#;/"';
  expect((await extracted(noise.map((byte) => alphabet.charCodeAt(byte % alphabet.length)))).gaps).toEqual([]);
});

const ENCODINGS = {
  base64: (text) => base64(text),
  wrapped: (text) => base64(text).replace(/.{64}/g, '$&\n'),
  base64url: (text) => Buffer.from(text).toString('base64url'),
  percent: (text) => encodeURIComponent(text),
  entities: (text) => text.replace(/[^a-m ]/gu, (character) => `&#${character.codePointAt(0)};`),
  json: (text) =>
    JSON.stringify(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  printable: (text) =>
    bytesAs(text, (hex, byte) => (byte > 0x60 && byte < 0x7b ? String.fromCharCode(byte) : `=${hex}`)).replace(
      /(?:=..|[a-z]){25}/g,
      '$&=\r\n',
    ),
  gzip: (text) => base64(gzipSync(text)),
  attribute: (text) => `<a title="${text.replace(/[&"<]/g, (character) => `&#${character.charCodeAt(0)};`)}">a</a>`,
};

test('a name under any stack of encodings is found', async () => {
  const name = fc.constantFrom('Orvo', 'Østrøm Fjällbryggeri', '蒼嶺精密工業', "Brandt & O'Keeffe");
  const layer = fc.tuple(
    fc.constantFrom(...Object.keys(ENCODINGS)),
    fc.lorem({ maxCount: 12 }),
    fc.lorem({ maxCount: 12 }),
  );
  await fc.assert(
    fc.asyncProperty(name, fc.array(layer, { maxLength: 4 }), async (name, layers) => {
      const text = layers.reduce(
        (inner, [encoding, before, after]) => `${before}: ${ENCODINGS[encoding](inner)}, ${after}`,
        `to ${name}.`,
      );
      expect(await isFound(name, text)).toBe(true);
    }),
    { numRuns: 400 },
  );
});

test('the rendered view holds the letters that an HTML parser gives as text', () => {
  const piece = fc.constantFrom(
    'a',
    'bc',
    ' ',
    '&eacute;',
    '&#x41;',
    '<b>',
    '</b>',
    '<p class="x>y">',
    "<i id='a'>",
    '<br/>',
    '<!-- c -->',
    '< ',
    '>',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const html = `<div>${pieces.join('')}</div>`;
      let text = '';
      new Parser({ ontext: (part) => (text += part) }).end(html);
      const [, rendered] = viewsOf(Buffer.from(html), () => false);
      expect(rendered.text.toString().replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
    }),
  );
});
