import { hash } from 'node:crypto';
import { pathOfBytes } from '../../extract/file-names.ts';
import { Refusal } from '../../refusal.ts';
import type { Gap } from '../../results/report.ts';
import type { Candidate } from '../candidate.ts';
import { lookUp } from './objects.ts';
import { git } from './run.ts';

/** A path with the object that a tree, the index or a commit puts there. */
export interface Item {
  path: string;
  kind: 'file' | 'link' | 'submodule' | 'empty-folder';
  id: string;
  /** The commit that brought it, when commits are listed. */
  commit?: string;
}

const RAW = ['-r', '-z', '--raw', '--no-abbrev', '--no-renames', '--ignore-submodules=none'];

const emptyTreeLike = (id: string): string => hash(id.length === 40 ? 'sha1' : 'sha256', 'tree 0\0');

/** Reads git's raw diff format: `:MODES IDS STATUS`, then the path, with a colon for each parent. */
function parseItems(output: Buffer): Item[] {
  const fields = output.toString('latin1').split('\0');
  const items: Item[] = [];
  let commit: string | undefined;
  for (let index = 0; index < fields.length - 1; index++) {
    const field = fields[index] ?? '';
    if (!field.startsWith(':')) {
      commit = field;
      continue;
    }
    const words = field.split(' ');
    const [mode = '', id = '', status] = [words[(words.length - 3) / 2], words.at(-2), words.at(-1)];
    const name = fields[++index] ?? '';
    const path = /[\x80-\xff]/.test(name) ? pathOfBytes(Buffer.from(name, 'latin1')) : name;
    if (status === 'U') throw new Refusal('git-unmerged', 'the index has unmerged paths', 'Resolve the conflicts.');
    if (mode === '000000' || (mode === '040000' && id !== emptyTreeLike(id))) continue;
    const kinds = { '120000': 'link', '160000': 'submodule', '040000': 'empty-folder' } as const;
    items.push({ path, id, commit, kind: kinds[mode as keyof typeof kinds] ?? 'file' });
  }
  return items;
}

export async function itemsOfTree(repository: string, tree: string): Promise<Item[]> {
  return parseItems(await git(repository, ['diff-tree', ...RAW, '-t', emptyTreeLike(tree), tree]));
}

async function indexAgainst(repository: string, tree: string | undefined): Promise<Item[]> {
  const base = tree ?? (await git(repository, ['hash-object', '-t', 'tree', '--stdin'])).toString().trim();
  return parseItems(await git(repository, ['diff-index', ...RAW, '--cached', '--ita-invisible-in-index', base]));
}

/** What the next commit would hold: the whole index, less what is only announced with `git add -N`. */
export function itemsOfIndex(repository: string): Promise<Item[]> {
  return indexAgainst(repository, undefined);
}

/** What the next commit would add or change. Before the first commit, that is everything. */
export async function changesOfIndex(repository: string): Promise<Item[]> {
  const [head] = await lookUp(repository, ['HEAD^{tree}']);
  return indexAgainst(repository, head?.id);
}

/** What each commit has that none of its parents has. */
export async function itemsOfCommits(repository: string, commits: readonly string[]): Promise<Item[]> {
  return parseItems(await git(repository, ['diff-tree', ...RAW, '-t', '-c', '--root', '--stdin'], { lines: commits }));
}

/** The size of each blob that the repository has. */
export async function sizesOf(repository: string, items: readonly Item[]): Promise<Map<string, number>> {
  const ids = new Set(items.filter(({ kind }) => kind === 'file' || kind === 'link').map(({ id }) => id));
  const blobs = (await lookUp(repository, [...ids])).filter((object) => object?.type === 'blob');
  return new Map(blobs.flatMap((blob) => (blob ? [[blob.id, blob.size]] : [])));
}

export function submoduleTarget({ id }: Item): string {
  return `submodule ${id}`;
}

/** The gap for an item whose bytes are not in this repository. */
export function absenceGap(item: Item): Gap {
  if (item.kind !== 'submodule') {
    const remedy = 'Scan a complete clone, made without --filter.';
    return { path: item.path, reason: 'git-object-missing', message: 'the repository lacks its bytes', remedy };
  }
  return {
    path: item.path,
    reason: 'submodule',
    message: 'it is a submodule, whose files lie in another repository',
    remedy: 'Scan that repository by itself, then waive this commit of it (--suggest-waivers) or pass --exclude.',
    sha256: hash('sha256', submoduleTarget(item)),
  };
}

/** Drops what is excluded, or lies in an excluded folder, and counts it as a walk on disk would. */
export function excluder(
  excludedBy: (path: string) => string | undefined,
  { excluded }: Candidate,
): (item: Item) => boolean {
  const known = new Map<string, boolean>();
  function isExcluded(path: string): boolean {
    let answer = known.get(path);
    if (answer !== undefined) return answer;
    const slash = path.lastIndexOf('/');
    answer = slash > 0 && isExcluded(path.slice(0, slash));
    const glob = answer ? undefined : excludedBy(path);
    if (glob !== undefined) excluded.set(glob, (excluded.get(glob) ?? 0) + 1);
    answer ||= glob !== undefined;
    known.set(path, answer);
    return answer;
  }
  return ({ path }) => excluded.size === 0 || !isExcluded(path);
}
