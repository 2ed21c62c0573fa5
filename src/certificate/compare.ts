import { isPlaceholder, placeholderFor, type Tree } from './digests.ts';
import { filesOf } from './open.ts';
import { compareDigests, pepperedDigest } from './secret-digest.ts';
import type { Statement } from './statement.ts';

/** Paths, unmasked. A removed one comes from the certificate, so it may be a placeholder. */
export interface Differences {
  changed: string[];
  removed: string[];
  added: string[];
  /** Present, and left out of the scan by a glob that holds a name. */
  excluded: string[];
  /** Present, and accepted under a waiver. */
  waived: Set<string>;
}

export function noDifferences(): Differences {
  return { changed: [], removed: [], added: [], excluded: [], waived: new Set() };
}

/** Maps each path to its digest, link target or kind. In git, two files can share a path. */
function contentsOf({ files, links, emptyFolders }: Tree): Map<string, string> {
  const contents = new Map<string, string>();
  const add = (path: string, content: string): void => {
    const other = contents.get(path);
    contents.set(path, other === undefined ? content : [other, content].sort().join('\0'));
  };
  for (const { path, sha256 } of files) add(path, sha256);
  for (const { path, target } of links) add(path, `link to ${target}`);
  for (const path of emptyFolders) add(path, 'empty folder');
  return contents;
}

/** How a tree differs from the one certified. `unread` are paths that exist but could not be read. */
export async function compare(statement: Statement, tree: Tree, unread: readonly string[]): Promise<Differences> {
  const { tree: recorded, excluded } = statement.predicate;
  const certified = contentsOf({ ...recorded, files: filesOf(statement) });
  const placeholders = new Set(
    [...certified.keys(), ...recorded.links.map(({ target }) => target)].filter(isPlaceholder),
  );
  const asRecorded = (text: string): string => {
    const placeholder = placeholders.size > 0 ? placeholderFor(text, recorded.dirHash1) : text;
    return placeholders.has(placeholder) ? placeholder : text;
  };
  const links = tree.links.map(({ path, target }) => ({ path, target: asRecorded(target) }));
  const present = contentsOf({ ...tree, links });

  const differences = noDifferences();
  const waived = new Set([
    ...statement.subject.filter(({ annotations }) => annotations.read === 'waived').map(({ name }) => name),
    ...(statement.predicate.waivers ? recorded.links.map(({ path }) => path) : []),
  ]);
  for (const path of new Set([...present.keys(), ...unread])) {
    const name = asRecorded(path);
    if (!certified.has(name)) differences.added.push(path);
    else if (present.has(path) && present.get(path) !== certified.get(name)) differences.changed.push(path);
    if (waived.has(name)) differences.waived.add(path);
    certified.delete(name);
  }
  differences.removed = [...certified.keys()];
  // The paths left out by globs that hold a name are known only by their digest.
  const leftOut = { scrypt: excluded.withheld, peppered: excluded.peppered };
  if (!(leftOut.scrypt || leftOut.peppered)) return differences;
  const isLeftOut = compareDigests(leftOut, await pepperedDigest(differences.added, recorded.dirHash1)) === 'same';
  return isLeftOut ? { ...differences, added: [], excluded: differences.added } : differences;
}
