// Finds the stretches of opaque bytes that are text. A run counts only if it has the shape of a word, and needs a longer
// word where a short one could be chance.
import { byteClass, isAlphanumeric } from './byte-class.ts';
import { isZeros } from './byte-reader.ts';
import { isGibberish, isStoredString, standsInNoise, standsInTable } from './chance.ts';
import { forEachCodePageRun, forEachWesternRun } from './legacy-runs.ts';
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

/** The shapes of a word, from the loosest to the strictest. */
const SHORT_WORD = /[A-Za-z][a-z]{2}|[A-Z]{3}|\d{3}|[A-Z][&.\d-][A-Z]|[^\0-\x7f]{2}|[a-z][^\0-\x7f]|[^\0-\x7f][a-z]/;
const LONG_WORD = /[A-Za-z][a-z]{4}|[A-Z]{5}|\d{4}|[\w ,.-]{10}|[^\0-\x7f]{4}|[^\0-\u07ff]{3}|[^\n]{24}/;
const PHRASE = /[A-Za-z][a-z]{7}|[A-Z]{8}|[A-Za-z][a-z]{2} [A-Za-z][a-z]{2}|[A-Z]{2}-\d{3}/;
const SHORTEST_PHRASE = 6;
const MIDDLING_WORD = /\p{L}{6}|\p{L}{2} \p{L}{2}/u;
const ACCENTED_LONG_WORD = /\p{L}\p{Ll}{9}|\p{Lu}{10}/u;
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
  addUtf8Runs(runs, bytes, isText, among ? SHORTEST_PHRASE : 4);
  forEachWesternRun(bytes, (text, start, end) => {
    const plain = text.replace(/[^\0-\x7f]/g, '\n');
    if (isChance(plain, bytes, start, end)) return;
    const hasWord = MIDDLING_WORD.test(text) || isStoredString(bytes, start, end);
    if (ACCENTED_LONG_WORD.test(text.replace(PUSHES, '')) || (hasWord && isText(plain, start, end)))
      runs.push({ text, start, end });
  });
  if (scripts.length > 0 && !among)
    forEachCodePageRun(bytes, scripts, (text, start, end) => runs.push({ text, start, end }));
  forEachWideRun(bytes, scripts, (text, start, end) => {
    if (isText(text, start, end)) runs.push({ text, start, end });
  });
  return runs;
}

const PRINTABLE = byteClass(/[\t\n\r -~]/);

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

/** A run below `shortest` bytes must end in a zero or follow its length: one number in a hundred has three letters. */
function addUtf8Runs(runs: TextRun[], bytes: Buffer, isText: IsText, shortest: number): void {
  for (let end = 0; end < bytes.length; end++) {
    const start = end;
    while (end < bytes.length) {
      const step = characterLength(bytes, end);
      if (step === 0) break;
      end += step;
    }
    const length = end - start;
    if (length < 3 || (length < shortest && bytes[end] && !isStoredString(bytes, start, end))) continue;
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
