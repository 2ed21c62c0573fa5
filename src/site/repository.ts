import { git } from '../candidate/git/run.ts';
import { realPath } from '../io/write.ts';
import { Refusal } from '../refusal.ts';
import { compareVersions } from './words.ts';

/** What a git command prints in a folder, or nothing if it fails, as it does outside a repository. */
export async function askGit(folder: string, args: readonly string[]): Promise<string | undefined> {
  try {
    return (await git(folder, ['-c', 'core.quotePath=false', ...args])).toString();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

export const entriesOf = (output = ''): string[] => output.split('\0').filter(Boolean);

/** The top folder of the repository that holds this folder. */
export async function topOfRepository(folder: string): Promise<string | undefined> {
  const top = (await askGit(folder, ['rev-parse', '--show-toplevel']))?.trimEnd();
  return top ? realPath(top) : undefined;
}

/** The untracked files and folders that git ignores under a folder. A folder's path ends in a slash. */
export async function ignoredPaths(folder: string): Promise<Set<string>> {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  return new Set(entriesOf(await askGit(folder, args)));
}

/** The last commit that changed anything under a folder. */
export async function lastCommitOf(folder: string): Promise<{ id: string; time: Date } | undefined> {
  const output = await askGit(folder, ['rev-list', '-1', '--timestamp', 'HEAD', '--', '.']);
  const [seconds, id] = output?.trim().split(' ') ?? [];
  return id ? { id, time: new Date(Number(seconds) * 1000) } : undefined;
}

/** The highest tag of a release, such as v1.2.3, among the commits that lead to HEAD. */
export async function latestRelease(folder: string): Promise<string | undefined> {
  const output = await askGit(folder, ['for-each-ref', '--merged=HEAD', '--format=%(refname:lstrip=2)', 'refs/tags']);
  const number = (tag: string): string => tag.replace(/^v/, '');
  return output
    ?.split('\n')
    .filter((tag) => /^v?\d+\.\d+(?:\.\d+)?$/.test(tag))
    .sort((a, b) => compareVersions(`${number(a)}.0`, number(b)))
    .at(-1);
}

/** Whether git would ignore a file or folder at this path. */
export async function isIgnored(folder: string, path: string): Promise<boolean> {
  return Boolean(await askGit(folder, ['check-ignore', '--no-index', '--', path, `${path}/`]));
}
