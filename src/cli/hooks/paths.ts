import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { git } from '../../candidate/git/run.ts';

/** In a linked worktree or a submodule `.git` is a file, so a path such as `.git/names.txt` goes to the real folder. */
export async function inGitFolder(path: string): Promise<string> {
  const inside = /^(?:\.[\\/])?\.git[\\/](.+)/.exec(path)?.[1];
  if (inside === undefined || existsSync(path)) return path;
  return join((await git('.', ['rev-parse', '--git-common-dir'])).toString().trimEnd(), inside);
}
