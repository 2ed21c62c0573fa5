import { groupBy } from './group-by.ts';
import { IN_PATH, type RawFinding } from './raw-finding.ts';
import type { HistoryRewrite } from './report.ts';

const REPLACEMENT = 'REDACTED';
const ALPHANUMERIC = /^[A-Za-z\d]$/;

const hexEscape = (character: string): string => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`;

/** A text as one line of a Python regular expression over bytes. */
function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|=]/g, '\\$&').replace(/\p{ASCII}(?<=\p{Cc})/gu, hexEscape);
}

/** Lines for `--replace-text`. They keep the edges that the match had, so `orvo` is not taken out of `corvorant`. */
function replacementsOf({ matched, source, before, after }: RawFinding): string[] {
  const [previous = '', next = ''] = [before.at(-1), after[0]];
  const start = ALPHANUMERIC.test(previous) ? `(?<=${previous})` : '(?<![A-Za-z0-9])';
  const end = ALPHANUMERIC.test(next) ? `(?=${next})` : '(?![A-Za-z0-9])';
  // Around escapes and markup, the neighbours in the file are not those of the decoded text.
  const pattern = source === undefined ? start + escaped(matched) + end : escaped(source);
  const inLatin1 = /[\u0100-\uffff]/.test(pattern) ? pattern : pattern.replace(/[\x80-\xff]/g, hexEscape);
  return [pattern, inLatin1].map((one) => `regex:${one}==>${REPLACEMENT}`);
}

/** The name and address of an author, committer or tagger. */
function personOf({ place, before, matched, after }: RawFinding): string | undefined {
  const person = before + matched + after;
  return /, (?:author|committer|tagger)$/.test(place.commit ?? '') && /^[^<>\n]*<[^<>\n]*>$/.test(person)
    ? person
    : undefined;
}

/** git-filter-repo replaces bytes in text files, so it cannot reach into an archive or a document. */
function isInText({ place, source, matched }: RawFinding): boolean {
  const { path, trail, spot } = place;
  const isRef = path === '(refs)';
  return !isRef && trail.length === 0 && /^line \d/.test(spot.label) && (source ?? matched) !== '';
}

/** Two paths that differ only in their names must not become one. */
function renamesOf(findings: readonly RawFinding[]): string[] {
  const taken = new Set<string>();
  return [...groupBy(findings, ({ place }) => place.path)].flatMap(([path, found]) => {
    const texts = found.map(({ source, matched }) => source ?? matched).sort((a, b) => b.length - a.length);
    const renamed = (word: string): string => texts.reduce((name, text) => name.replaceAll(text, word), path);
    let fresh = renamed(REPLACEMENT);
    if (fresh === path || /\n|==>/.test(path)) return [];
    for (let number = 2; taken.has(fresh); number++) fresh = renamed(`${REPLACEMENT}${number}`);
    taken.add(fresh);
    return `literal:${path}==>${fresh}`;
  });
}

const fileOf = (lines: Iterable<string>): string => [...new Set(lines)].map((line) => `${line}\n`).join('');

/** The input files with which git-filter-repo takes these findings out of a repository's history. */
export function planRewrite(findings: readonly RawFinding[]): HistoryRewrite {
  const ways = groupBy(findings, (finding) => {
    if (finding.place.spot.label === IN_PATH.label) return 'path';
    return personOf(finding) ? 'person' : isInText(finding) ? 'text' : 'other';
  });
  const inPaths = ways.get('path') ?? [];
  // The target of a link is reported with its path, and git stores it as the link's content.
  const inTargets = inPaths.filter(({ place, source, matched }) => !place.path.includes(source ?? matched));
  // A whole name must go before a part of it does.
  const inText = [...(ways.get('text') ?? []), ...inTargets].sort((a, b) => b.matched.length - a.matched.length);
  const people = [...new Set(ways.get('person')?.map(personOf))];
  return {
    replacements: fileOf(inText.flatMap(replacementsOf)),
    mailmap: fileOf(people.map((person, at) => `Redacted ${at + 1} <redacted-${at + 1}@example.invalid> ${person}`)),
    renames: fileOf(renamesOf(inPaths)),
    beyondReach: ways.get('other')?.length ?? 0,
  };
}
