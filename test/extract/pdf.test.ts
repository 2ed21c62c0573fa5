import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extract } from '../../src/extract/formats/pdf/extract.ts';
import { DEFAULT_LIMITS } from '../../src/extract/limits.ts';
import { extracted } from '../support/extract.ts';
import { fixture } from '../support/files.ts';
import { form, KERNED, NAME, pdf, saved, shown, stream } from './pdf-builder.ts';

const read = (input, options = {}) => extracted(input, { ocr: false, ...options });
const sample = (name) => readFileSync(fixture(`pdf/${name}.pdf`));
const WRAPPED = 'Halvorsen\nMaritime';

async function piecesOf(bytes, share = { index: 0, count: 1 }) {
  const pieces = [];
  const context = { limits: DEFAULT_LIMITS, ocr: { languages: ['eng'] }, scripts: [], share };
  for await (const piece of extract({ name: 'a.pdf', head: bytes, bytes: async () => bytes }, context))
    pieces.push(piece);
  return pieces;
}

describe('page text', () => {
  test.each([
    ['kerned', KERNED],
    ['invisible', `3 Tr ${KERNED}`],
    ['off the page', `1 0 0 1 900 900 cm ${KERNED}`],
    ['clipped away', `0 0 1 1 re W n ${KERNED}`],
    ['turned', `.6 .8 -.8 .6 0 0 cm ${KERNED}`],
    ['of size zero', shown(NAME, 20, 300, 0)],
    ['letter-spaced', `3 Tc ${shown(NAME)}`],
    ['drawn back to front', shown('Maritime', 78) + shown('elsewhere', 20, 100) + shown('Halvorsen')],
    ['printed over other text', shown('some other words here') + shown(NAME)],
    ['written with escapes', 'BT/F 12 Tf[(\\110alv)<6f7273656e>( Mari\\\ntime)]TJ ET'],
    ['after an inline picture', `BI /W 2 /H 1 /BPC 8 /CS /G ID (\xff EI ${KERNED}`],
    ['in a font that is not listed', KERNED.replace('/F ', '/Gone ')],
  ])('%s', async (_, content) => {
    const { where, gaps } = await read(pdf(content));
    expect(where(NAME)).toContain('page 1');
    expect(gaps).toEqual([]);
  });

  test('letter spacing opens no word edge', async () => {
    const { text } = await read(pdf(`4 Tc ${shown('corvorant colony')}`));
    expect(text).toContain('corvorant colony');
    expect(text).not.toMatch(/o r v o/);
  });

  test('a column is followed down though its rows were drawn across', async () => {
    const rows = [shown('for Halvorsen'), shown('right one', 200), shown('Maritime', 20, 286), shown('two', 200, 286)];
    expect((await read(pdf(rows.join('')))).where(WRAPPED)).toContain('page 1');
  });

  test('text runs on from a column to the next, past a footnote', async () => {
    const column = (lines, x) => lines.map((line, at) => shown(line, x, 300 - 14 * at)).join('');
    const filler = ['a line as wide as a column is', 'a line as wide as a column is'];
    const content = column([...filler, 'Halvorsen'], 20) + shown('1 A note.', 20, 250, 8);
    const { text } = await read(pdf(content + column(['Maritime', ...filler], 210)));
    expect(text).toContain(WRAPPED);
  });

  test('paragraphs on one page are not joined past others', async () => {
    const content = shown('Halvorsen') + shown('between them', 20, 200) + shown('Maritime', 20, 100);
    expect((await read(pdf(content))).text).not.toMatch(/Halvorsen\s+Maritime/);
  });

  test.each([
    ['tex-accents', 'Fja\u0308llbryggeri'],
    ['cjk-predefined-cmap', '蒼嶺精密工業'],
    ['scripts', 'חברת אלמוגים ספנות בע״מ 2024'],
    ['scripts', [...'蒼嶺精密工業'].join('\n')],
    ['owner-password', 'Orvo'],
  ])('%s gives %j', async (name, words) => {
    const { where, gaps } = await read(sample(name));
    expect(where(words)[0]).toMatch(/^page \d$/);
    expect(gaps).toEqual([]);
  });

  test('a hit has a preview of its page', async () => {
    const page = (await piecesOf(pdf(KERNED))).find(({ text }) => text);
    expect(Buffer.from(await page.preview(0, 9)).toString('latin1', 1, 4)).toBe('PNG');
  });
});

