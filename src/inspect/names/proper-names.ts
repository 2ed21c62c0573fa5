import { decoded, type OnName } from './mention.ts';
import { type NameInRun, type Position, readRun } from './read-run.ts';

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

const NEXT_RUN = new RegExp(String.raw`(?<![A-Za-z\d])${RUN}`, 'g');
const RUN_HERE = new RegExp(RUN, 'y');
const LINE_WRAP = /[ \t]{0,2}\r?\n[ \t]{0,12}/y;
const LINE_END = /[ \t*_]{0,4}(?:$|[\r\n<:|"?]|\xc2\xb6| [-(\d]| \xe2\x80[\x93\x94])/y;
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
  LINE_END.lastIndex = to;
  return LINE_END.test(text) ? 'heading' : 'sentence-start';
}

/** The tail of a word, a part of an identifier or a call, or some letters of base64. */
function isCode(text: string, from: number, to: number): boolean {
  const [before = '', after = ''] = [text[from - 1], text[to]];
  if (before >= '\x80') return before <= '\xbf' && /[\xc3-\xd4]/.test(text[from - 2] ?? '');
  if (after === '(' || after === '=' || before === '$' || before === '+' || before === '%') return true;
  if (before === '.') return /[\w)\]]/.test(text[from - 2] ?? '') && after !== ' ';
  if (before === '/') return /^(?=.*\d)[A-Za-z\d+/]{48}/.test(text.slice(Math.max(0, from - 24), from + 48));
  return false;
}

/** Finds the runs of capitalised words in a byte string, and in them the names. */
export function findProperNames(text: string, onName: OnName): void {
  NEXT_RUN.lastIndex = 0;
  for (let match = NEXT_RUN.exec(text); match; match = NEXT_RUN.exec(text)) {
    const from = match.index;
    let to = NEXT_RUN.lastIndex;
    if (to - from < 2 || isCode(text, from, to)) continue;
    LINE_WRAP.lastIndex = to;
    if (LINE_WRAP.test(text) && isWrapped(text, to)) {
      RUN_HERE.lastIndex = LINE_WRAP.lastIndex;
      if (RUN_HERE.test(text)) NEXT_RUN.lastIndex = to = RUN_HERE.lastIndex;
    }
    const run = text.slice(from, to);
    // A constant or a function, such as MAX_SIZE.
    if (run.includes('_') && /[A-Z]_|_[A-Z]{2}|_\w*[a-z][A-Z]|[a-z][A-Z]\w*_/.test(run)) continue;
    for (const found of namesIn(run, positionOf(text, from, to)))
      onName(found.name, from + found.from, from + found.to);
  }
}
