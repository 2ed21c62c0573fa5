// The conditions for spellings that count in any case: whole names of several words, and rare words.
import { factsOf, isWordOfItsOwn, plainWord, withoutEdgeMarks } from '../../words/words.ts';
import { isLogin } from '../context/addresses.ts';
import { isCapitalised, isInCapitals, standsInProse } from '../context/neighbours.ts';
import { followsGivenName, isOtherPerson } from '../context/other-person.ts';
import { endEdge, isChance, type Span, startEdge } from '../edges.ts';
import type { Form } from '../forms.ts';
import { loginInitials } from '../names/person-forms.ts';
import { isOrdinary } from '../names/word-forms.ts';
import type { Needle } from '../needle.ts';
import { isName, spanAt } from '../whole-name.ts';
import {
  bytesOf,
  type Check,
  isAsciiLetter,
  isAsciiLower,
  type Mention,
  mention,
  type Search,
  standsWhole,
} from './mention.ts';
import { withOwnNames } from './people.ts';

/** One word of a name, which may also be a word of somebody else's. */
export function loneWord(search: Search, needle: Needle, start: number, end: number, form = needle.form): Mention {
  // A rare word that is the whole entry may be meant as anyone's surname.
  if (form === 'full' && needle.condition !== 'written-as-name') return mention('match', needle, start, end, form);
  const span = spanAt(search.text, start, end);
  const named = withOwnNames(search, needle, span, start, end);
  if (named) return named;
  if (search.forMasking || needle.isSubject) return mention('match', needle, start, end, form);
  const isSomebodyElse =
    isOtherPerson(span, needle.person, search.isListedWord) || (form === 'misspelt' && followsGivenName(span));
  if (isSomebodyElse) return mention('other-person', needle, start, end, form);
  return mention(isCapitalised(span.matched) && standsInProse(span) ? 'bare' : 'match', needle, start, end, form);
}

/** The letters that run on into a match on either side, in its own case. */
interface RunOn {
  head: string;
  tail: string;
  word: string;
}

const LONGEST_HEAD = 30;

function runOn({ before, matched, after }: Span): RunOn {
  const isUpper = isInCapitals(matched);
  const tail = (isUpper ? /^\p{Lu}*/u : /^\p{Ll}*/u).exec(after)?.[0] ?? '';
  const head = isCapitalised(matched)
    ? ''
    : ((isUpper ? /\p{Lu}*$/u : /\p{Lu}?\p{Ll}*$/u).exec(before.slice(-LONGEST_HEAD))?.[0] ?? '');
  return { head, tail, word: head + matched + tail };
}

/** Makes another surname or a place of a word, and is no case ending in any language. */
const NAME_ENDING = /^(?:s?s[eo]n|man+|ton|ley|berg|ford|land|eau|ski|sky|ez)$/i;
/** The commonest case endings of the Germanic and Slavic languages and of Finnish. */
const USUAL_ENDING =
  /^(?:e?s|e?n|[aeiouyąę]m?|ens|o[wv]\p{L}{0,2}|ou|iem?|ach|ami|i?(?:n|ss[aä]|st[aä]|ll[aäe]|lt[aä])|\p{sc=Cyrillic}{1,3})$/u;
/** The endings that take the place of a last vowel in the Slavic and Baltic languages. */
const VOWEL_ENDING = /^(?:i?e[jm]?|[iyuoąęěůė]|ou|o[jsm]|ai|[аеиоуыюя][ймю]?)$/u;

/** "Halvorsenem". The shorter the word, the likelier that another word begins with it. */
function isInflected({ condition, symbols }: Needle, { head, tail, word }: RunOn): boolean {
  if (head !== '' || tail.length > 4 || NAME_ENDING.test(tail)) return false;
  if (condition === 'stem') return isCapitalised(word) && VOWEL_ENDING.test(tail);
  if (symbols.length >= 7) return true;
  return isCapitalised(word) && (symbols.length > 4 ? USUAL_ENDING.test(tail) : tail === 's');
}

/** A shorter word counts only from the start of a word on. */
export const SHORTEST_IN_COMPOUND = 6;

