import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { verify } from '../../src/commands/verify.ts';
import { folder } from '../support/files.ts';
import { places } from '../support/scan.ts';
import { BASE, cli, differences, NAME, NAMES, readJson, reasons, repo, SITE, waiversFor, write } from './support.ts';

const paths = ({ findings }) => findings.map(({ path }) => path);
const stage = ({ git, feed }, mode, path, content) =>
  git('update-index', '--add', '--cacheinfo', `${mode},${feed(content, 'hash-object', '-w', '--stdin')},${path}`);

describe('a commit and the index', () => {
  test('what git holds is read, not the working copy', async () => {
    const { root, git, sweep } = repo();
    write(root, { 'docs/a.md': NAME });
    expect((await sweep({ staged: true })).verdict).toBe('clean');
    git('add', '-A');
    write(root, SITE);
    expect(places(await sweep({ staged: true }))).toEqual(['c1 docs/a.md: line 1']);
    expect((await sweep({ git: 'HEAD' })).verdict).toBe('clean');
  });

  test('the whole tree is read from a subfolder, by worker threads, whatever the size of a blob', () => {
    const large = `${'plain words\n'.repeat(200_000)}${NAME}`;
    const { root } = repo({ ...SITE, 'large.txt': large, 'packed.gz': gzipSync(NAME), 'empty.txt': '' });
    for (const source of [['--staged'], ['--history', 'HEAD']]) {
      const report = cli([...source, '--format', 'json'], { cwd: join(root, 'docs') }).json();
      expect([paths(report), report.gaps]).toEqual([['large.txt', 'packed.gz'], []]);
    }
  });

  test('a sparse index is read whole', async () => {
    const { git, sweep } = repo({ ...SITE, 'drafts/a.txt': NAME });
    git('sparse-checkout', 'set', '--sparse-index', 'docs');
    expect(paths(await sweep({ staged: true }))).toEqual(['drafts/a.txt']);
  });

  test('SHA-256 repositories are read', async () => {
    const { sweep } = repo({ 'a.txt': NAME }, '--object-format=sha256');
    for (const source of [{ git: 'HEAD' }, { staged: true }, { history: 'HEAD' }])
      expect(paths(await sweep(source))).toEqual(['a.txt']);
  });

  test('replace refs, grafts, attributes and settings hide nothing', async () => {
    const { root, git, feed, commit, first, sweep } = repo();
    const leak = commit({ 'a.txt': NAME, '.gitattributes': '* -diff export-ignore diff=hide filter=hide' });
    git('replace', git('rev-parse', 'HEAD:a.txt'), feed('harmless', 'hash-object', '-w', '--stdin'));
    for (const key of ['diff.hide.textconv', 'filter.hide.smudge', 'diff.external']) git('config', key, 'true');
    git('config', 'core.useReplaceRefs', 'true');
    expect(paths(await sweep({ git: 'HEAD' }))).toEqual(['a.txt']);
    rmSync(join(root, 'a.txt'));
    const last = commit({});
    git('replace', leak, first);
    write(root, { '.git/info/grafts': `${last} ${first}\n` });
    expect(paths(await sweep({ history: 'HEAD' }))).toEqual(['a.txt']);
  });

  test('paths with line breaks and bytes that are not UTF-8 are read', async () => {
    const { feed, sweep } = repo();
    const blob = feed(NAME, 'hash-object', '-w', '--stdin');
    const tree = feed(
      Buffer.from(`100644 blob ${blob}\ta\nb\x00100644 blob ${blob}\t:caf\xe9\0`, 'latin1'),
      'mktree',
      '-z',
    );
    expect(paths(await sweep({ git: tree }))).toEqual([':caf%E9', 'a\nb']);
  });

  test('a link is read as its target, and is a gap if it leads out', async () => {
    const made = repo();
    const links = { folder: 'docs', through: 'folder/../docs/a.md', out: '../x', loop: 'loop', named: 'quillfinch' };
    for (const [path, target] of Object.entries(links)) stage(made, 120000, path, target);
    const report = await made.sweep({ staged: true });
    expect(paths(report)).toEqual(['named']);
    expect(report.gaps.map(({ reason, path }) => `${reason} ${path}`)).toEqual([
      'link-out loop',
      'link-out named',
      'link-out out',
    ]);
  });

  test('an excluded folder is left out whole', async () => {
    const report = await repo({ ...SITE, 'drafts/deep/a.txt': NAME }).sweep({
      git: 'HEAD',
      history: 'HEAD',
      exclude: ['drafts'],
    });
    expect([report.verdict, report.narrowings]).toEqual(['clean', ['excluded drafts (1 path)']]);
  });

  test('an LFS pointer and a submodule are gaps, and a waiver of them holds for those versions only', async () => {
    const made = repo({
      ...SITE,
      'film.mp4': `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 9\n`,
    });
    const { root, git, first, sweep } = made;
    const certificate = join(folder(), 'c.json');
    const check = () => verify({ certificate, repository: root, staged: true, config: {} });
    git('update-index', '--add', '--cacheinfo', `160000,${first},vendor`);
    const report = await sweep({ staged: true, suggestWaivers: true });
    expect(reasons(report)).toEqual(['lfs-pointer', 'submodule']);
    await sweep({ staged: true, certificate, config: { waivers: waiversFor(report) } });
    expect((await check()).verdict).toBe('clean');
    git('update-index', '--cacheinfo', `160000,${'1'.repeat(40)},vendor`);
    expect(differences(await check())).toEqual(['changed vendor']);
  });

  test('a blob that the repository lacks is a gap', async () => {
    const { root, git, sweep } = repo();
    const id = git('rev-parse', 'HEAD:index.html');
    rmSync(join(root, '.git/objects', id.slice(0, 2), id.slice(2)), { force: true });
    for (const source of [{ git: 'HEAD' }, { history: 'HEAD' }])
      expect(reasons(await sweep(source))).toEqual(['git-object-missing']);
  });

  test('what cannot be resolved is refused for its own reason', async () => {
    const { root, git, commit, sweep } = repo();
    await expect(sweep({ git: 'nowhere' })).rejects.toMatchObject({ reason: 'bad-revision' });
    await expect(sweep({ git: 'HEAD:index.html' })).rejects.toMatchObject({ reason: 'bad-revision' });
    await expect(sweep({ git: 'HEAD', paths: [root] })).rejects.toMatchObject({ reason: 'usage' });
    await expect(sweep({ staged: true, repository: folder() })).rejects.toMatchObject({ reason: 'no-repository' });
    git('branch', 'other');
    commit({ 'index.html': 'ours' });
    git('checkout', 'other');
    commit({ 'index.html': 'theirs' });
    expect(() => git('merge', 'main')).toThrow();
    await expect(sweep({ staged: true })).rejects.toMatchObject({ reason: 'git-unmerged' });
  });
});

