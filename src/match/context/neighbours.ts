// Reads the words on either side of a match.
import type { Span } from '../edges.ts';

/** A word next to a match, and what stands between the two. Both are empty at the end of the text. */
export interface Neighbour {
  word: string;
  gap: string;
}

const WORD_CHARACTER = /[\p{L}\p{M}\p{Nd}]/u;
const isWordCharacter = (character: string | undefined): boolean =>
  character !== undefined && WORD_CHARACTER.test(character);

export function lastWordOf(before: string): Neighbour {
  let end = before.length;
  while (end > 0 && !isWordCharacter(before[end - 1])) end--;
  let start = end;
  while (
    isWordCharacter(before[start - 1]) ||
    (/['’-]/.test(before[start - 1] ?? '') && isWordCharacter(before[start - 2]))
  )
    start--;
  return { word: before.slice(start, end), gap: before.slice(end) };
}

export function firstWordOf(after: string): Neighbour {
  const [, gap = '', word = ''] = /^([^\p{L}\p{M}\p{Nd}]*)([\p{L}\p{M}\p{Nd}]*)/u.exec(after) ?? [];
  return { word, gap };
}

/** The text before a neighbour that `lastWordOf` found in it. */
export const textBefore = (before: string, { word, gap }: Neighbour): string =>
  before.slice(0, before.length - word.length - gap.length);

export const isCapitalised = (word: string): boolean => /^\p{Lu}/u.test(word) && /\p{Ll}/u.test(word);
export const isLowerCase = (word: string): boolean => /^\p{Ll}/u.test(word);
export const isInCapitals = (word: string): boolean => /\p{Lu}/u.test(word) && !/\p{Ll}/u.test(word);

/** A space, or the break of a line that wraps, with the comment or quotation marks that open the next. */
export const isWordSpace = (gap: string): boolean =>
  /^(?:[ \u00a0~]{1,2}|[ \t]*\r?\n[ \t]*(?:(?:\/\/|#|>|\*)[ \t]+)?)$/.test(gap);

/** Whether a word with this gap and this text before it is the first of a sentence, a heading, an item or a cell. */
export function opensSentence({ word, gap }: Neighbour): boolean {
  return word === '' || /^\d/.test(word) || /[.!?:|>\t\n•\u2013\u2014]| {3}|- /.test(gap);
}

/** Whether the match is a word of running text, and not a part of an identifier, a path or a call. */
export function standsInProse({ before, after }: Span): boolean {
  const isConstructor = before.endsWith('= new ') && after.startsWith(';');
  return (
    !isConstructor &&
    !/(?:[\p{L}\p{Nd}_$@%&=<\\`]|[\p{L}\p{Nd})]\.|::|<\/|->)$/u.test(before.slice(-2)) &&
    !/^(?:[\p{L}\p{Nd}_(=\\`]|<[A-Z]|\[[^\d^]|\.[\p{L}_]|::| ?[={])/u.test(after)
  );
}
