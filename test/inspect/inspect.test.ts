import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inspect } from '../../src/commands/inspect.ts';
import { noControls } from '../../src/controls/tally.ts';
import { createCollector } from '../../src/inspect/collect.ts';
import { checkCollector, runCollectorControls } from '../../src/inspect/controls.ts';
import { renderInspection } from '../../src/inspect/report/index.ts';
import { docx, run as wordRun, zip } from '../extract/office/build.ts';
import { fixture, folder, run } from '../support/files.ts';
import { scanned } from '../support/scan.ts';
import { repository } from '../wiring/repository.ts';
import { inspected } from './support.ts';

const corpus = (path) => fixture(`corpus/${path}`);
const PACK = { rules: { packs: ['hidden-content'] }, ocr: false };

test.each([
  ['office/docx-comment.docx', 'comment', 'Østrøm Fjällbryggeri'],
  ['office/docx-tracked-deletion.docx', 'tracked-deletion', 'Halvorsen Maritime'],
  ['office/docx-hidden-text.docx', 'hidden-text', 'Halvorsen Maritime'],
  ['office/pptx-hidden-slide.pptx', 'hidden-slide', 'Quillfinch'],
  ['office/pptx-speaker-notes.pptx', 'speaker-notes', 'Halvorsen Maritime'],
  ['office/pptx-chart-data.pptx', 'chart-data', 'Halvorsen Maritime'],
  ['pdf/earlier-revision.pdf', 'earlier-revision', 'Halvorsen Maritime'],
  ['pdf/under-black-rectangle.pdf', 'failed-redaction', 'Halvorsen Maritime'],
  ['image/jpeg-exif.jpg', 'property', 'Halvorsen Maritime'],
])('%s has one %s, and its name is hidden', async (file, kind, name) => {
  const { hiddenContent, names, complete } = await inspected(file);
  expect(hiddenContent.filter((item) => item.kind === kind)).toMatchObject([{ text: expect.stringContaining(name) }]);
  expect(names).toContainEqual(expect.objectContaining({ text: name, hidden: true }));
  expect(complete).toBe(true);
});

test.each(['office/legacy-body.doc', 'pdf/body-ghostscript.pdf'])('the plain %s gives a few lines', async (file) => {
  const inspection = await inspected(file, { ocr: true });
  expect(inspection).toMatchObject({ hiddenContent: [], names: [{ kind: 'organisation', hidden: false }] });
  const text = await renderInspection(inspection, 'text');
  expect(text).toMatch(/^Organisations\n {2}\S+ \S+\n\ninspected: 0 hidden items, 1 name, 0 gaps, .*\n$/);
});

test("an author's login is a name, and a program's default is not", async () => {
  const properties = (author) =>
    `<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:creator>${author}</dc:creator></cp:coreProperties>`;
  const by = (author) => inspected({ 'a.docx': docx('', { 'docProps/core.xml': properties(author) }) });
  expect((await by('kberg')).names).toMatchObject([{ text: 'kberg', kind: 'person', hidden: true }]);
  expect((await by('Berg, Kari B.; jdoe')).names).toMatchObject([
    { text: 'Kari B. Berg', kind: 'person' },
    { text: 'jdoe' },
  ]);
  expect(await by('Microsoft Office User')).toMatchObject({ names: [], hiddenContent: [] });
});

test("a photograph's editing settings name nobody, and its values lose their entities", async () => {
  const { names, hiddenContent } = await inspected('image/jpeg-xmp.jpg');
  expect(names.map(({ text }) => text)).toEqual(["Brandt & O'Keeffe"]);
  expect(hiddenContent).toMatchObject([
    { text: expect.stringContaining("Brandt & O'Keeffe"), remedy: expect.stringContaining('exiftool') },
  ]);
});

test('a link gives the rare words of its path, in any case', async () => {
  const link = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/hyperlink" Target="https://example.org/sites/halvorsen-maritime/plan" TargetMode="External"/></Relationships>`;
  const { names } = await inspected({ 'a.docx': docx('', { 'word/_rels/document.xml.rels': link }) });
  expect(names).toMatchObject([{ text: 'Halvorsen Maritime', hidden: true }]);
});

test('a hidden sheet is one item, and an empty folder is none', async () => {
  const itemsOf = async (file) => (await inspected(file)).hiddenContent.filter(({ kind }) => kind !== 'property');
  expect(await itemsOf('office/xlsx-very-hidden-sheet.xlsx')).toMatchObject([{ kind: 'hidden-sheet' }]);
  expect(await itemsOf('office/clean-deck.pptx')).toMatchObject([
    { kind: 'speaker-notes', location: 'slide 2, speaker notes' },
  ]);
});

