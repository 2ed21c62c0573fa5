import { byteTable } from '../../extract/decode/layer.ts';
import { factsOf } from '../../words/words.ts';
import { decoded, type OnName } from './mention.ts';
import type { Position } from './phrases.ts';
import { type NameInRun, readRun } from './read-run.ts';
import { FUNCTION_WORDS } from './vocabulary.ts';

// These patterns read UTF-8 a byte at a time. They know the letters of the Latin, Greek and Cyrillic scripts.
const LETTER = String.raw`(?:[A-Za-z\d]|[\xc4-\xd4][\x80-\xbf]|\xc3[\x80-\x96\x98-\xb6\xb8-\xbf]|\xe1[\xb8-\xbb][\x80-\xbf]|\xef\xac[\x80-\x86])`;
/** Latin Extended mixes the cases, so a few lower-case letters pass here and are dropped once decoded. */
const CAPITAL = String.raw`(?:[A-Z]|\xc3[\x80-\x96\x98-\x9e]|[\xc4\xc5\xc8][\x80-\xbf]|\xce[\x86-\xab]|\xd0[\x80-\xaf])`;
const WORD = String.raw`${CAPITAL}${LETTER}{0,40}(?:(?:['-]|&(?![a-z]+;)|\xe2\x80\x99|\xc2\xad|-\r?\n(?=[a-z]))${LETTER}{1,30}){0,4}(?!${LETTER})`;
const ABBREVIATION = String.raw`(?:(?:${CAPITAL}\.-?){1,4}|(?:Mrs?|Ms|Dr|Prof|St|Mt|Gen|Sen|Rep|Rev|Lt|Col|Capt|Gov)\.)(?!${LETTER})`;
const SPACE = String.raw`(?: |_|\xc2\xa0)`;
/** Some join the words of a name. The others keep a heading in title case together. */
const SMALL_WORD =
  '(?:&|of|the|for|and|de[lnr]?|della|d[aiou]s?|l[ae]|v[ao]n|te[nr]|zu|af|al|el|bin|y|an?|[io]n|to|with|at|or|from|by)';
const PART = `(?:${ABBREVIATION}|${WORD})`;
const RUN = String.raw`${PART}(?:(?:${SPACE}(?:${SMALL_WORD}${SPACE}){0,2}(?:[ae]l-|d')?|, (?=(?:Inc|Ltd|LLC|Jr)\b))${PART}){0,15}`;

const OPENERS = [...FUNCTION_WORDS].map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('|');
/**
 * The first byte of a run: at the edge of a word, or after the first character of a brand such as eBay or 3M. For speed
 * it passes over the commonest capitals that open no name: "The rest", and `module.Member`.
 */
