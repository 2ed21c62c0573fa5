import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { reportOfError } from '../../src/results/verdict.ts';
import * as plan from '../../src/workers/plan-tasks.ts';
import { noise, zip } from '../extract/archive-builders.ts';
import { folder } from '../support/files.ts';
import { scanned } from '../support/scan.ts';

const shown = (report) => JSON.stringify(report).match(/quillfinch|halvorsen/gi) ?? [];

test('no name shows in the place of a finding', async () => {
  const report = await scanned({ 'quillfinch.zip': zip([{ name: 'quillfinch.txt', content: 'Orvo' }]) });
  expect(report.findings).toContainEqual(
    expect.objectContaining({ rule: 'c7', path: '[withheld].zip', location: '[withheld].txt > line 1' }),
  );
  expect(shown(report)).toEqual([]);
});

test('no name shows in the place of a gap', async () => {
  const report = await scanned({ 'quillfinch.zip': zip([{ name: 'quillfinch.bin', content: noise(300) }]) });
  expect(report.gaps).toMatchObject([{ path: '[withheld].zip', location: '[withheld].bin' }]);
  expect(shown(report)).toEqual([]);
});

test('no name shows in the reason of a waiver', async () => {
  const files = { 'a.txt': 'Orvo' };
  const [waiver] = (await scanned(files, { suggestWaivers: true })).suggestedWaivers;
  const report = await scanned(files, { config: { waivers: [{ ...waiver, reason: 'Quillfinch agreed' }] } });
  expect(report.narrowings).toEqual(['waiver 1 covers 1 finding of rule c7: [withheld] agreed']);
});

test('no name shows in a missing control', async () => {
  const planTasks = plan.planTasks;
  const spy = vi.spyOn(plan, 'planTasks').mockImplementation((...args) => {
    const planned = planTasks(...args);
    return { ...planned, tasks: planned.tasks.filter(({ kind }) => kind !== 'file') };
  });
  onTestFinished(() => spy.mockRestore());
  const { controls } = await scanned({ 'quillfinch.txt': '' });
  expect(controls.missing).toEqual(['[withheld].txt was listed and never read']);
});

test('no part of a name shows in the id of its rule', async () => {
  const rules = { text: 'rules: [{ id: maritime-deal, name: Halvorsen Maritime }]' };
  const report = await scanned({ 'a.txt': 'Halvorsen Maritime' }, { rules });
  expect([report.findings.map(({ rule }) => rule), shown(report)]).toEqual([['1:1'], []]);
});

test.each([
  ['Project Falcon', 'We told them of Falcon.', ['falcon-plan', 'q3_falcon', 'falconplan']],
  ['John Smith', 'We met John A. Smith.', ['john-a-smith', 'mr-smith', 'getJSmithData', 'oldjsmith']],
  ['Halvorsen Maritime', 'We visited Halvrosen in June.', ['halvrosen', 'halvrosenplan', 'halvorsen.no']],
  ['orvo-labs.io', 'Write to a@orvo-labs.io.', ['ORVO_LABS_IO_FINAL']],
])('no form of %s shows in a path or a location once the name is found', async (name, text, stems) => {
  const inside = zip(stems.map((stem) => ({ name: `${stem}.txt`, content: text })));
  const files = { ...Object.fromEntries(stems.map((stem) => [`${stem}.txt`, text])), 'a.zip': inside };
  const report = await scanned(files, { rules: { text: name }, suggestWaivers: true });
  expect(report.findings.length).toBeGreaterThanOrEqual(2 * stems.length);
  expect(JSON.stringify(report)).not.toMatch(/falcon|john|smith|halv|orvo/i);
});

test('no form of a name shows in an exclusion, in the report or in the certificate', async () => {
  const certificate = join(folder(), 'c.json');
  const options = { rules: { text: 'Project Falcon' }, exclude: ['falcon/**'], certificate };
  const report = await scanned({ 'a.txt': 'Hello', 'falcon/b.txt': 'Project Falcon' }, options);
  expect(report.narrowings).toContain('excluded [withheld]/** (1 path)');
  expect(readFileSync(certificate, 'utf8')).not.toMatch(/falcon/i);
});

test('a word that only holds a found name, and our own words in a location, are left whole', async () => {
  const rules = { text: 'Intel\nLine Corporation' };
  const { findings } = await scanned({ 'intelligence.txt': 'We sold it to Intel.' }, { rules });
  expect(findings).toMatchObject([{ path: 'intelligence.txt', location: 'line 1' }]);
});

test('no name shows in a crash', () => {
  const report = reportOfError('leak-sweep', new TypeError('Cannot read "Quillfinch"'));
  expect([report.verdict, shown(report)]).toEqual(['unavailable', []]);
});
