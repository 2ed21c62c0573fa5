// One function for each condition under which a spelling counts. Each is given a place where the spelling's letters stand.
import { factsOf } from '../words/words.ts';
import { isDomainLabel, isLogin, isWholeAddress } from './context/addresses.ts';
import { isCapitalised, isInCapitals, isLowerCase, standsInProse } from './context/neighbours.ts';
import { isOtherPerson, isSurnameThenGivenName, personAround } from './context/people.ts';
import { isCapitalisedWord, isWrittenAsName } from './context/written-as-name.ts';
import { endEdge, isChance, type Span, startEdge } from './edges.ts';
import type { Fold } from './fold.ts';
import type { Form } from './forms.ts';
import type { Condition } from './names/sought.ts';
import type { Needle } from './needle.ts';
import { isName, spanAt } from './whole-name.ts';

/** What stays the same while one text is searched. */
export interface Search {
  text: Buffer;
  fold: Fold;
  ocr: boolean;
  /** Whatever may be a listed name counts, since hiding too much does less harm than printing a name. */
  forMasking: boolean;
  isListedWord(word: string): boolean;
}

export interface Mention {
  /**
   * - `match`: it counts.
   * - `bare`: a word alone. It counts unless the text has given that word to somebody else before.
   * - `weak`: a common surname alone. It counts only once the text has named the person.
   * - `other-person`: it stands in somebody else's name.
   * - `passed-over`: an everyday word that is not written as a name.
   */
  strength: 'match' | 'bare' | 'weak' | 'other-person' | 'passed-over';
  needle: Needle;
  form: Form;
  start: number;
  end: number;
}

type Check = (search: Search, needle: Needle, start: number, end: number) => Mention | undefined;

const mention = (
  strength: Mention['strength'],
  needle: Needle,
  start: number,
  end: number,
  form = needle.form,
): Mention => ({ strength, needle, form, start, end });
const bytesOf = (text: string): number => Buffer.byteLength(text);
const isAsciiLower = (byte = 0): boolean => byte >= 0x61 && byte <= 0x7a;
const isAsciiLetter = (byte = 0): boolean => isAsciiLower(byte | 0x20);
const standsWhole = ({ text, fold, ocr }: Search, needle: Needle, start: number, end: number): boolean =>
  isName(text, start, end, needle, fold, ocr);

/** Most places where an everyday word's letters stand are inside other words. This tells without making a string. */
function isInsideWord(text: Buffer, start: number, end: number): boolean {
  return isAsciiLetter(text[start - 1]) || isAsciiLetter(text[end]);
}

/** One word of a name, which may also be a word of somebody else's. The listed name itself, and the subject's, always count. */
export function loneWord(search: Search, needle: Needle, start: number, end: number, form = needle.form): Mention {
  const isRareListedName = form === 'full' && needle.condition !== 'written-as-name';
  if (search.forMasking || isRareListedName || needle.isSubject) return mention('match', needle, start, end, form);
  const span = spanAt(search.text, start, end);
  if (isOtherPerson(span, needle.person, search.isListedWord)) return mention('other-person', needle, start, end, form);
  return mention(isCapitalised(span.matched) && standsInProse(span) ? 'bare' : 'match', needle, start, end, form);
}

const LONGEST_ENDING = 4;

/** The letters that run on into a match on either side, in its own case. */
function runOn({ before, matched, after }: Span): { head: string; tail: string } {
  const isUpper = isInCapitals(matched);
  const tail = (isUpper ? /^\p{Lu}*/u : /^\p{Ll}*/u).exec(after)?.[0] ?? '';
  const head = isCapitalised(matched)
    ? ''
    : ((isUpper ? /\p{Lu}*$/u : /\p{Lu}?\p{Ll}*$/u).exec(before.slice(-30))?.[0] ?? '');
  return { head, tail };
}

/** "Halvorsenem", "halvorsenshipping" and "teamhalvorsen", as long as the longer word is not one of its own. */
const withEnding: Check = (search, needle, start, end) => {
  const span = spanAt(search.text, start, end);
  const { head, tail } = runOn(span);
  const size = needle.symbols.length;
  const word = head + span.matched + tail;
  if (word === span.matched || /\P{L}/u.test(span.matched) || factsOf(word).isKnown) return undefined;
  const [from, to] = [start - bytesOf(head), end + bytesOf(tail)];
  const whole = spanAt(search.text, from, to);
  if (startEdge(whole) === 'none' || endEdge(whole) === 'none' || isChance(whole, needle.spelling, false))
    return undefined;
  if (!isName(Buffer.from(span.matched), 0, bytesOf(span.matched), needle, search.fold, false)) return undefined;

  // The shorter the word, the likelier that another word begins with it.
  const isLongEnough = size >= (isLowerCase(word) ? 7 : 5);
  const isEnding =
    needle.condition === 'stem'
      ? /^[aeiouyаеиоуыюяęąěů]/iu.test(tail) && isCapitalised(word)
      : isLongEnough || (tail === 's' && isCapitalised(word));
  if (head === '' && tail.length <= LONGEST_ENDING && isEnding) return loneWord(search, needle, from, to, 'inflected');
  const isWordOrNothing = (part: string): boolean =>
    part === '' || (part.length >= 3 && factsOf(part).isEveryday) || part === 'my';
  const isCompound = needle.condition === 'rare-word' && size >= 6 && isWordOrNothing(head) && isWordOrNothing(tail);
  return isCompound ? mention('match', needle, from, to, 'rare-word') : undefined;
};