/** "halvorsenshipping" and "teamhalvorsen". */
function isCompound({ symbols }: Needle, { head, tail }: RunOn): boolean {
  return (
    symbols.length >= SHORTEST_IN_COMPOUND &&
    !NAME_ENDING.test(tail) &&
    [head, tail].every((part) => part === '' || part === 'my' || (part.length >= 3 && factsOf(part).isEveryday))
  );
}

/** "izorvane" and "zorvanei". A short one needs an address or a home folder around it. */
function isOwnLogin({ person, symbols }: Needle, { head, tail }: RunOn, span: Span): boolean {
  if (!person || (head !== '' && tail !== '') || isCapitalised(span.matched)) return false;
  return loginInitials(person).includes(plainWord(head + tail)) && (symbols.length >= 6 || isLogin(span));
}

function formOfLongerWord(needle: Needle, parts: RunOn, span: Span): Form | undefined {
  if (needle.condition === 'rare-word' && isOwnLogin(needle, parts, span)) return 'login';
  if (isWordOfItsOwn(parts.word)) return undefined;
  if (isInflected(needle, parts)) return 'inflected';
  return needle.condition === 'rare-word' && isCompound(needle, parts) ? 'rare-word' : undefined;
}

/** Whether the place is in a word of the dictionary, in small ASCII letters after its first. Most places are. */
function isInKnownWord(text: Buffer, start: number, end: number): boolean {
  let [from, to] = [start, start + 1];
  while (isAsciiLower(text[from]) && isAsciiLetter(text[from - 1]) && from > start - LONGEST_HEAD) from--;
  while (isAsciiLower(text[to]) && to < end + LONGEST_HEAD) to++;
  const isWhole = to >= end && (text[from - 1] ?? 0) < 0x80 && (text[to] ?? 0) < 0x80;
  return isWhole && factsOf(text.toString('latin1', from, to)).isKnown;
}

const insideLongerWord: Check = (search, needle, start, end) => {
  const isBroken = end - start > needle.symbols.length && search.text.subarray(start, end).every((byte) => byte < 0x80);
  if (isBroken || (!needle.person && isInKnownWord(search.text, start, end))) return undefined;
  const span = spanAt(search.text, start, end);
  const parts = runOn(span);
  // The letters of "enterAsync" that spell Entera belong to two words.
  const spansWords = /\p{Ll}\p{Lu}/u.test(span.matched) && span.matched !== needle.spelling;
  if (parts.word === span.matched || spansWords || /\P{L}/u.test(span.matched)) return undefined;
  const [from, to] = [start - bytesOf(parts.head), end + bytesOf(parts.tail)];
  const whole = spanAt(search.text, from, to);
  const form = formOfLongerWord(needle, parts, whole);
  if (!form || startEdge(whole) === 'none' || endEdge(whole) === 'none' || isChance(whole, needle.spelling, false))
    return undefined;
  if (!isName(Buffer.from(span.matched), 0, bytesOf(span.matched), needle, search.fold, false)) return undefined;
  return form === 'inflected' ? loneWord(search, needle, from, to, form) : mention('match', needle, from, to, form);
};

/** The letters of A&T also spell "at", and those of ProVision "provision". Written so, they are the everyday word. */
function spellsEverydayWord({ text }: Search, { spelling }: Needle, start: number, end: number): boolean {
  const matched = text.toString('utf8', start, end);
  if (!/^[A-Za-z]+$/.test(matched) || isOrdinary(spelling)) return false;
  const word =
    isAsciiLetter(text[start - 1]) || isAsciiLetter(text[end]) ? runOn(spanAt(text, start, end)).word : matched;
  return word !== withoutEdgeMarks(spelling) && factsOf(word).isEveryday;
}

export const anywhere: Check = (search, needle, start, end) => {
  if (!standsWhole(search, needle, start, end) || spellsEverydayWord(search, needle, start, end)) return undefined;
  const isOneWord = !needle.isException && !needle.spelling.includes(' ');
  return isOneWord ? loneWord(search, needle, start, end) : mention('match', needle, start, end);
};

export const rareWord: Check = (search, needle, start, end) =>
  anywhere(search, needle, start, end) ?? insideLongerWord(search, needle, start, end);

export const stem: Check = (search, needle, start, end) =>
  isAsciiLower(search.text[start]) ? undefined : insideLongerWord(search, needle, start, end);
