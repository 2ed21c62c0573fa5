import { createHash, scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import type { Rule } from '../registry/rule.ts';

export interface HashedFile {
  path: string;
  sha256: string;
}

/** In the order of their paths' bytes, as `LC_ALL=C sort` gives it. */
export function sortedByPath<Item extends { path: string }>(items: readonly Item[]): Item[] {
  const keyed = items.map((item) => ({ item, key: Buffer.from(item.path).toString('latin1') }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key))).map(({ item }) => item);
}

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r' };

/** in-toto's dirHash1: the SHA-256 of what sha256sum prints for the sorted files, its escaping of odd names included. */
export function treeDigest(files: readonly HashedFile[]): string {
  const hash = createHash('sha256');
  for (const { path, sha256 } of sortedByPath(files)) {
    const escaped = path.replace(/[\\\n\r]/g, (character) => ESCAPES[character] ?? '');
    hash.update(`${escaped === path ? '' : '\\'}${sha256}  ${escaped}\n`);
  }
  return hash.digest('hex');
}

/**
 * Slow and salted, since a fast digest of a short list of names can be guessed. It covers what the rules match,
 * not their ids, order or file format.
 */
export async function registryDigest(rules: readonly Rule[], salt: string): Promise<string> {
  const meanings = rules.map(({ names, pattern = '', exact = false, except = [] }) =>
    JSON.stringify([names.toSorted(), pattern, exact, except.toSorted()]),
  );
  const derive = promisify<string, string, number, Buffer>(scrypt);
  return (await derive([...new Set(meanings)].sort().join('\n'), salt, 32)).toString('hex');
}