describe('a header that is not the first thing in the file', () => {
  const plain = pdf('', { objects: { 201: `<</Length ${KERNED.length}>>\nstream\n${KERNED}\nendstream` } });
  const late = (file) => Buffer.concat([Buffer.from('Warning: headers already sent\n'.repeat(60)), file]);
  const damaged = (file) => Buffer.concat([Buffer.from('%PFD'), file.subarray(4)]);

  test.each([
    ['late', late(pdf(KERNED))],
    ['late, in a file of plain text', late(plain)],
    ['damaged', damaged(pdf(KERNED))],
    ['damaged, in a file of plain text', damaged(plain)],
  ])('%s', async (_, file) => {
    expect((await read(file)).where(NAME)).toContain('page 1');
  });

  test('does not excuse a damaged stream', async () => {
    const broken = pdf('', { objects: { 201: '<</Filter/FlateDecode/Length 4>>\nstream\nx\x9c\xff\xff\nendstream' } });
    expect((await read(late(broken))).gaps).toContainEqual(expect.objectContaining({ reason: 'malformed' }));
  });
});

describe('shares', () => {
  const pageOf = (at) =>
    shown('Running head', 20, 380, 9) + shown(`b${at}`, 20, 340) + shown(`a${at}`, 20, 60) + shown(at, 200, 20, 9);

  test('together they read each page once, each page break past its footer and header, and the rest', () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 7 }), fc.integer({ min: 1, max: 5 }), async (length, count) => {
        const pages = Array.from({ length }, (_, at) => pageOf(at));
        const file = pdf(pages, { resources: '/XObject<</X 4 0 R>>', objects: { 4: form(KERNED), 5: '(a string)' } });
        const pieces = [];
        for (let index = 0; index < count; index++) pieces.push(...(await piecesOf(file, { index, count })));
        const holding = (words) => pieces.filter(({ text }) => text?.includes(words));
        for (let at = 0; at < length; at++) {
          expect(holding(`a${at}`).filter(({ secondaryReading }) => !secondaryReading)).toHaveLength(1);
          if (at > 0) expect(holding(`a${at - 1}\nb${at}`)).toHaveLength(1);
        }
        expect([holding(NAME).length, holding('a string').length]).toEqual([1, 1]);
      }),
      { numRuns: 30 },
    ));
});

describe('what no page shows', () => {
  const holding = (object, catalog = '') => pdf('', { objects: { 4: object }, catalog });
  const utf16 = `<feff${Buffer.from(NAME, 'utf16le').swap16().toString('hex')}>`;
  const around = (before, after) => Buffer.concat([Buffer.from(before), pdf(''), Buffer.from(after)]);
  const annotation = '/Annots[<</Subtype/Widget/Rect[0 0 400 400]/AS/Off/AP<</N<</Off 4 0 R/On 5 0 R>>>>>>]';

  test.each([
    ['object 4, Note', holding(`<</Note ${utf16}>>`)],
    ['object 4', holding('<</Halvorsen#20Maritime 1>>')],
    ['object 4, comment', holding(`<< % ${NAME}\n>>`)],
    ['object 9', holding(stream(`9 0 (${NAME})`, '/Type/ObjStm/N 1/First 4'))],
    ['object 4', holding(stream(KERNED))],
    ['XFA form (object 4)', holding(stream(`<a>${NAME}</a>`), '/AcroForm<</XFA[(datasets) 4 0 R]>>')],
    ['attachment (object 4)', holding(stream(gzipSync(NAME), '/Type/EmbeddedFile'), '/X<</EF<</F 4 0 R>>>>')],
    ['page 1, hidden data', pdf(`% ${NAME}\n`)],
    ['page 1, hidden data', pdf(`${NAME}\n`)],
    ['page 1, hidden data', pdf(`/Span<</ActualText ${utf16}>>BDC ${shown('a client of ours')} EMC`)],
    ['page 1, unused', pdf('', { resources: '/XObject<</X 4 0 R>>', objects: { 4: form(KERNED) } })],
    ['page 1, unused', pdf('', { page: annotation, objects: { 4: form(''), 5: form(KERNED) } })],
    ['revision 1, page 1', saved({ 201: stream(shown('a client')) }, pdf(KERNED))],
    ['object 4', saved({ 4: '(a client)' }, holding(`(${NAME})`))],
    ['deleted page', pdf(['', KERNED], { objects: { 2: '<</Type/Pages/Count 1/Kids[101 0 R]>>' } })],
    ['before the PDF', around(`To ${NAME}\n`, '')],
    ['outside any object', around('', `% ${NAME}`)],
    ['after the end of the PDF', around('', gzipSync(NAME))],
    ['after the end of the PDF > page 1', around('', pdf(KERNED))],
  ])('%s (case %#)', async (place, file) => {
    const { where, gaps } = await read(file);
    expect(where(NAME).join('\n')).toContain(place);
    expect(gaps).toEqual([]);
  });

  test('an old page is read again when only its font changed', async () => {
    const swapped = '<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[72/X]>>>>';
    expect((await read(saved({ 3: swapped }, pdf(KERNED)))).where(NAME)).toContain('revision 1, page 1');
  });
});

