import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { planOf, takeInputs } from '../../src/cli/action/plan.ts';
import { folder, ROOT } from '../support/files.ts';
import { cleanEnv, NAME, repository } from './repository.ts';

const action = parse(readFileSync(join(ROOT, 'action.yml'), 'utf8'));
const LEAK = { 'site/clients.txt': `Built for ${NAME}` };
const PRIVATE = { repository: { private: true } };

/** Runs the Action's program with the environment that action.yml gives it. */
function step(cwd, given, { name = 'push', event = PRIVATE } = {}) {
  const temp = folder({ event: JSON.stringify(event), output: '', summary: '' });
  const inputs = { paths: 'site', rules: NAME, ...given };
  const env = Object.entries(action.runs.steps.at(-1).env).map(([variable, expression]) => {
    const input = /^\$\{\{ inputs\.(\S+) \}\}$/.exec(expression)[1];
    return [variable, inputs[input] ?? action.inputs[input].default ?? ''];
  });
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(ROOT, 'dist/action.js')], {
    cwd,
    encoding: 'utf8',
    env: {
      ...cleanEnv(),
      ...Object.fromEntries(env),
      RUNNER_TEMP: temp,
      GITHUB_EVENT_NAME: name,
      GITHUB_EVENT_PATH: join(temp, 'event'),
      GITHUB_OUTPUT: join(temp, 'output'),
      GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    },
  });
  const read = (file) => readFileSync(join(temp, file), 'utf8');
  const outputs = Object.fromEntries(
    read('output')
      .trim()
      .split('\n')
      .map((line) => line.split('=')),
  );
  return { status, outputs, temp, shown: stdout + stderr + read('summary') };
}

const pullRequest = (sha) => ({ name: 'pull_request', event: { ...PRIVATE, pull_request: { base: { sha } } } });

test('no expression stands in a script', () => {
  for (const { run } of action.runs.steps) expect(run).not.toContain('${{');
});

describe('what is shown', () => {
  test('a private repository gets places and report files', () => {
    const { status, outputs, shown } = step(folder(LEAK), {});
    expect(status).toBe(1);
    expect(Object.keys(outputs).sort()).toEqual(Object.keys(action.outputs).sort());
    expect(shown).toContain('::error file=site/clients.txt,line=1,');
    expect(shown).not.toContain(NAME);
    for (const file of [outputs.sarif, outputs.html]) expect(readFileSync(file, 'utf8')).toContain('clients.txt');
  });

  test.each([{ repository: { private: false } }, {}])('any other gets counts alone, whatever is asked: %j', (event) => {
    const { status, outputs, shown, temp } = step(folder(LEAK), { args: '--reveal\n--format=text' }, { event });
    expect(status).toBe(1);
    expect(outputs).toEqual({ verdict: 'findings', findings: '1', gaps: '0' });
    expect(shown).toContain('findings: 1 finding, 0 gaps');
    expect(shown).not.toMatch(/clients|line 1|Halvorsen/);
    expect(readdirSync(temp, { recursive: true }).join()).not.toMatch(/sarif|html|json/);
  });
});

describe('on a pull request', () => {
  const EXCLUDING = { 'leak-sweep.yaml': 'exclude: [clients.txt]', 'site/ok.txt': 'fine' };

  test('its own config is not used, though the base has none', () => {
    const repo = repository({ 'README.md': 'Hello' });
    repo.commit({ ...LEAK, ...EXCLUDING });
    expect(step(repo.root, {}, pullRequest(repo.first)).outputs.verdict).toBe('findings');
    expect(step(repo.root, { args: '--config=leak-sweep.yaml' }, pullRequest(repo.first)).status).toBe(1);
    const queue = { name: 'merge_group', event: { merge_group: { base_sha: repo.first } } };
    expect(step(repo.root, {}, queue).status).toBe(1);
    expect(step(repo.root, {}).outputs.verdict).toBe('clean');
  });

  test("the base's config is fetched into a shallow clone, from a folder below its top", () => {
    const repo = repository({ 'docs/leak-sweep.yaml': EXCLUDING['leak-sweep.yaml'], 'docs/site/ok.txt': 'fine' });
    repo.commit({ 'docs/site/clients.txt': NAME, 'docs/leak-sweep.yaml': 'broken: [' });
    const clone = folder();
    repo.git('clone', '--depth=1', pathToFileURL(repo.root).href, clone);
    expect(step(join(clone, 'docs'), {}, pullRequest(repo.first))).toMatchObject({
      status: 0,
      shown: expect.stringContaining('excluded clients.txt'),
    });
  });

  test.each(['0123456789'.repeat(4), '--help', undefined])('a base that cannot be read is no pass: %s', (sha) => {
    const { status, shown } = step(repository({ ...LEAK, ...EXCLUDING }).root, {}, pullRequest(sha));
    expect(status).toBe(2);
    expect(shown).toContain('could not be read from the base branch');
  });
});

