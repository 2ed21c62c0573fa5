import { pathOfBytes } from '../../extract/file-names.ts';
import { Refusal } from '../../refusal.ts';
import type { Candidate } from '../candidate.ts';
import { linkOutGap } from '../walk.ts';
import { absenceGap, type Item, sizesOf, submoduleTarget } from './changes.ts';
import { lookUp, readObjects } from './objects.ts';

/** The most links that Linux follows in one path. */
const MOST_LINKS = 40;

/** The tree that a revision names, and its commit if it has one. */
export async function resolveRevision(
  repository: string,
  revision: string,
): Promise<{ tree: string; commit?: string }> {
  const [object] = /[\0\r\n]/.test(revision) ? [] : await lookUp(repository, [revision]);
  const [tree, commit] = object ? await lookUp(repository, [`${object.id}^{tree}`, `${object.id}^{commit}`]) : [];
  if (tree) return { tree: tree.id, commit: commit?.id };
  const remedy = 'Give a commit, branch or tag that this clone has, such as HEAD.';
  throw new Refusal('bad-revision', 'the revision of --git names no commit or tree', remedy);
}

/** Fills a candidate with a tree's items, as a walk of its checkout would. */
export async function addTree(repository: string, items: readonly Item[], candidate: Candidate): Promise<void> {
  candidate.isFromGit = true;
  const sizes = await sizesOf(repository, items);
  const links: Item[] = [];
  for (const item of items) {
    const { path, kind, id } = item;
    const size = sizes.get(id);
    if (kind === 'empty-folder') candidate.emptyFolders.push(path);
    else if (size === undefined) candidate.gaps.push(absenceGap(item));
    else if (kind === 'link') links.push(item);
    else candidate.entries.push({ path, file: { repository, id }, size });
    if (kind === 'submodule') candidate.links.push({ path, target: submoduleTarget(item) });
  }
  if (links.length === 0) return;

  const blobs = await readObjects(
    repository,
    links.map(({ id }) => id),
  );
  const targets = new Map<string, string>();
  for (const [index, { content }] of blobs.entries()) {
    const link = { path: links[index]?.path ?? '', target: pathOfBytes(content) };
    candidate.links.push(link);
    targets.set(link.path, link.target);
  }
  const present = new Set(['']);
  for (let { path } of items) for (; !present.has(path); path = folderOf(path)) present.add(path);
  for (const path of targets.keys()) if (!leadsInside(path, targets, present)) candidate.gaps.push(linkOutGap(path));
}

const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

function leadsInside(link: string, targets: ReadonlyMap<string, string>, present: ReadonlySet<string>): boolean {
  const steps = link.split('/');
  let [at, followed] = ['', 0];
  for (let step = steps.shift(); step !== undefined; step = steps.shift()) {
    if (step === '' || step === '.') continue;
    if (step === '..' && at === '') return false;
    const next = step === '..' ? folderOf(at) : at === '' ? step : `${at}/${step}`;
    const target = targets.get(next);
    if (!present.has(next) || target?.startsWith('/') || followed > MOST_LINKS) return false;
    if (target === undefined) at = next;
    else {
      followed++;
      steps.unshift(...target.split('/'));
    }
  }
  return true;
}
