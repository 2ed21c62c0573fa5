import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { treeDigest } from '../../src/certificate/digests.ts';
import { verify } from '../../src/commands/verify.ts';
import { folder } from '../support/files.ts';
import {
  alter,
  BASE,
  cli,
  differences,
  NAME,
  NAMES,
  OTHER_RULES,
  readJson,
  SITE,
  site,
  waiversFor,
  write,
} from './support.ts';

const check = ({ certificate, root }, options = {}) => verify({ certificate, paths: [root], config: {}, ...options });
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

describe('verify', () => {
  test('passes on the same tree, and reads as a verification', async () => {
    const { root, certificate, sweep } = site();
    await sweep();
    const { status, stdout } = cli(['verify', certificate, root]);
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /^clean: the certificate of \S+, of unchecked origin, covers exactly these paths and bytes \(3 files\)/,
    );
    expect(stdout).toContain('bytes were checked, not origin');
  });

  test.each([
    ['changing', (root) => write(root, { 'docs/a.md': '# Alphb' }), ['changed docs/a.md']],
    ['adding', (root) => write(root, { '.hidden': '' }), ['added .hidden']],
    ['removing', (root) => rmSync(join(root, 'index.html')), ['removed index.html']],
    [
      'renaming',
      (root) => renameSync(join(root, 'docs/a.md'), join(root, 'docs/c.md')),
      ['removed docs/a.md', 'added docs/c.md'],
    ],
  ])('exits 1 after %s one file, and says what differs', async (_, change, expected) => {
    const { root, certificate, sweep } = site();
    await sweep();
    change(root);
    const { status, json } = cli(['verify', certificate, root, '--format', 'json']);
    expect([status, differences(json())]).toEqual([1, expected]);
  });

  test('fails after any change to the tree', async () => {
    const path = fc.array(fc.constantFrom('a', 'b', 'A b', 'é', '%41', '[x]'), { minLength: 1, maxLength: 3 });
    const file = path.map((parts) => `${parts.join('/')}.txt`);
    const tree = fc.dictionary(file, fc.constantFrom('', 'one', 'two\n', 'two\r\n'), { minKeys: 1, maxKeys: 5 });
    const changes = {
      append: (at) => writeFileSync(at, ' ', { flag: 'a' }),
      remove: (at) => rmSync(at),
      rename: (at) => renameSync(at, `${at}x`),
      add: (at) => writeFileSync(`${at}.bak`, readFileSync(at)),
      folder: (at) => mkdirSync(`${at}.d`),
      link: (at) => symlinkSync(at, `${at}.link`),
      relink: (at) => {
        const moved = join(folder(), 'moved');
        renameSync(at, moved);
        symlinkSync(moved, at);
      },
    };
    const property = fc.asyncProperty(
      tree,
      fc.constantFrom(...Object.keys(changes)),
      fc.nat(),
      async (files, change, pick) => {
        const made = site(files);
        await made.sweep();
        expect((await check(made)).verdict).toBe('clean');
        const paths = Object.keys(files);
        changes[change](join(made.root, paths[pick % paths.length]));
        expect((await check(made)).verdict).toBe('findings');
      },
    );
    await fc.assert(property, { numRuns: 30 });
  });

  test('shows an added path only masked, or not at all', async () => {
    const made = site();
    await made.sweep();
    write(made.root, { 'for-quillfinch.md': '' });
    expect(differences(await check(made))).toEqual(['added [not shown]']);
    expect(differences(await check(made, { rules: BASE.rules }))).toEqual(['added for-[withheld].md']);
  });

  test('notices other rules, and masks by them what it certified before', async () => {
    const made = site({ ...SITE, 'tarnwick-holdings.md': '' });
    await made.sweep();
    rmSync(join(made.root, 'tarnwick-holdings.md'));
    expect(differences(await check(made, { rules: OTHER_RULES }))).toEqual(['rules-changed', 'removed [withheld].md']);
  });

  test("applies the certificate's exclusions and the config's, and prints both", async () => {
    const made = site({ ...SITE, 'drafts/a.md': NAME });
    await made.sweep({ exclude: ['drafts'] });
    write(made.root, { 'build.log': '' });
    expect(await check(made, { config: { exclude: ['*.log'] }, rules: BASE.rules })).toMatchObject({
      verdict: 'clean',
      narrowings: ['excluded drafts (1 path)', 'excluded *.log from this check'],
    });
    expect(differences(await check(made, { exclude: ['*.log', 'docs/a.md'] }))).toEqual(['removed docs/a.md']);
  });

  test('passes where a waived path or link holds a name, which the certificate does not', async () => {
    const made = site({ ...SITE, 'quillfinch.md': 'Thanks' });
    symlinkSync('quillfinch.md', join(made.root, 'latest'));
    await made.sweep({ config: { waivers: waiversFor(await made.sweep({ suggestWaivers: true })) } });
    expect(readFileSync(made.certificate, 'utf8')).not.toMatch(NAMES);
    expect((await check(made)).verdict).toBe('clean');
    write(made.root, { 'quillfinch.md': 'Changed' });
    expect(differences(await check(made))).toEqual(['changed [not shown]']);
    write(made.root, { 'quillfinch.md': 'Thanks' });
    renameSync(join(made.root, 'quillfinch.md'), join(made.root, 'Quillfinch.md'));
    expect((await check(made)).verdict).toBe('findings');
  });

  test('passes where an exclusion holds a name, which the certificate does not', async () => {
    const made = site({ ...SITE, 'quillfinch/a.md': '', 'quillfinch/b.md': '' });
    await made.sweep({ exclude: ['quillfinch'] });
    expect(readFileSync(made.certificate, 'utf8')).not.toMatch(NAMES);
    expect((await check(made)).verdict).toBe('clean');
    write(made.root, { 'new.md': '' });
    expect((await check(made)).verdict).toBe('findings');
    expect(differences(await check(made, { exclude: ['quillfinch'], rules: BASE.rules }))).toEqual(['added new.md']);
  });

  test('fails once a waiver that the certificate rests on has expired', async () => {
    const made = site({ 'a.md': NAME });
    await made.sweep({
      config: { waivers: waiversFor(await made.sweep({ suggestWaivers: true }), { expires: '2099-01-01' }) },
    });
    onTestFinished(() => vi.useRealTimers());
    vi.setSystemTime('2099-01-01T23:59:00Z');
    expect((await check(made)).verdict).toBe('clean');
    vi.setSystemTime('2099-01-02T00:00:00Z');
    expect(differences(await check(made))).toEqual(['waiver-expired']);
  });

  test.each([
    ['with a file dropped', ({ subject }) => subject.pop(), /does not agree with itself/],
    ['with a control missing', ({ predicate }) => predicate.controls.observed--, /does not agree with itself/],
    ['of another verdict', ({ predicate }) => Object.assign(predicate, { verdict: 'findings' }), /damaged/],
    [
      'of a later format',
      (all) => Object.assign(all, { predicateType: 'urn:leak-sweep:certificate:v9' }),
      /later format/,
    ],
    ['of another tool', (all) => Object.assign(all, { predicateType: 'urn:other' }), /not a leak-sweep certificate/],
  ])('cannot tell from a certificate %s', async (_, change, message) => {
    const made = site();
    await made.sweep();
    alter(made.certificate, change);
    await expect(check(made)).rejects.toThrow(message);
  });
});

