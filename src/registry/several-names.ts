// Tells where one name ends and the next begins, in a text that may hold several.
import {
  isDescriptor,
  isJoiningWord,
  isLegalForm,
  isParticle,
  isPersonalSuffix,
  isRoleWord,
  isTradeWord,
} from '../words/name-words.ts';
import { factsOf } from '../words/words.ts';

const REGION = /^(?:UK|USA?|UAE|EU|EMEA|APAC|DACH|LATAM|NYSE|NDA|VIP|ADR|NEW|OLD)$/;

export const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{M}\p{Nd}][\p{L}\p{M}\p{Nd}'’./-]*/gu) ?? [];
const isInitial = (word: string): boolean =>
  /^(?:\p{Lu}\.?-?){1,3}$/u.test(word) && (word.length === 1 || word.includes('.'));
export const isOrganisationWord = (word: string): boolean =>
  isLegalForm(word) || isDescriptor(word) || isTradeWord(word);

export const looksLikePerson = ([first = '', ...rest]: readonly string[]): boolean =>
  rest.length > 0 && factsOf(first).isGivenName && factsOf(first).isProperNoun;

/** Whether a part after a comma or in brackets is a name in its own right, and not a place, a job or a remark. */
export function standsAsName(part: string): boolean {
  const words = wordsOf(part).filter((word) => !isJoiningWord(word) && !isParticle(word));
  if (words.some(isRoleWord) || words.every((word) => isOrganisationWord(word) || isPersonalSuffix(word))) return false;
  if (REGION.test(part) || !/\p{L}/u.test(part) || /^(?:class|series)\b/i.test(part)) return false;
  return (
    !factsOf(part.replace(/\s+/g, '')).isPlace &&
    !words.every((word) => factsOf(word).isPlace || /^[A-Z]{2}$/.test(word))
  );
}

/** "Baker, Timothy D." and "de la Vega, Maria", but not "Kestrel Group, Zandri Foods". */
function isSurnameFirst(surname: string, given: string): boolean {
  const [surnames, givenNames] = [wordsOf(surname).filter((word) => !isParticle(word)), wordsOf(given)];
  const [first = ''] = givenNames;
  if ([...surnames, ...givenNames].some((word) => isOrganisationWord(word) && !isInitial(word) && word.length > 2))
    return false;
  if (surnames.length === 0 || surnames.length > 2 || givenNames.length === 0 || givenNames.length > 3) return false;
  const { isGivenName, isKnown, isEveryday, isBrand, isPlace } = factsOf(first.split('-')[0] ?? '');
  // Two words on each side are more likely two people.
  if (surnames.length === 2) return givenNames.slice(1).every(isInitial) && (isGivenName || isInitial(first));
  if (isGivenName || !isKnown || givenNames.some(isInitial)) return true;
  // "Chen, Wei": the lists of given names lack many.
  return factsOf(surnames[0] ?? '').isCommonName && !isEveryday && !isBrand && !isPlace;
}

/** "Inc. Common Stock", "Jr." and "N.A." go on from the name before the comma. "SA Water" is a name of its own. */
function isTailOfName(part: string): boolean {
  const [first = '', second] = wordsOf(part);
  const isSuffix = isLegalForm(first) || isPersonalSuffix(first);
  return second === undefined
    ? isSuffix || /^(?:(?:[A-Z]\.){2,}|[A-Za-z][a-z]{1,2}\.|[A-Za-z][a-z])$/.test(first)
    : isSuffix && (first.length > 2 || first.includes('.') || isLegalForm(second));
}

/** The names in a text with commas. Those of "Acme, Inc.", "Lind, Berg & Dahl" and "Baker, Tim" are inside one name. */
export function splitAtCommas(text: string): string[] {
  const parts: string[] = [];
  for (const part of text.split(/\s*,\s*(?!\d{3}\b)/).filter(Boolean)) {
    const isTail = isTailOfName(part);
    parts.push(isTail && parts.length > 0 ? `${parts.pop()}, ${part}` : part);
  }
  const [first = '', second = ''] = parts;
  const isFirm = /&|\band\b/.test(parts.at(-1) ?? '') && parts.slice(0, -1).every((part) => !part.includes(' '));
  if (
    parts.length === 1 ||
    isFirm ||
    (parts.length === 2 &&
      isSurnameFirst(
        first,
        second.replace(/,.*/, (tail) => (isLegalForm(tail.slice(1).trim()) ? tail : '')),
      ))
  )
    return [text];
  const last = (parts.pop() ?? '').replace(/^(?:and|&)\s+/, '');
  const others = [...parts.slice(1), ...(parts.length > 1 ? last.split(/\s+and\s+/) : [last])];
  // In a list that has capitals, a part without any is a remark.
  return [
    first,
    ...others.filter(
      (part) =>
        standsAsName(part) &&
        (/\p{Lu}/u.test(part) || !/\p{Lu}/u.test(first) || !wordsOf(part).every((word) => factsOf(word).isEveryday)),
    ),
  ];
}

/** "John and Mary Smith". */
function couple(name: string): string[] {
  const [, first = '', second = '', surname = ''] = /^(\S+) (?:and|&) (\S+) (\p{L}+)$/u.exec(name) ?? [];
  const people = [first, second].map((given) => `${given} ${surname}`);
  return people.every((person) => looksLikePerson(wordsOf(person))) && !isOrganisationWord(surname) ? people : [];
}

/**
 * The names in "Anna Berg and John Smith" or "Block/Target". Each side must be a whole name, so "Johnson & Johnson"
 * and "Pacific Gas and Electric" stay as they are.
 */
export function splitAtJoins(name: string): string[] {
  const isWhole = (side: string): boolean => {
    const words = wordsOf(side);
    const isName = looksLikePerson(words) || !factsOf(words[0] ?? '').isKnown || isOrganisationWord(words.at(-1) ?? '');
    return words.length > 1 && isName && standsAsName(side);
  };
  const aroundAnd = name.split(/ (?:and|&|\+) /);
  const aroundSlash = name.split(/(?<=\p{L}{3})\/(?=\p{Lu}\p{L}{2})/u);
  if (aroundAnd.length === 1 && aroundSlash.length === 1) return [name];
  const splits = [aroundAnd.every(isWhole) ? aroundAnd : [], couple(name), aroundSlash.filter(standsAsName)];
  return splits.find((names) => names.length > 1) ?? [name];
}
