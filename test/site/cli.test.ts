import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { fixture, folder, run } from '../support/files.ts';

function example() {
  const cwd = folder();
  cpSync(fixture('site'), cwd, { recursive: true });
  return { cwd, honesty: (...args) => run('site-honesty', args, { cwd }) };
}

test('the example is clean, until its source moves on', () => {
  const { cwd, honesty } = example();
  expect(honesty('public')).toMatchObject({ status: 0, stderr: '' });
  writeFileSync(join(cwd, 'src/formats/toml.ts'), '');
  const result = honesty('public', '--format', 'json');
  expect(result.status).toBe(1);
  expect(result.json().findings).toMatchObject([
    {
      rule: 'claim-false',
      claim: 'formats',
      path: 'docs/formats.html',
      remedy: expect.stringContaining('Reads four formats'),
    },
  ]);
});

test('a missing claims file is unavailable, and --no-claims says what it left out', () => {
  const { cwd, honesty } = example();
  rmSync(join(cwd, 'claims.yaml'));
  expect(honesty('public')).toMatchObject({ status: 2, stdout: expect.stringContaining('[no-claims]') });
  expect(honesty('public', '--no-claims')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('no claim was examined'),
  });
  expect(honesty('prove', 'public', '--no-claims')).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('nothing to prove'),
  });
  expect(honesty()).toMatchObject({ status: 2, stdout: expect.stringContaining('[usage]') });
});

test('prove lists each fault and the totals', () => {
  const { honesty } = example();
  expect(honesty('prove', 'public')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('10 caught, 0 NOT CAUGHT, 0 could-not-plant'),
  });
  expect(honesty('prove', 'public', '--format', 'json').json().totals.caught).toBe(10);
});

test('suggest drafts claims that hold and can be proved, and never replaces a file', () => {
  const { cwd, honesty } = example();
  const { stdout, status } = honesty('suggest', 'public', '--no-claims');
  expect(status).toBe(0);
  expect(parse(stdout).claims.map(({ says }) => says)).toEqual([
    'Licensed under Apache 2.0',
    'current version is {version}',
    '{formats} formats',
  ]);
  expect(stdout).toMatch(/# +says: Never touches the network\n[^$]*# +says: It starts in 40 ms/);
  expect(honesty('suggest', 'public').stdout).not.toMatch(/Apache|Never/);
  expect(honesty('suggest', 'public', '--output', 'claims.yaml')).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('[output-exists]'),
  });

  writeFileSync(join(cwd, 'claims.yaml'), stdout);
  expect(honesty('prove', 'public').status).toBe(0);
  writeFileSync(join(cwd, 'package.json'), '{"version": "2.0.0"}');
  expect(honesty('suggest', 'public', '--no-claims').stdout).toMatch(/# FALSE TODAY: claim version/);
});

test('--help leads with the three options that most people need', () => {
  const [, first] = run('site-honesty', ['--help']).stdout.split('\n\nStart here:\n');
  expect(first.split('\n\n')[0].match(/(?<=^ {2})--[\w-]+/gm)).toEqual(['--claims', '--no-claims', '--source']);
});
