import { createHash, hash } from 'node:crypto';
import type { Candidate } from '../candidate/candidate.ts';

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
  const listing = createHash('sha256');
  for (const { path, sha256 } of sortedByPath(files)) {
    const escaped = path.replace(/[\\\n\r]/g, (character) => ESCAPES[character] ?? '');
    listing.update(`${escaped === path ? '' : '\\'}${sha256}  ${escaped}\n`);
  }
  return listing.digest('hex');
}

/** What a certificate covers: the files, which dirHash1 digests, and the links and empty folders, which it does not. */
export interface Tree extends Pick<Candidate, 'links' | 'emptyFolders'> {
  files: readonly HashedFile[];
}

/** The digest of all that a tree holds besides files. */
export function linksDigest({ links, emptyFolders }: Omit<Tree, 'files'>): string {
  const pairs = sortedByPath(links).map(({ path, target }) => [path, target]);
  return hash('sha256', JSON.stringify([pairs, emptyFolders.toSorted()]));
}

const PLACEHOLDER = '[withheld ';

/**
 * What is recorded for a path that holds a withheld name and passed by a waiver. A slow digest would not help, since
 * the tree's own digest already lets a guess at that path be tested.
 */
export function placeholderFor(text: string, dirHash1: string): string {
  return `${PLACEHOLDER}${hash('sha256', `${dirHash1}${text}`).slice(0, 32)}]`;
}

export function isPlaceholder(text: string): boolean {
  return text.startsWith(PLACEHOLDER);
}
