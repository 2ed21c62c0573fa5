// Needs gpg, as GitHub's runners have it.
import { execFileSync, spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, ROOT } from '../support/files.ts';
import { recipes } from '../wiring/recipes.ts';
import { cleanEnv, NAME, repository } from '../wiring/repository.ts';

test.each([
  ['the passphrase', 'a long random passphrase', 1, 'findings: 1 finding, 0 gaps'],
  ['an empty secret', '', 2, 'the registry is absent'],
])('the recipe for a registry too large for a secret, with %s', (_, given, status, words) => {
  const [decrypt, check] = recipes().find((steps) => steps[0]?.run?.includes('gpg'));
  const word = (seed) =>
    hash('sha256', seed)
      .slice(0, 19)
      .replace(/\d/g, (digit) => 'iklmnorstu'[digit]);
  const rows = Array.from({ length: 2000 }, (_, row) => [1, 2, 3].map((part) => word(`${row} ${part}`)).join(' '));
  const input = `Name\n${rows.join('\n')}\n${NAME}\n`;
  expect(input.length).toBeGreaterThan(120_000);

  const env = { ...cleanEnv(), GNUPGHOME: folder(), RUNNER_TEMP: folder() };
  const source = folder({ 'names.csv': input });
  const options = ['--batch', '--no-autostart', '--s2k-count=65536', '--passphrase-fd=0'];
  execFileSync('gpg', [...options, '--symmetric', 'names.csv'], {
    cwd: source,
    env,
    input: 'a long random passphrase',
    stdio: 'pipe',
  });
  const { root: cwd } = repository({ 'names.csv.gpg': readFileSync(join(source, 'names.csv.gpg')), 'a.md': NAME });

  execFileSync('bash', ['-e', '-c', decrypt.run], { cwd, env: { ...env, PASSPHRASE: given }, stdio: 'pipe' });
  const inputs = {
    INPUT_COMMAND: 'leak-sweep',
    INPUT_RULES_FILE: check.with['rules-file'].replace(/\$\{\{ runner\.temp \}\}/, env.RUNNER_TEMP),
    INPUT_ARGS: check.with.args,
  };
  const result = spawnSync(process.execPath, [join(ROOT, 'dist/action.js')], {
    cwd,
    env: { ...env, ...inputs },
    encoding: 'utf8',
  });
  expect(result).toMatchObject({ status, stdout: expect.stringContaining(words) });
});
