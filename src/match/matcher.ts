import type { Rule } from '../registry/rule.ts';
import { createFold, foldText } from './fold.ts';
import { findInterrupted, isOpening, openingsOf } from './interrupted.ts';
import { findMisread, withDigitsRestored } from './misread.ts';
import { type Hit, type Needle, needlesOf } from './needle.ts';
import type { Pattern } from './pattern.ts';
import { createPrefilter, findOccurrences, type Occurrence } from './prefilter.ts';
import { isName } from './whole-name.ts';

export type { Hit };

/** Finds the rules in valid UTF-8: sorted by start, and with no two hits of one rule overlapping. */
export type Matcher = (text: Buffer, options?: MatchOptions) => Hit[];

export interface MatchOptions {
  /** Tolerate misread letters. */
  ocr?: boolean;
  /** The range that patterns see, so that they cannot match in the markers around it. */
  from?: number;
  to?: number;
  /** Where another engine saw a name. These are judged like the prefilter's own. */
  proposed?: readonly { start: number; end: number }[];
}

export async function createMatcher(rules: readonly Rule[]): Promise<Matcher> {
  const fold = createFold(
    rules.flatMap(({ names, except = [] }) => (except.length > 0 ? [...names, ...except] : names)),
  );
  const needles = needlesOf(rules, fold);
  const prefilter = createPrefilter([...needles, ...openingsOf(needles, fold)], fold);
  const patterns: { rule: number; pattern: Pattern }[] = [];
  for (let rule = 0; rule < rules.length; rule++) {
    const source = rules[rule]?.pattern;
    if (source !== undefined) patterns.push({ rule, pattern: (await import('./pattern.ts')).compilePattern(source) });
  }

  let bySymbols: Map<string, Needle> | undefined;

  return (text, { ocr = false, from = 0, to = text.length, proposed = [] } = {}) => {
    const hits: Hit[] = [];
    const exceptions: Hit[] = [];
    const record = ({ rule, isException }: Needle, start: number, end: number): void => {
      (isException ? exceptions : hits).push({ rule, start, end });
    };
    const judge = ({ needle, start, end }: Occurrence): void => {
      if (isOpening(needle)) findInterrupted(text, start, end, needle, fold, record);
      else if (isName(text, start, end, needle, fold, ocr)) record(needle, start, end);
    };
    findOccurrences(prefilter, text, judge);
    for (const { start, end } of proposed) {
      bySymbols ??= new Map(needles.flatMap((needle) => (needle.isException ? [] : [[needle.symbols, needle]])));
      const needle = bySymbols.get(foldText(text.toString('utf8', start, end), fold));
      if (needle) judge({ needle, start, end });
    }
    if (ocr) findMisread(text, needles, fold, record);
    if (patterns.length > 0) {
      const decoded = text.toString('utf8', from, to);
      for (const reading of new Set([decoded, asTyped(decoded), ocr ? withDigitsRestored(decoded) : decoded])) {
        for (const { rule, pattern } of patterns) findPattern(decoded, pattern(reading), from, rule, hits);
      }
    }
    return settle(text, hits, exceptions);
  };
}

/** Text of the same length with typeset hyphens and spaces made plain, and a line break after a hyphen moved on. */
function asTyped(text: string): string {
  return text
    .replace(/[\u2010-\u2013\u2212]/g, '-')
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(/-(\r?\n[ \t]{0,40})(?<=\w-\s+)(\w+)/g, '-$2$1');
}

function findPattern(text: string, matches: ReturnType<Pattern>, base: number, rule: number, hits: Hit[]): void {
  let index = 0;
  let offset = base;
  const advance = (to: number): number => {
    offset += Buffer.byteLength(text.slice(index, to));
    index = to;
    return offset;
  };
  for (const [start, end] of matches) hits.push({ rule, start: advance(start), end: advance(end) });
}

const isPunctuation = (byte = 0): boolean => /[^A-Za-z\d\x80-\xff]/.test(String.fromCharCode(byte));
const inOrder = (a: Hit, b: Hit): number => a.start - b.start || b.end - a.end || a.rule - b.rule;

/** Drops hits that lie within an excepted phrase of their rule, and joins those of one rule that overlap. */
function settle(text: Buffer, hits: Hit[], exceptions: Hit[]): Hit[] {
  if (hits.length === 0) return hits;
  exceptions.sort(inOrder);
  const exceptedUntil = new Map<number, number>();
  const latest = new Map<number, Hit>();
  let passed = 0;
  return hits.sort(inOrder).filter((hit) => {
    // A phrase is found from its first letter to its last, and a pattern's match may have punctuation around that.
    let { start, end } = hit;
    while (start < end && isPunctuation(text[start])) start++;
    while (end > start && isPunctuation(text[end - 1])) end--;
    for (let next = exceptions[passed]; next && next.start <= start; next = exceptions[++passed]) {
      exceptedUntil.set(next.rule, Math.max(next.end, exceptedUntil.get(next.rule) ?? 0));
    }
    if (end <= (exceptedUntil.get(hit.rule) ?? 0)) return false;
    const previous = latest.get(hit.rule);
    if (previous && hit.start < previous.end) {
      previous.end = Math.max(previous.end, hit.end);
      return false;
    }
    latest.set(hit.rule, hit);
    return true;
  });
}
