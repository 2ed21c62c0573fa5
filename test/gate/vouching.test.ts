import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { registryDigest } from '../../src/certificate/digests.ts';
import { verify } from '../../src/commands/verify.ts';
import { differences, readJson, site, write } from './support.ts';

test.each([
  ['an alias', { names: ['Orvo', 'HalMar'] }],
  ['an exception', { except: ['Orvo Bay'] }],
  ['exact matching', { match: 'exact' }],
  ['a pattern', { pattern: 'x' }],
])("the registry's digest changes with %s", async (_, change) => {
  const rule = { id: 'c1', names: ['Orvo'] };
  expect(await registryDigest([{ ...rule, ...change }], 'salt')).not.toBe(await registryDigest([rule], 'salt'));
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
