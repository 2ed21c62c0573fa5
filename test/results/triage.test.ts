import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { renderText } from '../../src/report/text.ts';
import { mergeReadings } from '../../src/results/merge-readings.ts';
import { withoutVersions } from '../../src/results/waiver-digests.ts';
import { noise, zip } from '../extract/archive-builders.ts';
import { repo, waiversFor } from '../gate/support.ts';
import { fixture } from '../support/files.ts';
import { places, scanned } from '../support/scan.ts';

const W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
const docx = (body) =>
  zip([
    { name: '[Content_Types].xml', content: '<Types/>' },
    { name: 'word/document.xml', content: `<w:document ${W}><w:body><w:p>${body}</w:p></w:body></w:document>` },
  ]);
const typed = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
const deleted = (text) => `<w:del><w:r><w:delText>${text}</w:delText></w:r></w:del>`;
const suggested = async (files, options) => waiversFor(await scanned(files, { suggestWaivers: true, ...options }));
const lines = ({ findings }) => findings.map(({ path, line }) => `${path}:${line}`);

describe('a finding', () => {
  test('says which name, in which form, in an excerpt of whole words, only when revealing', async () => {
    const files = { 'a.txt': `${'Lengthy preamble '.repeat(9)}for HALVORSEN\nMARITIME ${'and afterwards '.repeat(9)}` };
    const [shown] = (await scanned(files, { reveal: true })).findings;
    expect(shown).toMatchObject({ name: 'Halvorsen Maritime', matched: 'HALVORSEN MARITIME', form: 'full' });
    expect(shown.excerpt).toMatch(/^…(?:Lengthy|preamble) .* (?:and|afterwards)…$/);
    expect(shown.excerpt.slice(...shown.highlight)).toBe('HALVORSEN MARITIME');
    const masked = await scanned(files);
    expect(masked.findings).toMatchObject([{ form: 'full', place: 'body', hidden: false }]);
    expect(JSON.stringify(masked)).not.toMatch(/halvorsen|preamble/i);
  });

  test.each([
    ['<p>It&#8217;s <b>for <code>Orvo</code></b> now.</p><p>Next', 'It’s for Orvo now.'],
    ['See <a class="x" href="https://orvo.com/a">this</a>', '<a class="x" href="https://orvo.com/a">'],
    ['From: Kari <kari@orvo.com>', 'From: Kari <kari@orvo.com>'],
  ])('has an excerpt that a person can read: %s', async (text, excerpt) => {
    expect((await scanned({ 'a.html': text }, { reveal: true })).findings).toMatchObject([{ excerpt }]);
  });

  test.each([
    ['var e="\\xD8str\\xF8m Fj\\xE4llbryggeri";', ['full']],
    ['For Halvorsen <a title="Halvorsen went bust">Maritime</a> now', ['full', 'rare-word']],
  ])('is one for each occurrence, however many views show it: %s', async (text, forms) => {
    expect((await scanned({ 'a.html': text })).findings.map(({ form }) => form).sort()).toEqual(forms);
  });

  test('in a tracked deletion is shown beside a visible one, with a remedy for Word', async () => {
    const { findings } = await scanned({
      'a.docx': docx(typed('Quillfinch is well. ') + deleted('Quillfinch is not.')),
    });
    expect(findings.map(({ place, hidden }) => [place, hidden])).toEqual([
      ['body', false],
      ['tracked-deletion', true],
    ]);
    expect(findings[1].remedy).toContain('Accept All Changes');
  });

  test.each([
    ['pdf/info-custom-key.pdf', 'exiftool -all= -overwrite_original in.pdf'],
    ['pdf/embedded-jpeg-exif.pdf', 'It came with a picture or figure'],
    ['image/tiff-metadata.tif', '-CommonIFD0='],
  ])('in the properties of %s has a remedy that reaches it', async (file, words) => {
    expect((await scanned(fixture(`corpus/${file}`), { ocr: false })).findings[0].remedy).toContain(words);
  });

  test('is counted by rule, and thousands make a short text report', async () => {
    const text = (file) => Array.from({ length: 50 }, (_, line) => `Quillfinch, case ${file} ${line}\n`).join('');
    const files = Object.fromEntries(Array.from({ length: 60 }, (_, file) => [`${file}.txt`, text(file)]));
    const report = await scanned({ ...files, 'z.txt': 'Orvo' }, { reveal: true });
    const printed = renderText(report);
    expect(printed).toMatch(/^Findings by rule\n {2}3,000 {2}Quillfinch \[c3\] in 60 files\n {6}1 {2}Orvo \[c7\]/);
    expect(printed).toContain('z.txt');
    expect(printed).toContain('2,976 more problems');
    expect(printed.split('\n').length).toBeLessThan(150);
  });

  test('that gets a suggested waiver is listed, however many there are', async () => {
    const text = Array.from({ length: 40 }, (_, line) => `Quillfinch, case ${line}\n`).join('');
    const printed = renderText(await scanned({ 'a.txt': text }, { suggestWaivers: true }));
    expect([printed.match(/^ {2}line \d+/gm).length, printed.match(/context:/g).length]).toEqual([40, 40]);
  });

  test('that many commits repeat is one, and another text is another', async () => {
    const made = repo();
    for (const version of [1, 2, 3]) made.commit({ 'a.txt': `For Quillfinch.\nVersion ${version}\n` });
    made.commit({ 'a.txt': 'Against Quillfinch.\n' });
    const { findings } = await made.sweep({ history: 'HEAD' });
    expect(findings.map(({ commits = 1 }) => commits).sort()).toEqual([1, 3]);
  });

  test('hides a name that runs from its path into its location', async () => {
    const rules = { text: 'rules: [{ name: Orvo }, { name: Green Valley, match: full }]' };
    const files = { 'green.zip': zip([{ name: 'valley/a.txt', content: 'Orvo' }]) };
    expect(JSON.stringify(await scanned(files, { rules }))).not.toMatch(/green|valley/i);
  });
});

