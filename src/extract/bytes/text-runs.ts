// Finds the stretches of opaque bytes that are text. A run counts only if it has the shape of a word, and needs a longer
// word where a short one could be chance.
import { isUtf8 } from 'node:buffer';
import { readingsOf } from '../charsets.ts';
import { isZeros } from './byte-reader.ts';
import { isGibberish, isStoredString, standsInNoise, standsInTable } from './chance.ts';
import { countedStrings } from './length-prefixes.ts';
import { forEachWideRun } from './wide-runs.ts';

export interface TextRun {
  text: string;
  start: number;
  end: number;
}

export interface RunOptions {
  /** The registry's scripts, which decide the code pages and the UTF-16 ranges worth reading. */
  scripts: readonly string[];
  /**
   * What the bytes are known to be. Among numbers, such as glyph outlines, only a long word or a phrase is text. In
   * machine code a short word counts too, if it is stored as a string.
   */
  among?: 'numbers' | 'code';
}

/** Says whether a run that has the shape of a word is text. */
type IsText = (text: string, start: number, end: number) => boolean;

const SHORT_WORD = /[A-Za-z][a-z]{2}|[A-Z]{3}|\d{3}|[A-Z][&.\d-][A-Z]|[^\0-\x7f]{2}|[a-z][^\0-\x7f]|[^\0-\x7f][a-z]/;
const LONG_WORD = /[A-Za-z][a-z]{4}|[A-Z]{5}|\d{4}|[\w ,.-]{10}|[^\0-\x7f]{4}|[^\0-\u07ff]{3}|[^\n]{24}/;
const PHRASE = /[A-Za-z][a-z]{7}|[A-Z]{8}|[A-Za-z][a-z]{2} [A-Za-z][a-z]{2}|[A-Z]{2}-\d{3}/;
const WORD_IN_CODE = /[A-Za-z][a-z]{3}|[A-Z]{4}|\d{4}|[^\0-\x7f]{2}/;
/** The instructions that save registers on x86 are capital letters. */
const PUSHES = /(?:A?[P-W]){5,}/g;
/** What is kept of a run that is otherwise chance. */
const LONG_WORDS =
  /(?:[A-Za-z][a-z]{2,} )*[A-Za-z][a-z]{5,}(?: [A-Za-z][a-z]+)*|[A-Z]{8,}(?: [A-Z]+)*|[A-Z]{2,}-\d{3,}/g;

export function runsOf(bytes: Buffer, { scripts, among }: RunOptions): TextRun[] {
  const isText: IsText = (text, start, end) => {
    if (among === 'numbers') return PHRASE.test(text);
    if (among === 'code')
      return PHRASE.test(text.replace(PUSHES, '')) || (WORD_IN_CODE.test(text) && isStoredString(bytes, start, end));
    return LONG_WORD.test(text) || !standsInNoise(bytes, start, end);
  };
  const runs: TextRun[] = [];
  if (isZeros(bytes)) return runs;
  addUtf8Runs(runs, bytes, isText);
  addLatin1Runs(runs, bytes, isText);
  if (scripts.length > 0 && !among) addCodePageRuns(runs, bytes, scripts);
  forEachWideRun(bytes, scripts, (text, start, end) => {
    if (isText(text, start, end)) runs.push({ text, start, end });
  });
  return runs;
}

function byteClass(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(pattern.test(String.fromCharCode(byte))));
}

const PRINTABLE = byteClass(/[\t\n\r -~]/);
const ASCII_LETTER = byteClass(/[A-Za-z]/);
const ALPHANUMERIC = byteClass(/[A-Za-z\d]/);
const TEXT_BYTE = byteClass(/[\t\n\r -~\x80-\xbf\xc2-\xf4]/);
const ACCENTED = byteClass(/[\x8a\x8e\x92\x9a\x9e\xc0-\xd6\xd8-\xf6\xf8-\xfe]/);

export const isAlphanumeric = (byte = 0): boolean => ALPHANUMERIC[byte] === 1;

/** Printable ASCII, or a byte that occurs in UTF-8. */
export const isTextByte = (byte = 0): boolean => TEXT_BYTE[byte] === 1;

/** The length of the printable UTF-8 character at an offset, or 0. */
function characterLength(bytes: Buffer, at: number): number {
  const lead = bytes[at] as number;
  if (lead < 0xc2) return PRINTABLE[lead] as number;
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (lead > 0xf4 || at + length > bytes.length) return 0;
  for (let next = 1; next < length; next++) if ((bytes[at + next] as number) >> 6 !== 2) return 0;
  return length;
}

/** Whether a run is part of a table. A short string of its own is not, nor is a run with a phrase. */
function isChance(text: string, bytes: Buffer, start: number, end: number): boolean {
  if (end - start < 16 && isStoredString(bytes, start, end)) return false;
  return !/[a-z]{3} [a-z]{3}/.test(text) && (standsInTable(bytes, start, end) || isGibberish(text));
}

