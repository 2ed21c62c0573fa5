import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { folder, ROOT, run } from '../support/files.ts';
import { scanned } from '../support/scan.ts';

const NAME = 'Quillfinch';
const STAND_IN = `#!${process.execPath}\n${readFileSync(new URL('stand-in.cjs', import.meta.url))}`;

function setUp(fault, files = { 'a.txt': 'ordinary words' }) {
  const home = folder({ gitleaks: STAND_IN, fault });
  chmodSync(join(home, 'gitleaks'), 0o755);
  const env = { PATH: home, TMPDIR: folder(), LEAK_SWEEP_RULES: NAME };
  const args = [folder(files), '--engine', 'gitleaks', '--format', 'json', '--threads', '0'];
  return { home, env, args, seen: () => JSON.parse(readFileSync(join(home, 'seen.json'), 'utf8')) };
}

async function startHanging() {
  const setup = setUp('hangs');
  const child = spawn(process.execPath, [join(ROOT, 'dist/leak-sweep.js'), ...setup.args], {
    env: setup.env,
    cwd: folder(),
  });
  const { pid } = await vi.waitFor(setup.seen, { timeout: 100_000 });
  return { ...setup, child, pid };
}

describe.skipIf(process.platform === 'win32')('an engine', () => {
  test.each([
    ['silent', 'gitleaks reported nothing, not even its controls'],
    ['dies', 'gitleaks stopped before it was done (SIGKILL)'],
    ['hangs', 'gitleaks did not finish within 1 second'],
    ['quotes its config', 'gitleaks stopped before it was done (exit code 1)'],
    ['cuts its report', 'gitleaks left no report that can be read'],
    ['skips a file', 'gitleaks returned 0 of 2 markers from a.txt'],
    ['stops early', 'gitleaks returned 1 of 2 markers from a.txt'],
    ['drops a rule', 'gitleaks did not find the sample of rule 1:1'],
    ['has no detectors', 'gitleaks did not find the npm canary'],
    ['reads in small chunks', 'gitleaks did not read a full piece as one chunk'],
    ['counts less', 'gitleaks did not count all that it was given as read'],
    ['logs an error', 'gitleaks logged an error'],
    ['is old', 'gitleaks 8.9.0 is older than 8.27.0'],
  ])('with the fault "%s" gives unavailable, no certificate and no leftover', async (fault, reason) => {
    const { home, env, args } = setUp(fault);
    const certificate = join(folder(), 'cert.json');
    const engines = [{ name: 'gitleaks', path: join(home, 'gitleaks'), seconds: fault === 'hangs' ? 1 : undefined }];
    vi.stubEnv('TMPDIR', env.TMPDIR);
    const report = await scanned(args[0], { engines, certificate, rules: { text: NAME } }).finally(vi.unstubAllEnvs);
    expect(JSON.stringify(report)).toContain(reason);
    expect(report).toMatchObject({ verdict: 'unavailable', notAsked: expect.arrayContaining(['secrets']) });
    expect(JSON.stringify(report)).not.toContain(NAME);
    expect([readdirSync(env.TMPDIR), existsSync(certificate)]).toEqual([[], false]);
  });

  test('with no fault passes, and is handed no name in its arguments or environment', () => {
    const { env, args, seen } = setUp('none');
    expect(run('leak-sweep', args, { env: { ...env, GITLEAKS_CONFIG: 'quiet.toml' } }).status).toBe(0);
    expect(JSON.stringify(seen())).not.toMatch(/Quillfinch|GITLEAKS_CONFIG/);
  });

  test('that fails leaves the findings of the built-in matcher standing', () => {
    const { env, args } = setUp('dies', { 'a.txt': NAME });
    const report = run('leak-sweep', args, { env }).json();
    expect(report).toMatchObject({ verdict: 'findings', gaps: [{ reason: 'engine-failed' }] });
  });

  test.each(['SIGINT', 'SIGTERM'])('is stopped by %s, and its folder removed', async (signal) => {
    const { child, env, pid } = await startHanging();
    expect(statSync(join(env.TMPDIR, readdirSync(env.TMPDIR)[0])).mode & 0o077).toBe(0);
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual([null, signal]);
    expect(readdirSync(env.TMPDIR)).toEqual([]);
    const isRunning = () => /^State:\s+[^Z]/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
    await vi.waitFor(() => expect(existsSync(`/proc/${pid}`) && isRunning()).toBe(false), { timeout: 30_000 });
  });

  test('whose run was killed has its folder removed by the next run, and not before', async () => {
    const { child, env, args, pid } = await startHanging();
    run('leak-sweep', args.slice(0, 1), { env });
    expect(readdirSync(env.TMPDIR)).toHaveLength(1);
    child.kill('SIGKILL');
    process.kill(pid, 'SIGKILL');
    await once(child, 'exit');
    run('leak-sweep', args.slice(0, 1), { env });
    expect(readdirSync(env.TMPDIR)).toEqual([]);
  });

  test('leaves no signal handler in a program that calls the library', async () => {
    const handlers = () => ['exit', 'SIGINT', 'SIGTERM', 'SIGHUP'].map((event) => process.listenerCount(event));
    const before = handlers();
    const engines = [{ name: 'gitleaks', path: join(setUp('dies').home, 'gitleaks') }];
    expect((await scanned({ 'a.txt': 'x' }, { engines })).gaps).toMatchObject([{ reason: 'engine-failed' }]);
    expect(handlers()).toEqual(before);
  });

  test('is not taken from the candidate', async () => {
    const { home } = setUp('none');
    const { gaps } = await scanned(home, { engines: [{ name: 'gitleaks', path: join(home, 'gitleaks') }] });
    expect(gaps).toMatchObject([{ reason: 'engine-untrusted' }]);
  });
});

test('a missing engine is a gap that says how to get it, and to doctor a warning', () => {
  const env = { PATH: folder(), LEAK_SWEEP_RULES: NAME };
  const scan = run('leak-sweep', [folder({ a: 'x' }), '--engine', 'trufflehog', '--format', 'json'], { env });
  expect(scan.status).toBe(2);
  expect(scan.json().gaps).toMatchObject([{ reason: 'engine-missing', remedy: expect.stringContaining('releases') }]);
  const doctor = run('leak-sweep', ['doctor'], { env });
  expect(doctor).toMatchObject({ status: 0, stdout: expect.stringMatching(/gitleaks is not on PATH.*releases/) });
});

test.each([
  [{}, '--secrets-only needs an engine'],
  [{ engines: ['gitleaks'], certificate: 'never.json' }, '--secrets-only issues no certificate'],
])('--secrets-only refuses %j', (options, message) =>
  expect(scanned({ a: 'x' }, { ...options, rules: undefined, secretsOnly: true })).rejects.toThrow(message),
);
