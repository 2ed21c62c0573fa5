import { posix } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { normalName } from '../project.ts';
import { type DefinitionKind, definitionsIn } from './definitions.ts';
import { isCodeFile } from './source-files.ts';

/** A commit took a definition out of the source. */
export interface Removal {
  commit: string;
  path: string;
  /** As the source spelt it. */
  name: string;
  kind: DefinitionKind;
  /** The names that the same change to the file defines, the likeliest new name first. */
  successors(): string[];
}

/** A commit's id, the start of a file's patch, or a removed line. */
const PATCH_LINE = /^(?:[0-9a-f]{40,64}$|diff --git a\/(.*) b\/|-(?!-- a\/)(.*))/gm;

/** The spellings under which a source may define a name: `max-size`, `max_size`, `maxSize` and `MaxSize`. */
function spellingsOf(name: string): string[] {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split(/[-_]/);
  const pascal = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  return [
    name,
    name.split(/[:.]/)[0] ?? '',
    words.join('-'),
    words.join('_'),
    pascal,
    pascal.charAt(0).toLowerCase() + pascal.slice(1),
  ];
}

function successorsIn(
  patch: string,
  path: string,
  removed: { name: string; kind: DefinitionKind; line: string },
): string[] {
  const lines = patch.split('\n');
  const defined = (sign: string) =>
    lines.flatMap((line) =>
      line.startsWith(sign)
        ? definitionsIn(line.slice(1), path).flatMap(({ name, kind }) =>
            kind === removed.kind ? { name, line: line.slice(1) } : [],
          )
        : [],
    );
  const old = new Set(defined('-').map(({ name }) => name));
  const unlikeness = (a: string, b: string): number => distance(a, b) / Math.max(a.length, b.length);
  const wanted = normalName(removed.name);
  return defined('+')
    .filter(({ name }) => !old.has(name))
    .map(({ name, line }) => {
      const isPart = normalName(name).includes(wanted) || (name.length > 3 && wanted.includes(normalName(name)));
      const isSameLine = line.replaceAll(name, removed.name) === removed.line;
      return { name, score: unlikeness(normalName(name), wanted) - (isPart ? 0.4 : 0) - (isSameLine ? 0.55 : 0) };
    })
    .filter(({ score }) => score <= 0.45)
    .sort((a, b) => a.score - b.score)
    .map(({ name }) => name);
}

/** The removed definitions of these names, newest first, by normal name. */
export async function findRemovals(
  patches: AsyncIterable<string>,
  names: Iterable<string>,
): Promise<Map<string, Removal[]>> {
  const spellings = new Set([...names].flatMap(spellingsOf));
  const wanted = new Set([...names].map(normalName));
  const removals = new Map<string, Removal[]>();
  for await (const text of patches) {
    let [commit, path, start] = ['', '', 0];
    for (const { 0: whole, 1: file, 2: line, index } of text.matchAll(PATCH_LINE)) {
      if (file !== undefined) [path, start] = [file, index];
      else if (line === undefined) commit = whole;
      else if (line.length <= 400 && line.match(/[\w$]+(?:-\w+)*/g)?.some((token) => spellings.has(token))) {
        for (const { name, kind } of definitionsIn(line, path)) {
          const earlier = removals.get(normalName(name)) ?? [];
          if (!wanted.has(normalName(name)) || earlier.some((other) => other.kind === kind && other.name === name))
            continue;
          const end = text.indexOf('\ndiff --git ', index);
          const [patch, own] = [text.slice(start, end < 0 ? undefined : end), path];
          const successors = (): string[] => successorsIn(patch, own, { name, kind, line });
          removals.set(normalName(name), [...earlier, { commit, path, name, kind, successors }]);
        }
      }
    }
  }
  return removals;
}

/** The newest commit that deleted each path or anything under it. A file of code is also listed by its bare name. */
export async function findDeletions(
  listings: AsyncIterable<string>,
): Promise<Map<string, { commit: string; path: string }>> {
  const deletions = new Map<string, { commit: string; path: string }>();
  let commit = '';
  for await (const listing of listings) {
    for (const line of listing.split('\n')) {
      if (/^[0-9a-f]{40,64}$/.test(line)) {
        commit = line;
        continue;
      }
      const bare = `*/${posix.basename(line)}`;
      if (isCodeFile(line) && !deletions.has(bare)) deletions.set(bare, { commit, path: line });
      for (let path = line; path !== '.' && !deletions.has(path); path = posix.dirname(path))
        deletions.set(path, { commit, path });
    }
  }
  return deletions;
}
