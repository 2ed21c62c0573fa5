// Reads the given names and initials that stand before a surname.
import { isParticle, isSameGivenName, isTitle, oneOf, opensObject } from '../../words/name-words.ts';
import { factsOf, plainWord } from '../../words/words.ts';
import { isInitial, type Person } from '../names/parse-name.ts';
import { isCapitalised, isLowerCase, isWordSpace, lastWordOf, opensSentence, textBefore } from './neighbours.ts';

/** A word that may belong to the same name as the match, and all the text before it. */
export interface NameWord {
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
export function nameWordsBefore(text: string): NameWord[] {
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

export const isOwnGivenName = (word: string, { given }: Person): boolean =>
  given.some(
    (name) => !isInitial(name) && (isSameGivenName(word, name) || isSameGivenName(word, name.split('-')[0] ?? '')),
  );

/** "J.", "J. A." and "JA", or given names where the list has only their initials. */
export function areOwnInitials(initials: readonly string[], { given }: Person): boolean {
  return (
    initials.length > 0 &&
    given.length > 0 &&
    initials.every((initial, index) => startsAlike(initial, given[index] ?? initial))
  );
}

/** Whether most words around are English. German gives every noun a capital, so there a capital says nothing. */
function isAmongEnglish(before: string, after: string): boolean {
  const words = `${before} ${after}`.match(/(?<!\p{L})\p{Ll}{2,}/gu) ?? [];
  return words.some(isPlainlyEnglish) && words.filter((word) => factsOf(word).isEveryday).length >= words.length * 0.6;
}

/** Whether a capitalised word before a surname is somebody's given name. `after` is the text after the surname. */
export function isGivenNameHere({ word, before }: NameWord, after: string): boolean {
  const { isGivenName, isVeryCommon, isEveryday, isProperNoun, isCommonName, isPlace, isKnown, isUsuallyName } =
    factsOf(word.split('-')[0] ?? '');
  const previous = lastWordOf(before);
  if (isTitle(word) || isMonth(word) || isParticle(word) || word.length < 2) return false;
  const followsArticle =
    previous.gap === ' ' && opensObject(previous.word) && !/^(?:that|you|me|us|her|them)$/.test(previous.word);
  // "Mark Halvorsen as done" and "Will Halvorsen renew?" name the client.
  if (isEveryday) {
    const followsLowerCase = isLowerCase(previous.word) && isWordSpace(previous.gap);
    const isUnexplained = followsLowerCase || (isUsuallyName && !opensSentence(previous));
    // In "Mark Halvorsen wrote the plan", the sentence has another verb.
    const isSubject = /^ (?:\p{Ll}+ed|wrote|made|has) (?:an?|the) /u.test(after);
    return isGivenName && isProperNoun && !followsArticle && (!isVeryCommon || isUnexplained || isSubject);
  }
  if (isGivenName && (isCommonName || ((isProperNoun || word.length > 4) && !isPlace && !followsArticle))) return true;

  return (isGivenName ? !isPlace : !isKnown) && isCapitalised(word) && !followsArticle && isAmongEnglish(before, after);
}
