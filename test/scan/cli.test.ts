import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { fixture, folder, run } from '../support/files.ts';
import { REGISTRY } from '../support/scan.ts';

const sweep = (args, options = {}) => run('leak-sweep', args, { env: { LEAK_SWEEP_RULES: REGISTRY }, ...options });

test('the three verdicts have their exit codes and the same JSON shape', () => {
  const cases = { clean: [0, 'Hello'], findings: [1, 'Orvo'], unavailable: [2, gzipSync('Hello').subarray(0, 14)] };
  for (const [verdict, [status, content]] of Object.entries(cases)) {
    const result = sweep([folder({ a: content }), '--format', 'json']);
    expect(result).toMatchObject({ status, stderr: '' });
    expect(result.json()).toMatchObject({
      verdict,
      findings: expect.any(Array),
      gaps: expect.any(Array),
      controls: { expected: expect.any(Number) },
    });
  }
});

describe('a run that cannot start is unavailable, in JSON too', () => {
  test.each([
    ['no-rules', [fixture('stored/source')], {}],
    ['no-rules', ['.'], { LEAK_SWEEP_RULES: '\n' }],
    ['bad-registry', ['.', '--rules', 'Quillfinch.txt'], {}],
    ['unreadable', ['Quillfinch', '--name', 'Quillfinch'], {}],
    ['usage', ['--name', 'Quillfinch'], {}],
    ['usage', ['.', '--nam=Quillfinch'], {}],
    ['usage', ['.', '--threads', 'Quillfinch'], {}],
    ['bad-config', ['.', '--name', 'Quillfinch', '--config', 'Quillfinch.yaml'], {}],
    ['output-in-candidate', ['.', '--name', 'Quillfinch', '--output', 'out/Quillfinch.json'], {}],
  ])('%s: %j', (reason, args, env) => {
    const result = sweep([...args, '--format', 'json'], { env });
    expect(result.status).toBe(2);
    expect(result.json()).toMatchObject({ verdict: 'unavailable', gaps: [{ reason }] });
    expect(result.stdout + result.stderr).not.toContain('Quillfinch');
  });
});

test('a small text file is read whole, also when a file is encoded in it', () => {
  const cwd = folder({
    plain: 'Orvo',
    packed: `key: ${gzipSync('We sold it to Orvo in May.').toString('base64')}`,
    clean: 'Hi',
  });
  const verdicts = ['plain', 'packed', 'clean'].map((file) => sweep([file, '--format', 'json'], { cwd }).json());
  expect(verdicts).toMatchObject(
    ['findings', 'findings', 'clean'].map((verdict) => ({ verdict, controls: { missing: [] } })),
  );
});

test('--help leads with the three options that most people need', () => {
  const [, first] = sweep(['--help']).stdout.split(/^[A-Z].*:$/m);
  expect(first.match(/^ {2}--\w+/gm).map((flag) => flag.trim())).toEqual(['--rules', '--name', '--reveal']);
});

test('the registry may come from stdin', () => {
  expect(sweep([folder({ a: 'Orvo' }), '--rules', '-', '--quiet'], { env: {}, input: 'Orvo\n' }).stdout).toMatch(
    /^findings: 1 finding[^\n]*\n$/,
  );
});

test('names and excerpts show only with --reveal', () => {
  const site = folder({ 'Orvo/plan.txt': 'We sell to Quillfinch in May.' });
  const env = { LEAK_SWEEP_RULES: 'rules: [{ id: orvo-deal, name: Quillfinch }, { id: client-orvo, name: Orvo }]' };
  expect(sweep([site], { env }).stdout).not.toMatch(/orvo|quillfinch|sell/i);
  expect(sweep([site, '--reveal'], { env }).stdout).toMatch(/Orvo\/plan\.txt[\s\S]*\| We sell to Quillfinch in May\./);
});

test('equal findings on many pages are reported once, with a count', () => {
  const pages = Object.fromEntries(
    Array.from({ length: 40 }, (_, index) => [`p${index}.html`, '<footer>Orvo</footer>']),
  );
  const { stdout } = sweep([folder(pages)]);
  expect(stdout.match(/a withheld name/g)).toHaveLength(1);
  expect(stdout).toMatch(/40 times in 40 files[\s\S]*findings: 40 findings.*\nNot asked: secrets/);
});

test('a file name cannot steer a terminal or a CI runner', () => {
  const { stdout } = sweep([folder({ '::error::x': 'Orvo', 'a\x1b[2Jb': 'Quillfinch' })]);
  expect(stdout).not.toMatch(/^\s*::/m);
  expect(stdout).toContain('a\\u001b[2Jb');
});

test('--output writes the report and prints the verdict', () => {
  const cwd = folder();
  expect(sweep([folder({ a: 'Orvo' }), '--format', 'json', '--output', 'r.json'], { cwd }).stdout).toMatch(
    /^findings: /,
  );
  expect(JSON.parse(readFileSync(join(cwd, 'r.json'), 'utf8')).verdict).toBe('findings');
  expect(readdirSync(cwd)).toEqual(['r.json']);
});

test("the working directory's config is used, and one inside the candidate is not", () => {
  const config = { 'leak-sweep.yaml': 'exclude: [a.txt]\n' };
  expect(sweep([folder({ ...config, 'a.txt': 'Orvo' })]).status).toBe(1);
  expect(sweep(['.'], { cwd: folder({ ...config, 'a.txt': 'Orvo' }) })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Narrowed: excluded a.txt'),
  });
});

test('extract writes each projection between its markers, with an index', () => {
  const out = join(folder(), 'tree');
  expect(sweep(['extract', folder({ 'a.html': '<p>O<b>r</b>vo</p>' }), '--out', out], { env: {} }).status).toBe(0);
  const [file] = /^\S+(?=\ta\.html\tmarkup$)/m.exec(readFileSync(join(out, 'index.tsv'), 'utf8'));
  expect(readFileSync(join(out, file), 'utf8')).toMatch(/^(lsmark\.[0-9a-f]+\.[\d-]+)\.H\s+Orvo\s+\1\.T\n$/);
});

test('--output never replaces a file that the run uses, but does an older report', () => {
  const cwd = folder({ 'names.txt': 'Orvo', 'leak-sweep.yaml': 'ledger: runs', runs: '' });
  const to = (file) => sweep([folder({ a: '' }), '--rules=./names.txt', '--output', file], { cwd, env: {} });
  for (const file of ['names.txt', 'leak-sweep.yaml', 'runs'])
    expect(to(file).stdout).toContain('would replace a file');
  expect(readFileSync(join(cwd, 'names.txt'), 'utf8')).toBe('Orvo');
  expect([to('r.txt').status, to('r.txt').status]).toEqual([0, 0]);
});

test('init writes a config that loads, and leaves an existing one alone', () => {
  const cwd = folder();
  expect(sweep(['init'], { cwd }).status).toBe(0);
  expect(existsSync(join(cwd, 'leak-sweep.yaml'))).toBe(true);
  expect(sweep([folder({ a: '' })], { cwd }).status).toBe(0);
  expect(sweep(['init'], { cwd }).stdout).toContain('left as it is');
});
