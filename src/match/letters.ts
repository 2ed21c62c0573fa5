// Compares a match with its needle letter by letter: which shapes pass for a letter, and what may stand between two.
import { UNSPACED } from './edges.ts';
import { type Fold, INVISIBLE } from './fold.ts';
import type { Needle } from './needle.ts';

/** From this many letters, 1 may stand for l and 0 for o outside OCR too. */
export const DISGUISABLE = 6;

/** What can fall inside a word: a line break with its hyphen and comment marks, emphasis, joined string literals. */
const LINE_BREAK = /^(?:[-\u2010\u2011\u00ac\\]?[ \t]*[\r\n\f][\s/#*>;%|-]*)$/;
const INLINE_BREAK = /^(?:[*~`]+|__|[*~`]*[[\]][*~`]*|['"`]\s*[+.]?\s*['"`])$/;
const LETTER_SPACE = /^(?:\s+|[.\u00b7\u2022-]\s?)$/;

/** A text as its spelling characters, each with the visible separators before it. */
export interface Letter {
  character: string;
  symbols: string;
  /** The index of its first symbol. */
  index: number;
  gap: string;
}

export function lettersOf(text: string, fold: Fold): Letter[] {
  const letters: Letter[] = [];
  let gap = '';
  let index = 0;
  for (const character of text) {
    const symbols = fold(character.codePointAt(0) ?? 0);
    if (symbols === '') {
      if (!INVISIBLE.test(character)) gap += character;
      continue;
    }
    letters.push({ character, symbols, index, gap });
    index += symbols.length;
    gap = '';
  }
  return letters;
}

const wordStarts = new WeakMap<Needle, Map<number, string>>();

/** Where each later word of the name starts, and what the name has before it. */
function wordStartsOf(needle: Needle, fold: Fold): Map<number, string> {
  let starts = wordStarts.get(needle);
  if (starts) return starts;
  starts = new Map();
  let previous = '';
  for (const { character, index, gap } of lettersOf(needle.spelling, fold)) {
    // A short name is not joined across tokens: "python3 -m" is no 3M.
    const isNewWord =
      needle.symbols.length >= DISGUISABLE && /\p{Ll}\p{Lu}|\p{L}\d|\d\p{L}/u.test(previous + character);
    if (gap || isNewWord || UNSPACED.test(previous) !== UNSPACED.test(character)) starts.set(index, gap);
    previous = character;
  }
  wordStarts.set(needle, starts);
  return starts;
}

/** The prefilter lets i, l and 1, and o and 0, pass for each other. A reader does so only where the shapes agree. */
export function isSameLetters(letters: Letter[], { symbols }: Needle, matched: string): boolean {
  return letters.every(({ character, symbols: spelled, index }) => {
    if (symbols.startsWith(spelled, index)) return true;
    if (symbols.length < DISGUISABLE || /\d/.test(symbols.charAt(index))) return false;
    const isCapitalI = character === 'I' && /[a-z]/.test(matched);
    return isCapitalI || !/[a-z]/i.test(character) || (character === 'l' && index === 0);
  });
}

/** The letters that have a separator before them where the name has none. */
export function breaksIn(letters: Letter[], needle: Needle, fold: Fold): Letter[] {
  const starts = wordStartsOf(needle, fold);
  return letters.filter(({ index, gap }) => gap && !starts.has(index));
}

/** Without its ampersand, "AT&T" is just "at t". */
export function lacksAmpersand(letters: Letter[], needle: Needle, fold: Fold): boolean {
  const starts = wordStartsOf(needle, fold);
  return (
    needle.symbols.length < DISGUISABLE &&
    letters.some(({ index, gap }) => starts.get(index)?.includes('&') && /^[^&+_-]+$/.test(gap))
  );
}

/** Whether a reader passes over each break, as at a line's end. `size` is the number of the name's symbols. */
export function areHarmless(breaks: Letter[], size: number): boolean {
  return breaks.every(
    ({ character, gap }) =>
      LINE_BREAK.test(gap) ||
      (size > 3 && INLINE_BREAK.test(gap)) ||
      (UNSPACED.test(character) && /^[\s・]+$/.test(gap)),
  );
}

/** Letter spacing parts every letter, but for a kerned pair in a longer name: "r of e" is no spaced "Rofe". */
export function isLetterSpaced(letters: Letter[], breaks: Letter[], size: number): boolean {
  // 1.1.1 is a version, and not a spaced 111.
  if (letters.every(({ character, gap }) => /^\.?\d$/.test(gap + character))) return false;
  const unspaced = letters.filter(({ index, gap }) => index > 0 && !gap).length;
  return (
    breaks.length >= 2 && unspaced <= Math.max(0, (size - 4) >> 1) && breaks.every(({ gap }) => LETTER_SPACE.test(gap))
  );
}
