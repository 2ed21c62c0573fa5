// Whether a match lies within an allowed phrase. The review page runs the source of these functions, so that it shows
// what the next scan will decide. They must therefore use nothing but each other.
import type { Surroundings } from './context.ts';

/** The text around a match as phrases are compared, and where in it the match stands. */
export interface PlainSpan {
  text: string;
  start: number;
  end: number;
}

/**
 * Without case and accents, and with one space between words. The end of a sentence stays as a full stop, so that
 * "I met Paul. Fox signed" does not hold the phrase "Paul Fox".
 */
export function plainText(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, (gap) => (/[.!?]\s/.test(gap) ? ' . ' : ' '));
}

export function plainPhrase(text: string): string {
  return plainText(text).replace(/^[ .]+|[ .]+$/g, '');
}

export function plainSpan({ before, matched, after }: Surroundings): PlainSpan {
  // Punctuation at either end of a pattern's match joins the gap beside it.
  const [, lead = '', match = '', trail = ''] = /^([^\p{L}\p{N}]*)(.*?)([^\p{L}\p{N}]*)$/su.exec(matched) ?? [];
  const head = plainText(before + lead);
  const start = head.length;
  const text = head + plainText(match);
  return { text: text + plainText(trail + after), start, end: text.length };
}

/** The phrase must hold the whole match, and begin and end on the edge of a word or of the match. */
export function liesWithin(phrase: string, { text, start, end }: PlainSpan): boolean {
  const isEdge = (at: number): boolean =>
    [0, start, end, text.length].includes(at) ||
    /[ \p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(text.slice(at - 1, at + 1));
  if (phrase === '') return false;
  for (let at = text.indexOf(phrase); at >= 0 && at <= start; at = text.indexOf(phrase, at + 1))
    if (at + phrase.length >= end && isEdge(at) && isEdge(at + phrase.length)) return true;
  return false;
}