describe('the files for git-filter-repo', () => {
  const planFor = async (made) =>
    (await made.sweep({ history: 'HEAD', reveal: true, planRewrite: true })).historyRewrite;

  test('replace a name between the edges of words and in base64, and rename a path', async () => {
    const made = repo();
    const token = Buffer.from('{"id":5,"client":"Quillfinch","since":2020}').toString('base64');
    made.commit({ 'orvo/a.txt': `For Orvo.\ntoken = ${token}\n` });
    const { replacements, renames, beyondReach } = await planFor(made);
    const patterns = [...replacements.matchAll(/^regex:(.*)==>REDACTED$/gm)].map(([, source]) => new RegExp(source));
    const isReplaced = (text) => patterns.some((pattern) => pattern.test(text));
    expect(['For Orvo.', token, 'Orvonia'].map(isReplaced)).toEqual([true, true, false]);
    expect([renames, beyondReach]).toEqual(['literal:orvo/a.txt==>REDACTED/a.txt\n', 0]);
  });

  test('map every address of an author', async () => {
    const made = repo();
    for (const address of ['a@example.org', 'b@example.org'])
      made.git('commit', '--allow-empty', '-m', 'Work', `--author=Kari Quillfinch <${address}>`);
    expect((await planFor(made)).mailmap.match(/\w@example\.org/g).sort()).toEqual(['a@example.org', 'b@example.org']);
  });
});

describe('readings', () => {
  const found = (reading, label, [before, matched, after], kind = undefined) => ({
    rule: 0,
    reading,
    before,
    matched,
    after,
    place: { path: 'a', trail: [], spot: { label, kind } },
  });
  const SENTENCE = ['We have long worked for ', 'Orvo Labs', ' in the north of Norway'];
  const main = found(undefined, 'page 1', SENTENCE);

  test.each([
    ['the same place', [found(0, 'page 1', ['x ', 'Orvo Labs', ' y'])], 1],
    ['the same words elsewhere', [found(0, 'raw', ['for ', 'Orvo Labs', ' in the'], 'markup')], 1],
    ['the first word of a wrapped name', [found(0, 'page 1, across', [SENTENCE[0], 'Orvo', '\nOther'])], 1],
    ['other words elsewhere', [found(0, 'free space', ['sued ', 'Orvo Labs', ' twice'])], 2],
    ['the same words in a hidden place', [found(0, 'free space', SENTENCE, 'leftover')], 2],
    ['a wrapped name in the same place', [found(0, 'page 1', ['sued ', 'Orvo\nLabs', ' twice'])], 2],
    ['one more in the same place', [found(0, 'page 1', SENTENCE), found(0, 'page 1', ['', 'Orvo Labs', ''])], 2],
    ['two copies in the same place', [found(0, 'page 1', SENTENCE), found(0, 'page 1', SENTENCE)], 1],
    ['the same words in raw bytes', [found('raw-bytes', 'raw bytes', ['worked for ', 'Orvo Labs', ''])], 1],
    ['other words in raw bytes', [found('raw-bytes', 'raw bytes', ['they sued ', 'Orvo Labs', ''])], 2],
    ['one that two other readings share', [0, 1].map((id) => found(id, 'page 2', ['a ', 'Orvo Labs', ' b'])), 2],
  ])('with %s', (_, others, occurrences) => {
    const merged = mergeReadings([...others, main]);
    expect([merged.length, merged.includes(main)]).toEqual([occurrences, true]);
  });

  test('that find a word and the whole name in one place keep the whole name', () => {
    const word = { ...found(undefined, 'page 1', [SENTENCE[0], 'Orvo', ' Net sales']), form: 'rare-word' };
    const whole = { ...found(0, 'page 1', SENTENCE), form: 'full' };
    expect(mergeReadings([word, whole])).toEqual([whole]);
  });
});

