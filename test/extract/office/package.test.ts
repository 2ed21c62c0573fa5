import { createHash, randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unmaskFont } from '../../../src/extract/formats/office/package/fonts.ts';
import { Tokenizer } from '../../../src/extract/formats/office/xml/tokens.ts';
import { bytes, docx, hasWord, read, run, u32, wide, wordXml, zip } from './build.ts';

const paragraph = (...runs) => `<w:p>${runs.join('')}</w:p>`;
const deleted = (text) => `<w:del><w:r><w:delText>${text}</w:delText></w:r></w:del>`;
const code = (text) => `<w:r><w:instrText>${text}</w:instrText></w:r>`;
const box = `<w:r><w:drawing><wp:posOffset>914400</wp:posOffset><w:txbxContent>${paragraph(run('x'))}</w:txbxContent></w:drawing></w:r>`;

test.each([
  ['before a change', paragraph(run('Or'), `<w:ins>${run('x')}</w:ins>`, deleted('vo'))],
  ['after a change', paragraph(run('Or'), deleted('x'), `<w:ins>${run('vo')}</w:ins>`)],
  ['inserted and then deleted', paragraph(run('a'), `<w:ins>${deleted('Orvo')}</w:ins>`, run('b'))],
  ['hidden, flush against other words', paragraph(run('a'), run('Orvo', '<w:vanish/>'), run('b'))],
  ['around hidden text', paragraph(run('Or'), run('x', '<w:vanish/>'), run('vo'))],
  ['around a floating box', paragraph(run('Or'), box, run('vo'))],
  ['before a picture', paragraph(run('Orvo'), box, run('next'))],
  ['before a tab', paragraph(run('Orvo'), '<w:r><w:tab/></w:r>', run('next'))],
  ['in a split field code', paragraph(run('a'), code('REF Or'), code('vo'), run('b'))],
  ['after an escaped line break', paragraph(run('a_x000D_Orvo'))],
  ['in an escaped attribute', '<w:x w:name="The_x0020_Orvo"/>'],
  ['in an XML comment', '<!-- Orvo <b> -->'],
  ['on an end tag', '<w:x></w:x a="Orvo">'],
  ['split over unknown elements', '<w:x><w:y>Or</w:y><w:y>vo</w:y></w:x>'],
])('finds a word %s', async (_, body) => {
  const result = await read(docx(body));
  expect(hasWord(result, 'Orvo')).toBe(true);
  expect(result.gaps).toEqual([]);
});

test('joins runs in a package that passes for a plain zip, and in a part on its own', async () => {
  const xml = wordXml(paragraph(run('Quill'), run('finch')));
  const disguised = zip({ 'a.txt': randomBytes(100_000).toString('hex'), 'b.xml': xml });
  expect((await read(disguised)).where('Quillfinch')).toContain('b.xml > paragraph 1');
  expect((await read(bytes('\xff\xfe', wide(xml)))).where('Quillfinch')).toContain('paragraph 1');
});

test('numbers slides by their order in the show, not by their file names', async () => {
  const namespace = 'xmlns="http://schemas.openxmlformats.org/presentationml/2006/main"';
  const { where } = await read(
    zip({
      'ppt/slides/slide1.xml': `<sld ${namespace}><p><t>Orvo</t></p></sld>`,
      'ppt/presentation.xml': `<presentation ${namespace}><sldId id="1" r:id="b"/><sldId id="2" r:id="a"/></presentation>`,
      'ppt/_rels/presentation.xml.rels':
        '<Relationships><Relationship Id="a" Target="/ppt/slides/slide1.xml"/></Relationships>',
    }),
  );
  expect(where('Orvo')).toEqual(['slide 2']);
});

test('counts the rows of an OpenDocument sheet past repeats and the table of a chart', async () => {
  const row = (content, repeats = 1) =>
    `<table-row number-rows-repeated="${repeats}"><table-cell>${content}</table-cell></table-row>`;
  const rows = row(`<table name="chart">${row('', 9)}${row('')}</table>`) + row('', 2) + row('<p>Orvo</p>');
  const xml = `<document xmlns="urn:oasis:names:tc:opendocument:xmlns:office:1.0"><spreadsheet><table name="Q3">${rows}</table></spreadsheet></document>`;
  expect((await read(bytes(xml))).where('Orvo')).toEqual(['sheet Q3, cell A4']);
});

