// Finds the stretches of opaque bytes that are text. Random bytes spell every short word sooner or later, so a run
// counts only if it has the shape of a word, and needs a longer word where the bytes around it look random.
import { isUtf8 } from 'node:buffer';
import { readingsOf } from '../archive/code-pages.ts';

export interface Run {
  text: string;
  start: number;
  end: number;
}

export interface RunOptions {
  /** The registry's scripts, which decide the code pages and the UTF-16 ranges worth reading. */
  scripts: readonly string[];
  /** The bytes are numbers, such as glyph outlines, and are treated as random throughout. */
  numeric?: boolean;
}

/** Says whether a run that holds only a short word is text. */
type Judge = (start: number, end: number) => boolean;

const SHORT_WORD = /[A-Za-z][a-z]{2}|[A-Z]{3}|\d{3}|[A-Z][&.\d-][A-Z]|[^\0-\x7f]{2}|[a-z][^\0-\x7f]|[^\0-\x7f][a-z]/;
const LONG_WORD = /[A-Za-z][a-z]{4}|[A-Z]{5}|\d{4}|[\w ,.-]{10}|[^\0-\x7f]{4}|[^\0-\u07ff]{3}|[^\n]{24}/;

export function runsOf(bytes: Buffer, { scripts, numeric }: RunOptions): Run[] {
  const judge: Judge = (start, end) => !numeric && !standsInNoise(bytes, start, end);
  const runs: Run[] = [];
  addUtf8Runs(runs, bytes, judge);
  addLegacyRuns(runs, bytes, judge, scripts);
  for (const width of [2, 4] as const) addWideRuns(runs, bytes, width, judge, scripts);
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
const LEGACY = byteClass(/[\t\n\r -~\x80-\xfe]/);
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

function addUtf8Runs(runs: Run[], bytes: Buffer, judge: Judge): void {
  for (let end = 0; end < bytes.length; end++) {
    const start = end;
    while (end < bytes.length) {
      const length = characterLength(bytes, end);
      if (length === 0) break;
      end += length;
    }
    if (end - start < 3) continue;
    const text = bytes.toString('utf8', start, end);
    if (!SHORT_WORD.test(text) || !(LONG_WORD.test(text) || judge(start, end))) continue;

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
const LATIN1_RUN = /[\t\n\r -~\x8a\x8e\x92\x9a\x9e\xa0\xc0-\xfe]{4,}/g;
const LOWER = '[a-z\\x92\\x9a\\x9e\\xdf-\\xfe]';
const UPPER = '[A-Z\\x8a\\x8e\\xc0-\\xde]';
const latin1Word = (length: number): RegExp =>
  new RegExp(`(?:${UPPER}|${LOWER})${LOWER}{${length - 1}}|${UPPER}{${length}}`);
const SHORT_LATIN1_WORD = latin1Word(4);
const LONG_LATIN1_WORD = latin1Word(10);

/** Text in Windows-1252, and C strings in the code pages of the registry's scripts. */
function addLegacyRuns(runs: Run[], bytes: Buffer, judge: Judge, scripts: readonly string[]): void {
  for (let end = 0; end < bytes.length; end++) {
    const start = end;
    let high = 0;
    let inWords = 0;
    for (; end < bytes.length && LEGACY[bytes[end] as number]; end++) {
      const byte = bytes[end] as number;
      high += byte >> 7;
      if (ACCENTED[byte] && (ASCII_LETTER[bytes[end + 1] ?? 0] || ASCII_LETTER[bytes[end - 1] ?? 0])) inWords++;
    }
    if (high === 0 || end - start < 4) continue;
    const isCString = scripts.length > 0 && !bytes[end] && !bytes[start - 1];
    if ((inWords === 0 && !isCString) || isUtf8(bytes.subarray(start, end))) continue;
    if (isCString && judge(start, end)) {
      for (const text of readingsOf(bytes.subarray(start, end), scripts))
        if (/\p{L}{3}/u.test(text)) runs.push({ text, start, end });
      continue;
    }
    for (const { 0: run, index } of bytes.toString('latin1', start, end).matchAll(LATIN1_RUN)) {
      const from = start + index;
      if (!/[A-Za-z]{2}/.test(run) || !/[\x80-\xff]/.test(run) || !SHORT_LATIN1_WORD.test(run)) continue;
      const isLong = LONG_LATIN1_WORD.test(run) || LONG_WORD.test(run.replace(/[\x80-\xff]/g, '\n'));
      if (isLong || judge(from, from + run.length))
        runs.push({
          text: run.replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252[char] ?? char),
          start: from,
          end: from + run.length,
        });
    }
  }
}

const LATIN_UNITS = /[\t\n\r -~\xa0-\u024f\u1e00-\u1eff\u2010-\u2027]|[\u0300-\u036f]/;
const unitTables = new Map<string, Uint8Array>();

/** For each UTF-16 unit: 1 if it is Latin or punctuation, 2 if it is a letter of another of the scripts. */
function unitTable(scripts: readonly string[]): Uint8Array {
  const classes = scripts.flatMap((script) => (script === 'Latin' ? [] : `\\p{scx=${script}}`)).join('');
  let table = unitTables.get(classes);
  if (!table) {
    const foreign = new RegExp(`[${classes}]`, 'u');
    table = new Uint8Array(0x10000);
    for (let unit = 0; unit < (classes ? 0x10000 : 0x2028); unit++) {
      const char = String.fromCharCode(unit);
      table[unit] = LATIN_UNITS.test(char) ? 1 : foreign.test(char) ? 2 : 0;
    }
    unitTables.set(classes, table);
  }
  return table;
}

/** UTF-16 of either order, and the little-endian UTF-32 of `wchar_t` and NumPy, at any alignment. */
function addWideRuns(runs: Run[], bytes: Buffer, width: 2 | 4, judge: Judge, scripts: readonly string[]): void {
  const table = unitTable(scripts);
  const last = bytes.length - width;
  for (const high of width === 2 ? [1, 0] : [1]) {
    const unitAt = (at: number): number =>
      width === 4 && (bytes[at + 2] || bytes[at + 3])
        ? 0
        : ((bytes[at + high] as number) << 8) | (bytes[at + 1 - high] as number);
    for (let shift = 0; shift < width; shift++) {
      for (let end = shift; end <= last; end += width) {
        const start = end;
        while (end <= last && table[unitAt(end)]) end += width;
        if (end - start < 2 * width) continue;
        let text = '';
        for (let at = start; at < end; at += width) text += String.fromCharCode(unitAt(at));
        if (!WIDE_WORD.test(text)) continue;
        if (LONG_WORD.test(text) || judge(start, end)) runs.push({ text, start, end });
      }
    }
  }
}

/** Tables of small numbers read as accented letters, so a Latin word must have some plain ones. */
const WIDE_WORD =
  /[A-Za-z][a-z][a-z\xdf-\u024f]|[A-Z\xc0-\u024f][a-z]{2}|[A-Z]{3}|\d{3}|[\u0370-\u1dff\u2e80-\uffff]{2}/;
