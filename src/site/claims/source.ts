import { readdirSync } from 'node:fs';
import { join, posix, win32 } from 'node:path';
import fastGlob, { type FileSystemAdapter } from 'fast-glob';
import { isLinkLoop } from '../../candidate/walk.ts';
import { Refusal } from '../../refusal.ts';
import { withDeadline } from '../deadline.ts';
import { FileTree, readText } from '../files.ts';

export interface Match {
  path: string;
  line: number;
  start: number;
  words: string;
}

function normalPath(written: string): string {
  const path = posix.normalize(written);
  if (win32.isAbsolute(path) || path.split('/')[0] === '..')
    throw new Refusal('outside-source', `${written} lies outside the source`, 'Give --source a folder that holds it.');
  return path.replace(/^\.\/?$|\/$/, '');
}

/** A path that a user typed, as the tree spells it. */
export const sourcePath = (written: string): string => normalPath(written.replaceAll('\\', '/'));

/** fast-glob follows links in circles unless the listing stops it. */
const listOnce = (folder: string, options: { withFileTypes: true }) =>
  isLinkLoop(folder) ? [] : readdirSync(folder, options);

/** The folder that predicates look at. */
export class SourceTree extends FileTree {
  read(written: string): string {
    const path = sourcePath(written);
    if (this.kindOf(path) === undefined)
      throw new Refusal(
        'file-missing',
        `${path} is not in the source`,
        'Create it first, or correct the path or --source.',
      );
    return readText(join(this.root, path), { label: path });
  }

  /** The files that match, never none. A glob that starts with `!` takes files away. Installed packages count only if named. */
  glob(globs: readonly string[], { dot }: { dot: boolean }): string[] {
    const ignore = globs.filter((glob) => glob.startsWith('!')).map((glob) => normalPath(glob.slice(1)));
    const files = new Set<string>();
    for (const glob of globs.filter((glob) => !glob.startsWith('!')).map(normalPath)) {
      const found = this.kindOf(glob) === 'file' ? [glob] : this.matching(glob, { dot, ignore });
      if (found.length === 0) throw new Refusal('no-match', `${glob} matches no file`, 'Correct the glob or --source.');
      for (const path of found) files.add(path);
    }
    if (files.size === 0) throw new Refusal('no-match', 'every glob takes files away', 'Add one that matches files.');
    return [...files];
  }

  private matching(written: string, { dot, ignore }: { dot: boolean; ignore: string[] }): string[] {
    const glob = this.kindOf(written) === 'folder' ? posix.join(fastGlob.escapePath(written || '.'), '**') : written;
    const unnamed = ['.git', 'node_modules']
      .filter((name) => !glob.includes(`${name}/`))
      .map((name) => `**/${name}/**`);
    const found = fastGlob.sync(glob, {
      cwd: this.root,
      dot,
      ignore: [...ignore, ...unnamed],
      // Pipes and dangling links are kept, so that reading them is a gap.
      onlyFiles: false,
      fs: { readdirSync: listOnce as unknown as FileSystemAdapter['readdirSync'] },
    });
    return found.filter((path) => (this.kindOf(path) ?? 'folder') !== 'folder').sort();
  }

  /** Every match of a user's pattern in the files. A pattern that backtracks without end is stopped. */
  search(files: readonly string[], pattern: RegExp): Match[] {
    const matches: Match[] = [];
    const run = (): void => {
      for (const path of files) {
        const text = this.read(path);
        let line = 1;
        let lineEnd = text.indexOf('\n');
        for (const { 0: words, index: start } of text.matchAll(pattern)) {
          for (; lineEnd >= 0 && lineEnd < start; line++) lineEnd = text.indexOf('\n', lineEnd + 1);
          matches.push({ path, line, start, words });
        }
      }
    };
    withDeadline(run, { what: 'the search', remedy: 'Simplify the pattern.' });
    return matches;
  }
}