function addUtf8Runs(runs: TextRun[], bytes: Buffer, isText: IsText): void {
  for (let end = 0; end < bytes.length; end++) {
    const start = end;
    while (end < bytes.length) {
      const length = characterLength(bytes, end);
      if (length === 0) break;
      end += length;
    }
    if (end - start < 3) continue;
    const text = bytes.toString('utf8', start, end);
    if (!SHORT_WORD.test(text) || !isText(text, start, end)) continue;
    if (isChance(text, bytes, start, end)) {
      for (const { 0: words, index } of text.matchAll(LONG_WORDS))
        runs.push({ text: words, start: start + index, end: start + index + words.length });
      continue;
    }
    for (const [from, to] of countedStrings(bytes, start, end))
      if (isAlphanumeric(bytes[from - 1]) || isAlphanumeric(bytes[to]))
        runs.push({ text: bytes.toString('utf8', from, to), start, end });
    runs.push({ text, start, end });
  }
}

const WINDOWS_1252: Record<string, string> = { '\x8a': 'Š', '\x8e': 'Ž', '\x92': '’', '\x9a': 'š', '\x9e': 'ž' };
const LATIN1 = byteClass(/[\t\n\r -~\x8a\x8e\x92\x9a\x9e\xa0\xc0-\xfe]/);
const LOWER = '[a-z\\x92\\x9a\\x9e\\xdf-\\xfe]';
const UPPER = '[A-Z\\x8a\\x8e\\xc0-\\xde]';
const latin1Word = (length: number): RegExp =>
  new RegExp(
    `(?<!${UPPER}|${LOWER})(?:(?:${UPPER}|${LOWER})${LOWER}{${length - 1},}|${UPPER}{${length},})(?!${UPPER}|${LOWER})`,
  );
const SHORT_LATIN1_WORD = latin1Word(4);
const LATIN1_WORD = latin1Word(6);
/** It must have plain letters too, since tables of high bytes are long words otherwise. */
const LONG_LATIN1_WORD = new RegExp(
  `(?=.{0,7}[a-z]{3})(?:${UPPER}|${LOWER})${LOWER}{9}|(?=.{0,7}[A-Z]{3})${UPPER}{10}`,
);

/** By the last three bytes: a bit for each plain letter, then a bit for each accented one. */
const ONE_ACCENT_IN_THREE = Uint8Array.from({ length: 64 }, (_, bits) =>
  Number([0b110001, 0b101010, 0b011100].includes(bits)),
);

/** Text in Windows-1252, sought where an accented letter has two plain ones beside it. */
function addLatin1Runs(runs: TextRun[], bytes: Buffer, isText: IsText): void {
  for (let at = 0, letters = 0, accents = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    letters = ((letters << 1) | (ASCII_LETTER[byte] as number)) & 7;
    accents = ((accents << 1) | (ACCENTED[byte] as number)) & 7;
    if (!ONE_ACCENT_IN_THREE[(letters << 3) | accents]) continue;
    let start = at;
    while (start > 0 && LATIN1[bytes[start - 1] as number]) start--;
    while (at < bytes.length && LATIN1[bytes[at] as number]) at++;
    letters = 0;
    accents = 0;
    // The first byte of a UTF-8 character is an accented letter too.
    if (at - start < 4 || isUtf8(bytes.subarray(start, at + 1))) continue;
    const run = bytes.toString('latin1', start, at);
    const plain = run.replace(/[\x80-\xff]/g, '\n');
    // Accents multiply the ways in which chance can spell a name, so a short word must be stored as a string.
    const hasWord =
      (isStoredString(bytes, start, at) ? SHORT_LATIN1_WORD : LATIN1_WORD).test(run) || PHRASE.test(plain);
    if (isChance(plain, bytes, start, at)) continue;
    if (LONG_LATIN1_WORD.test(run.replace(PUSHES, '')) || (hasWord && isText(plain, start, at)))
      runs.push({ text: run.replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252[char] ?? char), start, end: at });
  }
}

/** C strings in the code pages of the registry's scripts. */
function addCodePageRuns(runs: TextRun[], bytes: Buffer, scripts: readonly string[]): void {
  for (const { 0: run, index: start } of bytes
    .toString('latin1')
    .matchAll(/(?<=\0|^)[\t\n\r -~\x80-\xff]{4,}(?=\0|$)/g)) {
    const end = start + run.length;
    if (!/[\x80-\xfe].?[\x80-\xfe]|[a-z][\x80-\xfe]|[\x80-\xfe][a-z]/.test(run) || isUtf8(bytes.subarray(start, end)))
      continue;
    for (const text of readingsOf(bytes.subarray(start, end), scripts))
      if (CODE_PAGE_WORD.test(text) && !WRONG_CODE_PAGE.test(text)) runs.push({ text, start, end });
  }
}

const CODE_PAGE_WORD = /\p{L}\p{Ll}{3}|\p{Lu}{4}|\p{Lo}{2}/u;
const WRONG_CODE_PAGE =
  /[\ufffd\u2020\u2021\u2030\u2039\u2500-\u259f\u0192]|[A-Za-z][\u0370-\u04ff]|[\u0370-\u04ff][A-Z]/;