const NEXT_CAPITAL = new RegExp(
  String.raw`[A-Z\xc3-\xd0](?<![A-Za-z\d]{2}.|[A-Z].|(?=(?:${OPENERS}) (?!${SMALL_WORD} )[a-z]).|[\w)\]]\.(?!\w+ ).)`,
  'gs',
);
const RUN_HERE = new RegExp(RUN, 'y');
const IS_IN_WORD = byteTable(/[a-z\d]/);
const LINE_WRAP = /[ \t]{0,2}\r?\n[ \t]{0,12}/y;
/** What follows a heading, a label or a cell: the end of its line or field, with no word of a sentence before that. */
const HEADING_END =
  /(?:[^a-z.,;\r\n]|\d[.,]|\b(?:by|in|for|of|to)\b){0,30}?(?:$|[\r\n\t<:;|"?]|\xc2\xb6| (?:-|\xe2\x80[\x93\x94]) )/y;
const ARTICLE = /(?:^|\W)(?:[Tt]he|[Aa]n?|[Tt]his|[Ee]ach|[Aa]ny|such|its|our|your) $/;
/** The marks that may stand between a word and the end of the sentence before it. */
const OPENING_MARKS = ' \t"\'([*`_\xe2\x80\x98\x9c\xc2\xa0\xab';

/** A shorter line ends because its text does, and not because it was wrapped. */
const SHORTEST_WRAPPED_LINE = 40;
const MOST_REMEMBERED = 30_000;

const NO_NAMES: NameInRun[] = [];
/** A constant or a function, such as MAX_SIZE. */
const IDENTIFIER = /[A-Z]_|_[A-Z]{2}|_\w*[a-z][A-Z]|[a-z][A-Z]\w*_/;

type Readings = Record<Position, NameInRun[] | undefined>;

/** Most runs recur, so each is read once for each position. */
const readingsByRun = new Map<string, Readings>();

function namesIn(text: string, from: number, to: number): readonly NameInRun[] {
  const run = text.slice(from, to);
  let readings = readingsByRun.get(run);
  if (!readings) {
    if (readingsByRun.size >= MOST_REMEMBERED) readingsByRun.clear();
    // A word that is no name within a sentence is none anywhere, which saves finding the position of each "The".
    const isNoName = IDENTIFIER.test(run) || (!/\s/.test(run) && readRun(decoded(run), 'within-sentence').length === 0);
    const unread = isNoName ? NO_NAMES : undefined;
    readings = { heading: unread, 'sentence-start': unread, 'after-article': unread, 'within-sentence': unread };
    // The copy keeps the map from holding on to the whole text.
    readingsByRun.set(Buffer.from(run, 'latin1').toString('latin1'), readings);
  }
  if (readings.heading === NO_NAMES) return NO_NAMES;
  const position = positionOf(text, from, to);
  readings[position] ??= readRun(decoded(run), position);
  return readings[position];
}

/** Where a global or sticky pattern's match ends, or 0. Unlike `exec`, it allocates nothing. */
function endOf(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

/** Whether the line that ends at `end` is prose that goes on in the next. */
function isWrapped(text: string, end: number): boolean {
  const line = end >= SHORTEST_WRAPPED_LINE ? text.slice(end - SHORTEST_WRAPPED_LINE, end) : '\n';
  return !/[\n<>|\t]/.test(line) && / [a-z]+ [a-z]/.test(line);
}

function opensSentence(text: string, from: number): boolean {
  let at = from - 1;
  while (at >= 0 && from - at < 20 && OPENING_MARKS.includes(text[at] as string)) at--;
  if (text[at] === '\n') {
    at -= text[at - 1] === '\r' ? 2 : 1;
    if (!isWrapped(text, at + 1)) return true;
  } else if (/["\x9c\t]/.test(text.slice(at + 1, from))) return true;
  return !/[A-Za-z,&]/.test(text[at] ?? '');
}

function positionOf(text: string, from: number, to: number): Position {
  if (!opensSentence(text, from))
    return ARTICLE.test(text.slice(Math.max(0, from - 6), from)) ? 'after-article' : 'within-sentence';
  return endOf(HEADING_END, text, to) > 0 ? 'heading' : 'sentence-start';
}

const BASE64 = /^(?=.*\d)[A-Za-z\d+/]{48}/;
/** The mappings of a source map are short groups of capitals, most of which have a double A. */
const MAPPINGS = /^\S*AA\S*AA\S*$/;

/** Whether a run opens with the tail of a word, a part of an identifier, tag or call, or some letters of encoded data. */
function isCode(text: string, from: number, to: number): boolean {
  const [before = '', after = ''] = [text[from - 1], text[to]];
  if ((after === '(' || after === '=') && !text.slice(from, to).includes(' ')) return true;
  if (before >= '\x80') return before <= '\xbf' && /[\xc3-\xd4]/.test(text[from - 2] ?? '');
  if (before === '$' || before === '+' || before === '%') return true;
  // A macro of a manual page, such as .TP
  if (before === '.') return text[from - 2] === '\n';
  if (before === ':') return /<\/?\w+:$|::$/.test(text.slice(Math.max(0, from - 16), from));
  if (before === '/') return text[from - 2] === '<' || BASE64.test(text.slice(Math.max(0, from - 24), from + 48));
  if (after === '+' || after === '/') return BASE64.test(text.slice(from, from + 48));
  const isInList = before === ',' || before === ';' || after === ',' || after === ';';
  return isInList && to - from < 8 && MAPPINGS.test(text.slice(Math.max(0, from - 16), to + 16));
}

/** Reports a well-known brand that opens with a small letter or a digit. */
function readBrand(text: string, from: number, onName: OnName): void {
  const [word = ''] = /^\w+/.exec(text.slice(from, from + 30)) ?? [];
  const { isBrand, isEveryday, isGivenName } = factsOf(word);
  const to = from + word.length;
  if (isBrand && !isEveryday && !isGivenName && /^$|[\s"'(>]/.test(text[from - 1] ?? ''))
    onName({ text: decoded(word), kind: 'organisation', isSure: true, isDistinctive: false }, from, to);
}

/** Where a run ends that may go on in the next line. */
function endAfterWrap(text: string, end: number): number {
  const nextLine = endOf(LINE_WRAP, text, end);
  return nextLine > 0 && isWrapped(text, end) ? Math.max(end, endOf(RUN_HERE, text, nextLine)) : end;
}

/** Finds the runs of capitalised words in a byte string, and in them the names. */
export function findProperNames(text: string, onName: OnName): void {
  for (let to = endOf(NEXT_CAPITAL, text, 0); to > 0; to = endOf(NEXT_CAPITAL, text, to)) {
    const from = to - 1;
    const end = endOf(RUN_HERE, text, from);
    if (end === 0) continue;
    if (from > 0 && IS_IN_WORD[text.charCodeAt(from - 1)] === 1) readBrand(text, from - 1, onName);
    else if (end > to && !isCode(text, from, end)) {
      to = endAfterWrap(text, end);
      for (const found of namesIn(text, from, to)) onName(found.name, from + found.from, from + found.to);
      continue;
    }
    // The rest of the run may be a name: "Ph.D. from Zorvane University".
    while (to < end && text[to] !== ' ') to++;
  }
}
