import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folder, ROOT, run } from '../support/files.ts';
import { NAME, repository } from './repository.ts';

const quoted = (path) => `'${path.replaceAll('\\', '/')}'`;

/** A repository whose git runs the hook, and whose main is already on its remote. */
function hooked(hook, files = { 'a.txt': 'one\n' }, { first = '', args = '' } = {}) {
  const repo = repository(files, { LEAK_SWEEP_RULES: NAME });
  repo.git('remote', 'add', 'origin', bareRemote(repo));
  repo.git('push', 'origin', 'main');
  const script = `#!/bin/sh\n${first}\nexec ${quoted(process.execPath)} ${quoted(join(ROOT, 'dist/leak-sweep.js'))} hook ${hook} --threads 0 ${args} "$@"\n`;
  mkdirSync(join(repo.root, '.git/hooks'), { recursive: true });
  writeFileSync(join(repo.root, '.git/hooks', hook), script, { mode: 0o755 });
  return repo;
}

function bareRemote(repo) {
  const remote = folder();
  repo.git('init', '--bare', remote);
  return remote;
}

function expectRefused({ status, output }, place) {
  expect(status).not.toBe(0);
  expect(output).toMatch(place);
  expect(output).toMatch(/^findings: /m);
  expect(output).not.toMatch(/halvorsen/i);
}

const expectPassed = (result) =>
  expect(result).toMatchObject({ status: 0, output: expect.stringMatching(/^clean: /m) });

