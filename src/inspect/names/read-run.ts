// Decides which phrases of a run of capitalised words are names, and of what kind.
import {
  isCodeNameLabel,
  isInstitutionWord,
  isLegalForm,
  isParticle,
  isPersonalSuffix,
  isTitle,
} from '../../words/name-words.ts';
import { factsOf } from '../../words/words.ts';
import { namesProgram } from '../boilerplate.ts';
import type { NameKind, WrittenName } from './mention.ts';
import { opensSentence, type Phrase, type Position, phrasesOf } from './phrases.ts';
import {
  BODIES,
  CONVENTIONAL,
  endsTerm,
  FIRM_WORDS,
  FONT_WORDS,
  FUNCTION_WORDS,
  NAME_OPENERS,
  PLACE_WORDS,
} from './vocabulary.ts';
import { isGivenName, isOrganisationWord, plainSpelling, type Word, wordsOf } from './words-of-run.ts';

/** A name within a run, by its range in bytes. */
export interface NameInRun {
  name: WrittenName;
  from: number;
  to: number;
}

const endsOf = (words: readonly Word[]): [first: Word, last: Word] => [words[0] as Word, words.at(-1) as Word];

/** A rare word in the usual case of a name, which no program would have made up as a key or a code. */
const isDistinctive = ({ isProper, text, facts }: Word): boolean =>
  isProper && !facts.isEveryday && /^\p{Lu}['’]?\p{Lu}?\p{Ll}{3}/u.test(text) && /[A-Za-z]/.test(text);

/** Compounds such as "Fjällbryggeri" end in the word for what they are. */
const endsInInstitution = ({ plain }: Word): boolean =>
  [6, 7, 8, 9].some((size) => isInstitutionWord(plain.slice(-size)));

function isOrganisation(words: readonly Word[]): boolean {
  const [, last] = endsOf(words);
  const saysSo = (word: Word): boolean =>
    word.text === '&' || BODIES.has(word.plain) || FIRM_WORDS.has(word.plain) || endsInInstitution(word);
  if (isLegalForm(last.text) || words.some(saysSo)) return true;
  // A word such as Services ends "Orvo Services" and "Text Processing Services" alike.
  return (
    isOrganisationWord(last) && words.some(({ isProper, facts }) => isProper && !facts.isTechnical && !facts.isEveryday)
  );
}

function isPerson(words: readonly Word[]): boolean {
  const [first, last] = endsOf(words);
  const isOtherWord = ({ plain, isCapitals, isInitial }: Word): boolean =>
    PLACE_WORDS.has(plain) || (!isInitial && isCapitals !== first.isCapitals && !isPersonalSuffix(plain));
  if (words.length > 4 || last.isInitial || words.some(isOtherWord)) return false;
  if (last.facts.isTechnical && !last.facts.isProperNoun) return false;
  const mayBeSurname = ({ text, facts, isProper, isInitial }: Word, index: number): boolean =>
    isInitial ||
    isProper ||
    facts.isProperNoun ||
    facts.isGivenName ||
    isPersonalSuffix(text) ||
    [text, words[index - 1]?.text ?? ''].some(isParticle);
  // The first half of "Jean-Noël" decides.
  const { isGivenName, isEveryday } = factsOf(first.plain.replace(/-.*/, ''));
  // After a given name that is nothing else, even an everyday word is a surname: "Eric Sunshine".
  if (isGivenName && !isEveryday && words.length === 2) return last.facts.isProperNoun || !endsTerm(last.plain);
  if (!words.every(mayBeSurname)) return false;
  const isUnknown = ({ facts, text }: Word): boolean => !facts.isKnown && !/.\p{Lu}|\d/u.test(text);
  return isGivenName || words.some(({ isInitial }) => isInitial) || (!first.isCapitals && words.every(isUnknown));
}

/** A guess from the words alone. */
function kindOf({ words, hasTitle }: Phrase): NameKind {
  const [first, last] = endsOf(words);
  if (hasTitle && !isOrganisationWord(last)) return 'person';
  if (words.length > 1) return isOrganisation(words) ? 'organisation' : isPerson(words) ? 'person' : 'other';
  const { isBrand, isPlace, isGivenName, isEveryday } = first.facts;
  return isBrand && !isPlace && !isGivenName && !isEveryday ? 'organisation' : 'other';
}

/** `maybe` is for words whose capitals grammar or title case explains. They count only if they are a name elsewhere. */
type Certainty = 'sure' | 'maybe' | 'never';

/**
 * A word that may be a firm's or a programmer's: one of the programmers' list, which has firms such as Wikimedia, or a
 * compound such as "LifeFitness" or "Cloud9". A programmer's compound mostly has a term in it: "ValueError", "Sheet1".
 */
function mayBeFirm({ text, facts }: Word): boolean {
  const [, head, tail] = /^([A-Z][a-z]+|[A-Z]{2,4}(?=[A-Z\d]))(-?[A-Z][a-z]{2,}|\d\w{0,3})?$/.exec(text) ?? [];
  if (!head) return false;
  if (!tail) return facts.isTechnical && text.length > 3;
  return !facts.isTechnical && !endsTerm((/\d/.test(tail) ? head : tail).toLowerCase());
}

/** "American" and "Swedish" say where someone is from, and name nobody. */
const isNationality = ({ plain, facts }: Word): boolean => facts.isPlace && /.{3}(?:[iec]an|ese|ish)$/.test(plain);

function certaintyOfWord(word: Word, { hasTitle, position }: Phrase): Certainty {
  const { text, plain, facts } = word;
  const sureIf = (isSure: boolean): Certainty => (isSure ? 'sure' : 'maybe');
  const isKnownName = facts.isProperNoun || facts.isBrand;
  if (text.length < 2 || CONVENTIONAL.has(plain) || isPersonalSuffix(text) || isNationality(word)) return 'never';
  if (isLegalForm(text) || isTitle(text) || NAME_OPENERS.has(plain)) return hasTitle ? 'sure' : 'never';
  if (position === 'heading' && facts.isVeryCommon) return isKnownName ? 'maybe' : 'never';
  if (word.isProper) return sureIf(text.length > 2 || !opensSentence(position));
  if (hasTitle && position !== 'heading') return 'sure';
  if (!facts.isEveryday) return mayBeFirm(word) ? sureIf(position === 'within-sentence') : 'never';
  if (endsTerm(plain)) return 'never';
  if (!facts.isVeryCommon) return sureIf(!opensSentence(position) || (isKnownName && !word.isCapitals));
  return isKnownName ? sureIf(position === 'within-sentence' && !word.isCapitals) : 'never';
}

/** Everyday words that make a name even in a heading: "Red Kite Foods", "Blue Harbor", "Mark Green". */
function hasFormOfName(words: readonly Word[]): boolean {
  const [first, last] = endsOf(words);
  if (isLegalForm(last.text) && !FUNCTION_WORDS.has(last.plain) && last.plain !== 'company') return true;
  if (FIRM_WORDS.has(first.plain) && words[1]?.text === 'of') return true;
  if (words.length <= 4 && (FIRM_WORDS.has(last.plain) || PLACE_WORDS.has(last.plain))) return true;
  const isTwoNames = (isGivenName(first) || first.isInitial) && words.length === 2;
  return (isTwoNames || isCodeNameLabel(first.text)) && last.facts.isProperNoun;
}

function certaintyOf(phrase: Phrase): Certainty {
  const { words, hasTitle, position } = phrase;
  const [first, last] = endsOf(words);
  if (words.some(({ plain }) => FONT_WORDS.has(plain))) return 'never';
  if (words.length === 1) return certaintyOfWord(first, phrase);
  if (words.some(({ isProper }) => isProper) || (hasTitle && position !== 'heading')) return 'sure';
  if (words.every(({ facts, isCapitals, isInitial }) => isInitial || (isCapitals && !facts.isEveryday))) return 'never';
  if (hasFormOfName(words)) return 'sure';
  if (position === 'heading' || words.every(({ isCapitals }) => isCapitals)) return 'maybe';
  const head = words[words.findIndex(({ plain }) => plain === 'of') - 1] ?? last;
  const isTerm = endsTerm(head.plain) && !isOrganisationWord(head);
  return isTerm && position !== 'within-sentence' ? 'maybe' : 'sure';
}

/** The names in a run of capitalised words and the small words between them. */
export function readRun(run: string, position: Position): NameInRun[] {
  const bytesBefore = (index: number): number => Buffer.byteLength(run.slice(0, index));
  return phrasesOf(wordsOf(run), position).flatMap((phrase) => {
    const { words } = phrase;
    const certainty = certaintyOf(phrase);
    if (certainty === 'never') return [];
    const [first, last] = endsOf(words);
    const text = plainSpelling(run.slice(first.from, last.to)).replace(/[\s_]+/g, ' ');
    const name = {
      text,
      kind: kindOf(phrase),
      isSure: certainty === 'sure',
      isDistinctive: words.some(isDistinctive) && !namesProgram(text),
    };
    return { name, from: bytesBefore(first.from), to: bytesBefore(last.to) };
  });
}
