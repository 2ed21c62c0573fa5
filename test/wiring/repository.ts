import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { folder } from '../support/files.ts';

export const NAME = 'Halvorsen Maritime';

/** An environment in which neither the developer's git settings nor the CI job's own variables are seen. */
export const cleanEnv = () => ({
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(?:GIT|LEAK_SWEEP|PRE_COMMIT|RUNNER)/.test(name)),
  ),
  GIT_CONFIG_GLOBAL: join(folder({ config: '[user]\nname = Tester\nemail = tester@example.org\n' }), 'config'),
  GIT_CONFIG_NOSYSTEM: '1',
});

/** A repository with one commit on main. */
export function repository(files, more = {}) {
  const root = folder();
  const env = { ...cleanEnv(), ...more };
  const attempt = (args, extra = {}) => {
    const { status, stdout, stderr } = spawnSync('git', args, {
      cwd: root,
      env: { ...env, ...extra },
      encoding: 'utf8',
    });
    return { status, output: stdout + stderr };
  };
  const git = (...args) => {
    const { status, output } = attempt(args);
    if (status !== 0) throw new Error(output);
    return output.trim();
  };
  const stage = (changes) => {
    for (const [path, content] of Object.entries(changes)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
    git('add', '-A');
  };
  const commit = (changes, message = 'Change') => {
    stage(changes);
    git('commit', '--no-verify', '--allow-empty', '-m', message);
    return git('rev-parse', 'HEAD');
  };
  git('init', '-b', 'main');
  return { root, attempt, git, stage, commit, first: commit(files) };
}
