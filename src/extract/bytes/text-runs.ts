// Finds the stretches of opaque bytes that are text. Random bytes spell every short word sooner or later, so a run
// counts only if it has the shape of a word, and needs a longer word where the bytes around it look random.
import { isUtf8 } from 'node:buffer';
import { readingsOf } from '../charsets.ts';
import { isZeros } from './byte-reader.ts';
import { withoutCounts } from './length-prefixes.ts';
import type { Span } from './ranges.ts';

export interface TextRun {
  text: string;
  start: number;
  end: number;
}

export interface RunOptions {
  /** The registry's scripts, which decide the code pages and the UTF-16 ranges worth reading. */
  scripts: readonly string[];
  /** The bytes are numbers, such as glyph outlines, and only a long word or a phrase in them is text. */
  numeric?: boolean;
}

/** Says whether a run that has the shape of a word is text. */
type Judge = (text: string, start: number, end: number) => boolean;

const SHORT_WORD = /[A-Za-z][a-z]{2}|[A-Z]{3}|\d{3}|[A-Z][&.\d-][A-Z]|[^\0-\x7f]{2}|[a-z][^\0-\x7f]|[^\0-\x7f][a-z]/;
const LONG_WORD = /[A-Za-z][a-z]{4}|[A-Z]{5}|\d{4}|[\w ,.-]{10}|[^\0-\x7f]{4}|[^\0-\u07ff]{3}|[^\n]{24}/;
const PHRASE = /[A-Za-z][a-z]{7}|[A-Z]{8}|[A-Za-z][a-z]{2} [A-Za-z][a-z]{2}|[A-Z]{2}-\d{3}/;

export function runsOf(bytes: Buffer, { scripts, numeric }: RunOptions): TextRun[] {
  const judge: Judge = (text, start, end) =>
    numeric ? PHRASE.test(text) : LONG_WORD.test(text) || !standsInNoise(bytes, start, end);
  const runs: TextRun[] = [];
  if (isZeros(bytes)) return runs;
  addUtf8Runs(runs, bytes, judge);
  addLatin1Runs(runs, bytes, judge);
  if (scripts.length > 0 && !numeric) addCodePageRuns(runs, bytes, scripts);
  addWideRuns(runs, bytes, judge, scripts);
  return runs;
}

const AROUND = 32;
const seen = new Uint32Array(256);
let visit = 0;

/** Of 64 random bytes about 57 differ, and fewer than 46 hardly ever; code, tables and records repeat themselves. */
function standsInNoise(bytes: Buffer, start: number, end: number): boolean {
  if (!bytes[start - 1] && !bytes[end]) return false;
  const from = Math.max(0, Math.min(start - AROUND, bytes.length - 2 * AROUND));
  const to = Math.min(bytes.length, from + 2 * AROUND);
  let distinct = 0;
  visit = (visit + 1) >>> 0;
  for (let at = from; at < to; at++) {
    const byte = bytes[at] as number;
    if (seen[byte] !== visit) distinct++;
    seen[byte] = visit;
  }
  return distinct >= 46;
}

function byteClass(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(pattern.test(String.fromCharCode(byte))));
}

const PRINTABLE = byteClass(/[\t\n\r -~]/);
const ASCII_LETTER = byteClass(/[A-Za-z]/);
const ACCENTED = byteClass(/[\x8a\x8e\x92\x9a\x9e\xc0-\xd6\xd8-\xf6\xf8-\xfe]/);

/** The length of the printable UTF-8 character at an offset, or 0. */
function characterLength(bytes: Buffer, at: number): number {
  const lead = bytes[at] as number;
  if (lead < 0xc2) return PRINTABLE[lead] as number;
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (lead > 0xf4 || at + length > bytes.length) return 0;
  for (let next = 1; next < length; next++) if ((bytes[at + next] as number) >> 6 !== 2) return 0;
  return length;
}

function addUtf8Runs(runs: TextRun[], bytes: Buffer, judge: Judge): void {
  for (let end = 0; end < bytes.length; end++) {
    const start = end;
    while (end < bytes.length) {
      const length = characterLength(bytes, end);
      if (length === 0) break;
      end += length;
    }
    if (end - start < 3) continue;
    const text = bytes.toString('utf8', start, end);
    if (!SHORT_WORD.test(text) || !judge(text, start, end)) continue;

    // Where strings follow their lengths, a length or the next field's tag can be a letter and take a word's edge.
    const counted = bytes[start - 1] ?? 0;
    if (bytes[start] === end - start - 1 && ASCII_LETTER[bytes[start] ?? 0])
      runs.push({ text: text.slice(1, 60), start, end });
    else if (counted >= 3 && counted === end - start - 1 && ASCII_LETTER[bytes[end - 1] ?? 0])
      runs.push({ text: text.slice(0, -1), start, end });
    runs.push({ text, start, end });
  }
}

