import { posix } from 'node:path';
import { git } from '../../candidate/git/run.ts';
import { askGit } from '../repository.ts';
import { definesNames, folderOutsideSource } from './source-files.ts';

export const MOST_COMMITS = 10_000;
const COMMITS_PER_CALL = 1000;
/** Git tries every excluded folder on every changed path, so only the busiest are worth naming. */
const MOST_EXCLUDED_FOLDERS = 40;
/** The id that stands for the changes that are not committed yet. */
const UNCOMMITTED = '0'.repeat(40);
const DIFF_OPTIONS = ['--no-renames', '--no-ext-diff', '--ignore-submodules'];
const PAGES = ['md', 'mdx', 'markdown', 'rst', 'html', 'adoc'].map((ending) => `*.${ending}`);

export interface Commit {
  id: string;
  /** Its short id, date and subject, for a message. */
  label: string;
  /** The files that it changed, with git's letter for the change: `A`dded, `M`odified or `D`eleted. */
  files: { path: string; status: string }[];
}

/** What the check for stale references asks of a repository. */
export interface History {
  /** Newest first. */
  commits: readonly Commit[];
  /** Patches of the source without context lines, as git prints them: each commit's id, then its changes. Newest first. */
  patches(): AsyncIterable<string>;
  fileBefore(commit: Commit, path: string): Promise<string>;
  /** A commit's patch of these files. */
  patchOf(commit: Commit, paths: readonly string[]): Promise<string>;
  /** The lines of the docs that held any of these texts just before a commit. */
  docLinesBefore(commit: Commit, texts: readonly string[]): Promise<string[]>;
  /** Where a commit moved a file or folder to. */
  movedTo(commit: Commit, path: string): Promise<string | undefined>;
}

const parentOf = ({ id }: Commit): string => (id === UNCOMMITTED ? 'HEAD' : `${id}^`);

const comparisonOf = ({ id }: Commit): string[] =>
  id === UNCOMMITTED ? ['diff-index', 'HEAD'] : ['diff-tree', '-r', id];

/** Git's diff of each of these commits, in their order. Git works on the next two batches while one is being read. */
async function* diffs(top: string, commits: readonly Commit[], options: string[], pathspec: string[] = []) {
  const run = async (command: string[], lines: string[] = []): Promise<string> => {
    const settings = ['-c', 'core.quotePath=false', '-c', 'core.bigFileThreshold=1m'];
    return String(await git(top, [...settings, ...command, ...DIFF_OPTIONS, ...options, '--', ...pathspec], { lines }));
  };
  const ids = commits.flatMap(({ id }) => (id === UNCOMMITTED ? [] : id));
  const batches = [run(['diff-index', 'HEAD']).then((text) => `${UNCOMMITTED}\n${text}`)];
  while (batches.length > 0) {
    while (batches.length < 3 && ids.length > 0)
      batches.push(run(['diff-tree', '--stdin', '-r'], ids.splice(0, COMMITS_PER_CALL)));
    // A failure is thrown when its batch's turn comes.
    for (const batch of batches) batch.catch(() => {});
    yield (await batches.shift()) ?? '';
  }
}

/** The commits that lead to HEAD. Merges are left out, since their changes are those of the commits that they join. */
async function listCommits(top: string): Promise<Commit[]> {
  const options = ['--no-merges', '--date-order', `--max-count=${MOST_COMMITS + 1}`, '--format=%cs "%<(60,trunc)%s'];
  const listing = String(await git(top, ['rev-list', ...options, 'HEAD', '--']));
  const commits = new Map<string, Commit>();
  commits.set(UNCOMMITTED, { id: UNCOMMITTED, label: 'a change that is not committed yet', files: [] });
  for (const [, id = '', words = ''] of listing.matchAll(/^commit (\w+)\n(.*)/gm))
    commits.set(id, { id, label: `commit ${id.slice(0, 8)} (${words.trimEnd()}")`, files: [] });
  for await (const text of diffs(top, [...commits.values()], ['--name-status'])) {
    let commit: Commit | undefined;
    for (const [first = '', path] of text.split('\n').map((line) => line.split('\t'))) {
      if (path === undefined) commit = commits.get(first);
      else commit?.files.push({ path, status: first });
    }
  }
  return [...commits.values()];
}

/** A pathspec that selects these commits' source files and little else. One made of general globs takes git five times as long. */
function pathspecOf(commits: readonly Commit[], sourcePaths: ReadonlySet<string>): string[] {
  const changes = new Map<string, number>();
  for (const { path } of commits.flatMap(({ files }) => files)) {
    const folder = folderOutsideSource(path);
    if (folder) changes.set(folder, (changes.get(folder) ?? 0) + 1);
  }
  const busiest = [...changes].sort(([, a], [, b]) => b - a).slice(0, MOST_EXCLUDED_FOLDERS);
  const paths = [...sourcePaths];
  const endingOf = (path: string): string => /\.(?!json|ya?ml)\w+$/.exec(path)?.[0] ?? posix.basename(path);
  return [
    ...new Set(paths.map((path) => `*${endingOf(path)}`)),
    ...busiest.flatMap(([folder]) =>
      paths.some((path) => path.startsWith(`${folder}/`)) ? [] : `:(exclude,literal)${folder}`,
    ),
  ];
}

export async function openHistory(top: string): Promise<History & { isCut: boolean }> {
  const commits = await listCommits(top);
  return {
    commits,
    isCut: commits.length > MOST_COMMITS + 1,
    async *patches() {
      const everyPath = new Set(commits.flatMap(({ files }) => files.map(({ path }) => path)));
      const paths = new Set([...everyPath].filter(definesNames));
      const relevant = commits.filter(({ files }) =>
        files.some(({ path, status }) => status !== 'A' && paths.has(path)),
      );
      if (relevant.length > 0)
        yield* diffs(top, relevant, ['-p', '-U0', '--diff-filter=MD'], pathspecOf(relevant, paths));
    },
    fileBefore: async (commit, path) => String(await git(top, ['cat-file', 'blob', `${parentOf(commit)}:${path}`])),
    patchOf: async (commit, paths) =>
      String(
        await git(top, [
          ...comparisonOf(commit),
          '-p',
          '-U0',
          ...DIFF_OPTIONS,
          '--',
          ...paths.map((path) => `:(literal)${path}`),
        ]),
      ),
    async docLinesBefore(commit, texts) {
      const search = ['grep', '--no-color', '--no-line-number', '--no-column', '-hIF'];
      const patterns = texts.flatMap((text) => ['-e', text]);
      return (await askGit(top, [...search, ...patterns, parentOf(commit), '--', ...PAGES]))?.split('\n') ?? [];
    },
    async movedTo(commit, path) {
      const renames = await askGit(top, [...comparisonOf(commit), '-M', '--diff-filter=R', '--name-status']);
      for (const [, from = '', to = ''] of (renames ?? '').split('\n').map((line) => line.split('\t'))) {
        const rest = from.slice(path.length);
        if (from === path || (from.startsWith(`${path}/`) && to.endsWith(rest)))
          return to.slice(0, to.length - rest.length);
      }
      return undefined;
    },
  };
}
