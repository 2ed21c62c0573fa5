import { distance } from 'fastest-levenshtein';
import { digits } from '../report/numbers.ts';

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Whether a text holds this name or path whole, and not as a part of a longer one. */
export const holdsWord = (text: string, word: string): boolean =>
  text.includes(word) && new RegExp(`(?<![\\w-])${escapeRegExp(word)}(?![\\w-])`).test(text);

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Users' text in quotes, short enough for one line of a report. */
export function quoted(text: string): string {
  const line = oneLine(text);
  return `"${line.length > 160 ? `${line.slice(0, 157)}...` : line}"`;
}

export function listed(items: readonly string[]): string {
  return `${items.slice(0, 8).join(', ')}${items.length > 8 ? ` and ${digits(items.length - 8)} more` : ''}`;
}

/** The candidate that was probably meant, if any is near enough. */
export function nearest(wanted: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let least = Math.floor(wanted.length * 0.4) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - wanted.length) >= least) continue;
    const edits = distance(wanted.toLowerCase(), candidate.toLowerCase());
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}

export function withNearest(message: string, wanted: string, candidates: Iterable<string>): string {
  const near = nearest(wanted, candidates);
  return near === undefined ? message : `${message}; the nearest is ${quoted(near)}`;
}

/** A regular expression that a user typed. `^` and `$` stand for the ends of a line. */
export function userPattern(pattern: string, flags = ''): RegExp {
  return new RegExp(pattern, `gm${/\\[pP]\{/.test(pattern) ? 'u' : ''}${flags}`);
}

export function isPattern(pattern: string): boolean {
  try {
    return Boolean(userPattern(pattern));
  } catch {
    return false;
  }
}

/** Orders dotted numbers, as far as the first one goes: 18 equals 18.17, and 18.0 is lower. */
export function compareVersions(first: string, second: string): number {
  const others = second.split('.');
  const differences = first
    .split('.')
    .map((part, index) => Number.parseInt(part, 10) - Number.parseInt(others[index] ?? '0', 10));
  return differences.find(Boolean) ?? 0;
}

export const lowestVersion = (versions: readonly string[]): string | undefined =>
  versions.toSorted((a, b) => compareVersions(`${a}.0`, b))[0];
