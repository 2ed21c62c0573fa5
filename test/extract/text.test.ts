import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { WINDOW_BYTES } from '../../src/extract/formats/text/windows.ts';
import { places, scanned } from '../support/scan.ts';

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
    { numRuns: 25 },
  );
});
