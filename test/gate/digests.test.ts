import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { registryDigest } from '../../src/certificate/secret-digest.ts';
import { verify } from '../../src/commands/verify.ts';
import { differences, readJson, site, write } from './support.ts';

test.each([
  ['an alias', { names: ['Orvo', 'HalMar'] }],
  ['an exception', { except: ['Orvo Bay'] }],
  ['exact matching', { match: 'exact' }],
  ['a pattern', { pattern: 'x' }],
  ...['full', 'any-case', 'any-part'].map((match) => [`match: ${match}`, { match }]),
  ['a person', { isPerson: true }],
  ['hidden content', { hidden: ['comment'] }],
])("the registry's digest changes with %s", async (_, change) => {
  const rule = { id: 'c1', names: ['Orvo'] };
  const digest = (rule) => registryDigest({ rules: [rule] }, 'salt');
  expect(await digest({ ...rule, ...change })).not.toEqual(await digest(rule));
});

test("the registry's digest changes with what an allowance allows, and not with its reason", async () => {
  const allowance = { id: '1:1', name: 'Orvo', reason: 'A partner' };
  const digest = async (...allowances) => (await registryDigest({ rules: [], allowances }, 'salt')).scrypt;
  const changes = [
    {},
    { name: 'Nuga' },
    { form: 'word' },
    { text: 'Orvo Bay' },
    { paths: ['docs/**'] },
    { expires: '2099-01-01' },
  ];
  const digests = await Promise.all([digest(), ...changes.map((change) => digest({ ...allowance, ...change }))]);
  expect(new Set(digests).size).toBe(digests.length);
  expect(await digest({ ...allowance, id: '2:9', reason: 'Agreed' })).toBe(digests[1]);
});

test('the order of a name and its alias counts only where an allow entry names one of them', async () => {
  const digests = (allowances) =>
    Promise.all(
      [
        ['Orvo', 'HalMar'],
        ['HalMar', 'Orvo'],
      ].map(async (names) => (await registryDigest({ rules: [{ names }], allowances }, 's')).scrypt),
    );
  expect(new Set(await digests([{ name: 'Nuga' }])).size).toBe(1);
  expect(new Set(await digests([{ name: 'Orvo' }])).size).toBe(2);
});

test('a run with a gap issues no certificate, and withdraws the older one', async () => {
  const { root, certificate, sweep } = site();
  await sweep();
  expect(existsSync(certificate)).toBe(true);
  write(root, { '.git/HEAD': '' });
  expect([(await sweep()).verdict, existsSync(certificate)]).toEqual(['unavailable', false]);
});

test('a run that reads no pixels says so, and so does its certificate', async () => {
  const { certificate, sweep } = site();
  const { narrowings } = await sweep({ ocr: false });
  expect(narrowings).toEqual([expect.stringContaining('--no-ocr')]);
  expect(readJson(certificate).predicate.narrowings).toEqual(narrowings);
});

test('verify fails when a link is pointed elsewhere', async () => {
  const { root, certificate, sweep } = site();
  const link = join(root, 'latest');
  symlinkSync('docs/a.md', link);
  await sweep();
  rmSync(link);
  symlinkSync('docs/b.md', link);
  expect(differences(await verify({ certificate, paths: [root], config: {} }))).toEqual(['changed latest']);
});
