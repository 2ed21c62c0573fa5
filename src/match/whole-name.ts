// Decides whether a person would recognise a name in text that has its letters.
import { sliceText } from '../io/utf8.ts';
import { isLegalForm } from '../words/name-words.ts';
import { factsOf } from '../words/words.ts';
import { endEdge, isChance, type Span, startEdge } from './edges.ts';
import type { Fold } from './fold.ts';
import {
  areHarmless,
  breaksIn,
  DISGUISABLE,
  isLetterSpaced,
  isSameLetters,
  type Letter,
  lacksAmpersand,
  lettersOf,
} from './letters.ts';
import type { Needle } from './needle.ts';

/** From this many letters a name is unmistakable: it may run on into other letters, or be broken by any separator. */
export const LONG_NAME = 10;
const CONTEXT = 100;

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

/** A longer tail, as in "resource field", is told from a name run into other text by its case and the word's length. */
function isTailOfWord({ before, matched }: Span): boolean {
  return /^\S{1,5}\s+\p{L}/u.test(matched) || (/^\p{Ll}{6,7} \p{Ll}/u.test(matched) && /\p{L}{2}$/u.test(before));
}

/** Case as far as OCR can tell it: whether the first letter is a capital, and whether any is small. */
function isSameCase({ matched }: Span, { spelling }: Needle): boolean {
  return [/^\p{Lu}/u, /\p{Ll}.*\p{Ll}/u].every((test) => test.test(matched) === test.test(spelling));
}

/** OCR has its own tolerance for letters, so there only the case is compared. */
function isSpeltAlike(span: Span, letters: Letter[], needle: Needle, ocr: boolean): boolean {
  if (needle.condition === 'same-case')
    return ocr ? isSameCase(span, needle) : isSameSpelling(span.matched, needle.spelling);
  return ocr || isSameLetters(letters, needle, span.matched);
}

/** A name that is long enough is still recognised with any separator inside its words. */
function mayBeBrokenAnywhere(needle: Needle, ocr: boolean): boolean {
  const size = needle.symbols.length;
  return isLongName(needle) || (needle.condition === 'same-case' && size >= LONG_NAME) || (ocr && size >= DISGUISABLE);
}

/** The shorter and the more broken a name is, the clearer the edges of its match must be. */
function hasClearEdges(span: Span, needle: Needle, breakCount: number, isUnbroken: boolean): boolean {
  const size = needle.symbols.length;
  const edges = [startEdge(span), endEdge(span)];
  if (isLongName(needle)) {
    // A long name may run on, but the tail of one word and the next word are not it: "Arch Capital", "research capital".
    return !edges.includes('none') || (isUnbroken && (edges[0] !== 'none' || !isTailOfWord(span)));
  }
  const isSoft = edges.includes('soft');
  const needsSeparators = breakCount > (size > 3 ? 1 : 0) || (size <= 2 && needle.condition !== 'same-case');
  return !edges.includes('none') && !(isSoft && needsSeparators) && !isChance(span, needle.spelling, !isSoft);
}

/** Whether small letters run on at either end, other than into a legal form. `edges.ts` would find no edge there. */
function runsOnInSmallLetters(text: Buffer, start: number, end: number): boolean {
  if (isLower(text[start - 1]) && isLower(text[start])) return true;
  if (!isLower(text[end]) || !isLower(text[end - 1])) return false;
  let tailEnd = end;
  while (isLower((text[tailEnd] ?? 0) | 0x20) && tailEnd < end + CONTEXT) tailEnd++;
  return (text[tailEnd] ?? 0) < 0x80 && !isLegalForm(text.toString('latin1', end, tailEnd));
}

export function isName(text: Buffer, start: number, end: number, needle: Needle, fold: Fold, ocr: boolean): boolean {
  // The usual case by far: a short name within a longer word.
  if (!isLongName(needle) && runsOnInSmallLetters(text, start, end)) return false;
  if (standsAlone(text, start, end, needle)) return true;

  const span = spanAt(text, start, end);
  const letters = lettersOf(span.matched, fold);
  if (
    !isSpeltAlike(span, letters, needle, ocr) ||
    lacksAmpersand(letters, needle, fold) ||
    isOrdinaryPhrase(span, needle)
  )
    return false;
  const size = needle.symbols.length;
  const breaks = breaksIn(letters, needle, fold);
  const isUnbroken = areHarmless(breaks, size) || isLetterSpaced(letters, breaks, size);
  return (isUnbroken || mayBeBrokenAnywhere(needle, ocr)) && hasClearEdges(span, needle, breaks.length, isUnbroken);
}
