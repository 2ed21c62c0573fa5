import {
  isCodeNameLabel,
  isDescriptor,
  isInstitutionWord,
  isLegalForm,
  isParticle,
  isPersonalSuffix,
  isTitle,
  isTradeWord,
} from '../../words/name-words.ts';
import { factsOf, plainWord, type WordFacts } from '../../words/words.ts';
import { namesProgram } from '../boilerplate.ts';
import type { NameKind, WrittenName } from './mention.ts';
import {
  BODIES,
  CLEAR_BODIES,
  CONVENTIONAL,
  endsTerm,
  FUNCTION_WORDS,
  NAME_OPENERS,
  PLACE_WORDS,
} from './vocabulary.ts';

/** Where a run stands, which decides how many of its capitals need explaining. */
export type Position = 'heading' | 'sentence-start' | 'after-article' | 'within-sentence';

/** A name within a run, by its range in bytes. */
export interface NameInRun {
  name: WrittenName;
  from: number;
  to: number;
}

interface Word {
  text: string;
  plain: string;
  facts: WordFacts;
  /** In characters of the run. */
  from: number;
  to: number;
  isLowerCase: boolean;
  isInitial: boolean;
  isCapitals: boolean;
  /** No ordinary word, abbreviation or identifier, so its capital needs no other sign. */
  isProper: boolean;
  isPossessive: boolean;
}