test.each([
  ['a.html', '<!-- ask\nQuillfinch -->', [['comment', 'ask Quillfinch']], true],
  ['a.html', '<div hidden><div>for</div> Quillfinch &amp; us</div>', [['hidden-text', 'for Quillfinch & us']], true],
  [
    'a.html',
    '<p style="display: none">Quillfinch</p><p hidden>Quick search</p>',
    [['hidden-text', 'Quillfinch']],
    true,
  ],
  ['a.html', '<script>track("Quillfinch")</script>', [], true],
  ['a.html', '<p class="a hidden b">Quillfinch</p><!-- Created with Inkscape -->', [], false],
  ['a.html', '<input hidden>Quillfinch is hidden <div role="tabpanel" hidden>a tab with text</div>', [], false],
  ['a.md', '```\n<!-- ask Quillfinch -->\n```\n<!-- not yet -->', [['comment', 'not yet']], false],
])('in %s, %j hides %j', async (file, page, items, hidden) => {
  const { hiddenContent, names } = await inspected({ [file]: page });
  expect(hiddenContent.map(({ kind, text }) => [kind, text])).toEqual(items);
  expect(names).toContainEqual(expect.objectContaining({ text: 'Quillfinch', hidden }));
});

test('what could not be read is listed, although a waiver accepts it for a scan', async () => {
  const [{ sha256 }] = (await inspected('office/locked.docx')).gaps;
  const inspection = await inspected('office/locked.docx', { config: { waivers: [{ sha256, reason: 'Known' }] } });
  expect(inspection).toMatchObject({ complete: false, gaps: [{ reason: 'encrypted' }] });
  expect(await renderInspection(inspection, 'text')).toMatch(/Not read\n.*\[encrypted\][\s\S]*\nunavailable: /);
});

test('a name that only history holds is hidden, and has its commit', async () => {
  const { root, commit, first } = repository({ 'a.txt': 'Built for Quillfinch, with Zorvane.' });
  commit({ 'a.txt': 'Built with Zorvane.' });
  const { names } = await inspect({ repository: root, git: 'HEAD', history: 'HEAD', config: {}, threads: 0 });
  const named = Object.fromEntries(names.map((name) => [name.text, name]));
  expect(named.Quillfinch).toMatchObject({
    hidden: true,
    places: [{ location: `commit ${first.slice(0, 12)} > line 1` }],
  });
  expect(named.Zorvane).toMatchObject({ hidden: false, count: 2 });
});

test('a history by itself is compared with HEAD', async () => {
  const { root, commit } = repository({ 'a.txt': 'Built for Quillfinch.', 'b.txt': 'b' });
  rmSync(join(root, 'b.txt'));
  commit({ 'a.txt': 'Built with Zorvane.' });
  const { names, hiddenContent } = await inspect({ repository: root, history: 'HEAD', config: {}, threads: 0 });
  const hidden = Object.fromEntries(names.map(({ text, hidden }) => [text, hidden]));
  expect(hidden).toMatchObject({ Quillfinch: true, Zorvane: false });
  expect(hiddenContent).toMatchObject([{ kind: 'deleted-file', path: 'b.txt' }]);
});

test('history adds its deleted files, and the items that the tree no longer has', async () => {
  const { root, commit } = repository({ 'a.md': '<!-- is kept --><!-- is gone -->', 'salaries.csv': 'b' });
  commit({ 'a.md': '<!-- is kept --> <!-- is gone -->' });
  rmSync(join(root, 'salaries.csv'));
  commit({ 'a.md': '<!-- is kept -->' });
  const { hiddenContent } = await inspect({ repository: root, git: 'HEAD', history: 'HEAD', config: {}, threads: 0 });
  expect(hiddenContent).toMatchObject([
    { text: 'is gone', location: expect.stringMatching(/^commit /) },
    { text: 'is kept', location: 'line 1' },
    { kind: 'deleted-file', path: 'salaries.csv', remedy: expect.stringContaining('history') },
  ]);
});

test('a registry marks the names that a scan would find', async () => {
  const files = { 'a.txt': 'We met Halvorsen Maritime ASA and Dana Whitlock.' };
  const inspection = await inspected(files, { rules: { names: ['Halvorsen Maritime'] } });
  expect(inspection.names.map(({ covered }) => covered)).toEqual([false, true]);
  expect(await renderInspection(inspection, 'text')).toContain('Halvorsen Maritime ASA [in the registry]');
});

test('the text report shows the top of a list, and says how to see the rest', async () => {
  const inspection = await inspected({ 'a.txt': Array.from({ length: 40 }, (_, n) => `a${n}@orvo.no`).join('\n') });
  expect(await renderInspection(inspection, 'text')).toMatch(/and 15 more\n[\s\S]*add --all/);
  expect((await renderInspection(inspection, 'text', { all: true })).match(/@orvo/g)).toHaveLength(40);
});

