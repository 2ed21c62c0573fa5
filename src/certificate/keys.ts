import { createPrivateKey, createPublicKey, generateKeyPairSync, hash, type KeyObject } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { causeOf, Refusal } from '../refusal.ts';

/** A PEM file's path, or its text, as a CI secret holds it. */
export type KeySource = string | { text: string };

export interface KeyOptions {
  /** The Ed25519 key to sign with. */
  key?: KeySource;
  /** Only certificates signed with this key are accepted. By default the public half of `key`. */
  publicKey?: KeySource;
}

export interface Keys {
  signing?: KeyObject;
  trusted?: KeyObject;
}

async function loadKey(source: KeySource, label: string, create: (pem: string) => KeyObject): Promise<KeyObject> {
  const pem =
    typeof source === 'string'
      ? (await import('../io/read.ts')).readUserFile(source, { label, reason: 'bad-key' })
      : source.text;
  const remedy = 'Use the whole file that "leak-sweep keygen" wrote: NAME.key to sign, NAME.pub to verify.';
  let key: KeyObject;
  try {
    key = create(pem);
  } catch {
    const fault = pem.trim() === '' ? 'empty' : 'not such a key in PEM form, without a passphrase';
    throw new Refusal('bad-key', `${label} is ${fault}`, remedy);
  }
  if (key.asymmetricKeyType !== 'ed25519') throw new Refusal('bad-key', `${label} is not an Ed25519 key`, remedy);
  return key;
}

/** A run that signs always has a trusted key, so that a signed result never rests on an unverified one. */
export async function loadKeys({ key, publicKey }: KeyOptions): Promise<Keys> {
  const signing = key === undefined ? undefined : await loadKey(key, 'the private key', createPrivateKey);
  if (publicKey !== undefined) return { signing, trusted: await loadKey(publicKey, 'the public key', createPublicKey) };
  return { signing, trusted: signing && createPublicKey(signing) };
}

/** The SHA-256 of a public key in DER form. */
export function keyId(publicKey: KeyObject): string {
  return hash('sha256', publicKey.export({ type: 'spki', format: 'der' }));
}

/** Writes NAME.key and NAME.pub, replacing neither, and gives the key's id. */
export function generateKeys(name: string): string {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  let wrotePrivateKey = false;
  try {
    writeFileSync(`${name}.key`, privateKey.export({ type: 'pkcs8', format: 'pem' }), { flag: 'wx', mode: 0o600 });
    wrotePrivateKey = true;
    writeFileSync(`${name}.pub`, publicKey.export({ type: 'spki', format: 'pem' }), { flag: 'wx' });
  } catch (error) {
    if (wrotePrivateKey) rmSync(`${name}.key`);
    const remedy = 'Choose a new name in a folder that exists: no key is ever replaced.';
    throw new Refusal('write-failed', `the keys could not be written (${causeOf(error)})`, remedy);
  }
  return keyId(publicKey);
}
