// Rare words with one slip of the keyboard: a letter wrong, dropped or added, or two letters swapped.
import { factsOf, isWordOfItsOwn } from '../words/words.ts';
import { isCapitalised } from './context/neighbours.ts';
import { endEdge, isChance, startEdge } from './edges.ts';
import { type Fold, foldText } from './fold.ts';
import type { Needle } from './needle.ts';
import { spanAt } from './whole-name.ts';

/** A shorter word, as listed or as written, is one slip away from too many others. */
const SHORTEST_MISSPELT = 6;

/** Whether a needle's misspellings are sought. */
export const mayBeMisspelt = ({ condition, spelling }: Pick<Needle, 'condition' | 'spelling'>): boolean =>
  condition === 'rare-word' && /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]{6,30}$/u.test(spelling);

/** Whether two words differ by exactly one slip. */
function isOneSlipApart(one: string, other: string): boolean {
  let from = 0;
  while (from < one.length && one[from] === other[from]) from++;
  let [left, right] = [one.length, other.length];
  for (; left > from && right > from && one[left - 1] === other[right - 1]; right--) left--;
  if (left - from === 2 && right - from === 2) return one[from] === other[from + 1] && one[from + 1] === other[from];
  return Math.max(left, right) - from === 1;
}

const ENDINGS = ['e', 'y', 'al', 'ate', 'ion', 'ize', 'ous'];
const isStemOfEverydayWord = (word: string): boolean =>
  !isCapitalised(word) && ENDINGS.some((ending) => factsOf(word + ending).isEveryday);

/** Judges a word that the prefilter found to be near a needle. */
export function isMisspelling(text: Buffer, start: number, end: number, needle: Needle, fold: Fold): boolean {
  const word = text.toString('utf8', start, end);
  if (isWordOfItsOwn(word) || !isOneSlipApart(foldText(word, fold), needle.symbols)) return false;
  // The shortest names are a slip away from many abbreviations in code, so their slips need a capital.
  if (needle.symbols.length < SHORTEST_MISSPELT + Number(!isCapitalised(word))) return false;
  // The n of a \n is no letter, and a search index cuts the endings off everyday words.
  if (/\\[nrt]$/.test(text.toString('latin1', start - 1, start + 1)) || isStemOfEverydayWord(word)) return false;
  const span = spanAt(text, start, end);
  const edges = [startEdge(span), endEdge(span)];
  return !edges.includes('none') && !isChance(span, needle.spelling, !edges.includes('soft'));
}
