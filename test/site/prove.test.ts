import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { proveClaims } from '../../src/site/prove/prove-claims.ts';
import { replaceOnce } from '../../src/site/prove/scratch.ts';
import { runTrials } from '../../src/site/prove/trials.ts';
import { folder } from '../support/files.ts';
import { project, told } from './support.ts';

const FILES = {
  'a.txt': 'one two two',
  'f/a.ts': 'it(\nit(',
  'f/b.ts': 'it(',
  'package.json': '{"version": "1.0.0", "n": 10, "os": ["linux"]}',
  'a.toml': 'n = 10',
  'junit.xml': '<testsuite name="s"><testcase name="a"/><testcase name="b"/></testsuite>',
};
const prove = (claim, options) =>
  proveClaims({ ...project('It is so', { says: 'It is so', ...claim }, FILES), ...options });
const node = (code) => ({ command: [process.execPath, '-e', code] });
const readsOne = (exit) =>
  node(`process.exit(require('fs').readFileSync('a.txt', 'utf8').includes('one') ? 0 : ${exit})`);
const fault = (replace) => [{ file: 'a.txt', replace, with: '' }];

test.each([
  [{ file: 'a.txt' }, 1],
  [{ file: 'a.txt', contains: ['one', 'two'], pattern: 't.o' }, 3],
  [{ value: 'package.json', path: 'n', equals: 10, about: 10 }, 2],
  [{ value: 'package.json', path: 'os', contains: 'linux' }, 1],
  [{ value: 'package.json', path: 'os', equals: 1 }, 1],
  [{ value: 'a.toml', path: 'n', atLeast: 3, atMost: 20 }, 2],
  [{ count: 'f/*.ts', equals: 2, atMost: 5, atLeast: 2, about: 2 }, 4],
  [{ count: 'f/*.ts', atLeast: 1 }, 1],
  [{ count: 'f/a.*', equals: 1 }, 1],
  [{ count: 'f/*.ts', pattern: '^it\\(', atLeast: 1, atMost: 9, equals: 3 }, 3],
  [{ absent: 'f/*', pattern: '\\b(?:fetch|get)\\s*\\([^)]+\\d{2}' }, 1],
  [{ count: '*/a.ts', atMost: 2 }, 1],
  [{ test: 'a', report: 'junit.xml' }, 1],
  [{ test: '*', report: 'junit.xml', atLeast: 1, atMost: 4 }, 2],
  [{ tag: 'v1.0.0' }, 1],
])('invents faults for %j', async (predicate, caught) => {
  const report = await prove({ holds: [predicate] }, { env: { CI_COMMIT_TAG: 'v1.0.0' } });
  expect(told(report)).toEqual([]);
  expect(report).toMatchObject({ verdict: 'clean', totals: { caught } });
});

test.each([
  ['caught', { holds: [readsOne(1)], faults: fault('one') }, 'clean', /^$/],
  [
    'a check that cannot fail',
    { holds: [node('0')], faults: fault('one') },
    'findings',
    /^not-caught.*NOT CAUGHT.*still holds/,
  ],
  ['a crash', { holds: [readsOne(2)], faults: fault('one') }, 'findings', /^not-caught.*undecided/],
  [
    'one hidden by another',
    { holds: [readsOne(1), node('0')], faults: fault('one') },
    'findings',
    /^not-caught.*predicate 2 \(command\)/,
  ],
  ['no fault', { holds: [node('0')] }, 'unavailable', /^could-not-plant.*none can be invented/],
  ['text that is gone', { holds: [readsOne(1)], faults: fault('three') }, 'unavailable', /^could-not-plant.*0 times/],
  [
    'text that stands twice',
    { holds: [readsOne(1)], faults: fault('two') },
    'unavailable',
    /^could-not-plant.*2 times/,
  ],
  ['a false baseline', { holds: [{ file: 'none' }] }, 'findings', /^claim-false.*\nbaseline-not-clean/],
])('%s', async (_, claim, verdict, expected) => {
  const report = await prove(claim);
  expect(told(report).join('\n')).toMatch(expected);
  expect(report.verdict).toBe(verdict);
  expect(report.totals['not-caught'] + report.totals['could-not-plant']).toBeLessThan(2);
});

test('each trial starts afresh, and nothing reaches the original', async () => {
  const outside = folder({ 'o.txt': 'one' });
  const original = folder({ 'a.txt': 'one', 'd/b.txt': 'one', 'node_modules/m/i.js': 'one' });
  symlinkSync(join(original, 'd'), join(original, 'node_modules/own'), 'junction');
  symlinkSync(outside, join(original, 'out'), 'junction');
  let copy = '';
  const run = async (root) => {
    const isFresh = !existsSync(join(root, 'left')) && readFileSync(join(root, 'a.txt'), 'utf8') === 'one';
    for (const name of ['left', 'a.txt']) writeFileSync(join(root, name), 'new');
    return { isCaught: isFresh && readFileSync(join(root, 'node_modules/own/b.txt'), 'utf8') === 'two' };
  };
  const paths = ['d/b.txt', 'node_modules/own/b.txt', 'out/o.txt', 'node_modules/m/i.js', '../x', 'none'];
  const results = await runTrials(original, async (root) => {
    copy = root;
    return paths.map((path) => ({ fault: { description: path, edits: [replaceOnce(path, 'one', 'two')] }, run }));
  });
  expect(results.map(({ outcome }) => outcome)).toEqual(['caught', 'caught', ...Array(4).fill('could-not-plant')]);
  for (const path of ['a.txt', 'd/b.txt', 'out/o.txt', 'node_modules/m/i.js'])
    expect(readFileSync(join(original, path), 'utf8')).toBe('one');
  expect(readdirSync(original).sort()).toEqual(['a.txt', 'd', 'node_modules', 'out']);
  expect(existsSync(copy)).toBe(false);
});
