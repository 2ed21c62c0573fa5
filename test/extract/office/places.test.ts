import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fixture } from '../../support/files.ts';
import { scanned } from '../../support/scan.ts';
import { placesOf } from '../document-places.ts';
import { pdf, shown } from '../pdf-builder.ts';
import { bytes, compound, docx, run, u16, u32, zip } from './build.ts';

const paragraph = (...content) => `<w:p>${content.join('')}</w:p>`;
const deleted = (text) => `<w:del w:author="Revisa"><w:r><w:delText>${text}</w:delText></w:r></w:del>`;
const OOXML = 'xmlns="http://schemas.openxmlformats.org/x"';
const ODF = 'xmlns="urn:oasis:names:tc:opendocument:xmlns:office:1.0"';
const links = (...targets) =>
  `<Relationships ${OOXML}>${targets.map((target, at) => `<Relationship Id="r${at}" Target="${target}"/>`).join('')}</Relationships>`;
const PICTURE = readFileSync(fixture('../controls/canaries/png.png'));

const KINDS = {
  letter: { Splitwood: 'body', Hiddo: 'hidden-text', Commo: 'comment', Autha: 'reviewer', Custova: 'property' },
  book: { Splitwood: 'body', Hiddo: 'hidden-sheet', Commo: 'comment', Custova: 'property' },
  deck: { Splitwood: 'body', Hiddo: 'hidden-slide', Noto: 'speaker-notes', Тихоречье: 'property' },
};

test.each([
  ...['doc', 'docx', 'odt', 'fodt', 'rtf'].map((extension) => ['letter', extension]),
  ...['xls', 'xlsx', 'ods'].map((extension) => ['book', extension]),
  ...['ppt.gz', 'pptx', 'odp'].map((extension) => ['deck', extension]),
])('each word of %s.%s has its kind of place', async (name, extension) => {
  const { kindsOf } = await placesOf(readFileSync(fixture(`office/${name}.${extension}`)));
  for (const [word, kind] of Object.entries(KINDS[name]))
    expect([word, ...new Set(kindsOf(word).filter((each) => each !== 'internal-name' && each !== 'markup'))]).toEqual([
      word,
      kind,
    ]);
});

test('a tracked deletion is an occurrence of its own, beside a visible one', async () => {
  const { findings } = await scanned({ 'a.docx': docx(paragraph(run('Orvo is well. '), deleted('Orvo is not.'))) });
  expect(findings.map(({ place }) => place).sort()).toEqual(['body', 'tracked-deletion']);
});

test('a Word tracked deletion stands in one primary reading', async () => {
  const { kindsOf } = await placesOf(docx(paragraph(run('Kept '), deleted('Orvo'))));
  expect([kindsOf('Orvo'), kindsOf('Revisa')]).toEqual([['tracked-deletion'], ['reviewer']]);
});

test('a Word paragraph has its nearest heading, in whatever language the style is named', async () => {
  const styles = `<w:styles ${OOXML}><w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>
    <w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>`;
  const heading = (...runs) => paragraph('<w:pPr><w:pStyle w:val="berschrift1"/></w:pPr>', ...runs);
  const body =
    heading(run('Aims')) +
    heading(run('Results'), deleted(' so far')) +
    paragraph(run('Orvo'), run('Bexdov', '<w:rStyle w:val="Secret"/>'));
  const { labelsOf, kindsOf } = await placesOf(docx(body, { 'word/styles.xml': styles }));
  expect([...labelsOf('Results'), ...labelsOf('Orvo')]).toEqual(['paragraph 2', 'paragraph 3, under “Results”']);
  expect(kindsOf('Bexdov')).toEqual(['hidden-text']);
});

test.each([
  ['RTF', '{\\rtf1\\pard\\outlinelevel0 Results\\par\\pard Orvo\\par}'],
  ['OpenDocument', `<document ${ODF}><h>Results</h><p>Orvo</p></document>`],
])('so has a paragraph of %s', async (_, file) => {
  expect((await placesOf(bytes(file))).labelsOf('Orvo')).toEqual(['paragraph 2, under “Results”']);
});

