import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { afterEach, expect, test, vi } from 'vitest';
import { checkAccounts } from '../../src/controls/accounts.ts';
import { extractFile } from '../../src/extract/driver.ts';
import * as windows from '../../src/extract/formats/text/windows.ts';
import { DEFAULT_LIMITS } from '../../src/extract/limits.ts';
import { places, scanned } from '../support/scan.ts';

const { WINDOW_BYTES, windowsOf } = windows;
afterEach(() => vi.restoreAllMocks());

const note = (name) => `Release notes\r\nThe rollout for ${name} starts next week.\r\n`;

test.each([
  ['utf-8', true, 'Østrøm Fjällbryggeri', 'c2'],
  ['utf-16le', true, 'Тихоречье Логистик', 'c5'],
  ['utf-16be', true, 'PRJ-00417', 'c8'],
  ['utf-16le', false, '蒼嶺精密工業', 'c4'],
  ['utf-16be', false, 'Orvo', 'c7'],
  ['utf-32le', true, 'Orvo', 'c7'],
  ['windows-1252', false, 'Østrøm Fjällbryggeri', 'c2'],
  ['macintosh', false, 'Østrøm Fjällbryggeri', 'c2'],
  ['windows-1251', false, 'Тихоречье Логистик', 'c5'],
  ['koi8-r', false, 'Тихоречье Логистик', 'c5'],
  ['shift_jis', false, '蒼嶺精密工業', 'c4'],
  ['gbk', false, '蒼嶺精密工業', 'c4'],
])('text saved as %s (mark: %s) is read', async (encoding, addBOM, name, rule) => {
  const save = (text) => iconv.encode(text, encoding, { addBOM });
  const report = await scanned({ 'leak.txt': save(note(name)), 'clean.txt': save(note('the café')) });
  expect(places(report)).toEqual([`${rule} leak.txt: line 2`]);
  expect(report.gaps).toEqual([]);
});

test('text appended in another encoding is read', async () => {
  const [wide, narrow] = [(text) => iconv.encode(text, 'utf-16le', { addBOM: true }), Buffer.from];
  const report = await scanned({
    a: Buffer.concat([narrow(note('us').repeat(40)), wide(note('PRJ-00417'))]),
    b: Buffer.concat([wide(note('us').repeat(40)), narrow(note('Orvo'))]),
    c: Buffer.concat([iconv.encode(note('café'), 'latin1'), narrow(note('Østrøm Fjällbryggeri'))]),
  });
  expect(new Set(report.findings.map(({ path, rule }) => `${path} ${rule}`))).toEqual(
    new Set(['a c8', 'b c7', 'c c2']),
  );
});

test.each(['utf-16le', 'utf-16be', 'utf-32le'])('%s that falls out of step is read', async (encoding) => {
  const wide = (text, addBOM = false) => iconv.encode(text, encoding, { addBOM });
  const log = (...rest) => Buffer.concat([wide(note('us').repeat(20), true), ...rest]);
  const report = await scanned({
    latin: log(Buffer.from('ok\n'), wide(note('Orvo'))),
    cyrillic: log(Buffer.from('\r'), wide('Тихоречье Логистик')),
    narrow: log(Buffer.from('to Østrøm Fjällbryggeri')),
    short: log(Buffer.from('Orvo\r\n')),
    clean: log(Buffer.from('ok\n'), wide(note('corvorant'))),
  });
  expect(new Set(report.findings.map(({ path, rule }) => `${path} ${rule}`))).toEqual(
    new Set(['latin c7', 'cyrillic c5', 'narrow c2', 'short c7']),
  );
});

test('UTF-16 joined to UTF-16 of the other byte order is read', async () => {
  const parts = { 'utf-16le': note('us'), 'utf-16be': note('Тихоречье Логистик') };
  const joined = Buffer.concat(
    Object.entries(parts).map(([order, text]) => iconv.encode(text, order, { addBOM: true })),
  );
  expect((await scanned({ joined })).findings).toContainEqual(expect.objectContaining({ rule: 'c5', form: 'full' }));
});

