// Takes a listed name apart: into an organisation's words, or a person's given names and surnames.
import {
  isCodeNameLabel,
  isDescriptor,
  isInstitutionWord,
  isJoiningWord,
  isLegalForm,
  isParticle,
  isPersonalSuffix,
  isTitle,
  isTradeWord,
} from '../../words/name-words.ts';
import { factsOf, plainWord } from '../../words/words.ts';

export interface Person {
  /** The given name and the middle names, or their initials. */
  given: string[];
  /** Each with its particles: "de la Vega". The last is the main one, unless the name is Spanish. */
  surnames: string[];
  /** The list has the surname first. */
  isListedReversed: boolean;
}

const UNSPACED_LEGAL_FORM =
  /^(?:株式会社|有限会社|合同会社|주식회사)|(?:株式会社|有限会社|合同会社|股份有限公司|有限责任公司|有限公司|주식회사)$/u;
const LEADING_LEGAL_FORM = /^(?:(?:ооо|ао|пао|зао|оао)\s+|(?:AB|AS|Oy|PT|PJSC|JSC|OOO)\s+(?=\S{4}))/iu;
const NOTE =
  /\s*[([][^)\]]*[)\]]|(?::\s|\||\s[-/\u2013\u2014]\s).*|,?\s+(?:class|series|cl)\s+[A-Z]\b.*|\s+(?:common stock|ordinary shares?|ADR)\b.*/gi;

export const wordsOf = (name: string): string[] =>
  name.split(/(?:(?<=\p{Ll}{4})\.)?[\s,]+|(?<=\p{Ll}{4})\.$/u).filter((word) => /[\p{L}\p{Nd}&]/u.test(word));
export const isInitial = (word: string): boolean => /^\p{L}\.?$/u.test(word);
export const capitalised = (word: string): string =>
  /\p{Lu}/u.test(word) && /\p{Ll}/u.test(word)
    ? word
    : word.toLowerCase().replace(/(?<![\p{L}\p{M}])(?!(?<=['’])s$)\p{L}/gu, (letter) => letter.toUpperCase());

/** Without what is no part of how anyone writes the name: a note, a share class, quotes. */
export function withoutNotes(name: string): string {
  return /^[\w ]+$/.test(name) && !/class|series| cl |stock|share|ADR/i.test(name)
    ? name
    : name
        .replace(NOTE, ' ')
        .replace(/["“”«»„®™©]/g, '')
        .replace(/ +(?=[ ,])/g, '')
        .trim() || name;
}

export function withoutLegalForm(name: string): string {
  if (/^[a-z]+$/i.test(name)) return name;
  let bare = name.replace(LEADING_LEGAL_FORM, '').replace(UNSPACED_LEGAL_FORM, '');
  for (;;) {
    const [, rest = '', last = ''] = /^(.*[^\s,&])[\s,&]+([^\s,&]+)$/u.exec(bare) ?? [];
    if (!isLegalForm(last) || rest.length < 2 || /^the$/i.test(rest)) return bare.trim() || name;
    bare = rest.replace(/\s+and$/i, '');
  }
}

/** Equal for two entries that list the same client: "Orvo Labs", "Orvo Labs, Inc." and "ORVO LABS". */
export function identityOf(name: string): string {
  return (
    plainWord(withoutLegalForm(withoutNotes(name)))
      .replace(/^the /, '')
      .replace(/ and /g, ' ')
      .replace(/[^\p{L}\p{Nd}]+/gu, '') || name
  );
}

const isOrganisationWord = (word: string): boolean =>
  /[\d&]/.test(word) ||
  isDescriptor(word) ||
  isInstitutionWord(word) ||
  isCodeNameLabel(word) ||
  (isJoiningWord(word) && word !== 'y');

function isPlainWord(word: string): boolean {
  const { isEveryday, isTechnical, isGivenName, isCommonName } = factsOf(word);
  return (isEveryday || isTechnical) && !isGivenName && !isCommonName && !isInitial(word);
}

/** Without titles, degrees and quoted nicknames, and with "J.A." as two initials. */
function personalWords(text: string): string[] {
  const words = wordsOf(text.replace(/(?<=^|[\s.])(\p{L}\.)-?(?=\p{L})/gu, '$1 '));
  while (words.length > 2 && isTitle(words[0] ?? '')) words.shift();
  while (words.length > 2 && isPersonalSuffix(words.at(-1) ?? '')) words.pop();
  return words;
}

function personOf(words: readonly string[], isListedReversed: boolean): Person {
  const given: string[] = [];
  const surnames: string[] = [];
  let particles = '';
  for (const [index, typed] of words.entries()) {
    const word = capitalised(typed);
    const isLast = index === words.length - 1;
    const isMiddleName = surnames.length === 0 && particles === '' && (isInitial(word) || factsOf(word).isGivenName);
    if (index > 0 && !isLast && (isParticle(typed) || typed === 'y')) particles += typed === 'y' ? '' : `${typed} `;
    else if (index === 0 || (isMiddleName && !isLast)) given.push(word.replace(/\.$/, ''));
    else {
      surnames.push(particles + word);
      particles = '';
    }
  }
  return { given, surnames, isListedReversed };
}

/** The ways to read a name as a person's. It has none if it is plainly an organisation's, and two if the order is open. */
export function personsOf(name: string, isSurelyPerson: boolean): Person[] {
  const [first = '', second = ''] = name.split(/,\s*/);
  const isReversed = second !== '' && !wordsOf(second).every((word) => isPersonalSuffix(word) || isLegalForm(word));
  const words = personalWords(isReversed ? `${second} ${first}` : name);
  // A column of contacts may hold a company.
  if (words.some((word) => word.length >= 3 && isLegalForm(word) && !factsOf(word).isGivenName)) return [];
  if (words.length < 2 || words.length > 6 || !words.every((word) => /^[\p{L}\p{M}'’.-]+$/u.test(word))) return [];
  const [head = '', last = ''] = [words[0], words.at(-1)];
  if (words.length === 2 && isTitle(head) && !factsOf(head).isGivenName)
    return [{ given: [], surnames: [capitalised(last)], isListedReversed: false }];
  const isGiven = (word: string): boolean => isInitial(word) || factsOf(word.split('-')[0] ?? '').isGivenName;
  if (!isSurelyPerson && !isReversed) {
    const isCompany = words.some(isOrganisationWord) || isTradeWord(last) || withoutLegalForm(name) !== name;
    const mayOpenName = isGiven(head) || !factsOf(head).isEveryday || (factsOf(head).isProperNoun && isGiven(last));
    // "Hewlett Packard Enterprise" and "Invesco Water ETF". A person with so many words has a known given name.
    const isDescription =
      words.length > 2 && !isGiven(head) && words.some((word) => isPlainWord(word) && !isParticle(word));
    if (isCompany || isDescription || !mayOpenName) return [];
  }
  const natural = personOf(words, isReversed);
  if (isReversed) return [natural];
  // "SMITH John", "Smith John" and "Smith J.".
  const turned = personOf([...words.slice(1), head], true);
  const isInCapitals = (word: string): boolean => /^\p{Lu}{2,}$/u.test(word);
  if (isInitial(last) || (isInCapitals(head) && !isInCapitals(last))) return [turned];
  return !isGiven(head) && words.slice(1).every(isGiven) ? [turned, natural] : [natural];
}