describe('pre-commit', () => {
  test('reads what changed, and nothing else', () => {
    const repo = hooked('pre-commit', { 'old.txt': NAME, 'b.txt': 'one' });
    repo.stage({ 'b.txt': 'two' });
    expect(repo.git('commit', '-m', 'Two')).toMatch(/^clean: .*\(1 file.*\nNot asked: .*leaves as they were/m);
    repo.git('mv', 'old.txt', 'new.txt');
    expectRefused(repo.attempt(['commit', '-m', 'Move']), /new\.txt/);
    repo.git('rm', '-f', 'new.txt');
    expect(repo.git('commit', '-m', 'Remove')).toContain('adds nothing to check');
  });

  test('follows a new link to a file that did not change, and reads its name', () => {
    const repo = hooked('pre-commit');
    writeFileSync(join(repo.root, '.git/target'), 'a.txt');
    const blob = repo.git('hash-object', '-w', '.git/target');
    const link = (path) => {
      repo.git('update-index', '--add', '--cacheinfo', `120000,${blob},${path}`);
      return repo.attempt(['commit', '-m', 'Link']);
    };
    expectPassed(link('latest'));
    expectRefused(link('halvorsen-maritime'), /withheld/);
  });

  test('finds a registry in .git from a linked worktree, and reads what `commit -a` stages', () => {
    const repo = hooked('pre-commit', undefined, { args: '--rules .git/names.txt' });
    writeFileSync(join(repo.root, '.git/names.txt'), 'Quillfinch\n');
    const linked = join(folder(), 'linked');
    repo.git('worktree', 'add', linked);
    writeFileSync(join(linked, 'a.txt'), 'For Quillfinch');
    expectRefused(repo.attempt(['-C', linked, 'commit', '-am', 'Work']), /a\.txt/);
  });
});

describe('commit-msg', () => {
  const SCISSORS = '# ------------------------ >8 ------------------------';
  const COMMENT = ['-m', 'Fix', '-m', `#12 reported by ${NAME}`];

  test.each([
    ['--cleanup=scissors', ['commit', '--cleanup=scissors', ...COMMENT]],
    ['--cleanup=whitespace', ['commit', '--cleanup=whitespace', ...COMMENT]],
    ['--cleanup=verbatim and no hint', ['commit', '--cleanup=verbatim', '--no-status', ...COMMENT]],
    ['a comment character that git chose', ['-c', 'core.commentChar=auto', 'commit', ...COMMENT]],
    ['a pasted hint', ['commit', '--cleanup=scissors', '-m', "# Lines starting with '#' will be ignored", ...COMMENT]],
    ['a pasted diff', ['commit', '-m', 'Fix', '-m', `${SCISSORS}\n# One\n# Two\ndiff --git a/x b/x\n+${NAME}`]],
    ['scissors that the author typed', ['commit', '-m', 'Fix', '-m', `${SCISSORS}\nFor ${NAME}`]],
  ])('refuses what git stores after an editor with %s', (_, args) => {
    const repo = hooked('commit-msg');
    const commit = (...more) => repo.attempt([...args, '-e', '--allow-empty', ...more], { GIT_EDITOR: 'true' });
    expectRefused(commit(), /message > line/);
    commit('--no-verify');
    expect(repo.git('log', '-1', '--format=%B')).toContain(NAME);
  });

  test('reads the comments of a merge, whose hint is the same whether git stores them or not', () => {
    const repo = hooked('commit-msg');
    const side = repo.git('commit-tree', 'HEAD^{tree}', '-p', 'HEAD', '-m', 'Side');
    const args = ['merge', '--no-ff', '--cleanup=whitespace', '-e', ...COMMENT, side];
    expectRefused(repo.attempt(args, { GIT_EDITOR: 'true' }), /message > line 3/);
  });

  test("with a translated hint, drops git's comments and reads the author's", () => {
    const { root } = repository({});
    const hint = `# Les lignes commençant par '#' seront ignorées.\n#\n#\tsupprimé : ${NAME}.txt\n`;
    const check = (message) => {
      writeFileSync(join(root, 'message'), `${message}\n\n${hint}`);
      return run('leak-sweep', ['hook', 'commit-msg', 'message', '--name', NAME], {
        cwd: root,
        env: { GIT_EDITOR: 'vi' },
      }).status;
    };
    expect([check('Corrige'), check(`Corrige\n#12 ${NAME}`)]).toEqual([0, 1]);
  });

  test('refuses a name, also on a line that only looks like a comment', () => {
    const repo = hooked('commit-msg');
    repo.stage({ 'a.txt': 'two\n' });
    expectRefused(repo.attempt(['commit', '-m', `Work for ${NAME}`]), /message > line 1/);
    const pasted = `#12 ${NAME}\n# Lines starting with '#' will be ignored`;
    expectRefused(repo.attempt(['commit', '-m', 'Work', '-m', pasted]), /message > line 3/);
    expectPassed(repo.attempt(['commit', '-m', 'Work for a maritime client']));
  });

  test.each(['#', ';'])('lets a commit remove a name, though the editor showed it behind %s', (comment) => {
    const repo = hooked('commit-msg', { 'halvorsen-maritime.txt': `${NAME}\n`, 'b.txt': NAME });
    repo.git('config', 'core.commentChar', comment);
    repo.git('rm', 'halvorsen-maritime.txt');
    writeFileSync(join(repo.root, 'b.txt'), 'not staged');
    const commit = (...args) =>
      repo.attempt(['commit', '-e', '-v', '-m', 'Remove a file', ...args], { GIT_EDITOR: 'true' });
    repo.git('config', 'commit.cleanup', 'verbatim');
    expectRefused(commit(), /message > line/);
    repo.git('config', 'commit.cleanup', 'default');
    expectPassed(commit(comment === '#' ? '-v' : '--cleanup=scissors'));
  });
});

describe('pre-push', () => {
  test('refuses a name that was added and then removed', () => {
    const repo = hooked('pre-push');
    repo.commit({ 'a.txt': NAME });
    repo.commit({ 'a.txt': 'gone' });
    expectRefused(repo.attempt(['push', 'origin', 'main']), /a\.txt\n {2}commit/);
  });

  test('reads every ref that is pushed, and no other', () => {
    const repo = hooked('pre-push');
    repo.git('switch', '-c', 'second');
    repo.commit({}, `For ${NAME}`);
    repo.git('switch', 'main');
    repo.commit({ 'a.txt': 'two' });
    expectRefused(repo.attempt(['push', 'origin', 'main', 'second']), /message/);
    expectPassed(repo.attempt(['push', 'origin', 'main']));
  });

  test('reads the name and the tag that are pushed onto an old commit, and lets a deletion through', () => {
    const repo = hooked('pre-push');
    expectRefused(repo.attempt(['push', 'origin', 'main:halvorsen-maritime']), /pushed ref 1/);
    repo.git('tag', '-m', `For ${NAME}`, 'v1');
    expectRefused(repo.attempt(['push', 'origin', 'v1']), /tag \w+, message/);
    expectPassed(repo.attempt(['push', 'origin', 'main:copy']));
    expect(repo.attempt(['push', 'origin', ':copy'])).toMatchObject({
      status: 0,
      output: expect.stringContaining('sends nothing'),
    });
  });

  test('reads all of history for a remote that lacks it, whatever the tracking refs say', () => {
    const repo = hooked('pre-push', { 'a.txt': NAME });
    repo.git('switch', '-c', 'topic');
    repo.commit({ 'a.txt': 'gone' });
    expectPassed(repo.attempt(['push', 'origin', 'topic']));
    expectRefused(repo.attempt(['push', bareRemote(repo), 'topic']), /a\.txt/);
    repo.git('remote', 'set-url', 'origin', bareRemote(repo));
    expectRefused(repo.attempt(['push', 'origin', 'topic']), /a\.txt/);
  });

  test('reads all of history when a forced push shows that the remote is another', () => {
    const repo = hooked('pre-push', { 'a.txt': NAME });
    const home = bareRemote(repo);
    repository({ README: 'New' }).git('push', home, 'main');
    repo.commit({ 'a.txt': 'gone' });
    repo.git('remote', 'set-url', 'origin', home);
    expectRefused(repo.attempt(['push', '--force', 'origin', 'main']), /a\.txt/);
  });

  test('in a clone whose remote has moved, trusts only what was fetched from the new URL', () => {
    const repo = hooked('pre-push', { 'a.txt': NAME });
    const clone = join(folder(), 'clone');
    const moved = bareRemote(repo);
    repo.git('clone', '--config', `core.hooksPath=${join(repo.root, '.git/hooks')}`, repo.root, clone);
    repo.git('-C', clone, 'remote', 'set-url', 'origin', moved);
    const push = () => repo.attempt(['-C', clone, 'push', 'origin', 'main:renamed']);
    expectRefused(push(), /a\.txt/);
    repo.git('push', '--no-verify', moved, 'main');
    repo.git('-C', clone, 'fetch');
    expectPassed(push());
  });

  test('reads what a second push URL lacks, though the first has it', () => {
    const repo = hooked('pre-push', { 'a.txt': NAME });
    for (const url of [repo.git('remote', 'get-url', 'origin'), bareRemote(repo)])
      repo.git('remote', 'set-url', '--add', '--push', 'origin', url);
    repo.commit({ 'a.txt': 'gone' });
    repo.git('tag', 'v1');
    const result = repo.attempt(['push', 'origin', 'v1']);
    expect(result.output).toMatch(/^clean: /m);
    expectRefused(result, /a\.txt/);
  });

  test('passes a push with nothing to send, but not one whose lines an earlier command took', () => {
    const push = (branch, first) => {
      const repo = hooked('pre-push', undefined, { first });
      repo.git('switch', '-c', 'private');
      repo.commit({ 'b.txt': NAME });
      return repo.attempt(['push', 'origin', branch]);
    };
    expect(push('main', 'set -e')).toMatchObject({ status: 0, output: expect.stringContaining('sends nothing') });
    expectRefused(push('private', 'cat > /dev/null'), /b\.txt/);
  });

  test('under pre-commit, which tells of one ref alone, reads all that the remote lacks', () => {
    const repo = hooked('pre-push');
    repo.git('switch', '-c', 'second');
    repo.commit({ 'b.txt': NAME });
    repo.git('switch', 'main');
    const env = {
      LEAK_SWEEP_RULES: NAME,
      PRE_COMMIT_REMOTE_NAME: 'origin',
      PRE_COMMIT_TO_REF: repo.commit({ 'a.txt': 'two' }),
    };
    expect(
      run('leak-sweep', ['hook', 'pre-push', '--format', 'json'], { cwd: repo.root, env }).json().findings,
    ).toMatchObject([{ path: 'b.txt' }]);
  });

  test('refuses input that is not from git', () => {
    const result = run('leak-sweep', ['hook', 'pre-push', '--name', NAME], { input: 'main\n' });
    expect(result).toMatchObject({ status: 2, stdout: expect.stringContaining('not what git gives') });
  });
});