test('a charset tag counts in a page, and not in source code', async () => {
  const save = (text) => iconv.encode(text, 'windows-1252');
  const source = save(`print('<meta charset="shift_jis">')\n# Østrøm Fjällbryggeri\n# Orvo\n`);
  const page = iconv.encode('<meta charset="iso-8859-5">\n<p>Тихоречье Логистик', 'iso-8859-5');
  expect(places(await scanned({ 'a.html': page, 'a.py': source }))).toEqual([
    'c5 a.html: line 2',
    'c2 a.py: line 2',
    'c7 a.py: line 3',
  ]);
});

const LONG_TEXT = `${'the quick brown fox.\n'.repeat(WINDOW_BYTES / 10)}Café Orvo\n`;
const SAVED = ['utf-8', 'windows-1252', 'utf-16le'];

test.each(SAVED)('a reader that drops the later windows of %s gives unavailable', async (encoding) => {
  vi.spyOn(windows, 'windowsOf').mockImplementation(async function* (chunks) {
    for await (const window of windowsOf(chunks)) return yield window;
  });
  expect(await scanned({ long: iconv.encode(LONG_TEXT, encoding) })).toMatchObject({
    verdict: 'unavailable',
    findings: [],
    controls: { missing: [expect.stringMatching(/bytes of long were neither searched nor reported/)] },
  });
});

test('a name at the end of a long text is found, and every byte is accounted for', async () => {
  const report = await scanned({ long: LONG_TEXT, empty: '', mark: Buffer.from('fffe', 'hex') });
  expect(report).toMatchObject({ findings: [{ rule: 'c7', path: 'long' }], controls: { missing: [] } });
});

test.each(SAVED)('the shares of a text in %s add up to it, and no share does alone', async (encoding) => {
  const accounts = [];
  const accounted = (account) => accounts.push({ ...account, reader: 'text', location: '' });
  for (const index of [0, 1]) {
    const context = { limits: DEFAULT_LIMITS, scripts: [], share: { index, count: 2 } };
    await extractFile({ content: iconv.encode(LONG_TEXT, encoding) }, context, { text() {}, used() {}, accounted });
  }
  const missing = (some) => {
    const controls = { expected: 0, observed: 0, missing: [] };
    checkAccounts(controls, 'long', some);
    return controls.missing.length;
  };
  expect([accounts, accounts.slice(0, 1), accounts.slice(1)].map(missing)).toEqual([0, 1, 1]);
});

test('binary data after a script is a gap', async () => {
  const payload = gzipSync(Array.from({ length: 5000 }, (_, index) => (index * 7919) % 10007).join(' '));
  const report = await scanned({ 'install.sh': Buffer.concat([Buffer.from('echo unpacking\n'.repeat(200)), payload]) });
  expect(report).toMatchObject({ verdict: 'unavailable', gaps: [{ path: 'install.sh', reason: 'unsupported' }] });
});

test('a name across the seam of two windows is found once, on its line, and a longer word there is not', async () => {
  const line = `${'the quick brown fox. '.repeat(3)}\n`;
  const seams = [WINDOW_BYTES, WINDOW_BYTES - 16 * 1024, WINDOW_BYTES - 32 * 1024];
  const written = fc.constantFrom(
    'Halvorsen\n  Maritime',
    'Hal<b>vorsen</b>&#32;Maritime',
    Buffer.from('to Halvorsen Maritime').toString('base64'),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...seams),
      fc.integer({ min: -45, max: 10 }),
      written,
      async (seam, shift, name) => {
        const before = line.repeat(seam / line.length + 1).slice(0, seam + shift);
        const report = await scanned({ big: `${before} ${name} corvorant ${line.repeat(2000)}` });
        expect(report.findings.map(({ rule, line }) => [rule, line])).toEqual([['c1', before.split('\n').length]]);
      },
    ),
    { numRuns: 12 },
  );
});