test('opens the copy of a shape that Word keeps in an attribute', async () => {
  const data = zip({ 'drs/e2oDoc.xml': wordXml(paragraph(run('Quill'), run('finch'))) }).toString('base64');
  const { where, gaps } = await read(docx(`<v:shape o:gfxdata="${data.replace(/.{76}/g, '$&&#xA;')}"/>`));
  expect(where('Quillfinch')).toContainEqual(expect.stringContaining('drs/e2oDoc.xml'));
  expect(gaps).toEqual([]);
});

test('follows a name from one batch of a long document into the next', async () => {
  const paragraphs = Array.from({ length: 30_000 }, (_, index) => paragraph(run(`line ${index} of many`)));
  const { text } = await read(docx(paragraphs.join('')));
  const followed = new Set([...text.matchAll(/line (\d+) of many(?=\nline \d)/g)].map((match) => match[1]));
  expect(followed.size).toBe(paragraphs.length - 1);
});

test('reads printer settings and binary sheets, and leaves bytes of unknown role a gap', async () => {
  const result = await read(
    docx('', {
      'word/printerSettings/printerSettings1.bin': bytes(wide('\\\\Quillfinch\\laser'), Buffer.alloc(99)),
      'xl/sharedStrings.bin': bytes('\x13\x0d\0', u32(4), wide('Orvo'), wide('more')),
      'word/extra.bin': bytes('\0\x01\x02\x03\xfe\0\x07'),
    }),
  );
  expect(['Quillfinch', 'Orvo'].filter((word) => !hasWord(result, word))).toEqual([]);
  expect(result.gaps).toMatchObject([{ reason: 'unsupported', location: 'word/extra.bin' }]);
});

test("opens Excel's queries", async () => {
  const queries = zip({ 'Formulas/Section1.m': 'Source = Sql.Database("Quillfinch")' });
  const data = bytes(u32(0, queries.length), queries, u32(0)).toString('base64');
  const xml = `<DataMashup xmlns="http://schemas.microsoft.com/DataMashup">${data}</DataMashup>`;
  const { where, gaps } = await read(docx('', { 'customXml/item1.xml': bytes('\xff\xfe', wide(xml)) }));
  expect(where('Quillfinch')).toContainEqual(expect.stringContaining('queries, zip file > Formulas/Section1.m'));
  expect(gaps).toEqual([]);
});

test('a chapter under DRM is an encrypted gap', async () => {
  const { gaps } = await read(
    zip({
      'META-INF/container.xml': '<container/>',
      'META-INF/encryption.xml': '<e><EncryptedData><CipherReference URI="one.xhtml"/></EncryptedData></e>',
      'one.xhtml': 'x',
    }),
  );
  expect(gaps).toMatchObject([{ reason: 'encrypted' }]);
});

test('parts count towards the limit on expansion', async () => {
  const part = wordXml(' '.repeat(600_000));
  const { gaps } = await read(docx('', { 'a.xml': part, 'b.xml': part }), { limits: { expandedMegabytes: 1 } });
  expect(gaps).toMatchObject([{ reason: 'limit-reached' }]);
});

test.each([
  ['{00112233-4455-6677-8899-AABBCCDDEEFF}', Buffer.from('ffeeddccbbaa99887766554433221100', 'hex'), 32],
  ['urn:uuid:00112233-4455-6677-8899-aabbccddeeff', Buffer.from('00112233445566778899aabbccddeeff', 'hex'), 1024],
  [' isbn 1 ', createHash('sha1').update('isbn1').digest(), 1040],
])('unmasks a font with the key from %s', (identifier, key, length) => {
  const font = bytes('OTTO', Buffer.alloc(2000, 7));
  const masked = Buffer.from(font.map((byte, at) => (at < length ? byte ^ key[at % key.length] : byte)));
  expect(unmaskFont(masked, ['other', identifier])).toEqual(font);
});

test('every character of any XML reaches the listener, wherever the chunks end', () => {
  const chunk = fc.string({ unit: fc.constantFrom('<', '>', '"', "'", '/', 'a', ' ', '<!--', '-->', '<b c="d">') });
  fc.assert(
    fc.property(fc.array(chunk), (chunks) => {
      let seen = '';
      const tokenizer = new Tokenizer({ tag: ({ raw }) => (seen += raw), text: (text) => (seen += text) });
      for (const each of chunks) tokenizer.write(each);
      tokenizer.end();
      expect(seen).toBe(chunks.join(''));
    }),
  );
});
