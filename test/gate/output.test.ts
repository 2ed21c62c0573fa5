import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prepareOutput } from '../../src/cli/output.ts';
import { writeScanTree } from '../../src/commands/extract.ts';
import { verify } from '../../src/commands/verify.ts';
import { Refusal } from '../../src/refusal.ts';
import { REPORT_FORMATS, renderReport } from '../../src/report/index.ts';
import { reportOfError } from '../../src/results/verdict.ts';
import { folder } from '../support/files.ts';
import { BASE, cli, NAME, site } from './support.ts';

test('every report of ours, in every format, is removed before the next run', async () => {
  const { root, certificate, sweep } = site();
  const reports = [
    await sweep(),
    await verify({ certificate, paths: [root], config: {} }),
    await site({ 'a.md': NAME }).sweep({ reveal: true, suggestWaivers: true }),
    await writeScanTree({ ...BASE, paths: [root], out: join(folder(), 'tree') }),
    reportOfError('site-honesty', new Refusal('usage', 'no', 'Yes.')),
  ];
  expect(reports[3].verdict).toBe('extracted');
  const file = join(folder(), 'report');
  for (const report of reports) {
    for (const format of REPORT_FORMATS) {
      writeFileSync(file, await renderReport(report, format));
      prepareOutput(file, []);
      expect([report.verdict, format, existsSync(file)]).toEqual([report.verdict, format, false]);
    }
  }
});

test.each([
  '%PDF-1.7\n',
  '{"tool": "another", "verdict": "clean"}',
  '<!doctype html><title>Notes on leak-sweep</title>',
  'clean: 0 findings, 0 gaps, 3 of 3 controls observed\nThat was the last run.\n',
  'all: build\nclean: distclean\n',
])('any other file is left alone: %j', (content) => {
  const file = join(folder({ mine: content }), 'mine');
  expect(() => prepareOutput(file, [])).toThrow('not a report of this tool');
  expect(readFileSync(file, 'utf8')).toBe(content);
});

test('a run that is refused leaves no earlier report', async () => {
  const { root, out, sweep } = site();
  const file = join(out, 'report.json');
  writeFileSync(file, await renderReport(await sweep(), 'json'));
  expect(cli([root, '--format', 'json', '--output', file, '--bogus']).status).toBe(2);
  expect(existsSync(file)).toBe(false);
});

test('an option whose value is missing does not take the next option for it, and leaves no report or certificate', async () => {
  const { root, out, certificate, sweep } = site();
  const file = join(out, 'report.json');
  writeFileSync(file, await renderReport(await sweep(), 'json'));
  const { status, stdout } = cli([root, '--name', '--no-ocr', '--output', file, '--certificate', certificate]);
  expect([status, stdout]).toEqual([2, expect.stringContaining('--name has no value before --no-ocr')]);
  expect([file, certificate].filter(existsSync)).toEqual([]);
});

test('a run whose report has no folder is not made, and so opens no gate', () => {
  const { root, out } = site();
  const ledger = join(out, 'ledger.jsonl');
  expect(cli([root, '--ledger', ledger, '--output', join(out, 'gone/report')]).stdout).toContain('ENOENT');
  expect(existsSync(ledger)).toBe(false);
});
