import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { windows1252toString } from '@exodus/bytes/single-byte.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { folder } from '../support/files.ts';
import { isFound, places, scanned } from '../support/scan.ts';

const NAME = 'Halvorsen Maritime';
const TICKET = { pattern: 'PRJ-\\d{5}' };
const bytesOf = (text) => [...Buffer.from(text)];
const hexOf = (text) => bytesOf(text).map((byte) => byte.toString(16).padStart(2, '0'));
const latin1 = (text) => Buffer.from(text, 'latin1');

describe('bytes written as numbers', () => {
  test.each([
    ['a decimal array', 'Orvo', `new Uint8Array([${bytesOf('Orvo').join(', ')}])`],
    ['a Buffer as indented JSON', 'Orvo', JSON.stringify(Buffer.from('for Orvo'), null, 2)],
    ['signed bytes', 'Тихоречье', `{${new Int8Array(Buffer.from('Тихоречье')).join(', ')}}`],
    ['a long decimal array', NAME, bytesOf(`\0\x01${'Some words. '.repeat(9)}${NAME}\0`).join(' ')],
    ['a C array', 'Quillfinch', `{\n  0x${hexOf('Quillfinch').join(',\n  0x')}\n}`],
    ['a printed Buffer', '蒼嶺精密', `<Buffer ${hexOf('蒼嶺精密').join(' ')}>`],
    ['hex with colons', 'Orvo', hexOf('Orvo').join(':')],
    ['hex after 0x', 'Quillfinch', `0x${hexOf('Quillfinch').join('')}`],
    ['a PostgreSQL bytea', 'Quillfinch', `1\t\\\\x${hexOf('Quillfinch').join('')}`],
    ['a compressed file', NAME, `[${[...gzipSync(`${NAME} ${hexOf(NAME)}`)]}]`],
    [
      'the rows of xxd',
      'Quillfinch',
      '00000000: 736f 6d65 2068 6561 6465 722c 2020 5175  some header,  Qu\n' +
        '00000010: 696c 6c66 696e 6368 0a                   illfinch.\n',
    ],
    [
      'the rows of hexdump -C',
      'Quillfinch',
      '00000000  73 6f 6d 65 20 68 65 61  64 65 72 2c 20 20 51 75  |some header,  Qu|\r\n' +
        '00000010  69 6c 6c 66 69 6e 63 68  0a                       |illfinch.|\r\n',
    ],
  ])('are read in %s', async (_, name, text) => expect(await isFound(name, text)).toBe(true));

  test('are read wherever the list starts', () =>
    fc.assert(
      fc.asyncProperty(fc.string(), fc.constantFrom(',', ', ', ' ', ',\n  '), async (before, comma) => {
        expect(await isFound('Orvo', `${before}[${bytesOf('Orvo').join(comma)}]`)).toBe(true);
      }),
      { numRuns: 30 },
    ));

  test('are not measurements that spell a short name by chance', async () => {
    const pulses = [...createHash('shake256', { outputLength: 200 }).digest()].map((byte) => 60 + (byte % 60));
    expect(await isFound('KPN', [...pulses, ...bytesOf('<KPN>'), ...pulses].join())).toBe(false);
  });
});

describe('a name is followed across', () => {
  test.each([
    ['a footnote mark', 'for Halvorsen1 Maritime'],
    ['a Markdown footnote', 'Halvorsen[^note] Maritime'],
    ['an HTML footnote', 'Halvorsen<a href="#fn1"><sup>1</sup></a> Maritime'],
    ['a trade mark', 'Halvorsen(R) Maritime'],
    ['line numbers', '   9\tbuilt for Halvorsen\r\n  10\tMaritime in May'],
    ['a line number in the right margin', 'built for Halvorsen   15\nMaritime in May'],
    ['a subtitle cue', 'built for Halvorsen\n\n2\n00:00:02,000 --> 00:00:03,000\nMaritime'],
    ['a prefix on each line', 'a.txt:9:built for Halvorsen\na.txt:10:Maritime'],
    ['a comment word', 'REM built for Halvorsen\r\nREM Maritime'],
    ['TeX commands', '\\emph{Halvorsen}\\footnote{A client.} \\textbf{Maritime}'],
    ['roff fonts', 'For \\fBHalvorsen\\fR Maritime'],
    ['the rest of a row in a drawn table', '| May | Halvorsen | paid |\n|     | Maritime  | late |'],
    ['the rest of a row in aligned columns', 'Halvorsen   12   paid\nMaritime         late'],
    ['white space in a regular expression', '/halvorsen\\s+maritime/i'],
    ['a word diff', 'Halvorsen [-Marine-]{+Maritime+}'],
    ['a string prefix', '("for Halvorsen "\n  f"Maritime {year}")'],
    ['compiled JSX', '["for Halvorsen ",(0,t.jsx)("b",{children:"Maritime"})]'],
    ['an escaped space in an XML name', '<Halvorsen_x0020_Maritime/>'],
  ])('%s', async (_, text) => expect(await isFound(NAME, text)).toBe(true));

  test('a mark after a later word', async () => {
    expect(await isFound("Brandt & O'Keeffe", 'Brandt & O\\[cq]Keeffe')).toBe(true);
    expect(await isFound('Red Kite Partners', 'Red Kite[2] Partners')).toBe(true);
  });

  test.each([
    ['a number in a sentence', 'Halvorsen 12 Maritime'],
    ['a number in a row', 'Halvorsen,12,Maritime'],
    ['the items of a numbered list', '1. Halvorsen\n2. Maritime'],
    ['lines that only start alike', 'import Halvorsen\nimport Maritime'],
    ['two full rows', '| Halvorsen | paid |\n| Maritime  | late |'],
    ['a mark before another word', 'Halvorsen[1] Marine'],
  ])('but not %s', async (_, text) => expect(await isFound(NAME, text)).toBe(false));
});

