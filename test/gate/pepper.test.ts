import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { registryDigest } from '../../src/certificate/secret-digest.ts';
import { gate } from '../../src/commands/gate.ts';
import { merge } from '../../src/commands/merge.ts';
import { verify } from '../../src/commands/verify.ts';
import { loadRegistry } from '../../src/registry/load.ts';
import { folder } from '../support/files.ts';
import { differences, keys, NAME, readJson, reasons, SITE, site } from './support.ts';

const ONE = { names: [NAME] };
const OTHER = { names: ['Tarnwick Holdings'] };
const MANY = { names: [...'abcdefghijklmnopqrst'].map((letter) => `Zandri${letter}ox`) };

afterEach(() => vi.unstubAllEnvs());

/** Goes on as on a machine that has no pepper yet. */
function changeMachine() {
  const state = folder();
  vi.stubEnv('XDG_STATE_HOME', state);
  return join(state, 'leak-sweep/pepper');
}

async function certified(options = {}, files = SITE) {
  const made = site(files);
  const ledger = join(made.out, 'ledger.jsonl');
  const pepper = changeMachine();
  await made.sweep({ rules: ONE, ledger, ...options });
  const common = { paths: [made.root], config: {} };
  return {
    ...made,
    ledger,
    pepper,
    check: (rules) => verify({ ...common, certificate: made.certificate, rules }),
    ask: (rules) => gate({ ...common, ledger, rules }),
    again: (more) => made.sweep({ rules: ONE, since: made.certificate, ...options, ...more }),
  };
}

test('neither certificate nor ledger holds a digest against which a short registry can be guessed', async () => {
  const { certificate, ledger } = await certified();
  const { registry, tree } = readJson(certificate).predicate;
  const stored = readFileSync(certificate, 'utf8') + readFileSync(ledger, 'utf8');
  changeMachine();
  for (const salt of [registry.salt, tree.dirHash1]) {
    const { scrypt, peppered } = await registryDigest(await loadRegistry(ONE), salt);
    for (const digest of [scrypt, ...Object.entries(peppered).flat()]) expect(stored).not.toContain(digest);
  }
});

test('to someone else, a right guess and a wrong one give the same answers', async () => {
  const { check, ask } = await certified();
  changeMachine();
  expect(await check(ONE)).toEqual(await check(OTHER));
  expect(await ask(ONE)).toEqual(await ask(OTHER));
  expect(reasons(await ask(ONE))).toEqual(['other-pepper']);
});

test('its owner needs no step, and the pepper is theirs alone to read', async () => {
  const { check, ask, again, pepper } = await certified();
  expect(await check(ONE)).toMatchObject({ verdict: 'clean', warnings: [] });
  expect(differences(await check(OTHER))).toEqual(['rules-changed']);
  expect((await ask(ONE)).verdict).toBe('clean');
  expect((await again()).coverage['files carried over']).toBe(3);
  if (process.platform !== 'win32') expect(statSync(pepper).mode & 0o077).toBe(0);
});

test('with another pepper, verify scans again and --since carries nothing', async () => {
  const { check, again } = await certified({}, { 'a.md': 'For Tarnwick Holdings' });
  changeMachine();
  expect(await check(ONE)).toMatchObject({ verdict: 'clean', warnings: [expect.stringContaining('scanned again')] });
  expect((await check(OTHER)).findings).toMatchObject([{ path: 'a.md' }]);
  expect(await again({ rules: OTHER })).toMatchObject({
    verdict: 'findings',
    warnings: [expect.stringContaining('[other-pepper]')],
  });
});

test.each([
  ['LEAK_SWEEP_PEPPER', () => vi.stubEnv('LEAK_SWEEP_PEPPER', 'a text that both machines have') && {}],
  ['a signing key', () => ({ key: keys().key })],
  ['a long registry', () => ({ rules: MANY })],
])('machines that share %s carry over and merge', async (_, share) => {
  const shared = share();
  const { out, again, certificate } = await certified(shared);
  const shards = [1, 2].map((index) => join(out, `${index}.json`));
  for (const [index, file] of shards.entries()) {
    changeMachine();
    expect((await again({ shard: { index: index + 1, count: 2 }, certificate: file })).warnings).toEqual([]);
  }
  expect((await merge({ shards, certificate, config: {} })).verdict).toBe('clean');
});

test('shards with no pepper in common do not merge', async () => {
  const { out, sweep, certificate } = site();
  const shards = [1, 2].map((index) => join(out, `${index}.json`));
  for (const [index, file] of shards.entries()) {
    changeMachine();
    await sweep({ shard: { index: index + 1, count: 2 }, certificate: file });
  }
  await expect(merge({ shards, certificate, config: {} })).rejects.toMatchObject({ reason: 'other-pepper' });
});

test('a pepper that could be guessed is refused, and one that cannot be kept stops nothing', async () => {
  const { sweep } = site();
  vi.stubEnv('XDG_STATE_HOME', join(folder({ file: '' }), 'file'));
  expect((await sweep()).verdict).toBe('clean');
  vi.stubEnv('LEAK_SWEEP_PEPPER', 'pepper');
  await expect(sweep()).rejects.toThrow('fewer than 16 characters');
});