test('the top of the hidden names has some of each kind', async () => {
  const addresses = Array.from({ length: 40 }, (_, n) => `a${n}@orvo.no`).join('\n');
  const inspection = await inspected({ 'a.html': `<script>${addresses} /home/kberg/a</script>` });
  expect(await renderInspection(inspection, 'text')).toMatch(/\/home\/kberg, home folder: line 40\n {2}… and 25 more/);
});

test("the page shows equal pictures once, and keeps a file's text as text", async () => {
  const logo = readFileSync(corpus('image/clean-logo.png'));
  const files = { 'a.png': logo, 'b.png': logo, 'c.html': '<!-- </blockquote><script>alert(1)</script> -->' };
  const inspection = await inspected(files, { thumbnails: true, ocr: true });
  expect(inspection.pictures).toMatchObject([{ path: 'a.png', count: 2, hidden: false }]);
  const page = await renderInspection(inspection, 'html');
  expect(page).toMatch(/<img src="data:image\/jpeg;base64,[\w+/=]{1000,}"/);
  expect(page).toContain('&lt;script&gt;alert(1)');
  expect(page).not.toContain('<script>alert');
});

test('the command exits 0 when all was read, and in CI needs --reveal', () => {
  const cwd = folder();
  const words = ['inspect', corpus('office/docx-comment.docx'), '--format', 'json', '--output', 'a.json'];
  const refused = run('leak-sweep', words, { cwd, env: { CI: 'true' } });
  expect([refused.status, existsSync(join(cwd, 'a.json'))]).toEqual([2, false]);
  expect(refused.stdout).toContain('--reveal');
  const { status, stdout } = run('leak-sweep', [...words, '--reveal'], { cwd, env: { CI: 'true' } });
  expect([status, stdout.split(':')[0]]).toEqual([0, 'inspected']);
  expect(JSON.parse(readFileSync(join(cwd, 'a.json'), 'utf8')).hiddenContent[0]).toMatchObject({ kind: 'comment' });
});

test.each([
  ['office/docx-comment.docx', 'comment'],
  ['office/odt-tracked-deletion.odt', 'tracked deletion'],
  ['office/pptx-hidden-slide.pptx', 'hidden slide'],
  ['pdf/earlier-revision.pdf', 'earlier revision'],
])('the pack finds what %s hides, with no names', async (file, what) => {
  const report = await scanned(corpus(file), PACK);
  const found = report.findings.filter(({ rule }) => rule === 'hidden-content');
  expect(found).toMatchObject([{ message: expect.stringContaining(what) }]);
  expect(JSON.stringify(report)).not.toMatch(/Halvorsen|Quillfinch|Østrøm|Тихоречье/);
});

test('the pack looks into archives, and passes speaker notes', async () => {
  const inserted = docx(`<w:p><w:ins>${wordRun('new')}</w:ins></w:p>`);
  const { findings } = await scanned({ 'a.zip': zip({ 'b.docx': inserted }) }, PACK);
  expect(findings).toMatchObject([
    { rule: 'hidden-content', location: expect.stringMatching(/^b\.docx > paragraph 1/) },
  ]);
  expect((await scanned(corpus('office/clean-deck.pptx'), PACK)).verdict).toBe('clean');
});

test('the pack finds a cropped picture, even without OCR', async () => {
  const findingsOf = async (crop) => {
    const document = docx(`<w:p><blip r:embed="r0"/>${crop}</w:p>`, {
      'word/_rels/document.xml.rels':
        '<Relationships xmlns="http://schemas.openxmlformats.org/x"><Relationship Id="r0" Target="media/a.png"/></Relationships>',
      'word/media/a.png': readFileSync(corpus('image/clean-logo.png')),
    });
    return (await scanned({ 'a.docx': document }, PACK)).findings;
  };
  expect(await findingsOf('<srcRect l="25000"/>')).toMatchObject([
    { rule: 'hidden-content', place: 'cropped-picture' },
  ]);
  expect(await findingsOf('')).toEqual([]);
});

test('a collector that loses a sample is a missing control', async () => {
  const question = { rules: [], collect: { placesPerFile: 1 } };
  const { observed } = await runCollectorControls(question, await createCollector(question));
  const missingWith = (some) => {
    const controls = noControls();
    checkCollector(controls, question, some);
    return controls.missing;
  };
  expect(missingWith(observed)).toEqual([]);
  expect(missingWith(observed.filter((kind) => kind !== 'comment'))).toEqual([
    'the sample "comment" was not collected',
  ]);
});

test('an ordinary scan counts hidden content under "Not asked"', async () => {
  const notAsked = async (file) => (await scanned(corpus(file), { ocr: false })).notAsked.join('; ');
  expect(await notAsked('office/clean-reviewed.docx')).toContain(
    'hidden content (1 comment), which "leak-sweep inspect"',
  );
  expect(await notAsked('office/clean-table.xlsx')).not.toContain('hidden content');
});
