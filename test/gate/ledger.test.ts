import { execFile } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { gate } from '../../src/commands/gate.ts';
import { merge } from '../../src/commands/merge.ts';
import { readLedger } from '../../src/ledger/read.ts';
import { folder, ROOT } from '../support/files.ts';
import {
  BASE,
  cli,
  differences,
  NAME,
  NAMES,
  OTHER_RULES,
  reasons,
  repo,
  SITE,
  site,
  waiversFor,
  write,
} from './support.ts';

function team(files = SITE) {
  const made = repo(files);
  const ledger = join(folder(), 'ledger.jsonl');
  return {
    ...made,
    ledger,
    record: (options) => made.sweep({ git: 'HEAD', ledger, ...options }),
    ask: (options) => gate({ ...BASE, repository: made.root, ledger, ...options }),
  };
}

function travel(time) {
  vi.setSystemTime(time);
  onTestFinished(() => vi.useRealTimers());
}

describe('gate', () => {
  test('names the command that opens it, and log sums up what ran', () => {
    const { root } = repo({ ...SITE, 'leak-sweep.yaml': 'ledger: .git/sweeps.jsonl' });
    const shut = cli(['gate'], { cwd: root });
    const [, command] = /Run: leak-sweep (.*)/.exec(shut.stdout);
    expect([shut.status, command]).toEqual([2, '--git HEAD']);
    expect(cli(command.split(' '), { cwd: root }).status).toBe(0);
    expect(cli(['gate'], { cwd: root }).status).toBe(0);
    expect(cli(['--git', 'nowhere'], { cwd: root }).status).toBe(2);
    expect(cli(['log'], { cwd: root }).stdout).toContain('2 runs (1 clean, 0 findings, 1 unavailable), 0 overrides');
  });

  test('passes any commit with the scanned content, and refuses another tree', async () => {
    const { root, git, commit, record, ask } = team();
    write(root, { 'a.txt': 'New' });
    git('add', '-A');
    await record({ git: undefined, staged: true });
    expect(reasons(await ask())).toEqual(['not-scanned']);
    commit({});
    git('commit', '--amend', '-m', 'Reworded');
    expect((await ask()).verdict).toBe('clean');
    git('update-index', '--add', '--cacheinfo', `120000,${git('rev-parse', 'HEAD:a.txt')},link`);
    expect(reasons(await ask({ staged: true }))).toEqual(['not-scanned']);
  });

  test('refuses older rules, a missing engine, and a waiver that is withdrawn or has expired', async () => {
    const { record, ask } = team({ 'a.md': NAME });
    const config = { waivers: waiversFor(await record({ suggestWaivers: true }), { expires: '2099-01-01' }) };
    const { controls } = await record({ config });
    expect(await ask({ config })).toMatchObject({
      verdict: 'clean',
      controls,
      narrowings: [expect.stringContaining('waiver 1')],
    });
    expect(reasons(await ask())).toEqual(['waivers-changed']);
    expect(reasons(await ask({ config, rules: OTHER_RULES }))).toEqual(['rules-changed']);
    expect(reasons(await ask({ config: { ...config, engines: ['gitleaks'] } }))).toEqual(['engine-not-run']);
    await expect(ask({ rules: {} })).rejects.toMatchObject({ reason: 'no-rules' });
    travel('2099-01-02');
    expect(reasons(await ask({ config }))).toEqual(['waiver-expired']);
  });

  test('says what its own exclusions hide', async () => {
    const { commit, record, ask } = team();
    await record();
    commit({ 'drafts/a.md': NAME });
    expect((await ask({ exclude: ['drafts'] })).narrowings).toEqual(['excluded drafts from this check']);
    await record({ exclude: ['drafts'] });
    expect((await ask({ exclude: ['drafts'] })).narrowings).toEqual(['excluded drafts (1 path)']);
  });

  test('is shut by a run that could not write its certificate', async () => {
    const { record, ask } = team();
    await expect(record({ certificate: join(folder(), 'gone/c.json') })).rejects.toMatchObject({
      reason: 'write-failed',
    });
    expect(reasons(await ask())).toEqual(['unavailable']);
  });

  test('is not opened by a scan of the changed files', async () => {
    const { root, git, record, ask } = team({ 'a.md': NAME });
    write(root, { 'b.md': 'Beta' });
    git('add', '-A');
    expect((await record({ git: undefined, staged: 'changes' })).verdict).toBe('clean');
    git('rm', 'a.md');
    expect(reasons(await ask({ staged: true }))).toEqual(['not-scanned']);
  });

  test('stays shut by a finding in history until history is scanned clean', async () => {
    const { git, commit, record, ask } = team();
    commit({}, NAME);
    await record();
    await record({ history: 'HEAD' });
    expect(differences(await ask())).toEqual(['recorded-findings']);
    await record();
    expect((await ask()).findings[0].remedy).toContain('adding its --history range (2 commits)');
    git('commit', '--amend', '--allow-empty', '-m', 'For a client');
    await record({ history: 'HEAD' });
    expect((await ask()).verdict).toBe('clean');
  });

  test('is not opened by history alone, a narrower scan or a shard, but by a merge', async () => {
    const { ledger, record, ask } = team();
    const shards = [1, 2].map((index) => join(folder(), `${index}.json`));
    await record({ git: undefined, history: 'HEAD' });
    await record({ exclude: ['docs'] });
    for (const index of [1, 2]) await record({ shard: { index, count: 2 }, certificate: shards[index - 1] });
    expect(reasons(await ask())).toEqual(['not-scanned']);
    await merge({ shards, certificate: join(folder(), 'c.json'), ledger });
    expect((await ask()).verdict).toBe('clean');
  });
});

