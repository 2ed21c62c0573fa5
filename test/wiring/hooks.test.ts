import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folder, ROOT, run } from '../support/files.ts';
import { NAME, repository } from './repository.ts';

const quoted = (path) => `'${path.replaceAll('\\', '/')}'`;

/** A repository whose git runs the hook, and whose main is already on its remote. */
function hooked(hook, files = { 'a.txt': 'one\n' }) {
  const repo = repository(files, { LEAK_SWEEP_RULES: NAME });
  repo.git('remote', 'add', 'origin', bareRemote(repo));
  repo.git('push', 'origin', 'main');
  const script = `#!/bin/sh\nexec ${quoted(process.execPath)} ${quoted(join(ROOT, 'dist/leak-sweep.js'))} hook ${hook} "$@"\n`;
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

describe('commit-msg', () => {
  test('refuses a name, also on a line that only looks like a comment', () => {
    const repo = hooked('commit-msg');
    repo.stage({ 'a.txt': 'two\n' });
    expectRefused(repo.attempt(['commit', '-m', `Work for ${NAME}`]), /message > line 1/);
    expectRefused(repo.attempt(['commit', '-m', 'Work', '-m', `#12 ${NAME}`]), /message > line 3/);
    expectPassed(repo.attempt(['commit', '-m', 'Work for a maritime client']));
  });

  test.each(['#', ';'])('lets a commit remove a name, though the editor showed it behind %s', (comment) => {
    const repo = hooked('commit-msg', { 'halvorsen-maritime.txt': `${NAME}\n` });
    repo.git('config', 'core.commentChar', comment);
    repo.git('rm', 'halvorsen-maritime.txt');
    const commit = (...args) =>
      repo.attempt(['commit', '-e', '-v', '-m', 'Remove a file', ...args], { GIT_EDITOR: 'true' });
    repo.git('config', 'commit.cleanup', 'verbatim');
    expectRefused(commit(), /message > line/);
    repo.git('config', 'commit.cleanup', 'default');
    expectPassed(commit());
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
