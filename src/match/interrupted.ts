// A footnote mark, a line number or a formatting command between two words of a name has letters or digits of its own,
// which stop the prefilter. So the prefilter also seeks each name's opening word, and the rest is followed from there.
import { byteTable } from '../extract/decode/layer.ts';
import { characterSize, codePointAt, sliceText } from '../io/utf8.ts';
import { coarse, type Fold, foldText } from './fold.ts';
import type { Needle } from './needle.ts';
import { endOf, MAX_GAP } from './prefilter.ts';
import { isName } from './whole-name.ts';

/** The first word of some names, or their first few where one is too short to seek. */
export interface Opening {
  symbols: string;
  /** The numbers of the needles that start with these symbols. */
  opens: number[];
}

const SHORTEST_OPENING = 4;
const SHORTEST_NAME = 8;
/** The most bytes of an interruption. */
const REACH = 200;
const THREE_WORDS = /[\s'’&-][^\s'’&-]+[\s'’&-]/;
const SPACE = Buffer.from(' ');

const MARKS = [
  // Footnote marks, citations and trade marks.
  /^\d{1,3}(?:,\d{1,3})*(?=\s)|^ ?\[(?:\^[\w-]+|\d{1,3})\]|^ ?\((?:R|TM)\)/i,
  // Commands of TeX and roff.
  /^[^\p{L}\d]*?(?:\\footnote\{[^{}]*\}|\\[a-z]+\{|\\(?:f[BIRP]|[f*]?\[\w*\]|[f*]?\(\w\w)|\n\.[BIR]{1,2} )/u,
  // The next string literal, with its prefix or as the child of a compiled JSX element.
  /^ ?["'`][\s+,\\]*(?:[fFrbuL]|[\w$.(), ]+"\w*",\s*\{[^{}]*?children:\s*\[?)["'`]/,
  // White space in a regular expression, and the old word in a word diff.
  /^\\[sW]|^ ?\[-[^\n\]]*-\]/,
  // The comment words of batch files and m4.
  /^[ \t\r]*\n[ \t]*(?:@?rem|dnl) /i,
  // A space as Office and SharePoint write it in an XML name.
  /^_x00[02][\dA-F]_/,
];

export const isOpening = (entry: Needle | Opening): entry is Opening => 'opens' in entry;

export function openingsOf(needles: readonly Needle[], fold: Fold): Opening[] {
  const openings = new Map<string, Opening>();
  needles.forEach(({ isException, condition, spelling, symbols: whole }, number) => {
    const isSoughtWhole = condition === 'anywhere' || condition === 'same-case';
    const cut = spelling.indexOf(' ', SHORTEST_OPENING);
    if (isException || !isSoughtWhole || whole.length < SHORTEST_NAME || cut < 0) return;
    const symbols = foldText(spelling.slice(0, cut), fold);
    if (symbols.length < SHORTEST_OPENING || symbols === whole) return;
    if (!openings.get(symbols)?.opens.push(number)) openings.set(symbols, { symbols, opens: [number] });
  });
  return [...openings.values()];
}

/** Numbers alone around a line break: of a listing, a time, the cue of a subtitle, a page. */
const NUMBERED_BREAK = /^[^\p{L}\d\n]*(?:\d{1,4} *\r?\n|\n(?:\P{L}|(?<=\d)[TZ])*\d(?:Z\b)?(?![\d:.,-]*\d))/u;

function lineBefore(text: Buffer, at: number): string {
  const before = sliceText(text, at - REACH, at);
  return before.slice(before.lastIndexOf('\n') + 1);
}

const tokensOf = (line: string): string[] => line.match(/\p{L}+|\d+|[^\p{L}\d]+/gu) ?? [];

/**
 * Where a wrapped sentence may go on: after numbers, or after a prefix that both lines have, such as `REM`, `a.txt:12:`
 * or a logger's. The items of a list are no sentence, so there must be words between the prefix and the break.
 */
function afterWrap(text: Buffer, at: number, after: string): number[] {
  const lineBreak = /^\P{L}*?\n/u.exec(after)?.[0];
  if (!lineBreak) return [];
  const line = lineBefore(text, at);
  if (!/\p{L}[,.]? \p{L}+$/u.test(line)) return [];
  const numbers = NUMBERED_BREAK.exec(after)?.[0];
  const ends = numbers ? [at + Buffer.byteLength(numbers)] : [];
  const below = tokensOf(after.slice(lineBreak.length));
  let end = at + Buffer.byteLength(lineBreak);
  for (const [index, above] of tokensOf(line).slice(0, -3).entries()) {
    const token = below[index] ?? '';
    if (token !== above && !/^\d+ \d+$/.test(`${token} ${above}`)) break;
    end += Buffer.byteLength(token);
    ends.push(end);
  }
  return ends;
}

const CELL_BORDER = /[|\u2502\u2551]| {2}/;
const CELL_END = new RegExp(`^ ?(?:${CELL_BORDER.source}|\\r?\\n)`);

/** Where a cell of a table drawn in plain text goes on: in the same column of the next line. */
function cellBelow(text: Buffer, at: number, after: string): number[] {
  if (!CELL_END.test(after)) return [];
  const line = lineBefore(text, at);
  const cell = line.split(CELL_BORDER).at(-1) ?? '';
  const column = line.length - cell.length;
  const lineStart = after.indexOf('\n') + 1;
  const left = after.slice(lineStart, lineStart + column);
  if (lineStart === 0 || left.includes('\n') || left.slice(-1) !== line.charAt(column - 1)) return [];
  // Rows that are filled all the way along are records of their own.
  const [rest = '', below = ''] = after.split('\n');
  const cellsOf = (row: string): number => row.split(CELL_BORDER).filter((part) => part.trim()).length;
  return cellsOf(below) < cellsOf(line + rest) ? [at + Buffer.byteLength(after.slice(0, lineStart + column))] : [];
}

const LETTER = byteTable(/[A-Za-z]/);
/** An interruption opens with one of these, a character beyond ASCII or two spaces, after at most one space. */
const OPENS_INTERRUPTION = byteTable(/[\d[("'`_|]/).fill(1, 0x80);

/** Any other has a line break or a backslash before its first letter. This tells without making a string. */
function mayBeInterrupted(text: Buffer, at: number): boolean {
  const first = text[at] === 0x20 ? at + 1 : at;
  if (text[first] === 0x20 || OPENS_INTERRUPTION[text[first] ?? 0] === 1) return true;
  for (let offset = first; offset < at + REACH && LETTER[text[offset] ?? 0x41] === 0; offset++) {
    if (text[offset] === 0x0a || text[offset] === 0x5c) return true;
  }
  return false;
}

/** The offsets at which a name may go on, after an interruption that starts at `at`. */
function resumptions(text: Buffer, at: number): number[] {
  if (!mayBeInterrupted(text, at)) return [];
  const after = sliceText(text, at, at + REACH);
  const ends: number[] = [];
  for (const pattern of MARKS) {
    const mark = pattern.exec(after)?.[0];
    if (mark) ends.push(at + Buffer.byteLength(mark));
  }
  return ends.concat(afterWrap(text, at, after), cellBelow(text, at, after));
}

/** Where the next word may start: at the end of the last, or after one or two interruptions. */
function nextWordStarts(text: Buffer, at: number): number[] {
  const first = resumptions(text, at);
  // One interruption may follow another, as where bold ends and a line does.
  return first.length === 0 ? [at] : [...new Set([at, ...first, ...first.flatMap((from) => resumptions(text, from))])];
}

/** Reports the needles that start with an opening, and are whole but for interruptions between their words. */
export function findInterrupted(
  text: Buffer,
  start: number,
  openingEnd: number,
  opening: Opening,
  opened: readonly Needle[],
  fold: Fold,
  found: (needle: Needle, start: number, end: number) => void,
): void {
  /** `kept` is the name's text so far, without the interruptions. */
  function follow(needle: Needle, at: number, done: number, kept: Buffer[], froms?: number[]): void {
    const next = wordEndsOf(needle, fold).find((count) => count > done);
    if (next === undefined) {
      if (kept.includes(SPACE) && isWholeName(text, start, at, kept, needle, fold)) found(needle, start, at);
      return;
    }
    for (const from of froms ?? nextWordStarts(text, at)) {
      const end = endOf(text, from, needle.symbols.slice(0, next), done, fold);
      if (end >= 0) follow(needle, end, next, [...kept, ...(from > at ? [SPACE] : []), text.subarray(from, end)]);
    }
  }

  const done = opening.symbols.length;
  const froms = nextWordStarts(text, openingEnd);
  // Many names may share an opening, and the next symbol rules out nearly all.
  const nextSymbols = froms.map((from) => nextSymbolAt(text, from, fold));
  for (const needle of opened) {
    if (!nextSymbols.includes(coarse(needle.symbols.charCodeAt(done)))) continue;
    if (froms.length > 1 || THREE_WORDS.test(needle.spelling))
      follow(needle, openingEnd, done, [text.subarray(start, openingEnd)], froms);
  }
}

/** The first symbol within reach of an offset, or NaN. */
function nextSymbolAt(text: Buffer, from: number, fold: Fold): number {
  let spelled = '';
  const limit = Math.min(text.length, from + MAX_GAP);
  for (let at = from; spelled === '' && at < limit; at += characterSize(text[at] as number)) {
    spelled = fold(codePointAt(text, at));
  }
  return coarse(spelled.charCodeAt(0));
}

const wordEnds = new WeakMap<Needle, number[]>();

/** The number of symbols up to the end of each word. */
function wordEndsOf(needle: Needle, fold: Fold): number[] {
  let ends = wordEnds.get(needle);
  if (ends) return ends;
  let count = 0;
  ends = [...new Set(needle.spelling.split(/[\s'’&-]+/).map((word) => (count += foldText(word, fold).length)))];
  wordEnds.set(needle, ends);
  return ends;
}

function isWholeName(text: Buffer, start: number, end: number, kept: Buffer[], needle: Needle, fold: Fold): boolean {
  const before = Buffer.from(sliceText(text, start - REACH, start).replace(/\\f[BIRP]$/, ' '));
  const after = Buffer.from(sliceText(text, end, end + REACH));
  const joined = Buffer.concat([before, ...kept, after]);
  return isName(joined, before.length, joined.length - after.length, needle, fold, false);
}
