import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { judge } from '../site/support.ts';
import { ROOT } from '../support/files.ts';

test('the release job cannot run unless every other job of the truth suite passed', async () => {
  const text = readFileSync(join(ROOT, '.github/workflows/truth-suite.yml'), 'utf8');
  const predicate = { workflow: 'suite.yml', job: 'release', needs: 'all' };
  expect(await judge(predicate, { 'suite.yml': text })).toBe('clean');
  expect(await judge(predicate, { 'suite.yml': text.replace(' mutations,', '') })).toMatch('does not need mutations');
});