describe('gaps', () => {
  const raw = (filter, data) => `<</Filter/${filter}/Length ${data.length}>>\nstream\n${data}\nendstream`;
  const cut = stream(KERNED.repeat(9)).split('stream\n')[1].slice(0, 30);

  test.each([
    ['a password', 'encrypted', sample('user-password')],
    ['a cut file', 'malformed', pdf(KERNED).subarray(0, -260)],
    ['a cut stream', 'malformed', pdf('', { objects: { 201: raw('FlateDecode', cut) } })],
    ['an unused stream that is not Flate', 'malformed', pdf('', { objects: { 4: raw('FlateDecode', 'plain') } })],
    ['an unknown filter', 'malformed', pdf('', { objects: { 4: raw('Secret', 'plain') } })],
    ['a broken font', 'malformed', pdf(KERNED, { objects: { 3: '<</Type/Font>>' } })],
    ['codes whose font is gone', 'malformed', pdf('BT /Gone 9 Tf <010203> Tj ET')],
    [
      'an unknown attachment',
      'unsupported',
      pdf('', { objects: { 4: stream('\0\x01\xfe'.repeat(99), '/Type/EmbeddedFile') } }),
    ],
  ])('%s', async (_, reason, file) => {
    expect((await read(file)).gaps.map((gap) => gap.reason)).toContain(reason);
  });

  test('a stream that expands past the limit', async () => {
    const { gaps } = await read(pdf(' '.repeat(3 << 20)), { limits: { fileMegabytes: 1 } });
    expect(gaps[0]).toMatchObject({ reason: 'limit-reached', location: 'page 1' });
  });

  test('a page that saves its state without end', async () => {
    expect((await read(pdf('q '.repeat(60_000)))).gaps).toMatchObject([
      { reason: 'limit-reached', location: 'page 1' },
    ]);
  });

  test('a form that draws itself is followed once', async () => {
    const objects = { 4: stream(`${KERNED}/X Do`, '/Subtype/Form') };
    const { where, gaps } = await read(pdf('/X Do', { resources: '/XObject<</X 4 0 R>>', objects }));
    expect([where(NAME), gaps]).toEqual([['page 1'], []]);
  });

  test.each([`Files begin with %PDF-1.7, says ${NAME}.`, `${NAME} wrote:\n\n%PDF-1.7\n1 0 obj\n<< /Type\n`])(
    'text that speaks of PDF is text: %j',
    async (words) => {
      const { text, gaps } = await read(Buffer.from(words));
      expect([text.includes(NAME), gaps]).toEqual([true, []]);
    },
  );

  test('no change to one byte of its structure loses the page in silence', () => {
    const file = pdf(KERNED);
    return fc.assert(
      fc.asyncProperty(fc.integer({ min: 9, max: file.length - 1 }), fc.nat(255), async (at, byte) => {
        fc.pre(at < file.indexOf('stream') + 'stream\n'.length || at > file.indexOf('endstream'));
        const { text, gaps } = await read(Buffer.from(file).fill(byte, at, at + 1));
        expect(gaps.length > 0 || /Halvorsen\s*Maritime/.test(text)).toBe(true);
      }),
    );
  });
});