const WINDOWS_1252: Record<string, string> = { '\x8a': 'Š', '\x8e': 'Ž', '\x92': '’', '\x9a': 'š', '\x9e': 'ž' };
const LATIN1 = byteClass(/[\t\n\r -~\x8a\x8e\x92\x9a\x9e\xa0\xc0-\xfe]/);
const LOWER = '[a-z\\x92\\x9a\\x9e\\xdf-\\xfe]';
const UPPER = '[A-Z\\x8a\\x8e\\xc0-\\xde]';
const latin1Word = (length: number): RegExp =>
  new RegExp(`(?:${UPPER}|${LOWER})${LOWER}{${length - 1}}|${UPPER}{${length}}`);
const SHORT_LATIN1_WORD = latin1Word(4);
const LONG_LATIN1_WORD = latin1Word(10);

/** By the last three bytes: a bit for each plain letter, then a bit for each accented one. */
const ONE_ACCENT_IN_THREE = Uint8Array.from({ length: 64 }, (_, bits) =>
  Number([0b110001, 0b101010, 0b011100].includes(bits)),
);

/** Text in Windows-1252, sought where an accented letter has two plain ones beside it. */
function addLatin1Runs(runs: TextRun[], bytes: Buffer, judge: Judge): void {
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
    if (!SHORT_LATIN1_WORD.test(run)) continue;
    if (LONG_LATIN1_WORD.test(run) || judge(run.replace(/[\x80-\xff]/g, '\n'), start, at))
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

const LATIN_UNITS = /[\t\n\r -~\xa0-\u024f\u1e00-\u1eff\u2010-\u2027]|[\u0300-\u036f]/;
/** Where a script's UTF-16 units are not simply its letters. Those above U+FFFF are written as pairs of surrogates. */
const UNITS_OF_SCRIPT: Record<string, string> = {
  Latin: '',
  Han: '\\p{scx=Han}\\p{Cs}',
  Other: '\\u07c0-\\u08ff\\u13a0-\\u1cff\\u2c00-\\u2dff\\u3100-\\u31bf\\ua000-\\uabff\\p{Cs}',
};
const unitTables = new Map<string, Uint8Array>();

/** For each UTF-16 unit, whether it is Latin, punctuation, or of one of the scripts that `classes` lists. */
function unitTable(classes: string): Uint8Array {
  let table = unitTables.get(classes);
  if (!table) {
    const wanted = new RegExp(`${LATIN_UNITS.source}|[${classes}]`, 'u');
    table = new Uint8Array(0x10000);
    for (let unit = 0; unit < (classes ? 0x10000 : 0x2028); unit++)
      table[unit] = Number(wanted.test(String.fromCharCode(unit)));
    unitTables.set(classes, table);
  }
  return table;
}

/** Tables of small numbers read as accented letters, so a Latin word must have some plain ones. */
const WIDE_WORD =
  /[A-Za-z][a-z][a-z\xdf-\u024f]|[A-Z\xc0-\u024f][a-z]{2}|[A-Z]{3}|\d{3}|[\u0370-\u1dff\u2e80-\uffff]{2}/;

/** UTF-16 of either order, and the little-endian UTF-32 of `wchar_t` and NumPy, at any alignment. */
function addWideRuns(runs: TextRun[], bytes: Buffer, judge: Judge, scripts: readonly string[]): void {
  const classes = scripts.map((script) => UNITS_OF_SCRIPT[script] ?? `\\p{scx=${script}}`).join('');
  const table = unitTable(classes);
  const least = classes ? 2 : 3;
  for (let shift = 0; shift < 4; shift++) {
    // A copy, since a typed array must be aligned. All platforms that Node runs on but s390 are little-endian.
    const { buffer } = new Uint8Array(bytes.subarray(shift));
    const read = (units: Uint16Array | Uint32Array): void => {
      for (const [from, to] of stretchesOf(units, table, least)) {
        const start = shift + from * units.BYTES_PER_ELEMENT;
        const end = shift + to * units.BYTES_PER_ELEMENT;
        let text = '';
        for (let at = from; at < to; at++) text += String.fromCodePoint(units[at] as number);
        if (WIDE_WORD.test(text) && judge(text, start, end)) runs.push({ text: withoutCounts(text), start, end });
      }
    };
    read(new Uint32Array(buffer, 0, buffer.byteLength >> 2));
    if (shift > 1) continue;
    const units = new Uint16Array(buffer, 0, buffer.byteLength >> 1);
    read(units);
    Buffer.from(buffer, 0, units.byteLength).swap16();
    read(units);
  }
}

/** The stretches of at least so many wanted units. Such a stretch cannot fall between two probes. */
function stretchesOf(units: Uint16Array | Uint32Array, table: Uint8Array, least: number): Span[] {
  const stretches: Span[] = [];
  const lastAstral = table[0xd800] ? 0x32400 : 0;
  function isWanted(at: number): boolean {
    const unit = units[at] as number;
    return unit < 0x10000 ? table[unit] === 1 : unit < lastAstral;
  }
  for (let end = least - 1; end < units.length; end += least) {
    if (!isWanted(end)) continue;
    let start = end;
    while (start > 0 && isWanted(start - 1)) start--;
    while (end < units.length && isWanted(end)) end++;
    if (end - start >= least) stretches.push([start, end]);
  }
  return stretches;
}