const anywhere: Check = (search, needle, start, end) => {
  if (!standsWhole(search, needle, start, end)) return undefined;
  const isOneWord = !needle.isException && !/[\s,]/.test(needle.spelling);
  return isOneWord ? loneWord(search, needle, start, end) : mention('match', needle, start, end);
};

const rareWord: Check = (search, needle, start, end) => {
  if (needle.symbols.length < 6 && isAsciiLower(search.text[start - 1]) && isAsciiLower(search.text[start]))
    return undefined;
  return anywhere(search, needle, start, end) ?? withEnding(search, needle, start, end);
};

const stem: Check = (search, needle, start, end) =>
  isAsciiLower(search.text[start]) ? undefined : withEnding(search, needle, start, end);

/** An everyday word counts as a domain's label in any case, and otherwise where `isNameHere` says so. */
function everyday(isNameHere: (span: Span, spelling: string) => boolean): Check {
  return (search, needle, start, end) => {
    const { text, forMasking } = search;
    if (forMasking && (needle.form === 'full' || needle.form === 'without-legal-form' || !isAsciiLower(text[start])))
      return anywhere(search, needle, start, end);
    if (isInsideWord(text, start, end)) return undefined;
    const mayBeDomain = text[end] === 0x2e && isAsciiLetter(text[end + 1]);
    if (isAsciiLower(text[start]) && !mayBeDomain)
      return end - start === needle.spelling.length ? mention('passed-over', needle, start, end) : undefined;
    if (!standsWhole(search, needle, start, end)) return undefined;
    const span = spanAt(text, start, end);
    if (mayBeDomain && isDomainLabel(span)) return mention('match', needle, start, end, 'domain');
    if (!isNameHere(span, needle.spelling)) return mention('passed-over', needle, start, end);
    return /\s/.test(needle.spelling)
      ? mention('match', needle, start, end)
      : loneWord(search, needle, start, end, needle.form);
  };
}

/** "HP" and "H.P.", but not the "F5" of a colour or a hex dump. */
function isAbbreviationHere(span: Span): boolean {
  const { before, matched, after } = span;
  const isInHex =
    /^[\dA-F]+$/.test(matched) && (/(?:#|\b[\dA-F]{2}[ :,-])$/.test(before) || /^[ :,-][\dA-F]{2}\b/.test(after));
  return (
    isInCapitals(matched) &&
    /^[\p{L}\p{Nd}]+$|^(?:[\p{Lu}\d]+[.&] ?)+[\p{Lu}\d]+$/u.test(matched) &&
    standsInProse(span) &&
    !isInHex &&
    !isChance(span, matched, true) &&
    !/[+/#-]$/.test(before)
  );
}

const withContext =
  (holds: (span: Span, needle: Needle, search: Search) => boolean): Check =>
  (search, needle, start, end) =>
    !isInsideWord(search.text, start, end) && holds(spanAt(search.text, start, end), needle, search)
      ? mention('match', needle, start, end)
      : undefined;

const surnameFirst: Check = (search, needle, start, end) => {
  if (!needle.person || !standsWhole(search, needle, start, end)) return undefined;
  const span = spanAt(search.text, start, end);
  const isOrdinaryPhrase =
    isLowerCase(span.matched) && needle.spelling.split(', ').every((word) => factsOf(word).isVeryCommon);
  const holds = isOrdinaryPhrase ? isLogin(span) : isSurnameThenGivenName(span, needle.person, search.isListedWord);
  return holds || search.forMasking ? mention('match', needle, start, end) : undefined;
};

const withPerson: Check = (search, needle, start, end) => {
  const { text } = search;
  if (
    !needle.person ||
    isAsciiLower(text[start]) ||
    isInsideWord(text, start, end) ||
    !standsWhole(search, needle, start, end)
  )
    return undefined;
  const span = spanAt(text, start, end);
  const around = personAround(span, needle.person);
  if (around) {
    const from = start - bytesOf(span.before.slice(span.before.length - around.from));
    const to = end + bytesOf(span.after.slice(0, around.to));
    return mention(
      around.form === 'title-and-surname' && !search.forMasking ? 'bare' : 'match',
      needle,
      from,
      to,
      around.form,
    );
  }
  if (search.forMasking) return mention('match', needle, start, end, 'surname');
  if (isOtherPerson(span, needle.person, search.isListedWord)) return mention('other-person', needle, start, end);
  return isCapitalisedWord(span) ? mention('weak', needle, start, end, 'surname') : undefined;
};

export const CONDITIONS: Record<Condition, Check> = {
  anywhere,
  'same-case': (search, needle, start, end) =>
    standsWhole(search, needle, start, end) ? mention('match', needle, start, end) : undefined,
  'rare-word': rareWord,
  stem,
  'written-as-name': everyday(isWrittenAsName),
  capitalised: everyday(isCapitalisedWord),
  capitals: everyday(isAbbreviationHere),
  address: withContext((span, { spelling }) => isWholeAddress(span, spelling)),
  login: withContext((span, _, { forMasking }) => isLogin(span) || (forMasking && !/\s/.test(span.matched))),
  'surname-first': surnameFirst,
  'with-person': withPerson,
};
