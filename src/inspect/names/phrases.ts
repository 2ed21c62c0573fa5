// Cuts a run of capitalised words into phrases, each of which may be one name.
import { isCodeNameLabel, isLegalForm, isParticle, isTitle } from '../../words/name-words.ts';
import { BODIES, CONVENTIONAL, endsTerm, FUNCTION_WORDS, NAME_OPENERS, PLACE_WORDS } from './vocabulary.ts';
import { isGivenName, isOrganisationWord, type Word } from './words-of-run.ts';

/** Where a run stands. That decides which of its capitals grammar explains. */
export type Position = 'heading' | 'sentence-start' | 'after-article' | 'within-sentence';

export interface Phrase {
  words: Word[];
  /** A title such as Dr stands before it. */
  hasTitle: boolean;
  position: Position;
}

export const opensSentence = (position: Position): boolean => position === 'heading' || position === 'sentence-start';

/** Whether the lower-case word at `index` joins its neighbours into one name: "Bank of Norway", "Anna van Dam". */
function joins(words: readonly Word[], index: number, position: Position): boolean {
  const [before, word, after] = [words[index - 1], words[index], words[index + 1]];
  if (!before || !word || !after) return false;
  if (word.text === '&' || isParticle(word.text) || word.text === 'y') return true;
  if (word.text === 'the') return before.text === 'of' || before.text === 'for';
  if (word.text === 'for') return BODIES.has(before.plain);
  if (word.text === 'and') {
    // "Red Kite Foods and ..." goes on with another name, and "Department of Health and ..." does not.
    const endsName = index > 1 && isOrganisationWord(before) && !words.some(({ text }) => text === 'of');
    return !endsName && !before.isProper && !after.isProper && words.some(isOrganisationWord);
  }
  if (word.text !== 'of') return false;
  if (isOrganisationWord(before) || PLACE_WORDS.has(before.plain)) return true;
  // In "Logo of Orvo", the first word has its capital from the sentence.
  if (index === 1 && opensSentence(position)) return false;
  return before.facts.isEveryday && !before.facts.isUsuallyName && !isTitle(before.text);
}

/** Cuts where one name must end: at a possessive, a title, or a small word that joins nothing. */
function cut(words: readonly Word[], position: Position): Phrase[] {
  let current: Phrase = { words: [], hasTitle: false, position };
  const phrases = [current];
  function startPhrase(hasTitle = false): void {
    current = { words: [], hasTitle, position };
    phrases.push(current);
  }
  for (const [index, word] of words.entries()) {
    const next = words[index + 1];
    const goesOn = next !== undefined && (isOrganisationWord(next) || PLACE_WORDS.has(next.plain));
    if (word.isLowerCase && (current.words.length === 0 || !joins(words, index, position))) startPhrase();
    else if (isTitle(word.text) && !word.isCapitals && !goesOn && (next || index === 0)) startPhrase(true);
    else {
      current.words.push(word);
      if (word.hadEnding && !goesOn) startPhrase();
    }
  }
  return phrases;
}

/** Takes off both ends of a list for as long as the tests hold. */
function trim(words: Word[], atStart: (word: Word) => boolean, atEnd: (word: Word) => boolean): void {
  while (words[0] && atStart(words[0])) words.shift();
  while (words.length > 0 && atEnd(words.at(-1) as Word)) words.pop();
}

/** Takes off "The", "With" and dates, which are part of no name. */
function trimFunctionWords(words: Word[], position: Position): void {
  const isFunctionWord = (word: Word): boolean => word.isLowerCase || (FUNCTION_WORDS.has(word.plain) && !word.hasDot);
  const isDate = ({ plain, facts }: Word): boolean => CONVENTIONAL.has(plain) && !facts.isEveryday;
  // "Per Ødegård" within a sentence or alone.
  const isFirstName = ({ facts }: Word): boolean =>
    facts.isGivenName &&
    (position === 'heading' ? words.length === 2 : position !== 'sentence-start') &&
    words[1]?.isProper === true;
  trim(
    words,
    (word) => isFunctionWord(word) && !isFirstName(word),
    (word) => (isFunctionWord(word) || isDate(word)) && !(word.isCapitals && isLegalForm(word.text)),
  );
}

/** A common word that is no part of the name beside it, if a sentence's start or title case explains its capital. */
function isOrdinary(word: Word): boolean {
  if (word.isLowerCase) return true;
  const mayBePart = word.isProper || word.isInitial || isGivenName(word) || isOrganisationWord(word);
  return !mayBePart && !isCodeNameLabel(word.text) && (word.facts.isVeryCommon || !word.facts.isEveryday);
}

/** Takes the ordinary words off a proper noun: "Yesterday Dana Whitlock", "The Quillfinch Case Study". */
function trimOrdinaryWords(words: Word[], position: Position): void {
  const isOpening = (word: Word): boolean =>
    isOrdinary(word) && !NAME_OPENERS.has(word.plain) && words[1]?.text !== 'of';
  if (position === 'heading' || words.every(({ isCapitals }) => isCapitals)) {
    // Two words on a line of their own are more often a name than a heading.
    if (words.length === 2 && !words.some(({ plain }) => endsTerm(plain))) return;
    trim(words, isOpening, (word) => isOrdinary(word) && !PLACE_WORDS.has(word.plain));
  } else if (position === 'sentence-start' && words[0]?.from === 0 && isOpening(words[0])) {
    if (!isLegalForm(words[1]?.text ?? '')) words.shift();
  }
}

/** Where a phrase stands that does not open its run. In a heading, title case explains all capitals alike. */
function positionAfter(previous: Word, position: Position): Position {
  if (position === 'heading') return position;
  // A capital that no sentence explains makes the article a part of the name: "they supported The Cult".
  const isPartOfName = previous.text === 'The' && position !== 'sentence-start';
  const isArticle = /^(?:the|an?)$/.test(previous.plain) && !isPartOfName;
  return isArticle || previous.hadEnding ? 'after-article' : 'within-sentence';
}

export function phrasesOf(run: readonly Word[], position: Position): Phrase[] {
  const phrases = cut(run, position);
  for (const phrase of phrases) {
    const { words, hasTitle } = phrase;
    trimFunctionWords(words, position);
    if (!hasTitle && words.some(({ isProper }) => isProper)) trimOrdinaryWords(words, position);
    const previous = run[run.indexOf(words[0] as Word) - 1];
    if (previous) phrase.position = positionAfter(previous, position);
  }
  return phrases.filter(({ words }) => words.length > 0);
}
