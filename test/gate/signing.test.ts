import { createPublicKey, generateKeyPairSync, verify as verifySignature } from 'node:crypto';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { preAuthentication } from '../../src/certificate/envelope.ts';
import { merge } from '../../src/commands/merge.ts';
import { verify } from '../../src/commands/verify.ts';
import { folder } from '../support/files.ts';
import { alter, cli, keys, readJson, reasons, site, write } from './support.ts';

test("the signature of DSSE's test vector holds over our encoding", () => {
  const signed = preAuthentication('http://example.com/HelloWorld', Buffer.from('hello world'));
  expect(signed.toString()).toBe('DSSEv1 29 http://example.com/HelloWorld 11 hello world');
  const [x, y] = [
    46950820868899156662930047687818585632848591499744589407958293238635476079160n,
    5640078356564379163099075877009565129882514886557779369047442380624545832820n,
  ].map((number) => Buffer.from(number.toString(16).padStart(64, '0'), 'hex').toString('base64url'));
  const key = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  const sig = 'A3JqsQGtVsJ2O2xqrI5IcnXip5GToJ3F+FnZ+O88SjtR6rDAajabZKciJTfUiHqJPcIAriEGAHTVeCUjW2JIZA==';
  expect(verifySignature('sha256', signed, { key, dsaEncoding: 'ieee-p1363' }, Buffer.from(sig, 'base64'))).toBe(true);
});

test('keygen, a key from the environment, and verify --public-key work together', () => {
  const { root, out, certificate } = site();
  const name = join(out, 'release');
  expect(cli(['keygen', '--out', name]).status).toBe(0);
  const pem = readFileSync(`${name}.key`, 'utf8');
  if (process.platform !== 'win32') expect(statSync(`${name}.key`).mode & 0o077).toBe(0);
  expect(cli(['keygen', '--out', name]).stdout).toContain('EEXIST');
  expect(readFileSync(`${name}.key`, 'utf8')).toBe(pem);

  expect(
    cli([root, '--certificate', certificate], { env: { LEAK_SWEEP_KEY: pem.replaceAll('\n', '\r\n') } }).status,
  ).toBe(0);
  const { status, stdout } = cli(['verify', certificate, root, '--public-key', `${name}.pub`]);
  expect([status, stdout.includes('signed by key'), stdout.includes('not origin')]).toEqual([0, true, false]);
  expect(cli(['verify', certificate, root]).stdout).toContain('not origin');

  const empty = cli([root, '--certificate', certificate, '--format', 'json'], { env: { LEAK_SWEEP_KEY: '' } });
  expect([reasons(empty.json()), existsSync(certificate)]).toEqual([['bad-key'], false]);
});

test('an envelope in URL-safe base64, with no key id and a second signature, verifies', async () => {
  const { root, certificate, sweep } = site();
  const { key, publicKey } = keys();
  await sweep({ key });
  const { payloadType, payload, signatures } = readJson(certificate);
  const safe = (text) => Buffer.from(text, 'base64').toString('base64url');
  const envelope = {
    payloadType,
    payload: safe(payload),
    signatures: [{ sig: 'AAAA' }, { sig: safe(signatures[0].sig) }],
  };
  writeFileSync(certificate, JSON.stringify(envelope));
  expect((await verify({ certificate, paths: [root], publicKey, config: {} })).verdict).toBe('clean');
});

test('a key that cannot sign, or that would be published, is refused', async () => {
  const { root, sweep } = site();
  const { key, publicKey } = keys();
  const text = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ type: 'pkcs8', format: 'pem' });
  await expect(sweep({ key: { text } })).rejects.toThrow('not an Ed25519 key');
  await expect(sweep({ key: publicKey })).rejects.toThrow('not such a key');
  await expect(sweep({ key, certificate: undefined })).rejects.toThrow('nothing to sign');
  write(root, { 'release.key': readFileSync(key) });
  await expect(sweep({ key: join(root, 'release.key') })).rejects.toThrow('lies in what is being checked');
});

describe.each([
  ['unsigned-certificate', (make) => make({ key: undefined })],
  ['foreign-certificate', (make) => make({ key: keys().key })],
  ['altered-certificate', async (make) => alter(await make(), ({ predicate }) => predicate.narrowings.push('more'))],
  [
    'unsigned-certificate',
    async (make) => writeFileSync(await make(), JSON.stringify({ ...readJson(await make()), signatures: [] })),
  ],
])('where a key is required, %s', (reason, spoil) => {
  async function spoiled(shard) {
    const made = site();
    const pair = keys();
    await spoil(async (options) => {
      await made.sweep({ key: pair.key, shard, ...options });
      return made.certificate;
    });
    return { ...made, ...pair };
  }

  test('is refused by verify', async () => {
    const { certificate, root, publicKey } = await spoiled();
    await expect(verify({ certificate, paths: [root], publicKey, config: {} })).rejects.toMatchObject({ reason });
  });

  test('carries nothing into a run that signs, or that names a public key', async () => {
    const { certificate, sweep, key, publicKey } = await spoiled();
    for (const required of [{ key }, { publicKey }]) {
      const { coverage, warnings } = await sweep({
        since: certificate,
        certificate: join(folder(), 'c.json'),
        ...required,
      });
      expect([coverage['files carried over'], warnings]).toEqual([0, [expect.stringContaining(`[${reason}]`)]]);
    }
  });

  test('is refused by a merge that signs', async () => {
    const { certificate, key } = await spoiled({ index: 1, count: 1 });
    const merged = merge({ shards: [certificate], certificate: join(folder(), 'c.json'), key, config: {} });
    await expect(merged).rejects.toMatchObject({ reason });
  });
});
