import type { Rule } from './rule.ts';

const SCRIPTS = (
  'Latin Cyrillic Greek Armenian Georgian Hebrew Arabic Syriac Thaana Devanagari Bengali Gurmukhi Gujarati Oriya Tamil ' +
  'Telugu Kannada Malayalam Sinhala Thai Lao Tibetan Myanmar Khmer Mongolian Ethiopic Cherokee Hangul Hiragana Katakana Han'
).split(' ');

/** The Unicode scripts of the letters beyond ASCII in the rules. A script that is not listed above is "Other". */
export function scriptsOf(rules: readonly Rule[]): string[] {
  const all = rules.map(({ names, pattern, samples }) =>
    pattern === undefined ? names.join('') : `${pattern}${samples}`,
  );
  const letters = all.join('').replace(/[\0-\x7f]+/g, '');
  if (letters === '') return [];
  const found = SCRIPTS.filter((script) => new RegExp(`\\p{sc=${script}}`, 'u').test(letters));
  const listed = new RegExp(`[${[...found, 'Common'].map((script) => `\\p{sc=${script}}`).join('')}]`, 'gu');
  return /\p{L}/u.test(letters.replace(listed, '')) ? [...found, 'Other'] : found;
}
