// Decides whose name a word stands in, from the given names, initials and titles beside it.
import { isParticle, isSameGivenName, isTitle, oneOf, opensObject } from '../../words/name-words.ts';
import { factsOf, plainWord } from '../../words/words.ts';
import type { Span } from '../edges.ts';
import type { Form } from '../forms.ts';
import { isInitial, type Person } from '../names/parse-name.ts';
import { isRare } from '../names/word-forms.ts';
import {
  firstWordOf,
  isCapitalised,
  isInCapitals,
  isLowerCase,
  isWordSpace,
  lastWordOf,
  opensSentence,
  textBefore,
} from './neighbours.ts';

/** A word that may belong to the same name as the match, and all the text before it. */
interface NameWord {
  word: string;
  before: string;
}

const MOST_NAME_WORDS = 5;

const isMonth = oneOf('january february march april may june july august september october november december');
const isPlainlyEnglish = oneOf(
  'the and with about from that this have has said says our your their his who which were are',
);
const startsAlike = (one: string, other: string): boolean => plainWord(one)[0] === plainWord(other)[0];

/** The capitalised words, initials and particles that lead up to a match with no break, the nearest last. */
function nameWordsBefore(text: string): NameWord[] {
  const words: NameWord[] = [];
  for (let before = text; words.length < MOST_NAME_WORDS; ) {
    const neighbour = lastWordOf(before);
    const { word, gap } = neighbour;
    const mayHaveDot = isInitial(word) || (isTitle(word) && word.length <= 4);
    const space = gap
      .replace(mayHaveDot ? /^\.(?:-|(?=\s))|^\.$/ : /^["”)]| (?=["“(]$)/, (mark) => (gap === mark ? ' ' : ''))
      .replace(/^["“(]$/, ' ');
    if (!isWordSpace(space) || !(/^\p{Lu}/u.test(word) || isParticle(word))) break;
    before = textBefore(before, neighbour);
    words.unshift({ word, before });
  }
  return words;
}

const isOwnGivenName = (word: string, { given }: Person): boolean =>
  given.some(
    (name) => !isInitial(name) && (isSameGivenName(word, name) || isSameGivenName(word, name.split('-')[0] ?? '')),
  );

/** "J.", "J. A." and "JA", or given names where the list has only their initials. */
function areOwnInitials(initials: readonly string[], { given }: Person): boolean {
  return (
    initials.length > 0 &&
    given.length > 0 &&
    initials.every((initial, index) => startsAlike(initial, given[index] ?? initial))
  );
}

/** How the words around a surname make it this person's, and how many characters on each side belong to the match. */
export function personAround(
  { before, matched, after }: Span,
  person: Person,
): { form: Form; from: number; to: number } | undefined {
  const isOwnSurname = (word: string): boolean =>
    isParticle(word) || person.surnames.some((surname) => plainWord(` ${surname}`).endsWith(plainWord(` ${word}`)));
  const words = nameWordsBefore(before);
  const extended = (form: Form, { before: rest }: NameWord) => ({ form, from: before.length - rest.length, to: 0 });

  const given = words.findLast(({ word }) => isOwnGivenName(word, person));
  const between = words.slice(given ? words.indexOf(given) + 1 : 0).map(({ word }) => word);
  const mayBeMiddleName = (word: string): boolean =>
    !factsOf(word).isVeryCommon || factsOf(word).isProperNoun || isInitial(word);
  if (given && between.every(mayBeMiddleName))
    return extended(between.length > 0 ? 'middle-names' : 'shortened', given);

  while (words.length > 0 && !isInitial(words.at(-1)?.word ?? '') && isOwnSurname(words.at(-1)?.word ?? ''))
    words.pop();
  const initials = words.slice(words.findLastIndex(({ word }) => !/^\p{Lu}{1,2}$/u.test(word)) + 1);
  const lead = words.at(-1 - initials.length);
  const letters = initials.flatMap(({ word }) => [...word]);
  if (initials[0] && areOwnInitials(letters, person) && !(lead && isGivenNameHere(lead, after)))
    return extended('initial-and-surname', initials[0]);
  if (lead && initials.length === 0 && isTitle(lead.word)) return extended('title-and-surname', lead);
  // The list has only initials, and the text has the names.
  const spelledOut = words.slice(-person.given.length);
  if (
    spelledOut[0] &&
    spelledOut.length === person.given.length &&
    person.given.every(isInitial) &&
    areOwnInitials(
      spelledOut.map(({ word }) => word),
      person,
    ) &&
    factsOf(spelledOut[0].word).isGivenName
  )
    return extended('middle-names', spelledOut[0]);

  const next = firstWordOf(after);
  if (
    /^,? $/.test(next.gap) &&
    isOwnGivenName(next.word, person) &&
    !(lead && isGivenNameHere(lead, after)) &&
    isRare(matched)
  )
    return { form: 'reordered', from: 0, to: next.gap.length + next.word.length };

  // As references are written: "Smith, J. A." and "Smith JA,".
  const trailing = /^(?:, ?(?:\p{Lu}\.[ -]?){0,2}\p{Lu}(?=\.|[,;)]|$)| \p{Lu}{1,2}(?=[.,;)]))/u.exec(after)?.[0];
  const isReference =
    trailing && areOwnInitials(trailing.match(/\p{Lu}/gu) ?? [], person) && !(lead && isGivenNameHere(lead, after));
  return isReference ? { form: 'initial-and-surname', from: 0, to: trailing.length } : undefined;
}

/** Whether most words around are English. German gives every noun a capital, so there a capital says nothing. */
function isAmongEnglish(before: string, after: string): boolean {
  const words = `${before} ${after}`.match(/(?<!\p{L})\p{Ll}{2,}/gu) ?? [];
  return words.some(isPlainlyEnglish) && words.filter((word) => factsOf(word).isEveryday).length >= words.length * 0.6;
}

function isGivenNameHere({ word, before }: NameWord, after: string): boolean {
  const { isGivenName, isVeryCommon, isEveryday, isProperNoun, isCommonName, isPlace, isKnown, isUsuallyName } =
    factsOf(word.split('-')[0] ?? '');
  const previous = lastWordOf(before);
  if (isTitle(word) || isMonth(word) || isParticle(word) || word.length < 2) return false;
  const followsArticle =
    previous.gap === ' ' && opensObject(previous.word) && !/^(?:that|you|me|us|her|them)$/.test(previous.word);
  // "Mark Halvorsen as done" and "Will Halvorsen renew?" name the client.
  if (isEveryday) {
    const isUnexplained = isUsuallyName
      ? !opensSentence(previous)
      : isLowerCase(previous.word) && isWordSpace(previous.gap);
    return isGivenName && isProperNoun && !followsArticle && (!isVeryCommon || isUnexplained);
  }
  if (isGivenName && (isCommonName || ((isProperNoun || word.length > 4) && !isPlace && !followsArticle))) return true;

  return (isGivenName ? !isPlace : !isKnown) && isCapitalised(word) && !followsArticle && isAmongEnglish(before, after);
}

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