test.each([
  [
    'OOXML',
    `<worksheet ${OOXML}><col min="2" max="2" hidden="1"/>
      <row><c r="A1" t="str"><v>Seen</v></c><c r="B1" t="str"><v>Orvo</v></c></row>
      <row hidden="1"><c r="A2" t="str"><v>Orvo</v></c></row></worksheet>`,
  ],
  [
    'OpenDocument',
    `<document ${ODF}><spreadsheet><table name="Q3"><table-column/><table-column visibility="collapse"/>
      <table-row><table-cell><p>Seen</p></table-cell><table-cell><p>Orvo</p></table-cell></table-row>
      <table-row visibility="filter"><table-cell><p>Orvo</p></table-cell></table-row></table></spreadsheet></document>`,
  ],
])('hidden rows and columns in %s', async (_, xml) => {
  const { kindsOf } = await placesOf(bytes(xml));
  expect([kindsOf('Seen'), kindsOf('Orvo')]).toEqual([['body'], ['hidden-row', 'hidden-row']]);
});

test.each(['Kim:\nOrvo', `Orvo ${'is well '.repeat(40)}`])(
  'a note in an .xlsb is a comment (case %#)',
  async (note) => {
    const file = zip({ 'xl/comments1.bin': bytes(u32(note.length), Buffer.from(note, 'utf16le'), u32(0)) });
    expect((await placesOf(file)).kindsOf('Orvo')).toEqual(['comment']);
  },
);

test('the copy of a text box for older programs is no second occurrence', async () => {
  const box = `<w:txbxContent>${paragraph(run('Orvo'))}</w:txbxContent>`;
  const body = paragraph(`<mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback>`);
  expect((await scanned({ 'a.docx': docx(body) })).findings).toHaveLength(1);
});

test('the slides of a .ppt are numbered as shown, and one that a quick save replaced is an earlier revision', async () => {
  const record = (type, options, ...data) => bytes(u16(options, type), u32(bytes(...data).length), ...data);
  const slides = ['Oldo', 'Lasto', 'Firsto'].map((word) => record(1006, 15, record(4008, 0, word.padEnd(8))));
  const entry = (id) => record(1011, 0, u32(id, 0, 0, 255 + id, 0));
  const list = record(1000, 15, record(4080, 15, entry(3), entry(2)));
  const directory = record(6002, 0, u32((3 << 20) + 1, 72, 24, 48));
  const { labelsOf, kindsOf } = await placesOf(compound({ 'PowerPoint Document': bytes(...slides, list, directory) }));
  expect([labelsOf('Firsto'), labelsOf('Lasto'), kindsOf('Oldo')]).toEqual([
    ['slide 1'],
    ['slide 2'],
    ['earlier-revision'],
  ]);
});

test("a mail's only part is its body, whatever kind of text it is", async () => {
  const { kindsOf } = await placesOf(bytes('From: a\nSubject: b\nContent-Type: text/asciidoc\n\nOrvo\n'));
  expect(kindsOf('Orvo')).toEqual(['body']);
});

describe('the parts that a slide uses', () => {
  const deck = (slide, parts) =>
    zip({
      ...parts,
      'ppt/presentation.xml': `<presentation ${OOXML}><sldId r:id="r0"/><sldSz cx="900" cy="600"/></presentation>`,
      'ppt/_rels/presentation.xml.rels': links('slides/slide1.xml'),
      'ppt/slides/slide1.xml': `<sld ${OOXML}>${slide}</sld>`,
      'ppt/slides/_rels/slide1.xml.rels': links('../media/a.png', '../charts/chart1.xml'),
    });
  const CROPPED = '<blip r:embed="r0"/><srcRect l="25000"/>';

  test('a picture has its crop, unless it is also shown whole', async () => {
    const areasOf = async (slide) => (await placesOf(deck(slide, { 'ppt/media/a.png': PICTURE }))).hiddenAreas;
    expect(await areasOf(CROPPED)).toEqual([{ left: 0, top: 0, right: 0.25, bottom: 1, kind: 'cropped-picture' }]);
    expect(await areasOf(`${CROPPED}<blip r:embed="r0"/>`)).toEqual([]);
  });

  test.each([
    [850, 'body'],
    [900, 'hidden-text'],
    [-50, 'body'],
    [-100, 'hidden-text'],
  ])('a shape 100 wide at %i on a slide 900 wide is %s', async (x, kind) => {
    const shape = `<sp><spPr><xfrm><off x="${x}" y="0"/><ext cx="100" cy="9"/></xfrm></spPr><p><t>Orvo</t></p></sp>`;
    expect((await placesOf(deck(`<spTree>${shape}</spTree>`))).kindsOf('Orvo')).toEqual([kind]);
  });

  test("a chart's workbook is the data behind it", async () => {
    const { kindsOf, labelsOf } = await placesOf(
      deck('<chart r:id="r1"/>', {
        'ppt/embeddings/a.txt': 'Orvo',
        'ppt/charts/chart1.xml': `<chartSpace ${OOXML}><externalData r:id="r0"/></chartSpace>`,
        'ppt/charts/_rels/chart1.xml.rels': links('../embeddings/a.txt'),
      }),
    );
    expect(kindsOf('Orvo')).toEqual(['chart-data']);
    expect(labelsOf('Orvo')[0]).toMatch(/^slide 1, /);
  });
});