describe('an allowance', () => {
  const FILES = {
    'docs/a.md': 'Built with Orvo Labs.\nQuillfinch owes us.\nThe <b>Quillfinch</b>\nPrize is ours.',
    'blog/b.md': 'Orvo Labs and HalMar.\nWe saw Quillfinch. Prize money followed.',
  };
  const NAMES = 'rules: [{ name: Orvo Labs }, { name: Quillfinch }, { name: Halvorsen Maritime, aliases: [HalMar] }]';
  const allowing = (entry, files = FILES) =>
    scanned(files, { rules: { text: `${NAMES}\nallow: [{ ${entry}, reason: Paul asked }]` } });
  const ALL = ['blog/b.md:1', 'blog/b.md:1', 'blog/b.md:2', 'docs/a.md:1', 'docs/a.md:2', 'docs/a.md:3'];

  test.each([
    ['name: "ORVO LABS, Inc."', ['blog/b.md:1', 'docs/a.md:1']],
    ['name: Orvo Labs, paths: ["docs/**"]', ['docs/a.md:1']],
    ['name: Orvo Labs, form: misspelt', []],
    ['name: Halvorsen Maritime', ['blog/b.md:1']],
    ['text: quillfinch prize', ['docs/a.md:3']],
    ['text: Quillfinch owe', []],
    ['name: Orvo Labs, expires: 2020-01-01', []],
  ])('covers what it says and no more: %s', async (entry, covered) => {
    expect([...lines(await allowing(entry)), ...covered].sort()).toEqual(ALL);
  });

  test('is counted with the verdict and never named, and is reported when unused', async () => {
    const used = await allowing('name: Orvo Labs', { 'orvo-labs.md': 'Orvo Labs' });
    expect(used).toMatchObject({
      verdict: 'clean',
      narrowings: ['2 findings in 1 file accepted by 1 allow entry'],
    });
    expect(JSON.stringify(used)).not.toMatch(/orvo|paul/i);
    expect((await allowing('name: Orvo Labs', { a: 'Hello' })).warnings).toEqual([
      'the allow entry on line 2 of registry 1 was not used; remove it if it is no longer needed',
    ]);
    expect((await allowing('name: Orvo Lab', { a: 'Hello' })).warnings[0]).toContain('no rule has its name');
  });

  test('is not called unused by a run that reads only some of the files', async () => {
    const rules = { text: `${NAMES}\nallow: [{ name: Orvo Labs, reason: A partner }]` };
    expect((await scanned({ a: 'Hello' }, { rules, shard: { index: 1, count: 2 } })).warnings).toEqual([]);
  });

  test('of one form does not cover the whole name behind markup or an entity', async () => {
    const files = { 'a.html': 'For Halvorsen <b>Maritime</b>.\nFor Halvorsen&#32;Maritime.\nFor Halvorsen.' };
    const { findings } = await allowing('name: Halvorsen Maritime, form: rare-word', files);
    expect(findings.map(({ line, form }) => `${line} ${form}`)).toEqual(['1 full', '2 full']);
  });

  test('of a phrase holds across entities, and not across blocks', async () => {
    const files = { 'a.html': '<p>R&amp;D <i>Quillfinch</i></p>\n<p>R&amp;D</p><p>Quillfinch</p>' };
    expect(lines(await allowing('text: R&D Quillfinch', files))).toEqual(['a.html:2']);
  });

  test('does not cover a failed redaction', async () => {
    const pdf = { 'a.pdf': readFileSync(fixture('example/report.pdf')) };
    const { findings } = await allowing('text: Halvorsen Maritime', pdf);
    expect(findings.map(({ rule }) => rule)).toContain('failed-redaction');
  });
});

