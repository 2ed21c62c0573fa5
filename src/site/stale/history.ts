import { git } from '../../candidate/git/run.ts';
import { askGit } from '../repository.ts';
import { DEFINING_PATHSPEC } from './source-files.ts';

/** Stands for the changes that are not committed yet. */
export const UNCOMMITTED = '0'.repeat(40);
export const MOST_COMMITS = 10_000;
const COMMITS_PER_CALL = 700;

/** What the stale checks ask of a repository. Listings are as git prints them, each commit's id on a line before its changes. */
export interface History {
  /** Patches of the source without context lines, newest first. */
  patches(): AsyncIterable<string>;
  /** The paths that each commit deleted, newest first. */
  deletions(): AsyncIterable<string>;
  /** The lines of the docs that held any of these texts just before a commit. */
  docLinesBefore(commit: string, texts: readonly string[]): Promise<string[]>;
  /** A commit's short id, date and subject. */
  describe(commit: string): Promise<string>;
  /** Where a commit moved a file or folder to. */
  movedTo(commit: string, path: string): Promise<string | undefined>;
}

const PLAIN = ['-c', 'core.quotePath=false', '-c', 'core.bigFileThreshold=1m'];
const before = (commit: string): string => (commit === UNCOMMITTED ? 'HEAD' : `${commit}^`);

/** The history that leads to HEAD. Merges are left out, since their changes are those of the commits that they join. */
export async function openHistory(top: string): Promise<History & { isCut: boolean }> {
  const list = await git(top, ['rev-list', '--no-merges', '--date-order', `--max-count=${MOST_COMMITS + 1}`, 'HEAD']);
  const all = list.toString().split('\n').filter(Boolean);
  const commits = all.slice(0, MOST_COMMITS);

  /** Git works on the next two batches while one is being read. */
  async function* changes(options: string[], pathspec: string[]): AsyncGenerator<string> {
    const args = ['--no-renames', '--no-ext-diff', '--ignore-submodules', ...options];
    const started: Promise<Buffer>[] = [];
    const start = (index: number): void => {
      const lines = commits.slice(index * COMMITS_PER_CALL, (index + 1) * COMMITS_PER_CALL);
      if (lines.length === 0) return;
      const output = git(top, [...PLAIN, 'diff-tree', '--stdin', '-r', ...args, '--', ...pathspec], { lines });
      // A failure is thrown when the batch's turn comes.
      output.catch(() => {});
      started.push(output);
    };
    start(0);
    start(1);
    yield `${UNCOMMITTED}\n${await git(top, [...PLAIN, 'diff-index', ...args, 'HEAD', '--', ...pathspec])}`;
    for (let next = 2; started.length > 0; next++) {
      const output = await started.shift();
      start(next);
      yield String(output);
    }
  }

  return {
    isCut: all.length > MOST_COMMITS,
    patches: () => changes(['-p', '-U0', '--diff-filter=MD'], DEFINING_PATHSPEC),
    deletions: () => changes(['--name-only', '--diff-filter=D'], []),
    async docLinesBefore(commit, texts) {
      const pages = ['md', 'mdx', 'markdown', 'rst', 'html', 'adoc'].map((ending) => `*.${ending}`);
      const search = [
        'grep',
        '--no-color',
        '--no-line-number',
        '--no-column',
        '-hIF',
        ...texts.flatMap((text) => ['-e', text]),
      ];
      return (await askGit(top, [...search, before(commit), '--', ...pages]))?.split('\n') ?? [];
    },
    async describe(commit) {
      if (commit === UNCOMMITTED) return 'a change that is not committed yet';
      const output = await git(top, ['rev-list', '-1', '--format=%cs "%<(60,trunc)%s', commit]);
      return `commit ${commit.slice(0, 8)} (${output.toString().split('\n')[1]?.trimEnd()}")`;
    },
    async movedTo(commit, path) {
      const compared = commit === UNCOMMITTED ? ['diff-index', 'HEAD'] : ['diff-tree', '-r', commit];
      const renames = await askGit(top, [...compared, '-M', '--diff-filter=R', '--name-status']);
      for (const [, from = '', to = ''] of (renames ?? '').split('\n').map((line) => line.split('\t'))) {
        const rest = from.slice(path.length);
        if (from === path || (from.startsWith(`${path}/`) && to.endsWith(rest)))
          return to.slice(0, to.length - rest.length);
      }
      return undefined;
    },
  };
}
