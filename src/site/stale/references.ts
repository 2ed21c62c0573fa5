import { posix } from 'node:path';
import { atLine, type SiteFinding } from '../finding.ts';
import { normalName } from '../project.ts';
import { quoted } from '../words.ts';
import type { CurrentNames } from './current-names.ts';
import type { DefinitionKind } from './definitions.ts';
import type { History } from './history.ts';
import { isCompound, type Mention, type MentionKind } from './mentions.ts';
import { findDeletions, findRemovals } from './removals.ts';
import { FOR_CONTRIBUTORS, isCodeFile, isSource } from './source-files.ts';

export interface PageMentions {
  /** The page's path in the site. */
  path: string;
  /** The path of its source in the repository. */
  source: string;
  mentions: readonly Mention[];
}

export interface Evidence {
  history: History;
  current: CurrentNames;
  /** The files of the repository, as it is now. */
  files: readonly string[];
  ownNames: ReadonlySet<string>;
  /** Whether a path is on disk, or is one that git ignores, such as a build's output. */
  isGenerated(path: string): Promise<boolean>;
}

interface Suspect {
  page: PageMentions;
  mention: Mention;
  commit: string;
  /** The file that defined it, or the path itself. */
  path: string;
  successor(): Promise<string | undefined>;
}

/** The definitions that a mention can refer to. */
const MEANS: Record<Exclude<MentionKind, 'path'>, DefinitionKind[]> = {
  flag: ['flag', 'field'],
  script: ['script'],
  target: ['target'],
  command: ['command'],
  variable: ['variable', 'declaration', 'field'],
  member: ['declaration', 'field'],
  key: ['field'],
  name: ['declaration', 'field', 'command'],
};

/** Names that any tutorial gives its files. */
const GENERIC_FILE =
  /^(?:index|main|app|lib|mod|setup|conf|config|settings|utils?|tests?|server|cli|foo|bar|example|build|__\w+__|conftest|\.?\w+rc|.*\.config|[a-z])\.\w+$/;

function isOurs({ kind, owner, name, isInBlock }: Mention, ownNames: ReadonlySet<string>): boolean {
  if (kind === 'script' || kind === 'target') return true;
  if (owner === undefined)
    return !isInBlock || isCompound(name) || kind === 'flag' || kind === 'path' || kind === 'key';
  const roots = [owner, owner.split(/[./]/)[0] ?? '', owner.split('/').slice(0, 2).join('/')];
  return roots.some((root) => ownNames.has(normalName(root)));
}

async function staleNames(
  pages: readonly PageMentions[],
  { history, current, ownNames }: Evidence,
): Promise<Suspect[]> {
  const missing = pages.flatMap((page) =>
    page.mentions.flatMap((mention) =>
      mention.kind !== 'path' && isOurs(mention, ownNames) && !current.has(mention)
        ? { page, mention, kinds: MEANS[mention.kind] }
        : [],
    ),
  );
  if (missing.length === 0) return [];
  const removals = await findRemovals(history.patches(), new Set(missing.map(({ mention }) => mention.name)));
  return missing.flatMap(({ page, mention, kinds }) => {
    const removal = removals.get(normalName(mention.name))?.find(({ name, kind, path }) => {
      if (!kinds.includes(kind)) return false;
      // Go and Rust derive flags and config keys from the names of fields, and so do the option tables of scripts.
      const isDerived = kind === 'field' && /\.(?:go|rs)$/.test(path);
      if (mention.kind === 'flag')
        return (
          kind === 'flag' || (/\b(?:cli|args?|opt|options?|flags?|main|cmd|commands?)\b/.test(path) && isCompound(name))
        );
      if (isDerived && current.hasLoosely(name)) return false;
      return name === mention.name || (isDerived && mention.kind !== 'variable');
    });
    if (!removal) return [];
    const successor = async (): Promise<string | undefined> => {
      const name = removal.successors().find((other) => current.has({ kind: mention.kind, name: other }));
      return name && (removal.name === mention.name ? mention.text.replace(mention.name, name) : name);
    };
    return { page, mention, commit: removal.commit, path: removal.path, successor };
  });
}

