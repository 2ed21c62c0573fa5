// Decides whether a listed word stands in the name of somebody else.
import { isParticle } from '../../words/name-words.ts';
import { factsOf } from '../../words/words.ts';
import type { Span } from '../edges.ts';
import { isInitial, type Person } from '../names/parse-name.ts';
import { areOwnInitials, isGivenNameHere, isOwnGivenName, type NameWord, nameWordsBefore } from './given-names.ts';
import { firstWordOf, isCapitalised, isInCapitals, isLowerCase, lastWordOf } from './neighbours.ts';

/** "Raymond Hettinger" is not Raymond James Financial, but "Hilton Oslo" and "Hilton Hotels" are Hilton. */
function isGivenNameOfNext({ matched, after }: Span, isListedWord: (word: string) => boolean): boolean {
  const next = /^(?: \p{Lu}\.)*\s+(?:(?:de|van|von|der) )*(\p{Lu}\p{Ll}+)/u.exec(after)?.[1];
  if (next === undefined || !factsOf(matched).isGivenName || /^\s*\n\s*\n/.test(after)) return false;
  const { isEveryday, isUsuallyName, isPlace, isTechnical } = factsOf(next);
  return (!isEveryday || isUsuallyName) && !isPlace && !isTechnical && !(isListedWord(next) && !factsOf(next).isKnown);
}

/**
 * Whether a word stands in somebody else's name, as in "Kim Halvorsen". `isListedWord` says that a word is itself part of
 * a listed name: two clients side by side are no third person.
 */
export function isOtherPerson(
  span: Span,
  person: Person | undefined,
  isListedWord: (word: string) => boolean,
): boolean {
  const { before, matched, after } = span;
  const isOthers = (word: string): boolean => !(person && isOwnGivenName(word, person));
  if (isLowerCase(matched)) {
    // kim.halvorsen@example.org
    const { word, gap } = lastWordOf(before);
    const { isGivenName, isProperNoun, isEveryday } = factsOf(word);
    return /^[._]$/.test(gap) && /^\d*@/.test(after) && isGivenName && isProperNoun && !isEveryday && isOthers(word);
  }
  if (isGivenNameOfNext(span, isListedWord)) return true;
  const words = nameWordsBefore(before).filter(({ word }) => !isParticle(word));
  const nearest = words.findLast(({ word }) => !isInitial(word));
  const isGiven = (name: NameWord): boolean =>
    isGivenNameHere(name, after) &&
    (factsOf(name.word).isGivenName || !isListedWord(name.word)) &&
    isInCapitals(name.word) === isInCapitals(matched);
  if (nearest && words.every(({ word }) => isOthers(word)) && isGiven(nearest)) return true;
  // "K. Halvorsen", unless the letter numbers an item.
  const initial = words.find(
    ({ word }, index) => words.slice(index).every((later) => isInitial(later.word)) && isInitial(word),
  );
  if (!initial || !/\.\s*$/.test(before) || (person && areOwnInitials([initial.word], person))) return false;
  const previous = lastWordOf(initial.before);
  return (isLowerCase(previous.word) && /^,? $/.test(previous.gap)) || factsOf(matched).isCommonName;
}

/** A weaker sign than `isOtherPerson` asks for, and enough to tell a similar surname from a misspelling. */
export function followsGivenName({ before }: Span): boolean {
  const { isGivenName, isEveryday } = factsOf(nameWordsBefore(before).at(-1)?.word ?? '');
  return isGivenName && !isEveryday;
}

/** Whether "Smith, John" is one name, and not the end of one and the start of the next: "Adam Smith, John Doe". */
export function isSurnameThenGivenName(span: Span, person: Person, isListedWord: (word: string) => boolean): boolean {
  if (/[;!?:\n]|\.\s/.test(span.matched) && !/,\s*\n/.test(span.matched)) return false;
  const { word, gap } = firstWordOf(span.after);
  const { isGivenName, isEveryday, isCommonName } = factsOf(word);
  const isSurnameNext =
    gap === ' ' &&
    isCapitalised(word) &&
    !isOwnGivenName(word, person) &&
    !isGivenName &&
    (!isEveryday || isCommonName);
  return !isSurnameNext && !isOtherPerson(span, person, isListedWord);
}
