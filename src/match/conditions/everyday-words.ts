// The conditions for everyday words and for abbreviations, which count only where they are written as names.
import { isDomainLabel } from '../context/addresses.ts';
import { isClientFolder } from '../context/client-context.ts';
import { isCapitalised, isInCapitals, standsInProse } from '../context/neighbours.ts';
import { isOtherPerson } from '../context/other-person.ts';
import { isCapitalisedWord, isWrittenAsName } from '../context/written-as-name.ts';
import { isChance, type Span } from '../edges.ts';
import { isWholeForm } from '../forms.ts';
import { spanAt } from '../whole-name.ts';
import { type Check, isAsciiLetter, isAsciiLower, isInsideWord, mention, standsWhole } from './mention.ts';
import { anywhere, loneWord } from './rare-words.ts';

const isSlash = (byte?: number): boolean => byte === 0x2f || byte === 0x5c;

/** An everyday word counts as a domain's label or a client's folder in any case, and otherwise where `isNameHere` says so. */
function everyday(isNameHere: (span: Span, spelling: string) => boolean): Check {
  return (search, needle, start, end) => {
    const { text, forMasking } = search;
    if (forMasking && (isWholeForm(needle.form) || !isAsciiLower(text[start])))
      return anywhere(search, needle, start, end);
    if (isInsideWord(text, start, end)) return undefined;
    const mayBeDomain = text[end] === 0x2e && isAsciiLetter(text[end + 1]);
    const mayBeFolder = isSlash(text[start - 1]) && isSlash(text[end]);
    if (isAsciiLower(text[start]) && !mayBeDomain && !mayBeFolder)
      return end - start === needle.spelling.length ? mention('passed-over', needle, start, end) : undefined;
    if (!standsWhole(search, needle, start, end)) return undefined;
    const span = spanAt(text, start, end);
    if (mayBeDomain && isDomainLabel(span)) return mention('match', needle, start, end, 'domain');
    if (mayBeFolder && isClientFolder(span)) return mention('match', needle, start, end);
    if (!isNameHere(span, needle.spelling)) {
      const isSurname = isCapitalised(span.matched) && isOtherPerson(span, needle.person, search.isListedWord);
      return mention(isSurname ? 'other-person' : 'passed-over', needle, start, end);
    }
    return /\s/.test(needle.spelling) ? mention('match', needle, start, end) : loneWord(search, needle, start, end);
  };
}

/** "HP" and "H.P.", but not the "F5" of a colour or a hex dump. */
function isAbbreviationHere(span: Span): boolean {
  const { before, matched, after } = span;
  const isInHex =
    /^[\dA-F]+$/.test(matched) && (/(?:#|\b[\dA-F]{2}[ :,-])$/.test(before) || /^[ :,-][\dA-F]{2}\b/.test(after));
  return (
    isInCapitals(matched) &&
    /^[\p{L}\p{Nd}]+$|^(?:[\p{Lu}\d]+[.&] ?)+[\p{Lu}\d]+$/u.test(matched) &&
    standsInProse(span) &&
    !isInHex &&
    !isChance(span, matched, true) &&
    !/[+/#-]$/.test(before)
  );
}

export const writtenAsName: Check = everyday(isWrittenAsName);
export const capitalised: Check = everyday(isCapitalisedWord);
export const capitals: Check = everyday(isAbbreviationHere);
