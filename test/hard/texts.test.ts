import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { join, noise } from '../extract/archive-builders.ts';
import { MEGABYTE, outcome, repeated, sweep } from './support.ts';

/** Work that grew with the square of these sizes would take hours, and meet the time limit. */
const limits = { secondsPerFile: 120 };
const ENDING = '\n\n"\'> --> ]]> </script> for Orvo\n';

/** The first words of the longer name are no finding by themselves. */
const WHOLE_NAMES = 'rules: [{ id: c1, name: Red Kite Partners, match: full }, { id: c7, name: Orvo }]';

const UNITS = {
  'unclosed tags': ['<', '<a ', '<a b="', '<b>x', '<script>', '<?', '[a]('],
  'unclosed comments': ['<![CDATA[', '/*'],
  'endless escapes': ['&', '&amp;', '&#1', '\\u00', '%', '%25', '%2541', '&#37;41', '\\\\x41', '=\n', '=3D', 'xn--a'],
  'endless separators': [' ', '\n', '-', '\u200b', '\u0301'],
  'the starts of names': ['Red Kite ', `Red Kite${' '.repeat(990)}`, 'h ', 'orvo', 'PRJ-'],
  'endless runs': ['A', '0f', 'UmVkIEtpdGUg ', 'data:;base64,AAAA '],
};

test.each(Object.entries(UNITS))('a name after megabytes of %s is found', async (_, units) => {
  const files = Object.fromEntries(units.map((unit, n) => [`${n + 10}.txt`, join(repeated(unit, 3), ENDING)]));
  const { findings, gaps } = await sweep(files, { limits, env: { LEAK_SWEEP_RULES: WHOLE_NAMES } });
  expect(gaps).toEqual([]);
  expect(findings.map(({ rule, path }) => `${rule} ${path}`)).toEqual(units.map((_, n) => `c7 ${n + 10}.txt`));
});

test('a name after a comment full of comment openers is found', async () => {
  const { findings, gaps } = await sweep({ 'a.txt': join(repeated('<!--', 3), ENDING) }, { limits });
  expect(findings).toMatchObject([{ rule: 'c7' }]);
  expect(gaps).toMatchObject([{ message: 'its escapes are nested too deep' }]);
});

test('endless backslashes are escapes nested past the limit', async () => {
  expect(outcome(await sweep({ 'a.txt': repeated('\\', 3) }, { limits }))).toEqual([
    'unavailable',
    'limit-reached a.txt: its escapes are nested too deep',
  ]);
});

test('a name at the end of one base64 run of 100 MB is found', async () => {
  const run = join(repeated('plain words here ', 75), 'for Orvo only').toString('base64');
  // The place of decoded text is approximate, so near a seam both windows may claim it.
  const lines = new Set(outcome(await sweep({ 'a.txt': run }, { limits })));
  expect([...lines]).toEqual(['findings', 'c7 a.txt: line 1 > encoded text']);
});

test('a file in a base64 run that is too long to hold is not clean', async () => {
  const run = gzipSync(join(noise(40 * MEGABYTE).toString('hex'), ' for Orvo'), { level: 1 }).toString('base64');
  expect((await sweep({ 'a.txt': run }, { limits })).gaps).toMatchObject([{ path: 'a.txt', reason: 'malformed' }]);
});

test('wrapped base64 of random bytes is clean', async () => {
  const run = noise(3 * MEGABYTE).toString('base64');
  expect(outcome(await sweep({ 'a.txt': run.replace(/.{76}/g, '$&\n') }, { limits }))).toEqual(['clean']);
});

test('lines are counted through a window that grew to hold a run', async () => {
  const run = noise(3 * MEGABYTE).toString('base64');
  const filler = Array(120_000).fill('words to fill a line, and then some more of them');
  const lines = [...run.match(/.{1,76}/g), '', 'for Orvo', ...filler, 'for Orvo'];
  const { findings } = await sweep({ 'a.txt': lines.join('\n') }, { limits });
  expect(findings.map(({ line }) => line)).toEqual([lines.indexOf('for Orvo') + 1, lines.length]);
});

test('a file divided into shares gives what it gives whole', async () => {
  const lines = Array.from({ length: 600_000 }, (_, n) =>
    n % 997 === 0 ? `Or&#118;o ${n}` : 'words to fill a line, and then some more of them',
  );
  const files = { 'a.txt': lines.join('\n') };
  const whole = await sweep(files, { args: ['--threads=1'] });
  expect(whole.findings.map(({ line }) => line)).toEqual(lines.flatMap((line, n) => (line[0] === 'O' ? n + 1 : [])));
  expect((await sweep(files, { args: ['--threads=3'] })).findings).toEqual(whole.findings);
});
