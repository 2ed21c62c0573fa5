// The matcher passes over `falcon-plan.pdf`, since "falcon" is an everyday word. Beside a finding of Project Falcon,
// that path gives the name away. So a mask also looks for a name's spellings with no regard to how they are written.
import { formsOf } from '../match/names/derive.ts';
import type { Rule } from '../registry/rule.ts';
import { factsOf, plainWord } from '../words/words.ts';
import type { RawFinding } from './raw-finding.ts';

/** A word ends at a separator, a change of case, or between a letter and a digit. */
const WORD = /\p{Lu}?[\p{Ll}\p{M}]+|[\p{Lu}\p{M}]+(?!\p{Ll})|\p{N}+|[\p{L}\p{M}]+/gu;
/** A spelling of this length also counts where it is run together with other letters: `falconplan`. */
const SHORTEST_IN_COMPOUND = 4;
const LONGEST = 80;

export type Range = { start: number; end: number };

const lettersOf = (text: string): string => plainWord(text).replace(/[^\p{L}\p{N}]/gu, '');

export function spellingsOfRules(rules: readonly Rule[]): string[] {
  return rules.flatMap((rule) => formsOf(rule).map(({ spelling }) => spelling));
}

/** What these findings matched, and every other spelling of their rules. */
export function spellingsOfFindings(findings: readonly RawFinding[], rules: readonly Rule[]): string[] {
  const ofRegistry = findings.filter(({ rule }) => typeof rule === 'number');
  const found = new Set(ofRegistry.map(({ rule }) => rule));
  const matched = new Set(ofRegistry.map(({ matched }) => matched));
  return [...matched, ...spellingsOfRules(rules.filter((_, index) => found.has(index)))];
}

/** Returns a function that finds these spellings in any case and with any separators, as ranges of whole words. */
export function spellingFinder(spellings: readonly string[]): (text: string) => Range[] {
  const sought = new Set(spellings.map(lettersOf).filter(({ length }) => length > 1 && length <= LONGEST));

  function isCompound(word: string): boolean {
    for (let length = SHORTEST_IN_COMPOUND; length < Math.min(word.length, LONGEST); length++)
      if (sought.has(word.slice(0, length)) || sought.has(word.slice(-length))) return !factsOf(word).isKnown;
    return false;
  }

  return (text) => {
    if (sought.size === 0) return [];
    const words = [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
      letters: lettersOf(word),
      start: index,
      end: index + word.length,
    }));
    return words.flatMap((first, at) => {
      let end = isCompound(first.letters) ? first.end : undefined;
      let joined = '';
      for (const word of words.slice(at, at + LONGEST)) {
        joined += word.letters;
        if (joined.length > LONGEST) break;
        if (sought.has(joined)) end = word.end;
      }
      return end === undefined ? [] : { start: first.start, end };
    });
  };
}
