import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { folder, ROOT } from '../support/files.ts';
import { REGISTRY } from '../support/scan.ts';

export const MEGABYTE = 1 << 20;
const MOST_MEGABYTES = 512;

/** Starts a built command under the probe, with a working folder and a temporary folder of its own. */
export function start(command, args, { config = {}, env = {}, stdout = 'pipe' } = {}) {
  const [cwd, temporary, probe] = [folder({ 'leak-sweep.yaml': JSON.stringify(config) }), folder(), folder()];
  const child = spawn(process.execPath, [join(ROOT, 'dist', `${command}.js`), ...args], {
    cwd,
    stdio: ['ignore', stdout, 'pipe'],
    env: {
      ...process.env,
      NODE_OPTIONS: `--require ${JSON.stringify(join(ROOT, 'test/hard/probe.cjs'))}`,
      PROBE_FOLDER: probe,
      TMPDIR: temporary,
      LEAK_SWEEP_RULES: REGISTRY,
      GITHUB_STEP_SUMMARY: undefined,
      ...env,
    },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const ending = Promise.all([
    once(child, 'close'),
    child.stdout && text(child.stdout).catch(String),
    text(child.stderr),
  ]);

  /** Waits for the end, and asserts what must hold of every run: no stack trace, no leftovers, bounded memory. */
  async function ended({ megabytes = MOST_MEGABYTES } = {}) {
    const [[status, signal], stdout, stderr] = await ending;
    expect(stderr).toBe('');
    expect(readdirSync(temporary)).toEqual([]);
    if (!signal) expect(Number(readFileSync(join(probe, 'peak'), 'utf8')) / 1024).toBeLessThan(megabytes);
    return { status, signal, stdout, written: readdirSync(cwd).filter((name) => name !== 'leak-sweep.yaml') };
  }
  return { child, ended, isHanging: () => existsSync(join(probe, 'hanging')) };
}

async function reportOf(run, options) {
  const { status, stdout, written } = await run.ended(options);
  const report = JSON.parse(stdout);
  expect(status).toBe(['clean', 'findings', 'unavailable'].indexOf(report.verdict));
  return { report, written };
}

const rootOf = (files) => (typeof files === 'string' ? files : folder(files));

/** Scans a tree or a path on two threads, and asserts that a certificate is left if and only if it is clean. */
export async function sweep(files, { args = [], limits, ...options } = {}) {
  const all = [rootOf(files), '--format=json', '--threads=2', '--certificate=cert.json', ...args];
  const { report, written } = await reportOf(start('leak-sweep', all, { config: { limits }, ...options }), options);
  expect(written).toEqual(report.verdict === 'clean' ? ['cert.json'] : []);
  return report;
}

export async function checkSite(files, options = {}) {
  const { report, written } = await reportOf(
    start('site-honesty', [rootOf(files), '--no-claims', '--format=json'], options),
    options,
  );
  expect(written).toEqual([]);
  return report;
}

/** A report in a few lines: its verdict, then each finding and gap. */
export const outcome = ({ verdict, findings, gaps }) => [
  verdict,
  ...findings.map(({ rule, path, location }) => `${rule} ${path}: ${location}`),
  ...gaps.map(({ reason, path, message }) => `${reason} ${path}: ${message}`),
];

export const repeated = (unit, megabytes) =>
  Buffer.alloc(Math.floor((megabytes * MEGABYTE) / Buffer.byteLength(unit)) * Buffer.byteLength(unit), unit);
