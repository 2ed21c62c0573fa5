import { resolve } from 'node:path';
import { Refusal } from '../../refusal.ts';
import type { Candidate, Source } from '../candidate.ts';
import { exclusionTest } from '../walk.ts';
import { changesOfIndex, excluder, type Item, itemsOfIndex, itemsOfTree } from './changes.ts';
import { addHistory, tipsOf } from './history.ts';
import { readRange } from './range.ts';
import { git } from './run.ts';
import { addTree, resolveRevision } from './tree.ts';

const NO_REPOSITORY = new Refusal(
  'no-repository',
  'git finds no repository here that it trusts',
  'Run it inside a clone; for one that another user owns, set safe.directory in git.',
);

const NO_TIP = new Refusal('usage', 'the range has no single last commit to certify', 'Name one with --git REV.');

/** A link may lead to a file that did not change, so with a link among the changes the rest is listed too. */
async function addChanges(
  repository: string,
  isIncluded: (item: Item) => boolean,
  candidate: Candidate,
): Promise<void> {
  const changes = (await changesOfIndex(repository)).filter(isIncluded);
  const hasLinks = changes.some(({ kind }) => kind === 'link');
  await addTree(repository, hasLinks ? (await itemsOfIndex(repository)).filter(isIncluded) : changes, candidate);
  const changed = new Set(changes.map(({ path }) => path));
  const isChanged = ({ path = '' }: { path?: string }): boolean => changed.has(path);
  candidate.entries = candidate.entries.filter(isChanged);
  candidate.links = candidate.links.filter(isChanged);
  candidate.gaps = candidate.gaps.filter(isChanged);
  candidate.isPartial = true;
  // A commit that changes only links or excluded files still has paths to scan, and is no empty candidate.
  if (candidate.entries.length === 0)
    candidate.entries.push({ path: '(commit)', past: 'no file', file: { bytes: '' }, size: 0 });
}

/** Adds what git holds to a candidate. With `withTip`, a range brings the tree of its last commit. */
export async function addFromGit(source: Source, candidate: Candidate, withTip: boolean): Promise<void> {
  const repository = resolve(source.repository ?? '.');
  await git(repository, ['rev-parse', '--git-dir'], { refusal: NO_REPOSITORY });
  const isIncluded = excluder(await exclusionTest([...candidate.excluded.keys()]), candidate);
  const range = source.history === undefined ? undefined : await readRange(repository, source.history);
  const tips = range && withTip ? tipsOf(range) : [];
  if (tips.length > 1) throw NO_TIP;

  const revision = source.git ?? tips[0];
  if (revision !== undefined) {
    const { tree, commit } = await resolveRevision(repository, revision);
    await addTree(repository, (await itemsOfTree(repository, tree)).filter(isIncluded), candidate);
    candidate.commit = commit;
    candidate.root = /^[^:{]+:(?!\.\.?\/)(.+?)\/*$/.exec(revision)?.[1];
  } else if (source.staged === 'changes') await addChanges(repository, isIncluded, candidate);
  else if (source.staged) await addTree(repository, (await itemsOfIndex(repository)).filter(isIncluded), candidate);
  else if (withTip && range?.objects.length) throw NO_TIP;
  if (range) await addHistory(repository, range, candidate, isIncluded);
}
