import { sliceText } from '../io/utf8.ts';
import { isLegalForm } from '../words/name-words.ts';
import { factsOf } from '../words/words.ts';
import { endEdge, isChance, type Span, startEdge, UNSPACED } from './edges.ts';
import { type Fold, INVISIBLE } from './fold.ts';
import type { Needle } from './needle.ts';

/** From this many letters a name is unmistakable: it may run on into other letters, or be broken by any separator. */
export const LONG_NAME = 10;
/** From this many letters, 1 may stand for l and 0 for o outside OCR too. */
const DISGUISABLE = 6;
const CONTEXT = 100;

/** What can fall inside a word: a line break with its hyphen and comment marks, emphasis, joined string literals. */
const LINE_BREAK = /^(?:[-\u2010\u2011\u00ac\\]?[ \t]*[\r\n\f][\s/#*>;%|-]*)$/;
const INLINE_BREAK = /^(?:[*~`]+|__|[*~`]*[[\]][*~`]*|['"`]\s*[+.]?\s*['"`])$/;
/** The braces and commands of TeX's accents: M{\"u}ller, {\O}str{\o}m. */
const TEX_ACCENT = /^(?:\}*\{?\\["'`^~=.]?\{?\\?|\}+|\{\})$/;
const LETTER_SPACE = /^(?:\s+|[.\u00b7\u2022-]\s?)$/;

/** A text as its spelling characters, each with the visible separators before it. */
interface Letter {
  character: string;
  symbols: string;
  /** The index of its first symbol. */
  index: number;
  gap: string;
}

function lettersOf(text: string, fold: Fold): Letter[] {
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
function isSameLetters(letters: Letter[], { symbols }: Needle, matched: string): boolean {
  return letters.every(({ character, symbols: spelled, index }) => {
    if (symbols.startsWith(spelled, index)) return true;
    if (symbols.length < DISGUISABLE || /\d/.test(symbols.charAt(index))) return false;
    const isCapitalI = character === 'I' && /[a-z]/.test(matched);
    return isCapitalI || !/[a-z]/i.test(character) || (character === 'l' && index === 0);
  });
}

function isSameSpelling(matched: string, spelling: string): boolean {
  const bare = (text: string): string => text.replace(/[^\p{L}\p{M}\p{Nd}]/gu, '').normalize('NFKC');
  return bare(matched) === bare(spelling);
}

export function spanAt(text: Buffer, start: number, end: number): Span {
  const after = sliceText(text, end, end + CONTEXT);
  const accents = /^\p{M}*/u.exec(after)?.[0] ?? '';
  const matched = text.toString('utf8', start, end) + accents;
  return { before: sliceText(text, start - CONTEXT, start), matched, after: after.slice(accents.length) };
}

const isLower = (byte = 0): boolean => byte >= 0x61 && byte <= 0x7a;

const isPlainSeparator = (byte = 0x20): boolean => byte <= 0x20 || byte === 0x2e;

/** The name as it is registered, between spaces or full stops: nothing is left to judge. */
function standsAlone(text: Buffer, start: number, end: number, { spelling }: Needle): boolean {
  if (end - start !== spelling.length || !isPlainSeparator(text[start - 1]) || !isPlainSeparator(text[end]))
    return false;
  for (let offset = start; offset < end; offset++)
    if (text[offset] !== spelling.charCodeAt(offset - start)) return false;
  return true;
}

/** Everyday words that spell a name by chance: "the service now returns" for ServiceNow, `match.group(1)` for Match Group. */
function isOrdinaryPhrase({ matched, after }: Span, { spelling, form }: Needle): boolean {
  const words = matched.split(/[^\p{L}\p{Nd}]+/u);
  if (
    words.length === 1 ||
    !words.every((word) => factsOf(word).isEveryday || isLegalForm(word)) ||
    (words.length > 2 && words.every((word) => word.length <= 2))
  )
    return false;
  const hasLowerCaseWord = words.some((word) => /^\p{Ll}/u.test(word));
  const isSplit =
    words.length > spelling.split(/[^\p{L}\p{Nd}-]+/u).length && /\s/.test(matched) && !/-\s*\n/.test(matched);
  // "Service Now" is ServiceNow, but the White House is not the surname Whitehouse.
  if (isSplit) return hasLowerCaseWord || /[^\p{L} ]/u.test(matched) || form === 'surname';
  const isMember = /^\w+\.[a-z]+$/.test(matched) && /^(?:\(|s?`|s\b)/.test(after);
  return hasLowerCaseWord && (isMember || (/[:;=$({%@]|\. /.test(matched) && !/[:(@]|\. /.test(spelling)));
}

/** Whether a needle may run on into other letters, at either end. */
export function isLongName({ symbols, condition }: Needle): boolean {
  return symbols.length >= LONG_NAME && (condition === 'anywhere' || condition === 'rare-word');
}

/** Whether a person would recognise the name in text that has its symbols: "What counts as a name". */
export function isName(text: Buffer, start: number, end: number, needle: Needle, fold: Fold, ocr: boolean): boolean {
  const size = needle.symbols.length;
  const isExact = needle.condition === 'same-case';
  const isLong = isLongName(needle);
  // The usual case by far, settled without making a string: a short name at the end of a longer word.
  if (!isLong && isLower(text[start - 1]) && isLower(text[start])) return false;
  if (standsAlone(text, start, end, needle)) return true;

  const span = spanAt(text, start, end);
  const letters = lettersOf(span.matched, fold);
  if (
    !ocr &&
    !(isExact ? isSameSpelling(span.matched, needle.spelling) : isSameLetters(letters, needle, span.matched))
  ) {
    return false;
  }
  if (ocr && isExact && !isSameCase(span, needle)) return false;

  const starts = wordStartsOf(needle, fold);
  // Without its ampersand, "AT&T" is just "at t".
  if (
    size < DISGUISABLE &&
    letters.some(({ index, gap }) => starts.get(index)?.includes('&') && /^[^&+_-]+$/.test(gap))
  ) {
    return false;
  }
  if (isOrdinaryPhrase(span, needle)) return false;
  const breaks = letters.filter(({ index, gap }) => gap && !starts.has(index));
  // Letter spacing parts every letter, but for a kerned pair in a longer name: "r of e" is no spaced "Rofe".
  const unspaced = letters.filter(({ index, gap }) => index > 0 && !gap).length;
  const isWhole =
    breaks.every(
      ({ character, gap }) =>
        LINE_BREAK.test(gap) ||
        (size > 3 &&
          (INLINE_BREAK.test(gap) ||
            (TEX_ACCENT.test(gap) &&
              /\\[^a-z]|[{}]/i.test(span.matched) &&
              /\\/.test(span.before.slice(-1) + span.matched)))) ||
        (UNSPACED.test(character) && /^[\s・]+$/.test(gap)),
    ) ||
    (breaks.length >= 2 &&
      unspaced <= Math.max(0, (size - 4) >> 1) &&
      breaks.every(({ gap }) => LETTER_SPACE.test(gap)));
  if (!isWhole && (size < LONG_NAME || !(isLong || isExact)) && !(ocr && size >= DISGUISABLE)) return false;

  const edges = [startEdge(span), endEdge(span)];
  if (!isLong && breaks.length > Number(size > 3) && edges.includes('soft')) return false;
  if (size <= 2 && edges.includes('soft') && !isExact) return false;
  if (!edges.includes('none')) return isLong || !isChance(span, needle.spelling, !edges.includes('soft'));
  // A long name may run on, but the tail of one word and the next word are not it: "Arch Capital", "research capital".
  return isLong && isWhole && (edges[0] !== 'none' || !isTailOfWord(span));
}

/** A longer tail, as in "resource field", is told from a name run into other text by its case and the word's length. */
function isTailOfWord({ before, matched }: Span): boolean {
  return /^\S{1,5}\s+\p{L}/u.test(matched) || (/^\p{Ll}{6,7} \p{Ll}/u.test(matched) && /\p{L}{2}$/u.test(before));
}

/** Case as far as OCR can tell it: whether the first letter is a capital, and whether any is small. */
function isSameCase({ matched }: Span, { spelling }: Needle): boolean {
  return [/^\p{Lu}/u, /\p{Ll}.*\p{Ll}/u].every((test) => test.test(matched) === test.test(spelling));
}
