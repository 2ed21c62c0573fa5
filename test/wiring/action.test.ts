import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { readEvent } from '../../src/cli/action/event.ts';
import { planOf, takeInputs } from '../../src/cli/action/plan.ts';
import { scan } from '../../src/commands/scan.ts';
import { folder, ROOT } from '../support/files.ts';
import { cleanEnv, NAME, repository } from './repository.ts';

const action = parse(readFileSync(join(ROOT, 'action.yml'), 'utf8'));
const LEAK = { 'site/clients.txt': `Built for ${NAME}` };
const CHECKOUT = { trustedCopy: String, range: () => 'new' };
const PRIVATE = { repository: { private: true } };

/** Runs the Action's program with the environment that action.yml gives it. */
function step(cwd, given, { name = 'push', event = PRIVATE } = {}) {
  const temp = folder({ event: JSON.stringify(event), output: '', summary: '' });
  const inputs = { paths: 'site', rules: NAME, ...given };
  // A scan of so little is quicker without a thread.
  if (!inputs.command) inputs.args = `--threads=0\n${inputs.args ?? ''}`;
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

  test('its own file of waivers is not used', async () => {
    const repo = repository(LEAK);
    const { suggestedWaivers } = await scan({
      paths: [join(repo.root, 'site')],
      rules: { text: NAME },
      config: {},
      threads: 0,
      suggestWaivers: true,
    });
    const waived = repo.commit({
      'w.yaml': JSON.stringify({ waivers: [{ ...suggestedWaivers[0], reason: 'Agreed' }] }),
    });
    const verdictOn = (base) => step(repo.root, { args: '--waivers=w.yaml' }, pullRequest(base)).outputs.verdict;
    expect([verdictOn(repo.first), verdictOn(waived)]).toEqual(['findings', 'clean']);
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

describe('the new commits', () => {
  const ZEROS = '0'.repeat(40);
  const push = (ref, before, after) => ({
    event: { repository: { private: true, default_branch: 'main' }, ref, before, after },
  });

  /** A shallow checkout of a branch that added a name and removed it. Older history holds another. */
  function checkout() {
    const repo = repository({ 'old.txt': NAME });
    const base = repo.commit({ 'old.txt': 'gone' });
    repo.git('switch', '-c', 'topic');
    repo.commit({ 'a.txt': NAME });
    const tip = repo.commit({ 'a.txt': 'gone' });
    const root = folder();
    repo.git('clone', '--depth=1', pathToFileURL(repo.root).href, root);
    return { root, base, tip };
  }

  test.each([
    ['a push', ({ base, tip }) => push('refs/heads/topic', base, tip)],
    ['a new branch', ({ tip }) => push('refs/heads/topic', ZEROS, tip)],
    ['a force push', ({ tip }) => push('refs/heads/topic', '1'.repeat(40), tip)],
    [
      'a pull request',
      ({ base, tip }) => ({
        name: 'pull_request',
        event: { ...PRIVATE, pull_request: { base: { sha: base }, head: { sha: tip } } },
      }),
    ],
  ])('of %s are scanned, and no older ones', (_, eventOf) => {
    const made = checkout();
    const { outputs, shown } = step(made.root, { paths: '' }, eventOf(made));
    expect(outputs).toMatchObject({ verdict: 'findings', findings: '1', gaps: '0' });
    expect(shown).toContain('file=a.txt');
  });

  test('of a tag on an old commit are that commit alone', () => {
    const repo = repository({ 'a.txt': NAME });
    const tip = repo.commit({ 'a.txt': 'gone' });
    repo.git('update-ref', 'refs/remotes/origin/main', tip);
    expect(step(repo.root, { paths: '' }, push('refs/tags/v1', ZEROS, tip)).outputs.verdict).toBe('clean');
    repo.git('tag', '-m', `For ${NAME}`, 'v1');
    expect(step(repo.root, { paths: '' }, push('refs/tags/v1', ZEROS, tip)).outputs.verdict).toBe('findings');
  });

  test.each([
    [{}, ['--git=HEAD', '--history=new']],
    [{ INPUT_ARGS: '--git=HEAD' }, ['--git=HEAD', '--history=new']],
    [{ INPUT_ARGS: '--git\nHEAD:docs' }, ['--git', 'HEAD:docs']],
    [{ INPUT_ARGS: '--history=--all' }, ['--history=--all']],
    [{ INPUT_HISTORY: 'false' }, ['--git=HEAD']],
    [{ INPUT_PATHS: ROOT }, [resolve(ROOT)]],
    [{ INPUT_PATHS: ROOT, INPUT_HISTORY: 'true' }, [resolve(ROOT), '--history=new']],
  ])('are added to a step that is about the repository: %j', (env, args) => {
    const inputs = takeInputs({ INPUT_COMMAND: 'leak-sweep', INPUT_RULES: NAME, ...env });
    expect(planOf(inputs, { change: {} }, CHECKOUT).args).toEqual(args);
  });
});

describe('an absent registry', () => {
  function plan(env, repo, actor = 'someone') {
    const pull = { base: { repo: { id: 1 } }, head: { repo } };
    const file = join(folder({ event: JSON.stringify({ pull_request: pull }) }), 'event');
    const event = readEvent({ GITHUB_EVENT_PATH: file, GITHUB_EVENT_NAME: 'pull_request', GITHUB_ACTOR: actor });
    return planOf(takeInputs({ INPUT_COMMAND: 'leak-sweep', INPUT_CERTIFICATE: 'c.json', ...env }), event, CHECKOUT);
  }

  test.each([
    [{ INPUT_RULES: '\n' }, { id: 2 }],
    [{ INPUT_RULES_FILE: 'never-decrypted.csv' }, null],
  ])("falls back to secrets on a fork's pull request, with no certificate: %j", (env, repo) => {
    expect(plan(env, repo)).toMatchObject({
      args: ['--engine=gitleaks', '--secrets-only', '--git=HEAD'],
      fallsBack: true,
    });
  });

  test('is not made up for by a file that is blank, or that holds allow entries alone', () => {
    const allow = JSON.stringify({ allow: [{ name: NAME, reason: 'A public partner' }] });
    const secrets = folder({ blank: '\n', 'allow.yaml': allow });
    expect(plan({ INPUT_RULES_FILE: join(secrets, 'blank') }, { id: 2 }).fallsBack).toBe(true);
    const verdictWith = (rules) =>
      step(folder(LEAK), { rules, 'rules-file': join(secrets, 'allow.yaml') }).outputs.verdict;
    expect([verdictWith(NAME), verdictWith('')]).toEqual(['clean', 'unavailable']);
  });

  test('fails a pull request from the same repository', () => {
    for (const repo of [{ id: 1, fork: true }, undefined])
      expect(() => plan({}, repo)).toThrow('the registry is absent');
    expect(() => plan({}, { id: 1 }, 'dependabot[bot]')).toThrow(
      expect.objectContaining({ remedy: expect.stringContaining('Secrets and variables > Dependabot') }),
    );
  });

  test.each([{ INPUT_RULES: NAME }, { LEAK_SWEEP_RULES: NAME }, { INPUT_RULES_FILE: 'package.json' }])(
    'is not assumed: %j',
    (env) => {
      const { args } = plan(env, { id: 2 });
      expect(args).toContain('--certificate=c.json');
      expect(args.join()).not.toMatch(/secrets-only|Halvorsen/);
    },
  );

  test.each(['push', 'merge_group'])('fails a %s, even with a pack to look for', (name) => {
    const { status, shown } = step(
      folder({ 'site/a.txt': 'fine' }),
      { rules: '', args: '--pack=private-details' },
      { name },
    );
    expect(status).toBe(2);
    expect(shown).toContain('the registry is absent');
  });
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
])('misuse is unavailable: %j', (inputs, reason) => {
  const result = step(folder({ 'site/a.txt': 'fine' }), inputs);
  expect(result).toMatchObject({
    status: 2,
    outputs: { verdict: 'unavailable' },
    shown: expect.stringContaining(reason),
  });
});
