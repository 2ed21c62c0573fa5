import { expect, test } from 'vitest';
import { belowFloor, loadFaults, staleEdits } from '../../scripts/mutations/faults.ts';
import { judge, listTests } from '../../scripts/mutations/tests.ts';

const faults = loadFaults();

test('every fault has a name of its own, and its edit still lands', () => {
  expect(new Set(faults.map(({ name }) => name)).size).toBe(faults.length);
  expect(staleEdits(faults)).toEqual([]);
});

test("every fault's test exists", async () => {
  const named = faults.map((fault) => fault.test);
  const listed = await listTests(named);
  expect(named.filter((name) => !listed.includes(name))).toEqual([]);
});

test.each([
  ['no such text', '', /0 times/],
  ['import', '', /times, not once/],
  ['function scan(', 'function scan', /syntax error/],
])('an edit from %j to %j does not land', (replace, replacement, cause) => {
  const file = 'src/commands/scan.ts';
  expect(staleEdits([{ name: 'f', file, replace, with: replacement }])).toEqual([expect.stringMatching(cause)]);
});

const TEST = 'a.test.ts > group > works';
const one = (status, errors = [], title = 'works') => ({ trail: ['a.test.ts', 'group', title], status, errors });

test.each([
  ['passed', [one('passed')], []],
  ['skipped', [one('skipped')], [`skipped: ${TEST}`]],
  ['failed', [one('failed')], [`failed: ${TEST}`]],
  ['renamed', [one('passed', [], 'works well')], [`missing: ${TEST}`]],
  ['doubled', [one('passed'), one('skipped')], [`ambiguous: ${TEST}`]],
])('the floor, for a test that is %s', (_, cases, problems) => {
  expect(belowFloor([{ test: TEST }], cases)).toEqual(problems);
});

test.each([
  ['a failed assertion', [one('failed', ['AssertionError'])], true],
  ['a pass', [one('passed')], false],
  ['a crash or a time-out', [one('failed', ['Error'])], false],
  ['a file that does not load', [], false],
  ['the failure of another test', [one('passed'), one('failed', ['AssertionError'], 'other')], false],
])('whether %s is a catch', (_, cases, isCaught) => {
  expect(judge(TEST, cases).isCaught).toBe(isCaught);
});
