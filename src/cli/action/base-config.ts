import { spawnSync } from 'node:child_process';
import { Refusal } from '../../refusal.ts';

const NO_BASE = new Refusal(
  'no-base',
  'the config could not be read from the base branch',
  'Check out the repository first, with fetch-depth: 0, and keep the config inside it.',
);

/** Unlike the git that reads a candidate, this one may fetch. */
function git(...args: string[]): Buffer | undefined {
  const { status, stdout } = spawnSync('git', args, { stdio: ['ignore', 'pipe', 'ignore'], maxBuffer: 1 << 28 });
  return status === 0 ? stdout : undefined;
}

/** The config as a commit has it. If it has none, an empty one: with no config given, the checkout's own would be used. */
export function configAt(commit: string, path: string): Buffer | string {
  if (!/^[\da-f]{40,64}$/.test(commit)) throw NO_BASE;
  if (!git('cat-file', '-e', commit)) {
    const isShallow = git('rev-parse', '--is-shallow-repository')?.includes('true');
    git('fetch', '--no-tags', '--no-recurse-submodules', ...(isShallow ? ['--depth=1'] : []), 'origin', commit);
  }
  const listing = git('ls-tree', commit, '--', path)?.toString();
  if (listing === '') return '{}';
  const blob = /^100\d+ blob (\w+)/.exec(listing ?? '')?.[1];
  const config = blob && git('cat-file', 'blob', blob);
  if (!config) throw NO_BASE;
  return config;
}
