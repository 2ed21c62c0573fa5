import { factsOf } from '../../words/words.ts';
import { decoded, type OnName } from './mention.ts';
import type { Position } from './phrases.ts';
import { type NameInRun, readRun } from './read-run.ts';

// These patterns read UTF-8 a byte at a time. They know the letters of the Latin, Greek and Cyrillic scripts.
const LETTER = String.raw`(?:[A-Za-z\d]|[\xc4-\xd4][\x80-\xbf]|\xc3[\x80-\x96\x98-\xb6\xb8-\xbf]|\xe1[\xb8-\xbb][\x80-\xbf]|\xef\xac[\x80-\x86])`;
/** Latin Extended mixes the cases, so a few lower-case letters pass here and are dropped once decoded. */
const CAPITAL = String.raw`(?:[A-Z]|\xc3[\x80-\x96\x98-\x9e]|[\xc4\xc5\xc8][\x80-\xbf]|\xce[\x86-\xab]|\xd0[\x80-\xaf])`;
const WORD = String.raw`${CAPITAL}${LETTER}{0,40}(?:(?:['&-]|\xe2\x80\x99|\xc2\xad|-\r?\n(?=[a-z]))${LETTER}{1,30}){0,4}(?!${LETTER})`;
const ABBREVIATION = String.raw`(?:(?:${CAPITAL}\.-?){1,4}|(?:Mrs?|Ms|Dr|Prof|St|Mt|Gen|Sen|Rep|Rev|Lt|Col|Capt|Gov)\.)(?!${LETTER})`;
const SPACE = String.raw`(?: |_|\xc2\xa0)`;
/** Some join the words of a name. The others keep a heading in title case together. */
const SMALL_WORD =
  '(?:&|of|the|for|and|de[lnr]?|della|d[aiou]s?|l[ae]|v[ao]n|te[nr]|zu|af|al|el|bin|y|an?|[io]n|to|with|at|or|from|by)';
const PART = `(?:${ABBREVIATION}|${WORD})`;
const RUN = String.raw`${PART}(?:(?:${SPACE}(?:${SMALL_WORD}${SPACE}){0,2}(?:[ae]l-|d')?|, (?=(?:Inc|Ltd|LLC|Jr)\b))${PART}){0,15}`;

/** A run starts at the edge of a word, or after the first character of a brand such as eBay or 3M. */
const NEXT_RUN = new RegExp(String.raw`(?=[A-Z\xc3-\xd0])(?<![A-Za-z\d]{2}|[A-Z])${RUN}`, 'g');
const RUN_HERE = new RegExp(RUN, 'y');
const LINE_WRAP = /[ \t]{0,2}\r?\n[ \t]{0,12}/y;
/** What follows a heading, a label or a cell: the end of its line or field, with no word of a sentence before that. */
const HEADING_END =
  /(?:[^a-z.,;\r\n]|\d[.,]|\b(?:by|in|for|of|to)\b){0,30}?(?:$|[\r\n\t<:|"?]|\xc2\xb6| (?:-|\xe2\x80[\x93\x94]) )/y;
const ARTICLE = /(?:^|\W)(?:[Tt]he|[Aa]n?|[Tt]his|[Ee]ach|[Aa]ny|such|its|our|your) $/;
/** The marks that may stand between a word and the end of the sentence before it. */
const OPENING_MARKS = ' \t"\'([*`_\xe2\x80\x98\x9c\xc2\xa0\xab';

/** A shorter line ends because its text does, and not because it was wrapped. */
const SHORTEST_WRAPPED_LINE = 40;
const MOST_REMEMBERED = 30_000;

const readings = new Map<string, Partial<Record<Position, NameInRun[]>>>();

function namesIn(run: string, position: Position): NameInRun[] {
  let known = readings.get(run);
  if (!known) {
    if (readings.size >= MOST_REMEMBERED) readings.clear();
    known = {};
    readings.set(Buffer.from(run, 'latin1').toString('latin1'), known);
  }
  known[position] ??= readRun(decoded(run), position);
  return known[position];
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
  HEADING_END.lastIndex = to;
  return HEADING_END.test(text) ? 'heading' : 'sentence-start';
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
  if (before === '.') return text[from - 2] === '\n' || (/[\w)\]]/.test(text[from - 2] ?? '') && after !== ' ');
  if (before === ':') return /<\/?\w+:$|::$/.test(text.slice(Math.max(0, from - 16), from));
  if (before === '/') return text[from - 2] === '<' || BASE64.test(text.slice(Math.max(0, from - 24), from + 48));
  return /[,;]/.test(before + after) && to - from < 8 && MAPPINGS.test(text.slice(Math.max(0, from - 16), to + 16));
}

/** A constant or a function, such as MAX_SIZE. */
const IDENTIFIER = /[A-Z]_|_[A-Z]{2}|_\w*[a-z][A-Z]|[a-z][A-Z]\w*_/;

/** Reports a well-known brand that opens with a small letter or a digit, and returns where its word ends. */
function readBrand(text: string, from: number, onName: OnName): number {
  const [word = ''] = /^\w+/.exec(text.slice(from, from + 30)) ?? [];
  const { isBrand, isEveryday, isGivenName } = factsOf(word);
  const to = from + word.length;
  if (isBrand && !isEveryday && !isGivenName && /^$|[\s"'(>]/.test(text[from - 1] ?? ''))
    onName({ text: decoded(word), kind: 'organisation', isSure: true, isDistinctive: false }, from, to);
  return to;
}

/** Where a run ends that may go on in the next line. */
function endAfterWrap(text: string, end: number): number {
  LINE_WRAP.lastIndex = end;
  if (!LINE_WRAP.test(text) || !isWrapped(text, end)) return end;
  RUN_HERE.lastIndex = LINE_WRAP.lastIndex;
  return RUN_HERE.test(text) ? RUN_HERE.lastIndex : end;
}

/** Finds the runs of capitalised words in a byte string, and in them the names. */
export function findProperNames(text: string, onName: OnName): void {
  for (let to = 0; ; ) {
    NEXT_RUN.lastIndex = to;
    const from = NEXT_RUN.exec(text)?.index;
    if (from === undefined) return;
    to = NEXT_RUN.lastIndex;
    if (/[a-z\d]/.test(text[from - 1] ?? '')) to = Math.max(from + 1, readBrand(text, from - 1, onName));
    else if (isCode(text, from, to)) to = from + Math.max(1, text.slice(from, to).search(/ |$/));
    else if (to - from > 1) {
      to = endAfterWrap(text, to);
      const run = text.slice(from, to);
      if (run.includes('_') && IDENTIFIER.test(run)) continue;
      for (const found of namesIn(run, positionOf(text, from, to)))
        onName(found.name, from + found.from, from + found.to);
    }
  }
}
