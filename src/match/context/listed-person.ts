// Decides whether the words around a surname make it the listed person's. Each function is one way of writing it.
import { isParticle, isTitle } from '../../words/name-words.ts';
import { factsOf, plainWord } from '../../words/words.ts';
import type { Span } from '../edges.ts';
import type { Form } from '../forms.ts';
import { isInitial, type Person } from '../names/parse-name.ts';
import { isRare } from '../names/word-forms.ts';
import { areOwnInitials, isGivenNameHere, isOwnGivenName, type NameWord, nameWordsBefore } from './given-names.ts';
import { firstWordOf } from './neighbours.ts';

/** The form that a surname stands in, and how many characters on each side of it belong to that form. */
export interface Surrounding {
  form: Form;
  from: number;
  to: number;
}

const reachingBack = (form: Form, { before }: Span, first: NameWord): Surrounding => ({
  form,
  from: before.length - first.before.length,
  to: 0,
});

/** "Tim Baker" and "Timothy Alistair Baker". */
function afterGivenName(span: Span, words: NameWord[], person: Person): Surrounding | undefined {
  const given = words.findLast(({ word }) => isOwnGivenName(word, person));
  if (!given) return undefined;
  const between = words.slice(words.indexOf(given) + 1);
  const mayBeMiddleName = ({ word }: NameWord): boolean =>
    !factsOf(word).isVeryCommon || factsOf(word).isProperNoun || isInitial(word);
  return between.every(mayBeMiddleName)
    ? reachingBack(between.length > 0 ? 'middle-names' : 'shortened', span, given)
    : undefined;
}

/** "Timothy Baker", where the list has "T. Baker". */
function afterSpeltOutInitials(span: Span, words: NameWord[], person: Person): Surrounding | undefined {
  const names = words.slice(-person.given.length);
  const [first] = names;
  if (!first || names.length !== person.given.length || !person.given.every(isInitial)) return undefined;
  const isSpeltOut =
    factsOf(first.word).isGivenName &&
    areOwnInitials(
      names.map(({ word }) => word),
      person,
    );
  return isSpeltOut ? reachingBack('middle-names', span, first) : undefined;
}

/** "T. D. Baker". */
function afterInitials(span: Span, initials: NameWord[], person: Person): Surrounding | undefined {
  const [first] = initials;
  const letters = initials.flatMap(({ word }) => [...word]);
  return first && areOwnInitials(letters, person) ? reachingBack('initial-and-surname', span, first) : undefined;
}

/** "Zorvane, Ilvana". A common surname has a needle of its own for this order. */
function beforeGivenName({ matched, after }: Span, person: Person): Surrounding | undefined {
  const { gap, word } = firstWordOf(after);
  const isReordered = /^,? $/.test(gap) && isOwnGivenName(word, person) && isRare(matched);
  return isReordered ? { form: 'reordered', from: 0, to: gap.length + word.length } : undefined;
}

/** As references are written: "Baker, T. D." and "Baker TD,". */
function beforeInitials({ after }: Span, person: Person): Surrounding | undefined {
  const initials = /^(?:, ?(?:\p{Lu}\.[ -]?){0,2}\p{Lu}(?=\.|[,;)]|$)| \p{Lu}{1,2}(?=[.,;)]))/u.exec(after)?.[0];
  const isReference = initials && areOwnInitials(initials.match(/\p{Lu}/gu) ?? [], person);
  return isReference ? { form: 'initial-and-surname', from: 0, to: initials.length } : undefined;
}

/** The words before the person's other surnames and their particles. */
function beforeSurnames(words: NameWord[], { surnames }: Person): NameWord[] {
  const isOwnSurname = (word: string): boolean =>
    isParticle(word) || surnames.some((surname) => plainWord(` ${surname}`).endsWith(plainWord(` ${word}`)));
  return words.slice(0, words.findLastIndex(({ word }) => isInitial(word) || !isOwnSurname(word)) + 1);
}

export function personAround(span: Span, person: Person): Surrounding | undefined {
  const nameWords = nameWordsBefore(span.before);
  const named = afterGivenName(span, nameWords, person);
  if (named) return named;
  const words = beforeSurnames(nameWords, person);
  const initials = words.slice(words.findLastIndex(({ word }) => !/^\p{Lu}{1,2}$/u.test(word) || isTitle(word)) + 1);
  const lead = words.at(-1 - initials.length);
  if (lead && initials.length === 0 && isTitle(lead.word)) return reachingBack('title-and-surname', span, lead);
  // In "Susan T. Baker" the initial is Susan's.
  if (lead && isGivenNameHere(lead, span.after)) return afterSpeltOutInitials(span, words, person);
  return (
    afterInitials(span, initials, person) ??
    afterSpeltOutInitials(span, words, person) ??
    beforeGivenName(span, person) ??
    beforeInitials(span, person)
  );
}
