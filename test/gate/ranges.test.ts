import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRange } from '../../src/candidate/git/range.ts';
import { folder } from '../support/files.ts';
import { differences, NAME, repo } from './support.ts';

const REFS = [
  'heads/release-1',
  'heads/release/2/fix',
  'heads/(a)+b|c',
  'heads/{x,y}',
  'heads/blåbær',
  'tags/v1.0',
  'tags/v2/rc',
  'tags/other',
  'remotes/origin/main',
  'remotes/origin2/main',
  'pull/7/head',
];

test('a range selects the refs that git does', async () => {
  const { root, git } = repo();
  for (const ref of REFS) git('update-ref', `refs/${ref}`, git('commit-tree', 'HEAD^{tree}', '-p', 'HEAD', '-m', ref));
  for (const range of [
    'main --tags=v*',
    '--tags=v?.0',
    '--tags=v[!1]*',
    '--tags=v[[:digit:]]*',
    '--branches=release*',
    '--branches=release',
    '--branches=release/',
    '--branches=*/fix',
    '--branches=release?2*',
    '--branches=(a)+b|*',
    '--branches={x,y}*',
    '--branches=blå*',
    '--remotes=origin',
    '--glob=pull/*/head',
    '--glob=refs/pull',
    '--exclude refs/heads/r* --glob heads',
    '--exclude=release* --branches --tags',
    '--exclude=refs/tags/* --all',
    '--all --not --remotes=origin* --tags=none*',
  ]) {
    const ids = (await readRange(root, range)).objects.map(({ id }) => id);
    const expected = git('rev-list', ...range.split(' ')).split('\n');
    expect([range, ids.sort()]).toEqual([range, expected.sort()]);
  }
});

test('a pattern that matches no ref is refused', async () => {
  const { git, sweep } = repo();
  git('tag', 'v1.0');
  await expect(sweep({ history: 'main --tags=v1.0' })).rejects.toThrow('matches no ref');
});

test('a mirror clone has the refs of pull requests, which a plain clone lacks', async () => {
  const { root, git, commit, first, sweep } = repo();
  git('update-ref', 'refs/pull/1/head', commit({ 'a.txt': NAME }));
  git('reset', '--hard', first);
  const found = async (...options) => {
    const repository = join(folder(), 'copy');
    git('clone', ...options, root, repository);
    return differences(await sweep({ repository, history: '--all' }));
  };
  expect([await found(), await found('--mirror')]).toEqual([[], ['c1 a.txt']]);
});

test('a scan of a tree alone says that history was not asked', async () => {
  const { sweep } = repo();
  const saysSo = async (options) => (await sweep(options)).notAsked.some((text) => text.startsWith('history'));
  expect([await saysSo({ git: 'HEAD' }), await saysSo({ git: 'HEAD', history: 'HEAD' })]).toEqual([true, false]);
});
