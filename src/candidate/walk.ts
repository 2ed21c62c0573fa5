import { lstatSync, readdirSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { pathOfBytes } from '../extract/file-names.ts';
import { isWithin, realPath } from '../io/write.ts';
import { causeOf, Refusal } from '../refusal.ts';
import type { Gap } from '../results/report.ts';
import { type Candidate, emptyCandidate } from './candidate.ts';
import { rootInRepository } from './root.ts';

type File = string | Buffer;

const EXCLUDE = 'leave it out with --exclude';

export function unreadableGap(path: string, error: unknown): Gap {
  const remedy = `Make it readable, or ${EXCLUDE}.`;
  return { path, reason: 'unreadable', message: `it could not be read (${causeOf(error)})`, remedy };
}

export function specialFileGap(path: string): Gap {
  return {
    path,
    reason: 'special-file',
    message: 'it is a pipe, socket or device',
    remedy: `Remove it, or ${EXCLUDE}.`,
  };
}

export function linkOutGap(path: string): Gap {
  const remedy = `Replace it with a copy of its target, or ${EXCLUDE}.`;
  return { path, reason: 'link-out', message: 'it is a link that leads to nothing scanned', remedy };
}

function gitFolderGap(path: string): Gap {
  return {
    path,
    reason: 'git-folder',
    message: 'a .git folder holds the whole history',
    remedy:
      'Scan the commit with --git HEAD and its past with --history HEAD; or, if this folder is not published, pass --exclude .git.',
  };
}

/** Gives the first glob that excludes a path. A glob without a slash matches a name at any depth, as in .gitignore. */
export async function exclusionTest(globs: readonly string[]): Promise<(path: string) => string | undefined> {
  if (globs.length === 0) return () => undefined;
  const { default: picomatch } = await import('picomatch');
  const tests = globs.map((glob) => {
    const bare = glob.replace(/\/+$/, '');
    const anchored = bare.includes('/') ? bare.replace(/^\.?\//, '') : `**/${bare}`;
    return { glob, matches: picomatch(anchored || '/', { dot: true, nonegate: true }) };
  });
  return (path) => tests.find(({ matches }) => matches(path))?.glob;
}

/** Whether links have led back to a folder that lies earlier on this path. */
export function isLinkLoop(folder: string): boolean {
  const real = realpathSync.native(folder);
  if (real === folder) return false;
  for (let above = folder; dirname(above) !== above; ) {
    above = dirname(above);
    if (realpathSync.native(above) === real) return true;
  }
  return false;
}

/** The folder given, or the nearest folder that holds all these paths. */
export const rootOf = (paths: readonly string[]): string =>
  commonFolder(resolveArguments(paths).map(({ file, stats }) => (stats.isDirectory() ? file : dirname(file))));

export interface WalkOptions {
  /** Lists what a link leads to, as a web server would serve it, in place of the link. */
  followLinks?: boolean;
  /** Asked of everything found below the given paths. A folder that is not admitted is not entered. */
  admits?(path: string, isFolder: boolean): boolean;
}

/** Lists all that these files and folders hold: dotfiles and git-ignored files too. */
export async function walk(
  paths: readonly string[],
  exclude: readonly string[] = [],
  { followLinks = false, admits }: WalkOptions = {},
): Promise<Candidate> {
  const given = resolveArguments(paths);
  const root = rootOf(paths);
  const pathOf = (file: string): string => relative(root, file).split(sep).join('/');
  const excludedBy = await exclusionTest(exclude);
  const candidate = emptyCandidate(exclude);
  const seen = new Set<string>();
  const linkFiles: File[] = [];

  function visit(file: File, path: string, known?: Stats): void {
    if (seen.has(path) && typeof file === 'string') return;
    const glob = path === '' ? undefined : excludedBy(path);
    if (glob !== undefined) return void candidate.excluded.set(glob, (candidate.excluded.get(glob) ?? 0) + 1);
    seen.add(path);
    try {
      const stats = known ?? (followLinks ? statSync : lstatSync)(file);
      if (!known && admits?.(path, stats.isDirectory()) === false) return;
      if (followLinks && !known && stats.isDirectory() && isLinkLoop(file.toString())) return;
      if (stats.isFile()) candidate.entries.push({ path, file, size: stats.size });
      else if (stats.isSymbolicLink()) {
        candidate.links.push({ path, target: pathOfBytes(readlinkSync(file, 'buffer')) });
        linkFiles.push(file);
      } else if (!stats.isDirectory()) candidate.gaps.push(specialFileGap(path));
      else if (basename(file.toString()).toLowerCase() === '.git') candidate.gaps.push(gitFolderGap(path || '.'));
      else {
        const children = childrenOf(file);
        if (children.length === 0 && path !== '') candidate.emptyFolders.push(path);
        for (const child of children) visit(child.file, path === '' ? child.name : `${path}/${child.name}`);
      }
    } catch (error) {
      candidate.gaps.push(unreadableGap(path || '.', error));
    }
  }
  for (const { file, stats } of given) visit(stats.isFile() ? realPath(file) : file, pathOf(file), stats);

  const realRoot = realPath(root);
  for (const [index, { path }] of candidate.links.entries()) {
    if (!seen.has(destinationOf(linkFiles[index] ?? '', realRoot) ?? '..')) candidate.gaps.push(linkOutGap(path));
  }
  return { ...candidate, root: rootInRepository(root) };
}

function resolveArguments(paths: readonly string[]): { file: string; stats: Stats }[] {
  if (paths.length === 0) throw new Refusal('usage', 'no file or folder was given', 'Name what is to be published.');
  return paths.map((path, index) => {
    try {
      return { file: resolve(path), stats: statSync(path) };
    } catch (error) {
      throw new Refusal(
        'unreadable',
        `path ${index + 1} could not be read (${causeOf(error)})`,
        'Check that it exists.',
      );
    }
  });
}

function commonFolder(folders: string[]): string {
  let root = folders[0] ?? '';
  while (!folders.every((folder) => isWithin(folder, root))) {
    if (dirname(root) === root)
      throw new Refusal('usage', 'the paths lie on different drives', 'Scan each drive apart.');
    root = dirname(root);
  }
  return root;
}

/** A name that is not UTF-8 is opened by its bytes. */
function childrenOf(folder: File): { name: string; file: File }[] {
  if (typeof folder === 'string') {
    const names = readdirSync(folder);
    if (!names.some((name) => name.includes('\ufffd')))
      return names.map((name) => ({ name, file: join(folder, name) }));
  }
  return readdirSync(folder, 'buffer').map((bytes) => ({
    name: pathOfBytes(bytes),
    file: Buffer.concat([Buffer.from(folder), Buffer.from(sep), bytes]),
  }));
}

function destinationOf(link: File, realRoot: string): string | undefined {
  try {
    return relative(realRoot, realpathSync.native(link)).split(sep).join('/');
  } catch {
    return undefined;
  }
}
