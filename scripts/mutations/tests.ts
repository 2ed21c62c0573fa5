import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { execa } from 'execa';
import type { TestCase } from '../../src/site/claims/test-report.ts';
import { escapeRegExp } from '../../src/site/words.ts';

export interface RunCase extends TestCase {
  /** The class of each error that it failed with. */
  errors: string[];
}

const VITEST = 'node_modules/vitest/vitest.mjs';
const CONFIG = '--config=scripts/mutations/vitest.config.ts';
/** A fault can make a loop endless, which no time limit inside its process can stop. */
const DEADLINE_MS = 600_000;

const fileOf = (test: string): string => test.slice(0, test.indexOf(' > '));
const filesOf = (tests: readonly string[]): string[] => [...new Set(tests.map(fileOf))];

/** Runs these tests and no other. A run that dies gives no case. */
export async function runTests(root: string, tests: readonly string[]): Promise<RunCase[]> {
  const titles = tests.map((test) => test.split(' > ').slice(1).map(escapeRegExp).join(' (?:> )?'));
  const output = join(root, 'cases.json');
  rmSync(output, { force: true });
  const only = `--testNamePattern=^(?:${titles.join('|')})$`;
  // The copy is restored after each fault, so compiled modules are kept beside it. They are looked up by content.
  const cache = `--experimental.fsModuleCachePath=${join(root, '../transforms')}`;
  const args = [VITEST, 'run', CONFIG, cache, '--reporter=./scripts/mutations/reporter.js', only, ...filesOf(tests)];
  const env = { CASES_FILE: output };
  await execa(process.execPath, args, { cwd: root, env, stdio: 'ignore', timeout: DEADLINE_MS, reject: false });
  return existsSync(output) ? JSON.parse(readFileSync(output, 'utf8')) : [];
}

/** The names of all tests in the files of these, without running any. Skipped ones are left out. */
export async function listTests(tests: readonly string[]): Promise<string[]> {
  const { stdout } = await execa(process.execPath, [VITEST, 'list', ...filesOf(tests), CONFIG, '--json']);
  const listed: { file: string; name: string }[] = JSON.parse(stdout);
  return listed.map(({ file, name }) => `${relative('.', file).replaceAll('\\', '/')} > ${name}`);
}

/** Only a failed assertion of the named test is a catch. */
export function judge(test: string, cases: readonly RunCase[]): { isCaught: boolean; detail?: string } {
  const { status = 'skipped', errors = [] } = cases.find(({ trail }) => trail.join(' > ') === test) ?? {};
  if (status === 'failed' && errors[0] === 'AssertionError') return { isCaught: true };
  const what = { passed: 'still passes', skipped: 'did not run', failed: `ended in ${errors[0]}, not in an assertion` };
  return { isCaught: false, detail: `its test ${what[status]}` };
}