describe('a certificate made before committing', () => {
  async function certified() {
    const made = repo();
    const certificate = join(folder(), 'c.json');
    write(made.root, { 'docs/a.md': 'New', 'docs/c.md': 'Newer' });
    await made.sweep({ paths: [made.root], exclude: ['.git'], certificate });
    return { ...made, check: () => verify({ certificate, repository: made.root, git: 'HEAD', config: {} }) };
  }

  test('covers the commit, also when its message is amended, and not when its content is', async () => {
    const { root, git, commit, check } = await certified();
    commit({});
    git('commit', '--amend', '-m', 'Reworded');
    expect((await check()).verdict).toBe('clean');
    write(root, { 'docs/c.md': 'Newest' });
    git('commit', '-a', '--amend', '--no-edit');
    expect(differences(await check())).toEqual(['changed docs/c.md']);
  });

  test('does not cover a partial commit', async () => {
    const { git, check } = await certified();
    git('commit', '-m', 'Part', 'docs/a.md');
    expect(differences(await check())).toEqual(['removed docs/c.md']);
  });

  test('survives a rebase that keeps the content, and no other', async () => {
    const { git, commit, first, check } = await certified();
    commit({});
    const rebaseOnto = (files) => {
      git('checkout', '--detach', first);
      git('rebase', commit(files, 'Upstream'), 'main');
    };
    rebaseOnto({});
    expect((await check()).verdict).toBe('clean');
    rebaseOnto({ 'index.html': 'Upstream' });
    expect(differences(await check())).toEqual(['changed index.html']);
  });

  test('of the index leaves out a file that is only announced', async () => {
    const { root, git, sweep } = repo();
    const certificate = join(folder(), 'c.json');
    write(root, { 'later.txt': 'Not yet' });
    git('add', '-N', 'later.txt');
    await sweep({ staged: true, certificate });
    expect((await verify({ certificate, repository: root, git: 'HEAD', config: {} })).verdict).toBe('clean');
  });
});