describe('an absent registry', () => {
  const plan = (env, isPullRequest) =>
    planOf(
      takeInputs({ INPUT_COMMAND: 'leak-sweep', INPUT_CERTIFICATE: 'c.json', ...env }),
      { isPullRequest },
      () => '',
    );

  test('falls back to secrets on a pull request, with no certificate', () => {
    expect(plan({ INPUT_RULES: '\n' }, true)).toMatchObject({
      args: ['--engine=gitleaks', '--secrets-only'],
      fallsBack: true,
    });
  });

  test.each([{ INPUT_RULES: NAME }, { LEAK_SWEEP_RULES: NAME }, { INPUT_RULES_FILE: 'names.txt' }])(
    'is not assumed: %j',
    (env) => {
      const { args } = plan(env, true);
      expect(args).toContain('--certificate=c.json');
      expect(args.join()).not.toMatch(/secrets-only|Halvorsen/);
    },
  );

  test.each(['push', 'release', 'merge_group', 'workflow_dispatch'])(
    'fails a %s, even with a pack to look for',
    (name) => {
      const { status, shown } = step(
        folder({ 'site/a.txt': 'fine' }),
        { rules: '', args: '--pack=private-details' },
        { name },
      );
      expect(status).toBe(2);
      expect(shown).toContain('the registry is absent');
    },
  );
});

test('inputs stay text, and a certificate that one step writes another verifies', () => {
  const cwd = folder({ 'verify/a.txt': 'fine', '-$(touch ran) b/b.txt': 'fine' });
  const inputs = { paths: 'verify\r\n-$(touch ran) b\r\n', certificate: join(folder(), 'c.json') };
  expect(step(cwd, inputs).outputs.verdict).toBe('clean');
  expect(step(cwd, { ...inputs, command: 'leak-sweep verify' }).outputs.verdict).toBe('clean');
  expect(step(cwd, { ...inputs, command: 'leak-sweep verify', paths: 'verify' }).outputs.verdict).toBe('findings');
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
});

test("site-honesty runs, and a claim's command does not see the registry", () => {
  const command = [process.execPath, '-e', `process.exit(Number(Object.values(process.env).includes("${NAME}")))`];
  const claims = [{ id: 'c', page: 'index.html', says: 'It works', holds: [{ command }] }];
  const cwd = folder({
    'site/index.html': '<title>Home</title><p>It works',
    'claims.yaml': JSON.stringify({ claims }),
  });
  expect(step(cwd, { command: 'site-honesty' })).toMatchObject({
    status: 0,
    shown: expect.stringContaining('1 claim'),
  });
});

test.each([
  [{ command: 'leak-sweep extract' }, 'no such command'],
  [{ args: '--help' }, 'gave no report'],
  [{ args: '--quiet' }, 'gave no report'],
  [{ args: '--' }, 'args holds --'],
  [{ 'rules-file': 'names.txt' }, 'both rules and rules-file'],
])('misuse is unavailable: %j', (inputs, reason) => {
  const result = step(folder({ 'site/a.txt': 'fine' }), inputs);
  expect(result).toMatchObject({
    status: 2,
    outputs: { verdict: 'unavailable' },
    shown: expect.stringContaining(reason),
  });
});
