import { distance } from 'fastest-levenshtein';
import { normalName } from '../project.ts';
import { type Definition, definitionsIn } from './definitions.ts';
import type { Commit, History } from './history.ts';
import { definesNames } from './source-files.ts';

/** A commit took a line out of the source that looks like a definition. */
export interface Removal extends Definition {
  commit: Commit;
  path: string;
  line: string;
  /** The commit's patch of that file. */
  patch: string;
}

/** A commit's id, or the start of a file's patch. */
const PATCH_HEADER = /^(?:[0-9a-f]{40,64}$|diff --git a\/(.*) b\/)/gm;
const REMOVED_LINE = /^-(?!-- a\/)(.{1,400})$/gm;
const TOKEN = /[\w$]+(?:-\w+)*/g;

const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split(/[-_]/);

/** The spellings under which a source may define a name: `max-size`, `max_size`, `maxSize` and `MaxSize`. */
function spellingsOf(name: string): string[] {
  const words = wordsOf(name);
  const pascal = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  const camel = pascal.charAt(0).toLowerCase() + pascal.slice(1);
  return [name, name.split(/[:.]/)[0] ?? '', words.join('-'), words.join('_'), pascal, camel];
}

async function* filePatches(history: History): AsyncGenerator<Pick<Removal, 'commit' | 'path' | 'patch'>> {
  const commits = new Map(history.commits.map((commit) => [commit.id, commit]));
  for await (const text of history.patches()) {
    const headers = [...text.matchAll(PATCH_HEADER)];
    let commit: Commit | undefined;
    for (const [at, { 0: header, 1: path, index }] of headers.entries()) {
      if (path === undefined) commit = commits.get(header);
      else if (commit && definesNames(path)) yield { commit, path, patch: text.slice(index, headers[at + 1]?.index) };
    }
  }
}

/** The removed definitions of these names, by normal name. They come newest first, and once for each file and kind. */
export async function findRemovals(history: History, names: readonly string[]): Promise<Map<string, Removal[]>> {
  const spellings = new Set(names.flatMap(spellingsOf));
  const removals = new Map(names.map((name): [string, Removal[]] => [normalName(name), []]));
  for await (const change of filePatches(history)) {
    for (const [, line = ''] of change.patch.matchAll(REMOVED_LINE)) {
      if (!line.match(TOKEN)?.some((token) => spellings.has(token))) continue;
      for (const { name, kind } of definitionsIn(line, change.path)) {
        const known = removals.get(normalName(name));
        if (!known?.some((other) => other.kind === kind && other.name === name && other.path === change.path))
          known?.push({ ...change, name, kind, line });
      }
    }
  }
  return removals;
}

/** How unlike a new name may be and still be offered, as a share of its letters. */
const MOST_UNLIKENESS = 0.45;

/** The names that the same change to the file defines, the likeliest new name first. */
export function successorsOf(removed: Removal): string[] {
  const definedIn = (patch: string, sign: '+' | '-') =>
    patch.split('\n').flatMap((line) => {
      const definitions = line.startsWith(sign) ? definitionsIn(line.slice(1), removed.path) : [];
      return definitions.flatMap(({ name, kind }) => (kind === removed.kind ? { name, line: line.slice(1) } : []));
    });
  const oldNames = new Set(definedIn(removed.patch, '-').map(({ name }) => name));
  const ownHunk = removed.patch.split('\n@@').find((hunk) => hunk.includes(`\n-${removed.line}`)) ?? '';
  const old = normalName(removed.name);
  return definedIn(removed.patch, '+')
    .filter(({ name }) => !oldNames.has(name))
    .map(({ name, line }) => {
      const fresh = normalName(name);
      const isPart = fresh.includes(old) || (fresh.length > 3 && old.includes(fresh));
      const takesItsPlace = ownHunk.includes(`\n+${line}`) && line.replaceAll(name, removed.name) === removed.line;
      const sharesWord = wordsOf(name).some((word) => word.length > 3 && wordsOf(removed.name).includes(word));
      const unlikeness = distance(fresh, old) / Math.max(fresh.length, old.length);
      return { name, unlikeness: unlikeness - (isPart ? 0.4 : sharesWord ? 0.15 : 0) - (takesItsPlace ? 0.55 : 0) };
    })
    .filter(({ unlikeness }) => unlikeness <= MOST_UNLIKENESS)
    .sort((a, b) => a.unlikeness - b.unlikeness)
    .map(({ name }) => name);
}
