// The conditions for the forms of a person's name.
import { factsOf, isWordOfItsOwn, plainWord } from '../../words/words.ts';
import { isLogin } from '../context/addresses.ts';
import { personAround } from '../context/listed-person.ts';
import { isLowerCase } from '../context/neighbours.ts';
import { isOtherPerson, isSurnameThenGivenName } from '../context/other-person.ts';
import { isCapitalisedWord } from '../context/written-as-name.ts';
import { isChance, type Span } from '../edges.ts';
import type { Needle } from '../needle.ts';
import { spanAt } from '../whole-name.ts';
import {
  bytesOf,
  type Check,
  isAsciiLower,
  isInsideWord,
  type Mention,
  mention,
  type Search,
  standsWhole,
} from './mention.ts';

/** The surname together with the given name, initial or title that makes it the listed person's, if it has one. */
export function withOwnNames(
  search: Search,
  needle: Needle,
  span: Span,
  start: number,
  end: number,
): Mention | undefined {
  const around = needle.person && personAround(span, needle.person);
  if (!around) return undefined;
  const from = start - bytesOf(span.before.slice(span.before.length - around.from));
  const to = end + bytesOf(span.after.slice(0, around.to));
  // "Dr Smith" is whichever Smith the text named last.
  const isOpen = around.form === 'title-and-surname' && !search.forMasking && !needle.isSubject;
  return mention(isOpen ? 'bare' : 'match', needle, from, to, around.form);
}

export const withPerson: Check = (search, needle, start, end) => {
  const { text } = search;
  if (isAsciiLower(text[start]) || isInsideWord(text, start, end) || !standsWhole(search, needle, start, end))
    return undefined;
  const span = spanAt(text, start, end);
  const named = withOwnNames(search, needle, span, start, end);
  if (named) return named;
  if (search.forMasking) return mention('match', needle, start, end, 'surname');
  if (isOtherPerson(span, needle.person, search.isListedWord)) return mention('other-person', needle, start, end);
  return isCapitalisedWord(span) ? mention('weak', needle, start, end, 'surname') : undefined;
};

export const surnameFirst: Check = (search, needle, start, end) => {
  if (!needle.person || !standsWhole(search, needle, start, end)) return undefined;
  const span = spanAt(search.text, start, end);
  const isOrdinaryPhrase =
    isLowerCase(span.matched) && needle.spelling.split(', ').every((word) => factsOf(word).isVeryCommon);
  const holds = isOrdinaryPhrase ? isLogin(span) : isSurnameThenGivenName(span, needle.person, search.isListedWord);
  return holds || search.forMasking ? mention('match', needle, start, end) : undefined;
};

/** "jsmith" can be little else, wherever it stands. "nlong", "johns" and "jlee" need an address or a home folder. */
function isUnmistakable({ spelling, person }: Needle): boolean {
  const surname = plainWord(person?.surnames.at(-1) ?? '');
  const { isEveryday, isUsuallyName } = factsOf(surname);
  return (
    spelling.length >= 6 && spelling.endsWith(surname) && (!isEveryday || isUsuallyName) && !isWordOfItsOwn(spelling)
  );
}

export const login: Check = ({ text, forMasking }, needle, start, end) => {
  if (isInsideWord(text, start, end)) return undefined;
  const span = spanAt(text, start, end);
  const isOneToken = /^\p{L}+$/u.test(span.matched);
  const countsAnywhere = forMasking
    ? !/\s/.test(span.matched)
    : isOneToken && isUnmistakable(needle) && !isChance(span, needle.spelling, true);
  return countsAnywhere || isLogin(span) ? mention('match', needle, start, end) : undefined;
};