describe('a waiver', () => {
  const list = (...names) => ({ rules: { text: names.join('\n') } });

  test('survives a re-sorted list and a new version, and covers no other name on its line', async () => {
    const text = 'Thanks to Orvo Labs and Quillfinch.';
    const [waiver] = await suggested({ 'demo-1.0.0.txt': text }, list('Orvo Labs', 'Quillfinch'));
    const options = { ...list('Quillfinch', 'Zandri', 'Orvo Labs'), config: { waivers: [waiver] } };
    expect(places(await scanned({ 'demo-1.1.0rc1.txt': text }, options))).toEqual(['1:1 demo-1.1.0rc1.txt: line 1']);
    expect((await scanned({ 'other-1.0.0.txt': text }, options)).findings).toHaveLength(2);
  });

  test.each([
    ['app.3f9a1c0b.js', 'app.77e0d2aa.js', true],
    ['assets/index-BdK3x_aQ.js', 'assets/index-C9zzTq-1.js', true],
    ['v1.2/demo-1.2.0-py3-none-any.whl', 'v1.3/demo-1.3.1-py3-none-any.whl', true],
    ['Overview.html', 'Contacts.html', false],
    ['case-overview.html', 'case-contacts.html', false],
    ['case-1.html', 'case-2.html', false],
  ])('takes %s and %s for one file: %s', (a, b, isSame) => {
    expect(withoutVersions(a) === withoutVersions(b)).toBe(isSame);
  });

  test('of the first release still holds, also when its line in the list has moved', async () => {
    const waivers = [{ rule: '1:1', path: 'a.txt', context: '9035fecd39d5753735e49b09660d4d9c', reason: 'Agreed' }];
    const files = {
      'a.txt': 'Hello\nThanks to Orvo Labs for the logo, which we have used with pride on every page of this site.\n',
    };
    for (const names of [['Orvo Labs'], ['Quillfinch', 'Orvo Labs']])
      expect((await scanned(files, { ...list(...names), config: { waivers } })).verdict).toBe('clean');
    const twoNames = await scanned(files, { ...list('Zandri', 'Orvo Labs', 'logo'), config: { waivers } });
    expect(twoNames.findings.map(({ rule }) => rule)).toContain('1:3');
  });

  test('holds in a run that masks less of its path, and in no other file', async () => {
    const names = list('Project Falcon', 'Orvo Labs');
    const files = { 'falcon-plan.txt': 'Orvo Labs' };
    const waivers = await suggested({ ...files, 'b.txt': 'Project Falcon' }, names);
    expect(waivers.map(({ path }) => path)).toContain('[withheld]-plan.txt');
    const report = await scanned({ ...files, 'other-plan.txt': 'Orvo Labs' }, { ...names, config: { waivers } });
    expect(lines(report)).toEqual(['other-plan.txt:1']);
  });

  test('for a visible sentence does not cover its hidden copy', async () => {
    const waivers = await suggested({ 'a.docx': docx(typed('Quillfinch')) });
    const report = await scanned({ 'a.docx': docx(deleted('Quillfinch')) }, { config: { waivers } });
    expect(report.findings).toMatchObject([{ place: 'tracked-deletion' }]);
  });

  test('keeps the full cost of a guess for a few names, however many findings they have', async () => {
    const files = { 'a.txt': Array.from({ length: 1000 }, (_, line) => `Quillfinch, case ${line}\n`).join('') };
    const waivers = await suggested(files);
    expect(new Set(waivers.map(({ context }) => context.slice(0, 2)))).toEqual(new Set(['0e']));
    expect(await scanned(files, { config: { waivers } })).toMatchObject({
      verdict: 'clean',
      narrowings: ['waiver 1 and 999 others cover 1,000 findings: Agreed'],
    });
  });

  test('of an inner file lasts while the archive changes, and covers no other file in it', async () => {
    const pack = (...more) => ({ 'a.zip': zip([{ name: 'vendor.bin', content: noise(3000) }, ...more]) });
    const config = { waivers: await suggested(pack()) };
    expect((await scanned(pack({ name: 'ours.txt', content: 'New' }), { config })).verdict).toBe('clean');
    const { gaps } = await scanned(pack({ name: 'ours.bin', content: noise(3001) }), { config });
    expect(gaps.map(({ location }) => location)).toEqual(['ours.bin']);
  });
});
