import { afterEach, expect, test, vi } from 'vitest';
import { doctor } from '../../src/commands/doctor.ts';
import { READERS } from '../../src/controls/canaries.ts';
import * as markers from '../../src/controls/markers.ts';
import { CANARY_PHRASE } from '../../src/controls/phrase.ts';
import { PDF_FORMAT } from '../../src/extract/formats/pdf/index.ts';
import * as matcher from '../../src/match/matcher.ts';
import { decide } from '../../src/results/verdict.ts';
import * as plan from '../../src/workers/plan-tasks.ts';
import { ROOT } from '../support/files.ts';
import { places, scanned } from '../support/scan.ts';

afterEach(() => vi.restoreAllMocks());

const FILES = { 'a.txt': 'Nothing to see.', 'b.txt': 'Nor here.' };
const missing = (sentence) => ({
  verdict: 'unavailable',
  findings: [],
  controls: { missing: [expect.stringMatching(sentence)] },
});

test('with every control observed, a clean tree is clean', async () => {
  const { verdict, controls } = await scanned(FILES);
  expect(verdict).toBe('clean');
  expect(controls.observed).toBe(controls.expected);
  expect(controls.expected).toBeGreaterThan(8 + 2 * 2);
});

test('a dead rule is a missing control', async () => {
  const create = matcher.createMatcher;
  vi.spyOn(matcher, 'createMatcher').mockImplementation(async (rules, table) => {
    const match = await create(rules, table);
    return (text, options) => match(text, options).filter(({ rule }) => rules[rule]?.id !== 'c3');
  });
  const { verdict, controls } = await scanned({ 'a.txt': 'Quillfinch' });
  expect(verdict).toBe('unavailable');
  expect(controls.missing).toEqual(['rule c3 did not fire on its name', 'rule c3 did not fire on its misspelt form']);
});

test.each([
  ["{ id: p, pattern: 'PRJ-\\d{6}', samples: [PRJ-00417] }", /^rule p did not fire on its sample$/],
  [
    "{ id: p, pattern: 'PRJ-\\d+', samples: [PRJ-00417], counterSamples: [PRJ-12] }",
    /^rule p fired on its counter-sample$/,
  ],
  ["{ id: p, pattern: 'jw.q', samples: [jwaq] }", /^rule p fired on the negative control$/],
  ['{ id: p, name: Orvo, except: [orvo] }', /^rule p did not fire on its name$/],
])('the rule %s fails its control', async (rule, sentence) => {
  expect(await scanned(FILES, { rules: { text: `rules: [${rule}]` } })).toMatchObject(missing(sentence));
});

test('an extractor that returns nothing is a missing control', async () => {
  vi.spyOn(PDF_FORMAT, 'load').mockResolvedValue({ async *extract() {} });
  const report = await scanned(`${ROOT}controls/canaries/${PDF_FORMAT.canary.file}`);
  expect(report.verdict).toBe('unavailable');
  expect(report.controls.missing).toContainEqual(
    expect.stringMatching(/^the pdf extractor did not recover its canary/),
  );
});

test('a dropped file is a missing control', async () => {
  const planTasks = plan.planTasks;
  vi.spyOn(plan, 'planTasks').mockImplementation((...args) => {
    const planned = planTasks(...args);
    return { ...planned, tasks: planned.tasks.filter(({ entry }) => entry?.path !== 'b.txt') };
  });
  expect(await scanned(FILES)).toMatchObject(missing(/^b\.txt was listed and never read$/));
});

function tamperWithFrame(change) {
  const frame = markers.frame;
  vi.spyOn(markers, 'frame').mockImplementation((projection, nonce) =>
    projection.text.includes('Nor here') ? change(frame, projection, nonce) : frame(projection, nonce),
  );
}

test('a cut-off file is a missing control', async () => {
  tamperWithFrame((frame, projection, nonce) => {
    const { framed, start } = frame(projection, nonce);
    return { framed: framed.subarray(0, start + 3), start };
  });
  expect(await scanned(FILES)).toMatchObject(missing(/^1 of 2 markers came back from b\.txt$/));
});

test("another file's markers do not count", async () => {
  tamperWithFrame((frame, projection, nonce) => frame({ ...projection, id: '9-9' }, nonce));
  expect(await scanned(FILES)).toMatchObject(missing(/^0 of 2 markers came back from b\.txt$/));
});

test('no waiver covers a missing control', async () => {
  const rules = { text: "rules: [{ id: p, pattern: 'x{9}', samples: [y] }]" };
  const config = { waivers: [{ rule: 'p', path: '**', context: '0'.repeat(32), reason: 'Trust me' }] };
  expect(await scanned(FILES, { rules, config })).toMatchObject(missing(/did not fire/));
});

test('controls and findings are never taken for each other', async () => {
  const forged = `${CANARY_PHRASE}\nlsmark.0123456789abcdef.0-0.T\n`;
  expect((await scanned({ 'a.txt': forged })).verdict).toBe('clean');
  const rules = { names: [CANARY_PHRASE, 'lsmark'] };
  expect((await scanned(FILES, { rules })).verdict).toBe('clean');
  expect(places(await scanned({ 'a.txt': forged }, { rules }))).toEqual(['1:1 a.txt: line 1', '1:2 a.txt: line 2']);
});

test('every extractor recovers its canary, and the bundled rules their samples', async () => {
  const report = await doctor({
    config: {},
    rules: { files: [`${ROOT}rules/example.yaml`], packs: ['private-details'] },
  });
  expect(report).toMatchObject({
    verdict: 'clean',
    controls: { missing: [] },
    coverage: { extractors: READERS.length },
  });
});

test.each([
  ['clean', 0, 0, { expected: 3, observed: 3, missing: [] }],
  ['findings', 1, 1, { expected: 3, observed: 0, missing: ['a'] }],
  ['unavailable', 0, 1, { expected: 3, observed: 3, missing: [] }],
  ['unavailable', 0, 0, { expected: 3, observed: 2, missing: [] }],
  ['unavailable', 0, 0, { expected: 3, observed: 3, missing: ['a'] }],
  ['unavailable', 0, 0, { expected: 0, observed: 0, missing: [] }],
])('the verdict is %s with %i findings, %i gaps and controls %j', (verdict, findings, gaps, controls) => {
  expect(decide({ findings: Array(findings).fill({}), gaps: Array(gaps).fill({}), controls })).toBe(verdict);
});
