// The stretches of opaque bytes that are text in a legacy code page. Almost any bytes are letters in some code page,
// and accents multiply the ways to spell a name, so these runs must read as words.
import { isUtf8 } from 'node:buffer';
import { decodeAs, readingsOf } from '../charsets.ts';
import { byteClass } from './byte-class.ts';

export type TakeRun = (text: string, start: number, end: number) => void;

const LETTERS = /[\p{L}\p{M}]+/gu;
const NOT_ASCII = /[^\0-\x7f]/g;
/** Parts that are each capitalised or in lower case, or capitals throughout. */
const WELL_CASED = /^(?:\p{Lu}?\p{Ll}{2,}(?:\p{Lu}\p{Ll}{2,})*|\p{Lu}{3,})$/u;

/** A Latin word has plain letters too, and a Greek or Cyrillic word has none. */
function isWord(letters: string): boolean {
  const isLatin = /^\p{sc=Latin}+$/u.test(letters);
  if (isLatin) return letters.length > 3 && /[a-z]|[A-Z]{2}/.test(letters) && WELL_CASED.test(letters);
  if (/\p{Lo}/u.test(letters)) return /\p{Lo}{2}/u.test(letters);
  return !/[A-Za-z]/.test(letters) && WELL_CASED.test(letters);
}

/** Whether most of what is not ASCII in a text stands in words. */
function readsAsWords(text: string): boolean {
  const count = (part: string): number => part.match(NOT_ASCII)?.length ?? 0;
  const words = (text.match(LETTERS) ?? []).filter((letters) => count(letters) > 0 && isWord(letters));
  return 2 * count(words.join('')) >= Math.max(1, count(text));
}

const ASCII_LETTER = byteClass(/[A-Za-z]/);
const ACCENTED = byteClass(/[\x8a\x8e\x92\x9a\x9e\xc0-\xd6\xd8-\xf6\xf8-\xfe]/);
const WESTERN_TEXT = byteClass(/[\t\n\r -~\x8a\x8e\x92\x9a\x9e\xa0\xc0-\xfe]/);

/** By the last three bytes: a bit for each plain letter, then a bit for each accented one. */
const ONE_ACCENT_IN_THREE = Uint8Array.from({ length: 64 }, (_, bits) =>
  Number([0b110001, 0b101010, 0b011100].includes(bits)),
);

/** A word that chance does not spell, with what may be the rest of its name. */
const LONG_WORD = /(?:[\p{L}’]{1,20} ){0,3}(?=\p{L}{0,7}[a-z]{3})\p{L}\p{Ll}{9,}(?: [\p{L}’]{1,20}){0,3}/gu;

function hasFourLetters(bytes: Buffer, start: number, end: number): boolean {
  for (let at = start, count = 0; at < end; at++) {
    count = ASCII_LETTER[bytes[at] as number] || ACCENTED[bytes[at] as number] ? count + 1 : 0;
    if (count === 4) return true;
  }
  return false;
}

/** Text in Windows-1252, sought where an accented letter has two plain ones beside it. */
export function forEachWesternRun(bytes: Buffer, take: TakeRun): void {
  for (let at = 0, letters = 0, accents = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    letters = ((letters << 1) | (ASCII_LETTER[byte] as number)) & 7;
    accents = ((accents << 1) | (ACCENTED[byte] as number)) & 7;
    if (!ONE_ACCENT_IN_THREE[(letters << 3) | accents]) continue;
    let start = at;
    while (start > 0 && WESTERN_TEXT[bytes[start - 1] as number]) start--;
    while (at < bytes.length && WESTERN_TEXT[bytes[at] as number]) at++;
    letters = 0;
    accents = 0;
    // The first byte of a UTF-8 character is an accented letter too.
    if (!hasFourLetters(bytes, start, at) || isUtf8(bytes.subarray(start, at + 1))) continue;
    const text = decodeAs(bytes.subarray(start, at), 'windows-1252');
    if (readsAsWords(text)) take(text, start, at);
    else if (/\p{Ll}{9}/u.test(text))
      for (const { 0: words, index } of text.matchAll(LONG_WORD))
        take(words, start + index, start + index + words.length);
  }
}

const C_STRING = /(?<=\0|^)[\t\n\r -~\x80-\xff]{4,}(?=\0|$)/g;
const HAS_HIGH_LETTER = /[\x80-\xfe].?[\x80-\xfe]|[a-z][\x80-\xfe]|[\x80-\xfe][a-z]/;
/** Box drawing and rare signs, which the letters of one code page turn into in another. */
const WRONG_CODE_PAGE = /[\xff\u02c7-\u02dd\ufffd\u2020\u2021\u2030\u2039\u2500-\u259f\u0192]/;

/** C strings in the code pages of the registry's scripts. */
export function forEachCodePageRun(bytes: Buffer, scripts: readonly string[], take: TakeRun): void {
  for (const { 0: run, index: start } of bytes.toString('latin1').matchAll(C_STRING)) {
    const string = bytes.subarray(start, start + run.length);
    if (!HAS_HIGH_LETTER.test(run) || isUtf8(string)) continue;
    for (const text of readingsOf(string, scripts))
      if (!WRONG_CODE_PAGE.test(text) && readsAsWords(text)) take(text, start, start + run.length);
  }
}