describe('damaged text', () => {
  const BREWERY = 'Østrøm Fjällbryggeri';
  test.each([
    ['UTF-8 read as Windows-1252', 'Østrøm', windows1252toString(Buffer.from('for Østrøm'))],
    ['UTF-8 read as Latin-1, in JSON', '蒼嶺精密', JSON.stringify(Buffer.from('蒼嶺精密').toString('latin1'))],
    ['UTF-8 mis-decoded twice', 'Østrøm', Buffer.from(Buffer.from('Østrøm').toString('latin1')).toString('latin1')],
    ['lost letters', BREWERY, '?str?m Fj\ufffdllbryggeri'],
    ['a slug that drops what has no plain letter', BREWERY, '/strm-fjallbryggeri/'],
    ['overstruck bold', 'Orvo', 'O\bOr\brv\bvo\bo'],
    ['a slip in a typescript', 'Orvo', 'Orb\bvo'],
    ['terminal colours in JSON', 'Orvo', JSON.stringify('\x1b[1morvo\x1b[m')],
    ['ruby readings', '蒼嶺精密', '<ruby>蒼嶺<rt>そうれい</rt>精密<rt>せいみつ</rt></ruby>'],
    ['a typeset hyphen', TICKET, 'PRJ\u201100417'],
    ['a line break after a hyphen', TICKET, 'see PRJ-\n  00417'],
  ])('is read through %s', async (_, name, text) => expect(await isFound(name, text)).toBe(true));

  test('is not guessed at for a short name', async () => expect(await isFound('Østrøm', 'strm')).toBe(false));
});

describe('a short name', () => {
  test('is found in a pickle of protocol 0', async () =>
    expect(await isFound('Orvo', '(dp0\nVc\np1\nVorvo\np2\ns.')).toBe(true));

  test('is found after its length in base64, as the comment of an SSH key is', async () =>
    expect(await isFound('Orvo', latin1('\x91\xf3\x07\xc8\x99\0\0\0\x07me@orvo\x01\x02').toString('base64'))).toBe(
      true,
    ));

  test('is found in a Protocol Buffers message in base64', async () =>
    expect(await isFound('Orvo', latin1('\x08\x96\x01\x12\x04Orvo\x18\x01').toString('base64'))).toBe(true));

  test('is not the counts of a binary file read as UTF-16', async () => {
    const pickle = latin1('\x80\x02}q\x01(X\x07\0\0\0Grenadar\x01\x01\0\0X\x02\0\0\0GEr\x02\x01\0\0X\x02\0\0\0GF');
    const { verdict } = await scanned({ 'en.dat': pickle }, { rules: { text: 'Axa\n蒼嶺精密\n' } });
    expect(verdict).toBe('clean');
  });

  test('of three letters is not pieced together from two lines and half a word', async () =>
    expect(await isFound('Wix', 'WI\nxY')).toBe(false));
});

test('the tail of a word and the next word are no long name', async () => {
  expect(await isFound('Source Field', 'a resource field')).toBe(false);
  expect(await isFound('Source Field', 'clientSource Field')).toBe(true);
  expect(await isFound('Source Field', 'thesourcefield.com')).toBe(true);
});

test('the files in a binary patch are read', async () => {
  const cwd = folder({ 'a.gz': gzipSync(`${hexOf(NAME).reverse().join('')} ${NAME}`) });
  const git = (...args) => execFileSync('git', args, { cwd });
  git('init', '-q');
  git('add', '.');
  const result = await scanned({ 'a.patch': git('diff', '--cached', '--binary') });
  expect(places(result)).toEqual([expect.stringMatching(/^c1 a.patch: line 5, binary patch/)]);
  expect(result.gaps).toEqual([]);
});

test('a pattern is found across the non-breaking hyphen of a Word document', async () => {
  const body = '<w:p><w:r><w:t>see PRJ</w:t><w:noBreakHyphen/><w:t>00417</w:t></w:r></w:p>';
  const document = `<?xml version="1.0"?><w:wordDocument xmlns:w="http://schemas.microsoft.com/office/word/2003/wordml"><w:body>${body}</w:body></w:wordDocument>`;
  expect(places(await scanned({ 'a.xml': document }))).toEqual([expect.stringMatching(/^c8 /)]);
});

test('PostScript, which cuts its words up, is a gap', async () => {
  const { gaps } = await scanned({ 'a.eps': '%!PS-Adobe-3.0 EPSF-3.0\n(Halv).8 E(orsen)-.2 E\n' });
  expect(gaps).toMatchObject([{ reason: 'unsupported', message: expect.stringContaining('PostScript') }]);
});
