// Finds the names in one cell of a spreadsheet or one line of a list, as people type and paste them.
import { stripVTControlCharacters } from 'node:util';
import { decodeHTMLStrict } from 'entities';
import { isCodeNameLabel, isDescriptor, isJoiningWord, isLegalForm } from '../words/name-words.ts';
import { factsOf } from '../words/words.ts';
import {
  isOrganisationWord,
  looksLikePerson,
  splitAtCommas,
  splitAtJoins,
  standsAsName,
  wordsOf,
} from './several-names.ts';

/** The names of one organisation or person. The first is the one that the list gives first. */
export type Names = string[];

const LABEL = /^(?:client|customer|company|partner|project|code ?name)\s*[:\u2013\u2014-]\s+/i;
const OTHER_NAME_SIGN =
  'formerly(?: known as)?|previously|also known as|trading as|a\\.?k\\.?a\\.?|f[./]?k[./]?a\\.?|d[./]?b[./]?a\\.?|t/a';
const OTHER_NAME = new RegExp(`^(?:${OTHER_NAME_SIGN}|now|was|ex|née|part of|owned by|acquired by)[:-]?\\s+(.+)`, 'i');
/** What parts a name from a note or from another name of the same client. */
const NOTE_BREAK = new RegExp(
  `\\s+[([]|[)\\]](?:,?\\s|$)|:(?=\\s|[A-Z][a-z])|\\||\\s[-/\u2013\u2014]\\s|,?\\s(?=(?:${OTHER_NAME_SIGN})\\s)`,
);
/** An e-mail address or a website after a name, bare or in brackets, or a bare domain in brackets. */
const ADDRESS_BESIDE_NAME =
  /(?<=\S)(?:,?\s+[<(]?|[<(])([^<>()\s]+@[^<>()\s,]+\.\w+|(?:https?:\/\/|www\.)[^<>()\s,]+|(?<=\()[a-z\d-]+\.[a-z.]{2,}(?=\)))[>)]?/g;
/** What a spreadsheet holds in place of a value. */
const PLACEHOLDER =
  /^(?:n\/?a|none|null|nil|unknown|tb[acd]|#N\/A|#[A-Z/0]+[!?]|\(?(?:blank|empty|not set|no name)\)?|[\s?._\u2013\u2014-]*)$/i;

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

/** A remark is mostly made of everyday words, so a note counts as a name only with a sign that it is one. */
function isNameInNote(note: string): boolean {
  const words = wordsOf(note).filter((word) => !isJoiningWord(word));
  if (!standsAsName(note) || !/\p{L}{3}/u.test(note) || words.some((word) => /^[\p{Ll}\d]/u.test(word))) return false;
  return (
    looksLikePerson(words) ||
    words.some(
      (word) =>
        isLegalForm(word) ||
        isDescriptor(word) ||
        isCodeNameLabel(word) ||
        !factsOf(word).isKnown ||
        (factsOf(word).isBrand && !factsOf(word).isEveryday && !factsOf(word).isGivenName),
    )
  );
}

/**
 * One typed entry, with the names in it and without its notes, since a note is not how anyone writes the name:
 * "Acme (client)", "Acme - client", "Acme Works, Oslo", "Acme (formerly Zenith)", "Acme / Zenith".
 */
function namesInEntry(entry: string): Names[] {
  if (!/[([:,|/<@]| www\.| [-\u2013\u2014] | (?:a\.?k|d\.?b|f\.?k|formerly|previously|also|trading)/.test(entry))
    return [[entry]];
  const addresses: string[] = [];
  const [head = '', ...notes] = entry
    .replace(ADDRESS_BESIDE_NAME, (_, address: string) => ` ${addresses.push(address) && ''}`)
    .replace(LABEL, '')
    .replace(/\s*(\([^()]{2,}\))(?=\p{L})/gu, ' $1 ')
    .replace(/^"(.*)"\s*$/, '$1')
    .split(NOTE_BREAK)
    .map((part) => part.trim());
  const isAlternative = (note: string): boolean =>
    (entry.includes(` / ${note}`) || (entry.includes('|') && /^\p{Lu}/u.test(note))) && standsAsName(note);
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
  return entries
    .flatMap(namesInEntry)
    .flatMap((names) => (names.length === 1 ? splitAtJoins(names[0] ?? '').map((name) => [name]) : [names]));
}
