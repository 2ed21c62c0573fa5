// What the Action takes from the job's checkout. Unlike the git that reads a candidate, this one may fetch.
import { spawnSync } from 'node:child_process';
import { locateProgram } from '../../io/programs.ts';
import { Refusal } from '../../refusal.ts';
import type { Change } from './event.ts';

const NO_BASE = new Refusal(
  'no-base',
  'the config could not be read from the base branch',
  'Check out the repository first, with fetch-depth: 0, and keep the config inside it.',
);

const NO_COMMITS = new Refusal(
  'shallow-history',
  'the new commits are not all in the checkout, and could not be fetched',
  'Check out the repository first, with fetch-depth: 0.',
);

function git(args: string[], input = ''): Buffer | undefined {
  const program = locateProgram('git');
  if (!program) return undefined;
  const env = { ...process.env, GIT_TERMINAL_PROMPT: '0' };
  const { status, stdout } = spawnSync(program, args, {
    env,
    input,
    stdio: ['pipe', 'pipe', 'ignore'],
    maxBuffer: 1 << 28,
  });
  return status === 0 ? stdout : undefined;
}

const isShallow = (): boolean => git(['rev-parse', '--is-shallow-repository'])?.includes('true') ?? false;
const has = (revision: string): boolean => git(['cat-file', '-e', revision]) !== undefined;

function gitFetch(refspec: string, ...options: string[]): void {
  git(['fetch', '--no-tags', '--no-recurse-submodules', ...options, 'origin', refspec]);
}

/** Whether the checkout has this object, after fetching it if need be. */
function obtain(id: string): boolean {
  if (!/^[\da-f]{40,64}$/.test(id)) return false;
  if (!has(id)) gitFetch(id, ...(isShallow() ? ['--depth=1'] : []));
  return has(id);
}

/** The config as a commit has it. If it has none, an empty one: with no config given, the checkout's own would be used. */
export function configAt(commit: string, path: string): Buffer | string {
  if (!obtain(commit)) throw NO_BASE;
  const listing = git(['ls-tree', commit, '--', path])?.toString();
  if (listing === '') return '{}';
  const blob = /^100\d+ blob (\w+)/.exec(listing ?? '')?.[1];
  const config = blob && git(['cat-file', 'blob', blob]);
  if (!config) throw NO_BASE;
  return config;
}

function tipOfBranch(branch: string): string | undefined {
  const tracking = `refs/remotes/origin/${branch}`;
  if (!has(tracking)) gitFetch(`refs/heads/${branch}:${tracking}`);
  return git(['rev-parse', '--verify', '--quiet', tracking])?.toString().trim();
}

/**
 * The range of the commits that an event brings. An end that cannot be had, such as the old tip after a force push,
 * is left out, which can only make the range longer.
 */
export function rangeOf({ tip, before, defaultBranch }: Change): string {
  if (!obtain(tip)) throw NO_COMMITS;
  if (isShallow()) gitFetch(tip, '--unshallow');
  const older = [before && obtain(before) ? before : undefined, defaultBranch && tipOfBranch(defaultBranch)];
  const revisions = [tip, ...older.flatMap((id) => (id ? `^${id}` : []))];
  const first = git(['rev-list', '--max-count=1', '--stdin'], `${revisions.join('\n')}\n`);
  // A new ref on an old commit brings only its name and perhaps a tag, which are read along with that commit.
  return first?.length === 0 ? `${tip}^{commit}^!` : revisions.join(' ');
}