describe('history', () => {
  test('a name added and then removed is found once, in its commit, and only within the range', async () => {
    const { commit, sweep } = repo();
    const leak = commit({ 'a.txt': NAME });
    commit({ 'copy.txt': NAME });
    const mended = commit({ 'a.txt': 'a client', 'copy.txt': 'a client' });
    commit({ 'b.txt': 'More' });
    expect((await sweep({ git: 'HEAD' })).verdict).toBe('clean');
    expect(places(await sweep({ history: 'HEAD' }))).toEqual([`c1 a.txt: commit ${leak.slice(0, 12)} > line 1`]);
    expect(await sweep({ history: `${mended}..HEAD` })).toMatchObject({
      verdict: 'clean',
      coverage: { commits: 1, files: 1 },
    });
  });

  test.each([
    ['a message', '(commits)', ({ commit }) => commit({}, `Fix\n\nAsked for by Halvorsen\nMaritime`)],
    [
      'an author',
      '(commits)',
      ({ git }) => git('commit', '--allow-empty', '-m', 'x', '--author=A <a@quillfinch.example>'),
    ],
    ['an annotated tag', '(tags)', ({ git }) => git('tag', '-a', 'v1', '-m', NAME)],
    ['a note', '(notes)', ({ git }) => git('notes', 'add', '-m', NAME)],
    ['a branch', '(refs)', ({ git }) => git('branch', 'for-quillfinch')],
    [
      'a tag behind a tag',
      '(tags)',
      ({ git }) => {
        git('tag', '-a', 'inner', '-m', NAME);
        git('tag', '-a', 'outer', '-m', 'Release', 'inner');
        git('tag', '-d', 'inner');
      },
    ],
    [
      'a message in Latin-1',
      '(commits)',
      ({ feed }) =>
        feed(
          Buffer.from('Østrøm Fjällbryggeri', 'latin1'),
          '-c',
          'i18n.commitEncoding=ISO-8859-1',
          'commit',
          '--allow-empty',
          '-F',
          '-',
        ),
    ],
    [
      'a path that was renamed since',
      '[withheld].md',
      ({ git, commit }) => {
        git('mv', 'docs/a.md', 'quillfinch.md');
        commit({});
        git('mv', 'quillfinch.md', 'docs/a.md');
        commit({});
      },
    ],
    [
      'a merge itself',
      'merged.txt',
      ({ git, commit, first }) => {
        git('checkout', '-b', 'side', first);
        commit({ 'side.txt': 'Side' });
        git('merge', '--no-commit', 'main');
        commit({ 'merged.txt': NAME });
        commit({ 'merged.txt': 'a client' });
      },
    ],
  ])('a name only in %s is found', async (_, path, plant) => {
    const made = repo();
    made.commit({ 'more.txt': 'More' });
    const history = `${made.first}..HEAD`;
    expect((await made.sweep({ history })).verdict).toBe('clean');
    plant(made);
    const report = await made.sweep({ history });
    expect([paths(report), report.gaps]).toEqual([[path], []]);
    expect(JSON.stringify(report)).not.toMatch(NAMES);
    expect((await made.sweep({ git: 'HEAD' })).verdict).toBe('clean');
  });

  test('--all reaches a blob that only a tag names, and --not leaves out what a remote has', async () => {
    const { git, feed, commit, sweep } = repo({ 'old.txt': NAME });
    git('update-ref', 'refs/remotes/origin/main', 'HEAD');
    commit({ 'new.txt': 'New' });
    git('tag', 'key', feed('Quillfinch', 'hash-object', '-w', '--stdin'));
    expect(paths(await sweep({ history: '--all' }))).toEqual(['(tags)', 'old.txt']);
    expect((await sweep({ history: 'HEAD --not --remotes=origin' })).verdict).toBe('clean');
    expect(paths(await sweep({ history: 'HEAD --not --remotes=fork' }))).toEqual(['old.txt']);
  });

  test('a bad, empty or shallow range never passes', async () => {
    const { root, git, commit, sweep } = repo();
    for (const history of ['nowhere..HEAD', '--max-count=1 HEAD'])
      await expect(sweep({ history })).rejects.toMatchObject({ reason: 'bad-range' });
    expect(reasons(await sweep({ history: 'HEAD..HEAD', git: 'HEAD' }))).toEqual(['empty-range']);
    commit({ 'a.txt': 'One' });
    commit({ 'a.txt': 'Two' });
    const repository = folder();
    git('clone', '--depth=2', pathToFileURL(root).href, repository);
    expect(reasons(await sweep({ history: 'HEAD', repository }))).toEqual(['shallow-history']);
    expect((await sweep({ history: 'HEAD~1..HEAD', repository })).verdict).toBe('clean');
  });

  test('the certificate of a range is for its last tree', async () => {
    const { root, commit, first, sweep } = repo();
    const certificate = join(folder(), 'c.json');
    commit({ 'a.txt': 'One' });
    await sweep({ history: `${first}..HEAD`, certificate });
    expect(readJson(certificate).predicate).toMatchObject({ history: { commits: 1 }, tree: { files: 4 } });
    expect((await verify({ ...BASE, certificate, repository: root, git: 'HEAD' })).verdict).toBe('clean');
    commit({}, NAME);
    expect(paths(await sweep({ history: `${first}..HEAD`, certificate, since: certificate }))).toEqual(['(commits)']);
    expect(existsSync(certificate)).toBe(true);
  });

  test.skipIf(process.platform === 'win32')("git gets no ref's name as an argument, and not the registry", () => {
    const { root, git } = repo();
    git('branch', 'quillfinch');
    const spy = folder({
      git: `#!/bin/sh\necho "$@" "$LEAK_SWEEP_RULES" >> "$0.log"\nPATH='${process.env.PATH}' exec git "$@"\n`,
    });
    chmodSync(join(spy, 'git'), 0o755);
    const env = { PATH: `${spy}${delimiter}${process.env.PATH}` };
    const { status, stdout, stderr } = cli(['--git', 'quillfinch', '--history', 'quillfinch'], { cwd: root, env });
    const log = readFileSync(join(spy, 'git.log'), 'utf8');
    expect([status, log.includes('rev-list')]).toEqual([1, true]);
    expect(log + stdout + stderr).not.toMatch(NAMES);
  });
});