describe('pixels', () => {
  test.each([
    ['font-no-tounicode', 'Halvorsen', 'text read by its shapes'],
    ['font-wrong-tounicode', 'Brandt', 'text read by its shapes'],
    ['bitmap-font', 'Quillfinch', 'text read by its shapes'],
    ['outlined-chart', 'Halvorsen', 'outlined text'],
    ['fax-scan', 'Halvorsen', 'picture 1'],
  ])('%s', async (name, word, place) => {
    const { where, gaps } = await extracted(sample(name));
    expect(where(word).join()).toContain(`page 1, ${place}`);
    expect(gaps).toEqual([]);
  });

  test.each(['tex-accents', 'clean-matplotlib', 'black-highlight', 'scripts'])('%s needs no OCR', async (name) => {
    expect((await piecesOf(sample(name))).filter(({ kind }) => kind === 'picture')).toEqual([]);
  });

  test.each([
    ['one letter to another of unlike shape', (code) => (code === 0x76 ? 0x70 : code), 1],
    ['every letter to X', () => 0x58, 1],
    ['every letter to a space', () => 0x20, 1],
    ['every letter to a sign', (code) => 0x2500 + code, 1],
    ['every letter to itself', (code) => code, 0],
  ])('a font that maps %s', async (_, meaning, pictures) => {
    const hex = (number, digits) => `<${number.toString(16).padStart(digits, '0')}>`;
    const pairs = Array.from({ length: 58 }, (_, at) => hex(65 + at, 2) + hex(meaning(65 + at), 4));
    const objects = {
      3: '<</Type/Font/Subtype/TrueType/BaseFont/Arial/Encoding/WinAnsiEncoding/ToUnicode 4 0 R>>',
      4: stream(`1 begincodespacerange <00> <ff> endcodespacerange 58 beginbfchar ${pairs.join(' ')} endbfchar`),
    };
    const pieces = await piecesOf(pdf(shown(`Prepared for ${NAME}`), { objects }));
    expect(pieces.filter(({ kind }) => kind === 'picture')).toHaveLength(pictures);
  });

  test.each([
    ['made-up names', '/q0/q1/q2/q3', true],
    ['numbers for names', '/c65/c66/c67/c68', true],
    ['the names of its letters', '/A/B/C/D', false],
  ])('a Type 3 font whose glyphs have %s', async (_, names, isDrawn) => {
    const procedures = names.replace(/\/\w+/g, '$& 5 0 R');
    const font = `<</Type/Font/Subtype/Type3/FontMatrix[.001 0 0 .001 0 0]/FontBBox[0 0 700 700]/FirstChar 65/LastChar 68
      /Widths[700 700 700 700]/Encoding<</Differences[65${names}]>>/CharProcs<<${procedures}>>>>`;
    const file = pdf(shown('ABCD'), { objects: { 3: font, 5: stream('700 0 0 0 600 700 d1 0 0 600 700 re f') } });
    expect((await piecesOf(file)).some(({ kind }) => kind === 'picture')).toBe(isDrawn);
  });

  test('capitals of unlike height are names in the order of first use, and not letters', async () => {
    const font = `<</Type/Font/Subtype/Type3/FontMatrix[.001 0 0 .001 0 0]/FontBBox[0 0 700 700]/FirstChar 65/LastChar 68
      /Widths[700 700 700 700]/Encoding<</Differences[65/A/B/C/D]>>/CharProcs<</A 5 0 R/B 6 0 R/C 6 0 R/D 6 0 R>>>>`;
    const glyph = (height) => stream(`700 0 0 0 600 700 d1 0 0 600 ${height} re f`);
    const file = pdf(shown('ABCD'), { objects: { 3: font, 5: glyph(700), 6: glyph(500) } });
    expect((await piecesOf(file)).filter(({ kind }) => kind === 'picture')).toHaveLength(1);
  });

  test('a JPEG 2000 picture the size of a scanned page keeps every pixel, each time that it is decoded', async () => {
    const data = readFileSync(fixture('pdf/blank-page.jp2')).toString('latin1');
    const entries = '/Subtype/Image/Width 2480/Height 3508/ColorSpace/DeviceGray/Filter/JPXDecode';
    const objects = { 4: `<<${entries}/Length ${data.length}>>\nstream\n${data}\nendstream` };
    const pieces = await piecesOf(pdf('400 0 0 400 0 0 cm /I Do', { objects, resources: '/XObject<</I 4 0 R>>' }));
    const { load } = pieces.find(({ kind }) => kind === 'picture');
    expect([(await load()).width, (await load()).width]).toEqual([2480, 2480]);
  });

  test('strips are put together, and a turned picture is set upright', async () => {
    const objects = {
      4: stream('\0'.repeat(40 * 20), '/Subtype/Image/Width 40/Height 20/BitsPerComponent 8/ColorSpace/DeviceGray'),
    };
    const sizes = async (content) => {
      const pieces = await piecesOf(pdf(content, { resources: '/XObject<</I 4 0 R>>', objects }));
      const bitmaps = await Promise.all(pieces.flatMap(({ load }) => load?.() ?? []));
      return bitmaps.map(({ width, height }) => width - height);
    };
    expect(await sizes('40 0 0 20 0 0 cm /I Do 1 0 0 1 0 1 cm /I Do')).toEqual([0]);
    expect(await sizes('0 40 -20 0 0 0 cm /I Do')).toEqual([20, -20]);
  });
});