describe("a format's own vocabulary", () => {
  const rules = {
    text: 'Microsoft Corporation\nTarget Corporation\nAdobe Inc.\nApple Inc.\nChevron Corporation\nRed Hat\nBlock, Inc.\nAPA Corporation\n',
  };
  const properties = (xml) => docx('', { 'docProps/app.xml': `<Properties ${OOXML}>${xml}</Properties>` });

  test('names no client', async () => {
    const names = ['letter.doc', 'letter.docx', 'letter.rtf', 'book.xls', 'book.xlsx', 'deck.pptx', 'deck.odp'];
    const files = Object.fromEntries(names.map((name) => [name, readFileSync(fixture(`office/${name}`))]));
    files['shape.docx'] = docx('<wp:docPr name="Arrow: Chevron 5"/>');
    files['style.fodt'] = `<document ${ODF}><style name="Block_20_Text" display-name="Block Text"/></document>`;
    files['sources.docx'] = docx('<b:Sources SelectedStyle="/APA.XSL" StyleName="APA"/>');
    files['a.eml'] = 'From: a@example.org\nReceived: from a by b with Microsoft SMTP Server\n\nHello\n';
    files['app.docx'] = properties('<Application>Microsoft Macintosh Word</Application>');
    files['a.pdf'] = pdf(shown('Hello'), { objects: { 4: '<</Producer(Adobe PDF Library 15.0)>>' } });
    expect(await scanned(files, { rules, ocr: false })).toMatchObject({ verdict: 'clean', findings: [] });
  });

  test.each([
    ['a property', properties('<Company>Microsoft</Company>')],
    ['a company that is one everyday word', properties('<Company>Target</Company>')],
    ['the same in RTF', bytes('{\\rtf1{\\info{\\*\\company Target}}}')],
    ['the same as a reviewer', docx('<w:ins w:author="Target"/>')],
    ["the same as a PDF's author", pdf('', { objects: { 4: '<</Author(Target)>>' } })],
    ['alternative text', docx('<wp:docPr descr="A shop of Target in Ohio"/>')],
    ['an author', docx('<w:ins w:author="Kim at Microsoft"/>')],
    ["a theme's name", docx('', { 'word/theme/theme1.xml': `<theme ${OOXML} name="Adobe pitch"/>` })],
    ['an attribute that is not known', docx('<w:caption w:label="For Microsoft"/>')],
    ['a filter', docx('<filter val="microsoft"/>')],
    ['a number format, escaped letter by letter', docx('<numFmt formatCode="0 \\A\\d\\o\\b\\e"/>')],
    ['a numbered shape', docx('<wp:docPr name="Adobe Logo 2"/>')],
    ['a style in OpenDocument', bytes(`<document ${ODF}><style name="Adobe Heading"/></document>`)],
    ['a style in RTF', bytes('{\\rtf1{\\stylesheet{\\s1 Adobe Heading;}}}')],
    ['a list of choices in RTF', bytes('{\\rtf1{\\*\\ffl Microsoft}}')],
    [
      "a slide master's prompt",
      zip({
        'ppt/slideMasters/a.xml': `<sldMaster ${OOXML}><sp><nvSpPr><nvPr><ph/></nvPr></nvSpPr><p><t>Adobe review</t></p></sp></sldMaster>`,
      }),
    ],
    ['a link', docx('', { 'word/_rels/document.xml.rels': links('https://microsoft.com/deal" TargetMode="External') })],
    ["a PDF's title", pdf('', { objects: { 4: '<</Producer(x)/Title(Offer to Adobe)>>' } })],
  ])('but what an author sets does: %s', async (_, file) => {
    expect((await scanned({ file }, { rules })).verdict).toBe('findings');
  });
});
