import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { verify } from '../../src/commands/verify.ts';
import { folder, ROOT } from '../support/files.ts';
import {
  alter,
  BASE,
  differences,
  keys,
  NAME,
  OTHER_RULES,
  readJson,
  reasons,
  SITE,
  site,
  waiversFor,
  write,
} from './support.ts';

const carried = ({ coverage }) => coverage['files carried over'];

async function scannedOnce(files = SITE, options = {}) {
  const made = site(files);
  expect((await made.sweep(options)).verdict).toBe('clean');
  return { ...made, again: (more = {}) => made.sweep({ ...options, since: made.certificate, ...more }) };
}

test('only files whose path or bytes changed are read, and the certificate says which were carried', async () => {
  const { root, certificate, again } = await scannedOnce();
  write(root, { 'docs/a.md': 'Changed' });
  renameSync(join(root, 'docs/b.md'), join(root, 'docs/c.md'));
  expect(carried(await again())).toBe(1);
  const { subject, predicate } = readJson(certificate);
  expect(subject.filter(({ annotations }) => annotations.carried).map(({ name }) => name)).toEqual(['index.html']);
  expect(predicate.carriedFrom).toHaveLength(1);
  expect(carried(await again())).toBe(3);
  expect((await verify({ certificate, paths: [root], config: {} })).verdict).toBe('clean');
});

test('a signed certificate carries into the next by the same key', async () => {
  const { again } = await scannedOnce(SITE, { key: keys().key });
  expect(await again()).toMatchObject({ verdict: 'clean', warnings: [], coverage: { 'files carried over': 3 } });
});

test.each([
  ['changed bytes', (root) => write(root, { 'docs/a.md': NAME }), 'c1 docs/a.md'],
  ['a new path', (root) => renameSync(join(root, 'index.html'), join(root, 'quillfinch.html')), 'c3 [withheld].html'],
  ['a new link', (root) => symlinkSync('index.html', join(root, 'quillfinch')), 'c3 [withheld]'],
])('a name in %s is found', async (_, change, finding) => {
  const { root, again } = await scannedOnce();
  change(root);
  expect(differences(await again())).toEqual([finding]);
});

test('a file that was excluded is read once it no longer is', async () => {
  const { again } = await scannedOnce({ ...SITE, 'draft.md': NAME }, { exclude: ['draft.md'] });
  expect(differences(await again({ exclude: [] }))).toEqual(['c1 draft.md']);
});

test('an emptied tree is not clean', async () => {
  const { root, again } = await scannedOnce({ 'a.md': 'Alpha' });
  rmSync(join(root, 'a.md'));
  expect(reasons(await again())).toEqual(['no-files']);
});

test.each([
  ['other rules', { rules: OTHER_RULES }],
  ['other OCR settings', { ocr: false }],
  ['other limits', { config: { limits: { depth: 3 } } }],
  ['another version', {}, ({ predicate }) => Object.assign(predicate.tool, { version: '0.0.1' })],
  ['another build', {}, ({ predicate }) => Object.assign(predicate.tool, { build: '0'.repeat(64) })],
  ['other engines', {}, ({ predicate }) => predicate.engines.push({ ...predicate.engines[0], name: 'gitleaks' })],
  ['one shard only', {}, ({ predicate }) => Object.assign(predicate, { shard: { index: 1, count: 2 } })],
  ['does not agree with itself', {}, ({ subject }) => Object.assign(subject[0].digest, { sha256: '0'.repeat(64) })],
  ['could not be read', { since: 'nowhere.json' }],
])('nothing is carried, with the warning "%s"', async (words, options, change) => {
  const { certificate, again } = await scannedOnce();
  if (change) alter(certificate, change);
  const report = await again(options);
  expect([report.verdict, carried(report), report.warnings]).toEqual(['clean', 0, [expect.stringContaining(words)]]);
});

test('a build whose code was changed verifies our certificate, and carries nothing from it', async () => {
  const { root, certificate } = await scannedOnce();
  const copy = folder();
  for (const name of ['dist', 'package.json']) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  for (const name of ['node_modules', 'controls', 'rules']) symlinkSync(join(ROOT, name), join(copy, name));
  const other = (...args) =>
    JSON.parse(
      execFileSync(process.execPath, [join(copy, 'dist/leak-sweep.js'), ...args, '--format=json'], {
        cwd: copy,
        env: { ...process.env, LEAK_SWEEP_RULES: BASE.rules.text },
      }),
    );
  expect(carried(other(root, '--since', certificate))).toBe(3);
  appendFileSync(join(copy, 'dist/worker.js'), ';');
  expect(carried(other(root, '--since', certificate))).toBe(0);
  expect(other('verify', certificate, root).verdict).toBe('clean');
});

test('carried files bring no controls, and the rules are still tested', async () => {
  const [few, many] = [await scannedOnce({ 'a.md': 'Alpha' }), await scannedOnce()];
  const { controls } = await few.again();
  expect(controls.observed).toBeGreaterThan(8);
  expect((await many.again()).controls).toEqual(controls);
});

test('a certificate that the next run disproves is withdrawn, though it is the --since input', async () => {
  const { root, certificate, again } = await scannedOnce({ ...SITE, 'a.md': 'For Tarnwick Holdings' });
  const check = () => verify({ certificate, paths: [root], config: {} });
  write(root, { 'new.md': NAME });
  expect(differences(await again())).toEqual(['c1 new.md']);
  expect(differences(await check())).toEqual(['added [not shown]']);
  expect((await again({ rules: OTHER_RULES })).findings).toHaveLength(2);
  await expect(check()).rejects.toMatchObject({ reason: 'withdrawn-certificate' });
});

test('a missing engine stops the run before any file is read', async () => {
  const { root, out, again } = await scannedOnce();
  write(root, { 'a.md': NAME });
  const report = await again({ engines: [{ name: 'gitleaks', path: join(out, 'absent') }] });
  expect([report.verdict, reasons(report), report.coverage]).toEqual(['unavailable', ['engine-missing'], {}]);
});

test.each([
  ['a finding', (root) => write(root, { 'about.md': NAME })],
  ['a gap', (root) => write(root, { 'cut.gz': Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3, 255, 255]) })],
  ['a path', (root) => write(root, { 'quillfinch.md': '' })],
  ['a link', (root) => symlinkSync('index.html', join(root, 'quillfinch'))],
])('a waiver of %s is not carried past its expiry or removal', async (_, plant) => {
  const { root, certificate, sweep } = site();
  plant(root);
  const report = await sweep({ suggestWaivers: true });
  const again = async (waivers) => (await sweep({ since: certificate, config: { waivers } })).verdict;
  expect(await again(waiversFor(report))).toBe('clean');
  expect(await again(waiversFor(report))).toBe('clean');
  expect(await again(waiversFor(report, { expires: '2020-01-01' }))).toBe(report.verdict);
  expect(await again([])).toBe(report.verdict);
});

test('a carried picture with text still needs its unread scripts accepted', async () => {
  const config = { ocr: { unreadScripts: ['Han', 'Cyrillic'] } };
  const { again } = await scannedOnce(
    { 'sign.png': readFileSync(join(ROOT, 'controls/canaries/ocr.png')) },
    { config, threads: 1 },
  );
  expect((await again()).narrowings).toEqual([expect.stringContaining('were not sought in pixels')]);
  const report = await again({ config: {} });
  expect([carried(report), reasons(report)]).toEqual([1, ['unread-script']]);
});