describe('issuing', () => {
  test('dirHash1 is what sha256sum gives', async () => {
    const { certificate, sweep } = site({ 'b.txt': 'b', 'a/z.txt': 'z', 'a.txt': 'a', 'é.txt': '' });
    await sweep();
    const listing = `${sha256('a')}  a.txt\n${sha256('z')}  a/z.txt\n${sha256('b')}  b.txt\n${sha256('')}  é.txt\n`;
    expect(readJson(certificate).predicate.tree.dirHash1).toBe(sha256(listing));
    // From GNU sha256sum, on empty files of these names.
    const odd = ['a\nb', 'a\\b', '\u{1f600}', '\uff21'].map((path) => ({ path, sha256: sha256('') }));
    expect(treeDigest(odd)).toBe('cabeb0e6321b99ae84636c3ef2e4f1dfdd3350676d381a5ec3661205ae20c74e');
  });

  test.each([
    ['a finding', 1, ({ root }) => write(root, { 'a.md': NAME }), []],
    ['a gap', 2, ({ root }) => mkdirSync(join(root, '.git')), []],
    ['an unreadable registry', 2, () => {}, ['--rules', 'nowhere.txt']],
    ['an unknown option', 2, () => {}, ['--no-such-option']],
    ['a bad value', 2, () => {}, ['--format', 'papyrus']],
    ['a report that cannot be written', 2, () => {}, ['--output', 'nowhere/report.txt']],
  ])('%s removes the older certificate, unless it is the --since input', async (_, code, change, args) => {
    const made = site();
    const { root, certificate } = made;
    await made.sweep();
    change(made);
    expect(cli([root, ...args, '--threads=0', '--certificate', certificate, '--since', certificate]).status).toBe(code);
    expect(existsSync(certificate)).toBe(true);
    expect(cli([root, ...args, '--threads=0', '--certificate', certificate]).status).toBe(code);
    expect(existsSync(certificate)).toBe(false);
  });

  test('a mistyped verify removes nothing', async () => {
    const { root, certificate, sweep } = site();
    await sweep();
    expect(cli(['verify', '--certificate', certificate, root]).status).toBe(2);
    expect(existsSync(certificate)).toBe(true);
  });

  test.each(['', 'notes', '{"predicateType":"https://slsa.dev/provenance/v1"}'])(
    'a foreign file (%j) is never replaced',
    async (text) => {
      const { root, certificate, sweep } = site();
      writeFileSync(certificate, text);
      for (const since of [undefined, certificate])
        await expect(sweep({ since })).rejects.toMatchObject({ reason: 'not-a-certificate' });
      expect(cli([root, '--certificate', certificate, '--no-such-option']).status).toBe(2);
      expect(readFileSync(certificate, 'utf8')).toBe(text);
    },
  );

  test('nothing is written into the candidate, not even through a link', async () => {
    const { root, out, sweep } = site();
    symlinkSync(root, join(out, 'way'));
    for (const output of [
      { certificate: join(root, 'c.json') },
      { certificate: join(out, 'way/c.json') },
      { ledger: join(root, 'l') },
    ])
      await expect(sweep(output)).rejects.toMatchObject({ reason: 'output-in-candidate' });
    await sweep();
    expect(readdirSync(root).sort()).toEqual(['docs', 'index.html']);
    expect(readdirSync(out).sort()).toEqual(['certificate.json', 'way']);
  });
});
