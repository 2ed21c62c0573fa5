import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readEntry } from '../../src/candidate/read.ts';
import { walk } from '../../src/candidate/walk.ts';
import { folder } from '../support/files.ts';
import { places, scanned } from '../support/scan.ts';

const onLinux = test.runIf(process.platform === 'linux');
const reasons = ({ gaps }) => gaps.map(({ path, reason }) => `${path} ${reason}`);

test('dotfiles and ignored files are scanned', async () => {
  const report = await scanned({ '.gitignore': 'out\n', 'out/a': 'Orvo', '.env': 'A=Orvo' });
  expect(places(report)).toEqual(['c7 .env: line 1', 'c7 out/a: line 1']);
});

test('paths are scanned: across folders, encoded, and of empty folders', async () => {
  const root = folder({ 'halvorsen/maritime/a.txt': '', 'x/%4Frvo.txt': '', 'z/halvo': '', 'rsen maritime': '' });
  mkdirSync(join(root, 'quillfinch'));
  expect(places(await scanned(root)).sort()).toEqual([
    'c1 [withheld]/a.txt: its path',
    'c3 [withheld]: its path',
    'c7 x/[withheld]: its path',
  ]);
});

test('the root is the nearest folder that holds all the arguments, and a file given twice is read once', async () => {
  const root = folder({ 'a/b/1.txt': '', 'a/c/2.txt': '', 'a/other.txt': '' });
  const { entries } = await walk(['a/b', 'a/c/2.txt', 'a/b/1.txt'].map((path) => join(root, path)));
  expect(entries.map(({ path }) => path)).toEqual(['b/1.txt', 'c/2.txt']);
});

test('a .git folder is a gap that offers the ways forward, and can be excluded', async () => {
  const root = folder({ '.git/HEAD': 'ref', 'a.txt': '' });
  const { gaps } = await scanned(root);
  expect(gaps).toMatchObject([
    { path: '.git', reason: 'git-folder', remedy: expect.stringMatching(/--git.*--history.*--exclude/) },
  ]);
  expect(await scanned(root, { exclude: ['.git'] })).toMatchObject({
    verdict: 'clean',
    narrowings: ['excluded .git (1 path)'],
  });
});

test('no files is not clean', async () => {
  expect(await scanned({})).toMatchObject({ verdict: 'unavailable', gaps: [{ reason: 'no-files' }] });
  expect(await scanned({ 'a.txt': '' }, { exclude: ['*'] })).toMatchObject({
    verdict: 'unavailable',
    gaps: [{ reason: 'no-files' }],
  });
});

onLinux('a link is a gap unless it leads to something scanned', async () => {
  const root = folder({ 'a.txt': '', 'private/b.txt': '' });
  const links = {
    inside: 'a.txt',
    here: '.',
    out: folder({ 'c.txt': '' }),
    broken: 'nothing',
    loop: 'loop',
    hidden: 'private/b.txt',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
  expect(reasons(await scanned(root, { exclude: ['private'] }))).toEqual([
    'broken link-out',
    'hidden link-out',
    'loop link-out',
    'out link-out',
  ]);
});

onLinux('a pipe is a gap, and is not opened', async () => {
  const root = folder({ 'a.txt': '' });
  execFileSync('mkfifo', [join(root, 'pipe')]);
  expect(reasons(await scanned(root))).toEqual(['pipe special-file']);
});

onLinux('files with newlines, backslashes, glob characters or invalid UTF-8 in their names are read', async () => {
  const root = folder({ 'a\nb': 'Orvo', 'c\\d': 'Orvo', '[e]*': 'Orvo' });
  writeFileSync(Buffer.from(`${root}/f\xff`, 'latin1'), 'Orvo');
  writeFileSync(Buffer.from(`${root}/\xd8str\xf8m Fj\xe4llbryggeri`, 'latin1'), '');
  const report = await scanned(root, { threads: 1 });
  expect(report.findings.map(({ path }) => path)).toEqual(['[e]*', '[withheld]', 'a\nb', 'c\\d', 'f%FF']);
  expect(report.gaps).toEqual([]);
});

test('a file that is gone, or that changes while it is read, has no digest', async () => {
  const root = folder({ 'a.txt': 'one' });
  const [entry] = (await walk([root])).entries;
  expect(await readEntry(entry, async () => appendFileSync(entry.file, 'two'))).toEqual({
    gap: expect.objectContaining({ reason: 'changed' }),
  });
  expect(await readEntry({ ...entry, file: join(root, 'gone') })).toEqual({
    gap: expect.objectContaining({ reason: 'unreadable' }),
  });
});