const POSSESSIVE = /['’](?:s|S|ll|re|ve|d|m)$/;
const CAMEL_CASE_PART = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu;

/** Without the hyphens that only break a word at a line's end. */
const unbroken = (text: string): string => text.replace(/\u00ad|-\r?\n/g, '');

function isProperWord(text: string): boolean {
  const { isEveryday, isTechnical, isBrand, isProperNoun, isUsuallyName } = factsOf(text);
  const plain = plainWord(text);
  if (text.length < 2 || CONVENTIONAL.has(plain) || /n['’]t$/.test(plain)) return false;
  if (isEveryday) return isUsuallyName && /\p{Ll}/u.test(text);
  if (isBrand || isProperNoun) return true;
  if (isTechnical || /^[IVX]+$/.test(text)) return false;
  if (text.includes('-')) return text.split('-').some((part) => /^\p{Lu}/u.test(part) && isProperWord(part));
  if (/\d/.test(text)) return /^\p{Lu}\p{Ll}{3,}\d{1,4}$/u.test(text) && isProperWord(text.replace(/\d+/, ''));
  if (/^\p{Lu}{2,}s$/u.test(text)) return false;
  if (/^(?:Ma?c|D[aeiu]|L[ae]|Van|Fitz)\p{Lu}\p{Ll}+$/u.test(text) || !/\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}/u.test(text))
    return true;
  const parts = text.match(CAMEL_CASE_PART) ?? [];
  return parts.length <= 3 && parts.some((part) => /^\p{Lu}\p{Ll}{4}/u.test(part) && isProperWord(part));
}

function wordsOf(run: string): Word[] {
  return [...run.matchAll(/(?:-\r?\n|[^\s_])+/g)].map(({ 0: written, index: from }) => {
    const isPossessive = POSSESSIVE.test(written);
    const whole = isPossessive ? written.replace(POSSESSIVE, '') : written;
    // What follows a hyphen in lower case is no part of the name, in "Oslo-based".
    const [, head = whole, tail = ''] = /^(\p{Lu}.*?)-(\p{Ll}{4,})$/u.exec(whole) ?? [];
    const kept = factsOf(tail).isEveryday ? head : whole;
    const bare = kept.replace(/[.,]$/, '');
    const text = unbroken(bare);
    const isLowerCase = !/\p{Lu}/u.test(text);
    return {
      text,
      plain: plainWord(text),
      facts: factsOf(text),
      from,
      to: from + bare.length,
      isLowerCase,
      isInitial: /^\p{Lu}(?:\.-?\p{Lu})*$/u.test(text) && (text.length === 1 || kept.endsWith('.')),
      isCapitals: text.length > 1 && !/\p{Ll}/u.test(text),
      isProper: !isLowerCase && isProperWord(text),
      isPossessive: isPossessive || kept !== whole,
    };
  });
}

const isOrganisationWord = ({ text, plain }: Word): boolean =>
  BODIES.has(plain) || isDescriptor(text) || isTradeWord(text) || isInstitutionWord(text) || isLegalForm(text);

/** Most short words are a given name in some language, so an everyday word must be a proper noun in English too. */
const isGivenName = ({ facts, plain }: Word): boolean =>
  facts.isGivenName && (!facts.isEveryday || facts.isProperNoun) && !FUNCTION_WORDS.has(plain);

/** Whether the lower-case word at `index` joins its neighbours into one name: "Bank of Norway", "Anna van Dam". */
function joins(words: readonly Word[], index: number): boolean {
  const [before, word, after] = [words[index - 1], words[index], words[index + 1]];
  if (!before || !word || !after) return false;
  if (word.text === '&' || isParticle(word.text) || word.text === 'y') return true;
  if (word.text === 'the') return before.text === 'of' || before.text === 'for';
  if (word.text === 'of') return before.facts.isEveryday && !before.facts.isUsuallyName && !isTitle(before.text);
  if (word.text === 'for') return BODIES.has(before.plain);
  return word.text === 'and' && [before, after].every(({ isProper }) => !isProper) && words.some(isOrganisationWord);
}

interface Phrase {
  words: Word[];
  opensRun: boolean;
  hasTitle: boolean;
}

/** Cuts a run where one name must end: at a possessive, a title, or a small word that joins nothing. */
function phrasesOf(words: readonly Word[]): Phrase[] {
  const phrases: Phrase[] = [{ words: [], opensRun: true, hasTitle: false }];
  const cut = (hasTitle = false): number => phrases.push({ words: [], opensRun: false, hasTitle });
  for (const [index, word] of words.entries()) {
    const current = phrases.at(-1) as Phrase;
    const next = words[index + 1];
    if (word.isLowerCase && (current.words.length === 0 || !joins(words, index))) cut();
    else if (isTitle(word.text) && !word.isCapitals && !(next && isOrganisationWord(next)) && (next || index === 0))
      cut(true);
    else {
      current.words.push(word);
      if (word.isPossessive && !(next && isOrganisationWord(next))) cut();
    }
  }
  return phrases;
}

/** Takes off the words at either end that are not part of the name. */
function trimmed({ words: all, opensRun, hasTitle }: Phrase, position: Position): Word[] {
  const words = [...all];
  const isNoPart = (word: Word): boolean =>
    word.isLowerCase || (FUNCTION_WORDS.has(word.plain) && !(word.isInitial && words.length > 1 && word.to > 1));
  while (words[0] && isNoPart(words[0])) words.shift();
  for (let last = words.at(-1); last; last = words.at(-1)) {
    const isDate = CONVENTIONAL.has(last.plain) && !last.facts.isEveryday && !isLegalForm(last.text);
    if (!(isDate || (isNoPart(last) && !(last.isCapitals && isLegalForm(last.text))))) break;
    words.pop();
  }
  if (hasTitle || !words.some(({ isProper }) => isProper)) return words;

  const isOrdinary = (word: Word): boolean =>
    !word.isProper && !word.isInitial && !isGivenName(word) && !isOrganisationWord(word) && !isCodeNameLabel(word.text);
  const opensName = ({ plain }: Word, next?: Word): boolean => NAME_OPENERS.has(plain) || next?.text === 'of';
  const isLoose = (word: Word): boolean =>
    word.isLowerCase || (isOrdinary(word) && (word.facts.isVeryCommon || !word.facts.isEveryday));
  if (position === 'heading' || words.every(({ isCapitals }) => isCapitals)) {
    // Two words on a line of their own are more often a name than a heading.
    if (words.length === 2 && !words.some(({ plain }) => endsTerm(plain))) return words;
    while (words[0] && isLoose(words[0]) && !opensName(words[0], words[1])) words.shift();
    for (let last = words.at(-1); last && isLoose(last) && !PLACE_WORDS.has(last.plain); last = words.at(-1))
      words.pop();
  } else if (position === 'sentence-start' && opensRun && words[0] && words[0] === all[0]) {
    if (isLoose(words[0]) && !opensName(words[0], words[1])) words.shift();
  }
  return words;
}

/** Compounds such as "Fjällbryggeri" end in the word for what they are. */
const endsInInstitution = ({ plain }: Word): boolean =>
  [6, 7, 8, 9].some((size) => isInstitutionWord(plain.slice(-size)));

function isPersonsName(words: readonly Word[]): boolean {
  const [first, last] = [words[0], words.at(-1)] as [Word, Word];
  const mayBePart = ({ text, facts, isProper, isInitial, isCapitals, plain }: Word, index: number): boolean =>
    isInitial ||
    isParticle(words[index - 1]?.text ?? '') ||
    isParticle(text) ||
    isPersonalSuffix(text) ||
    ((isProper || facts.isProperNoun) && isCapitals === first.isCapitals && !PLACE_WORDS.has(plain));
  if (words.length > 4 || !words.every(mayBePart) || last.isInitial) return false;
  if (isGivenName(first) || first.isInitial) return !(last.facts.isTechnical && !last.facts.isProperNoun);
  return !first.isCapitals && words.every(({ facts, text }) => !facts.isKnown && !/.\p{Lu}|\d/u.test(text));
}

/** A guess from the words alone. */
function kindOf(words: readonly Word[], hasTitle: boolean): NameKind {
  const [first, last] = [words[0], words.at(-1)] as [Word, Word];
  if (hasTitle && !isOrganisationWord(last)) return 'person';
  if (words.length === 1) {
    const { isBrand, isPlace, isGivenName, isEveryday } = first.facts;
    return isBrand && !isPlace && !isGivenName && !isEveryday ? 'organisation' : 'other';
  }
  const saysOrganisation = (word: Word): boolean =>
    word.text === '&' || BODIES.has(word.plain) || endsInInstitution(word);
  if (isOrganisationWord(last) || words.some(saysOrganisation)) return 'organisation';
  return isPersonsName(words) ? 'person' : 'other';
}

/** Whether the words are written as a name here. Nothing comes back for words that are a name nowhere. */
function certainty(words: readonly Word[], { hasTitle }: Phrase, position: Position): boolean | undefined {
  const [first, last] = [words[0], words.at(-1)] as [Word, Word];
  const isExplained = position === 'heading' || words.every(({ isCapitals }) => isCapitals);
  const opensSentence = position === 'sentence-start' && first.from === 0;
  if (words.length === 1) {
    const { facts } = first;
    if (first.text.length < 2 || CONVENTIONAL.has(first.plain) || isPersonalSuffix(first.text)) return undefined;
    if (isLegalForm(first.text) || isTitle(first.text) || NAME_OPENERS.has(first.plain)) return hasTitle || undefined;
    if (first.isProper) return true;
    if (hasTitle && position !== 'heading') return true;
    const mayBeName = facts.isProperNoun || !facts.isVeryCommon;
    if (!mayBeName || !facts.isEveryday || endsTerm(first.plain)) return undefined;
    if (isExplained || opensSentence) return false;
    return position !== 'after-article' || !facts.isVeryCommon;
  }
  if (words.some(({ isProper }) => isProper) || (hasTitle && position !== 'heading')) return true;
  if (!words.some(({ facts, isCapitals }) => facts.isEveryday || !isCapitals)) return undefined;
  if (isLegalForm(last.text) && !FUNCTION_WORDS.has(last.plain) && last.plain !== 'company') return true;
  if (words.every(({ isInitial }) => isInitial)) return undefined;
  if (words.some(({ plain }) => CLEAR_BODIES.has(plain))) return true;
  if (isGivenName(first) && last.facts.isProperNoun && words.length === 2) return true;
  if (isCodeNameLabel(first.text) && last.facts.isProperNoun) return true;
  const head = words[words.findIndex(({ plain }) => plain === 'of') - 1] ?? last;
  return endsTerm(head.plain) && !isOrganisationWord(head) ? undefined : !isExplained;
}

/** A rare word in the usual case of a name, which no program would have made up as a key or a code. */
const isDistinctive = ({ isProper, text, facts }: Word): boolean =>
  isProper && !facts.isEveryday && /^\p{Lu}['’]?\p{Lu}?\p{Ll}{3}/u.test(text) && /[A-Za-z]/.test(text);

/** The names in a run of capitalised words and the small words between them. */
export function readRun(run: string, position: Position): NameInRun[] {
  const bytesBefore = (index: number): number => Buffer.byteLength(run.slice(0, index));
  return phrasesOf(wordsOf(run)).flatMap((phrase) => {
    const words = trimmed(phrase, position);
    const [first, last] = [words[0], words.at(-1)];
    const isSure = first && certainty(words, phrase, position);
    if (!first || !last || isSure === undefined) return [];
    const text = unbroken(run.slice(first.from, last.to)).replace(/[\s_]+/g, ' ');
    const name = {
      text,
      kind: kindOf(words, phrase.hasTitle),
      isSure,
      isDistinctive: words.some(isDistinctive) && !namesProgram(text),
    };
    return { name, from: bytesBefore(first.from), to: bytesBefore(last.to) };
  });
}