async function stalePaths(pages: readonly PageMentions[], evidence: Evidence): Promise<Suspect[]> {
  const { history, current, files } = evidence;
  // A page may give a path from any folder on, so every run of a path's parts counts as present.
  const present = new Set<string>();
  for (const parts of files.map((file) => file.split('/')))
    for (let start = 0; start < parts.length; start++)
      for (let end = start + 1; end <= parts.length; end++) present.add(parts.slice(start, end).join('/'));
  const missing = pages.flatMap((page) =>
    page.mentions.flatMap((mention) => {
      const path = mention.name.replace(/\/$/, '');
      if (mention.kind !== 'path' || present.has(path) || !(mention.name.includes('/') || isCodeFile(path))) return [];
      const isUsual =
        GENERIC_FILE.test(posix.basename(path)) || path.startsWith('.') || (!path.includes('/') && !isCodeFile(path));
      return isUsual && !FOR_CONTRIBUTORS.test(page.source) ? [] : { page, mention, path };
    }),
  );
  if (missing.length === 0) return [];
  const deletions = await findDeletions(history.deletions());
  const suspects: Suspect[] = [];
  for (const { page, mention, path } of missing) {
    const byName = deletions.get(`*/${path}`);
    const deletion =
      deletions.get(posix.join(posix.dirname(page.source), path)) ??
      deletions.get(path) ??
      (byName && isSource(byName.path) ? byName : undefined);
    if (!deletion || current.mentionsText(path) || (await evidence.isGenerated(deletion.path))) continue;
    const successor = async (): Promise<string | undefined> => {
      const moved = await history.movedTo(deletion.commit, deletion.path);
      return moved !== undefined && present.has(moved) ? moved : undefined;
    };
    suspects.push({ page, mention, ...deletion, successor });
  }
  return suspects;
}

const wordsOf = (line: string): string[] => line.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];

/** Whether the mention's line is one of these, give or take markup, wrapping and a few words. */
function isAmong(lines: readonly string[], { name, context }: Mention): boolean {
  const words = wordsOf(context);
  return lines.some((line) => {
    const old = new Set(line.includes(name) ? wordsOf(line) : []);
    return (
      wordsOf(name).every((word) => old.has(word)) && words.filter((word) => old.has(word)).length * 2 >= words.length
    );
  });
}

async function findingOf({ page, mention, commit, path, successor }: Suspect, history: History): Promise<SiteFinding> {
  const [change, newName] = await Promise.all([history.describe(commit), successor()]);
  const { text, line, kind, name } = mention;
  const what = kind === 'path' ? `${path} was deleted` : `it was removed from ${path}`;
  const remedy = newName
    ? `It is probably ${quoted(newName)} now: correct the page.`
    : 'Correct the page, or say there that it was removed.';
  const message = `${quoted(text)} is no longer in the source: ${what} by ${change}`;
  return {
    finding: { rule: 'reference-stale', path: page.path, ...atLine(line), text, message, remedy },
    names: [text, name],
  };
}

/**
 * Finds the names that the source defined when a line of the docs was written, and has no longer. Three things must hold:
 * the source does not use the name now, a commit removed a definition of it, and the docs had this line before that commit.
 */
export async function findStaleReferences(pages: readonly PageMentions[], evidence: Evidence): Promise<SiteFinding[]> {
  const { history } = evidence;
  const suspects = (await Promise.all([staleNames(pages, evidence), stalePaths(pages, evidence)])).flat();
  const findings = new Map<string, SiteFinding>();
  for (const commit of new Set(suspects.map((suspect) => suspect.commit))) {
    const own = suspects.filter((suspect) => suspect.commit === commit);
    const lines = await history.docLinesBefore(commit, [...new Set(own.map(({ mention }) => mention.name))]);
    for (const suspect of own) {
      const { page, mention } = suspect;
      const key = `${page.path} ${mention.line} ${mention.name}`;
      if (!findings.has(key) && isAmong(lines, mention)) findings.set(key, await findingOf(suspect, history));
    }
  }
  return [...findings.values()];
}
