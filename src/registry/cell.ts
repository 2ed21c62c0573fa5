// Finds the names in one cell of a spreadsheet or one line of a list, as people type and paste them.
import { stripVTControlCharacters } from 'node:util';
import { decodeHTMLStrict } from 'entities';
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

/** The names of one organisation or person. The first is the one that the list gives first. */
export type Names = string[];

const LABEL = /^(?:client|customer|company|partner|project|code ?name)\s*[:\u2013\u2014-]\s+/i;
const OTHER_NAME_SIGN =
  'formerly(?: known as)?|previously|also known as|trading as|a\\.?k\\.?a\\.?|f[./]?k[./]?a\\.?|d[./]?b[./]?a\\.?|t/a';
const OTHER_NAME = new RegExp(`^(?:${OTHER_NAME_SIGN}|now|was|ex|née|part of|owned by|acquired by)[:-]?\\s+(.+)`, 'i');
/** What parts a name from a note or from another name of the same client. */
const NOTE_BREAK = new RegExp(
  `\\s+[([]|[)\\]](?:,?\\s|$)|:\\s|\\||\\s[-/\u2013\u2014]\\s|,?\\s(?=(?:${OTHER_NAME_SIGN})\\s)`,
);
/** What a spreadsheet holds in place of a value. */
const PLACEHOLDER =
  /^(?:n\/?a|none|null|nil|unknown|tb[acd]|#N\/A|#[A-Z/0]+[!?]|\(?(?:blank|empty|not set|no name)\)?|[\s?._\u2013\u2014-]*)$/i;
const REGION = /^(?:UK|USA?|UAE|EU|EMEA|APAC|DACH|LATAM|NYSE|NDA|VIP|ADR|NEW|OLD)$/;

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{M}\p{Nd}][\p{L}\p{M}\p{Nd}'’./-]*/gu) ?? [];
const isInitial = (word: string): boolean =>
  /^(?:\p{Lu}\.?-?){1,3}$/u.test(word) && (word.length === 1 || word.includes('.'));
const isOrganisationWord = (word: string): boolean => isLegalForm(word) || isDescriptor(word) || isTradeWord(word);

/** The text of a cell that was pasted from a page, a Markdown file or a terminal, or exported as a formula. */
function withoutMarkup(cell: string): string {
  if (!/[<&*`[=\u00a0]|^['_]/.test(cell)) return cell;
  const text = stripVTControlCharacters(cell)
    .replace(/^=HYPERLINK\(".*"[,;] ?"(.*)"\)$|^="(.*)"$|^'(?=[^']*$)/i, '$1$2')
    .replace(/<(?:br|\/?(?:p|li|div|tr|td))\b[^<>]*>/gi, '\n')
    .replace(/<\/?[a-z][a-z\d]*(?::\w+)?(?:\s+[\w-]+=[^<>]*)?\s*\/?>/gi, (tag) => (tag === cell ? tag : ''))
    .replace(/\[([^\]]+)\]\([^)\s]+\)/g, '$1')
    .replace(/(\*{1,2}|__|`)(\S.*?)\1(?!\w)/g, '$2');
  return decodeHTMLStrict(text).replaceAll('\u00a0', ' ');
}

/** Whether a part after a comma or in brackets is a name in its own right, and not a place, a job or a remark. */
function standsAsName(part: string): boolean {
  const words = wordsOf(part).filter((word) => !isJoiningWord(word) && !isParticle(word));
  if (words.some(isRoleWord) || words.every((word) => isOrganisationWord(word) || isPersonalSuffix(word))) return false;
  if (REGION.test(part) || !/\p{L}/u.test(part) || /^(?:class|series)\b/i.test(part)) return false;
  return (
    !factsOf(part.replace(/\s+/g, '')).isPlace &&
    !words.every((word) => factsOf(word).isPlace || /^[A-Z]{2}$/.test(word))
  );
}

/** A remark is mostly made of everyday words, so a note counts as a name only with a sign that it is one. */
function isNameInNote(note: string): boolean {
  const words = wordsOf(note).filter((word) => !isJoiningWord(word));
  if (!standsAsName(note) || !/\p{L}{3}/u.test(note) || words.some((word) => /^[\p{Ll}\d]/u.test(word))) return false;
  return words.some(
    (word) =>
      isLegalForm(word) ||
      isDescriptor(word) ||
      !factsOf(word).isKnown ||
      (factsOf(word).isBrand && !factsOf(word).isEveryday && !factsOf(word).isGivenName),
  );
}

/** "Baker, Timothy D." and "de la Vega, Maria", but not "Kestrel Group, Zandri Foods". */
export function isSurnameFirst(surname: string, given: string): boolean {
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
function splitAtCommas(text: string): string[] {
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

/**
 * One typed entry, with the names in it and without its notes, since a note is not how anyone writes the name:
 * "Acme (client)", "Acme - client", "Acme Works, Oslo", "Acme (formerly Zenith)", "Acme / Zenith".
 */
function namesInEntry(entry: string): Names[] {
  if (!/[([:,|/<]| [-\u2013\u2014] | (?:a\.?k|d\.?b|f\.?k|formerly|previously|also|trading)/.test(entry))
    return [[entry]];
  const addresses: string[] = [];
  const [head = '', ...notes] = entry
    .replace(/\s*<([^<>\s]+@[^<>\s]+)>/g, (_, address: string) => ` ${addresses.push(address) && ''}`)
    .replace(LABEL, '')
    .replace(/\s*(\([^()]{2,}\))(?=\p{L})/gu, ' $1 ')
    .replace(/^"(.*)"\s*$/, '$1')
    .split(NOTE_BREAK)
    .map((part) => part.trim());
  const isAlternative = (note: string): boolean => entry.includes(` / ${note}`) && standsAsName(note);
  const others = notes.flatMap(
    (note) => OTHER_NAME.exec(note)?.[1] ?? (isAlternative(note) || isNameInNote(note) ? note : []),
  );
  const [own = '', ...neighbours] = /^".*"$/.test(entry) ? [head] : splitAtCommas(head);
  const isUsable = (name: string): boolean => /[\p{L}\d]/u.test(name);
  const asTyped = neighbours.length === 0 && addresses.length === 0 ? [entry] : [];
  return [[...asTyped, own, ...others, ...addresses], ...neighbours.map((name) => [name])]
    .map((names) => [...new Set(names)].filter(isUsable))
    .filter((names) => names.length > 0);
}

/** The names of each organisation or person that a cell or a line holds. */
export function namesInCell(cell: string): Names[] {
  const entries: string[] = [];
  for (const part of withoutMarkup(cell).split(/[\r\n;\t•]+/)) {
    const entry = part
      .replace(/^\s*(?:[-*]|\d{1,4}[.)])\s+/, '')
      .replace(/\s+/g, ' ')
      .trim();
    if (PLACEHOLDER.test(entry) && !entry.includes('???')) continue;
    // A name that wraps inside its cell goes on with its legal form or trade.
    const isRest = entries.length > 0 && wordsOf(entry).every(isOrganisationWord);
    entries.push(isRest ? `${entries.pop()} ${entry}` : entry);
  }
  return entries.flatMap(namesInEntry);
}
