import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { merge } from '../../src/commands/merge.ts';
import { verify } from '../../src/commands/verify.ts';
import { folder } from '../support/files.ts';
import {
  alter,
  BASE,
  cli,
  differences,
  keys,
  NAME,
  OTHER_RULES,
  readJson,
  repo,
  SITE,
  site,
  waiversFor,
} from './support.ts';

async function shardOf({ sweep }, index, count, options = {}) {
  const certificate = join(folder(), 'shard.json');
  await sweep({ shard: { index, count }, certificate, ...options });
  return certificate;
}

test('signed shards, even empty ones, merge into the certificate of the whole tree', async () => {
  const { root, out, certificate, sweep } = site();
  const { key, publicKey } = keys();
  const shards = [1, 2, 3, 4].map((index) => join(out, `${index}.json`));
  for (const [index, file] of shards.entries()) {
    const { status, stdout } = cli([
      root,
      '--shard',
      `${index + 1}/4`,
      '--certificate',
      file,
      '--key',
      key,
      '--threads=0',
    ]);
    expect([status, stdout.includes(`Narrowed: shard ${index + 1} of 4`)]).toEqual([0, true]);
  }
  const options = { ...BASE, paths: [root], publicKey };
  expect(differences(await verify({ ...options, certificate: shards[0] }))).toEqual(['partial-certificate']);
  expect(cli(['merge', ...shards.toReversed(), '--certificate', certificate, '--key', key]).status).toBe(0);
  expect(await verify({ ...options, certificate })).toMatchObject({ verdict: 'clean', narrowings: [] });
  expect((await sweep({ since: certificate, key })).coverage['files carried over']).toBe(3);
});

test('each file and each part of history falls to exactly one shard', async () => {
  const made = repo(Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`${n}.txt`, `${NAME} ${'x'.repeat(n % 2)}`])));
  made.commit({ 'old.txt': 'Quillfinch' }, 'Orvo');
  made.commit({ 'old.txt': 'a client' });
  const found = async (shard) => differences(await made.sweep({ git: 'HEAD', history: 'HEAD', shard }));
  const parts = await Promise.all([1, 2, 3].map((index) => found({ index, count: 3 })));
  expect(parts.flat().sort()).toEqual((await found()).sort());
  expect(parts.flat()).toHaveLength(7);
  const counted = await Promise.all([1, 2].map((index) => made.sweep({ history: 'HEAD', shard: { index, count: 2 } })));
  expect(counted[0].coverage.files + counted[1].coverage.files).toBe(4);
  for (const index of [0, 4]) await expect(found({ index, count: 3 })).rejects.toThrow('no such shard');
});

test('shards carry over, and a waived path and its expiry survive the merge', async () => {
  const made = site({ ...SITE, 'quillfinch.md': '' });
  const config = { waivers: waiversFor(await made.sweep({ suggestWaivers: true }), { expires: '2099-01-01' }) };
  await made.sweep({ config });
  const { certificate } = made;
  const shards = [await shardOf(made, 1, 2, { config, since: certificate }), await shardOf(made, 2, 2, { config })];
  await merge({ shards, certificate, config: {} });
  expect(readJson(certificate).predicate).toMatchObject({
    waivers: { expires: '2099-01-01' },
    carriedFrom: [expect.any(String)],
  });
  expect((await verify({ ...BASE, certificate, paths: [made.root] })).verdict).toBe('clean');
});

test.each([
  ['shard 2 of 2 is missing', async () => []],
  ['shard 2 of 2 is missing', async (made) => [await shardOf(made, 1, 2)]],
  ['given twice', async (made) => [await shardOf(made, 2, 2), await shardOf(made, 2, 2)]],
  ['another tree', async () => [await shardOf(site({ ...SITE, 'docs/b.md': '# Beta and MORE' }), 2, 2)]],
  ['other rules', async (made) => [await shardOf(made, 2, 2, { rules: OTHER_RULES })]],
  ['other OCR settings', async (made) => [await shardOf(made, 2, 2, { ocr: false })]],
  ['other exclusions', async (made) => [await shardOf(made, 2, 2, { exclude: ['absent'] })]],
  ['another number of shards', async (made) => [await shardOf(made, 2, 3)]],
  ['not of a shard', async (made) => [await shardOf(made, 2, 2, { shard: undefined })]],
  [
    'do not add up',
    async (made) => {
      const shard = await shardOf(made, 2, 2);
      alter(shard, ({ subject }) => subject.pop());
      return [shard];
    },
  ],
])('merge refuses with "%s", and leaves no certificate', async (words, others) => {
  const made = site();
  await made.sweep();
  const shards = [await shardOf(made, 1, 2), ...(await others(made))];
  await expect(merge({ shards, certificate: made.certificate, config: {} })).rejects.toThrow(words);
  expect(existsSync(made.certificate)).toBe(false);
});

test('a failed merge never removes a shard', async () => {
  const shard = await shardOf(site(), 1, 2);
  expect(cli(['merge', shard, '--certificate', shard]).status).toBe(2);
  expect(existsSync(shard)).toBe(true);
});
