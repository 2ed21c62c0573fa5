import { execFileSync } from 'node:child_process';
import { closeSync, openSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { folder } from '../support/files.ts';
import { outcome, repeated, start, sweep } from './support.ts';

const onLinux = test.runIf(process.platform === 'linux');
const others = { 'a.txt': 'Orvo', 'z.txt': 'Orvo' };
const found = ['findings', 'c7 a.txt: line 1', 'c7 z.txt: line 1'];
const STOPPED = 'the thread that read it stopped';

describe.each(['--threads=1', '--threads=2'])('with %s', (threads) => {
  const args = [threads];

  test('a worker that dies costs its file alone, however often', async () => {
    const files = { ...others, 'fault-exit-1': 'first', 'fault-exit-2': 'again', 'fault-exit-3': 'third' };
    expect(outcome(await sweep(files, { args }))).toEqual([
      ...found,
      ...[1, 2, 3].map((n) => `crash fault-exit-${n}: ${STOPPED} (exit)`),
    ]);
  });

  test('a worker that hangs is stopped, and costs its file alone', async () => {
    const report = await sweep({ ...others, 'fault-hang': 'forever' }, { args, limits: { secondsPerFile: 3 } });
    expect(outcome(report)).toEqual([...found, 'limit-reached fault-hang: it took more than 3 seconds']);
  });
});

test('a lost file has no digest to waive, and its markers are missed', async () => {
  const report = await sweep({ 'fault-exit': 'text' }, { args: ['--suggest-waivers'] });
  expect(report).toMatchObject({ verdict: 'unavailable', suggestedWaivers: [] });
  expect(report.controls.missing).toContain('no marker came back from fault-exit');
});

test('an error that escapes in a worker is a gap, and its message is not shown', async () => {
  const report = await sweep({ 'fault-throw-Quillfinch': gzipSync('text') });
  expect(report.gaps).toMatchObject([{ reason: 'crash', message: `${STOPPED} (Error)` }]);
  expect(JSON.stringify(report)).not.toMatch(/quillfinch/i);
});

test.each(['grow', 'shrink', 'overwrite'])('a file that changes while it is read is a gap: %s', async (how) => {
  expect(outcome(await sweep({ [`fault-${how}`]: 'plain words' }))).toEqual([
    'unavailable',
    `changed fault-${how}: it changed while it was read`,
  ]);
});

onLinux.each(['SIGINT', 'SIGTERM'])('%s ends the run at once, with no verdict and no file', async (signal) => {
  const args = [folder({ 'fault-hang': 'forever' }), '--certificate=cert.json', '--output=report.txt'];
  const { child, ended, isHanging } = start('leak-sweep', args);
  await vi.waitUntil(isHanging, 60_000);
  child.kill(signal);
  expect(await ended()).toEqual({ status: null, signal, stdout: '', written: [] });
});

onLinux('pipes and link loops are gaps, and the rest is read', async () => {
  const root = folder(others);
  execFileSync('mkfifo', [join(root, 'pipe')]);
  for (const [link, target] of Object.entries({ ping: 'pong', pong: 'ping', up: '.' }))
    symlinkSync(target, join(root, link));
  expect(outcome(await sweep(root))).toEqual([
    ...found,
    'link-out ping: it is a link that leads to nothing scanned',
    'special-file pipe: it is a pipe, socket or device',
    'link-out pong: it is a link that leads to nothing scanned',
  ]);
});

onLinux('files with odd names are certified and verified', async () => {
  const root = folder({ 'a\nb': 'x', 'c\\d': 'x', '[e]*?': 'x', '-f': 'x', ' ': 'x', 'g%FF': 'x' });
  const invalid = Buffer.from(`${root}/h\xff`, 'latin1');
  writeFileSync(invalid, 'x');
  const certificate = join(folder(), 'cert.json');
  const status = async (...args) => (await start('leak-sweep', args).ended()).status;
  expect(await status(root, '--certificate', certificate)).toBe(0);
  expect(await status('verify', certificate, root)).toBe(0);
  writeFileSync(invalid, 'Orvo');
  expect(await status('verify', certificate, root)).toBe(1);
  expect(outcome(await sweep(root))).toEqual(['findings', 'c7 h%FF: line 1']);
});

describe('a full disk', () => {
  const env = { PROBE_FULL_DISK: '1' };

  test('leaves no part of a certificate', async () => {
    const { verdict, gaps } = await sweep({ 'a.txt': 'text' }, { env });
    expect([verdict, gaps]).toMatchObject([
      'unavailable',
      [{ reason: 'write-failed', message: expect.stringMatching(/ENOSPC/) }],
    ]);
  });

  test('is named when the scan tree cannot be written', async () => {
    const args = ['extract', folder({ 'a.txt': 'text' }), '--out=tree', '--format=json'];
    const { status, stdout } = await start('leak-sweep', args, { env }).ended();
    expect(status).toBe(2);
    expect(JSON.parse(stdout).gaps).toMatchObject([
      { reason: 'write-failed', message: expect.stringMatching(/ENOSPC/) },
    ]);
  });

  onLinux('under the report leaves no certificate', async () => {
    const args = [folder({ 'a.txt': 'text' }), '--certificate=cert.json', '--output=/dev/full'];
    expect(await start('leak-sweep', args).ended()).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('the report could not be written (ENOSPC)'),
      written: [],
    });
  });

  onLinux.each([
    ['leak-sweep', '--certificate=cert.json'],
    ['site-honesty', '--no-claims'],
  ])('under stdout is not clean: %s', async (command, flag) => {
    const stdout = openSync('/dev/full', 'w');
    const run = start(command, [folder({ 'index.html': '<title>A</title><p>Text</p>' }), flag], { stdout });
    closeSync(stdout);
    expect(await run.ended()).toMatchObject({ status: 2, written: [] });
  });
});

test.each([
  ['text', 0],
  [repeated('Orvo\n', 0.02), 1],
])('a closed stdout leaves the verdict standing (%#)', async (content, status) => {
  const { child, ended } = start('leak-sweep', [folder({ 'a.txt': content }), '--format=json']);
  child.stdout.destroy();
  expect(await ended()).toMatchObject({ status });
});