describe('an override', () => {
  test('is printed whenever it is used, even with --quiet, and is for one tree', () => {
    const { root, commit, ledger } = team();
    const ask = (...args) => cli(['gate', '--ledger', ledger, '--quiet', ...args], { cwd: root });
    for (const { status, stdout } of [ask('--override', 'The scanner is down'), ask()])
      expect([status, stdout]).toEqual([
        0,
        expect.stringMatching(/^overridden: not vouched for, but overridden .*: The scanner is down/),
      ]);
    commit({ 'a.txt': 'New' });
    expect(ask().status).toBe(2);
  });

  test('lapses after four hours, even if its line is given more', async () => {
    const { ledger, ask } = team();
    travel('2030-01-01T08:00:00Z');
    await ask({ override: 'Urgent' });
    travel('2030-01-01T11:59:59Z');
    expect((await ask()).verdict).toBe('overridden');
    travel('2030-01-01T12:00:00Z');
    expect(reasons(await ask())).toEqual(['not-scanned', 'override-lapsed']);
    writeFileSync(ledger, readFileSync(ledger, 'utf8').replace('T12:', 'T13:'));
    expect(reasons(await ask())).toContain('override-lapsed');
  });

  test('needs a reason and a short time', async () => {
    const { ask } = team();
    await expect(ask({ override: ' ' })).rejects.toThrow('needs a reason');
    for (const hours of [4.1, 0, Number.NaN])
      await expect(ask({ override: 'Urgent', hours })).rejects.toThrow('4 hours at most');
  });
});

describe('the ledger', () => {
  test('holds nothing withheld, even from a run that reveals', () => {
    const { root, git, ledger } = team({ 'quillfinch.md': NAME });
    git('branch', 'quillfinch');
    const options = { cwd: root, env: { GITHUB_ACTOR: 'halvorsen-maritime-bot' } };
    const common = ['--ledger', ledger, '--git', 'quillfinch', '--exclude', 'quillfinch.txt'];
    expect(cli([...common, '--history', 'quillfinch', '--reveal'], options).status).toBe(1);
    const outputs = [
      cli(['gate', ...common], options),
      cli(['gate', ...common, '--override', `${NAME} is waiting`], options),
    ];
    expect(outputs.map(({ status }) => status)).toEqual([1, 0]);
    expect(readFileSync(ledger, 'utf8') + outputs.map(({ stdout }) => stdout)).not.toMatch(NAMES);
  });

  test('keeps every line of concurrent runs, after one that a crash cut short', async () => {
    const { root, out } = site();
    const ledger = join(out, 'ledger.jsonl');
    appendFileSync(ledger, '{"led');
    const args = [join(ROOT, 'dist/leak-sweep.js'), root, '--name', NAME, '--ledger', ledger, '--threads=0'];
    await Promise.all([1, 2, 3, 4].map(() => promisify(execFile)(process.execPath, args, { cwd: out })));
    const { lines, damaged } = await readLedger({ ledger });
    expect([lines.length, damaged]).toEqual([4, [1]]);
  });

  test('is never some other file, and a run that cannot be recorded certifies nothing', async () => {
    const { out, certificate, sweep } = site();
    write(out, { 'notes.txt': 'Mine' });
    await expect(sweep({ ledger: join(out, 'notes.txt') })).rejects.toMatchObject({ reason: 'bad-ledger' });
    expect(readFileSync(join(out, 'notes.txt'), 'utf8')).toBe('Mine');
    expect(() => readFileSync(certificate)).toThrow('ENOENT');
  });
});
