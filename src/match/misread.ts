import { factsOf } from '../words/words.ts';
import { endEdge, startEdge } from './edges.ts';
import { coarse, type Fold, foldText } from './fold.ts';
import { isWholeForm } from './forms.ts';
import type { Needle } from './needle.ts';
import { spanAt } from './whole-name.ts';

/** Costs are in half letters: misreading a letter with an accent costs one, any other two. */
const LETTER = 2;

/** A text in which letters that look alike are one symbol, and "rn" is "m". Each has its range in the UTF-8. */
interface Reading {
  symbols: string;
  starts: number[];
  ends: number[];
  costs: number[];
  /** Whether a word may begin with it. */
  mayBegin: boolean[];
}

function readingOf(text: string, fold: Fold): Reading {
  const symbols: string[] = [];
  const reading: Reading = { symbols: '', starts: [], ends: [], costs: [], mayBegin: [] };
  let offset = 0;
  for (const character of text) {
    const end = offset + Buffer.byteLength(character);
    for (const symbol of fold(character.codePointAt(0) ?? 0).split('')) {
      if (symbol === 'n' && symbols.at(-1) === 'r' && reading.ends.at(-1) === offset) {
        symbols[symbols.length - 1] = 'm';
        reading.ends[symbols.length - 1] = end;
        continue;
      }
      symbols.push(String.fromCharCode(coarse(symbol.charCodeAt(0))));
      reading.mayBegin.push(reading.ends.at(-1) !== offset || !/\p{Ll}/u.test(character));
      reading.starts.push(offset);
      reading.ends.push(end);
      reading.costs.push(end - offset > 1 && /\p{sc=Latin}/u.test(character) ? 1 : LETTER);
    }
    offset = end;
  }
  return { ...reading, symbols: symbols.join('') };
}

/** The edit cost that is tolerated: one letter in a name of nine, two in a name of nineteen, and an accented letter besides. */
function allowance({ symbols }: Reading): number {
  return LETTER * Math.floor((symbols.length + 1) / 10) + (symbols.length >= 6 ? 1 : 0);
}

/** A name that may be misread. */
interface Sought {
  needle: Needle;
  name: Reading;
  /** A text that shares fewer of its trigrams cannot hold it. */
  fewestShared: number;
}

/** The names by each run of three symbols that they hold. Those that need share none stand under the empty string. */
type TrigramIndex = Map<string, Sought[]>;

/** Built when the first picture with text is searched. */
const indexes = new WeakMap<readonly Needle[], TrigramIndex>();

function trigramsOf({ symbols }: Reading): Set<string> {
  return new Set(Array.from({ length: symbols.length - 2 }, (_, index) => symbols.slice(index, index + 3)));
}

function indexOf(needles: readonly Needle[], fold: Fold): TrigramIndex {
  const index: TrigramIndex = new Map();
  for (const needle of needles) {
    const isSoughtFreely = needle.condition === 'anywhere' || needle.condition === 'rare-word';
    if (!isSoughtFreely || needle.form === 'login' || needle.isException || needle.symbols.length < 5) continue;
    const name = readingOf(needle.spelling.normalize(), fold);
    const trigrams = trigramsOf(name);
    const edits = name.costs.includes(1) ? allowance(name) : allowance(name) >> 1;
    // One edit spoils at most three trigrams.
    const sought = { needle, name, fewestShared: trigrams.size - 3 * edits };
    for (const trigram of sought.fewestShared > 0 ? trigrams : ['']) {
      if (!index.has(trigram)) index.set(trigram, []);
      index.get(trigram)?.push(sought);
    }
  }
  return index;
}

function candidatesIn(page: Reading, index: TrigramIndex): Sought[] {
  const shared = new Map<Sought, number>();
  for (const trigram of ['', ...trigramsOf(page)])
    for (const sought of index.get(trigram) ?? []) shared.set(sought, (shared.get(sought) ?? 0) + 1);
  return [...shared].flatMap(([sought, count]) => (count >= sought.fewestShared ? sought : []));
}

/** Finds names that OCR got slightly wrong. Such a match must begin and end on a word's edge, whatever its length. */
export function findMisread(
  text: Buffer,
  needles: readonly Needle[],
  fold: Fold,
  found: (needle: Needle, start: number, end: number) => void,
): void {
  const index = indexes.get(needles) ?? indexOf(needles, fold);
  indexes.set(needles, index);
  const page = readingOf(text.toString(), fold);
  for (const { needle, name } of candidatesIn(page, index)) {
    for (const [from, to] of nearMatches(page, name, allowance(name))) {
      const [start = 0, end = 0] = [page.starts[from], page.ends[to - 1]];
      const span = spanAt(text, start, end);
      const isOneWordMore = span.matched.split(/\s+/).length <= needle.spelling.split(/[\s'’-]+/).length + 1;
      const isMisread =
        foldText(span.matched, fold) !== needle.symbols && (isWholeForm(needle.form) || !factsOf(span.matched).isKnown);
      if (isMisread && isOneWordMore && startEdge(span) !== 'none' && endEdge(span) !== 'none')
        found(needle, start, end);
    }
  }
}

/** Sellers's algorithm: every range of the text that ends a match within the allowed edit cost. */
function* nearMatches(
  { symbols: text, mayBegin }: Reading,
  name: Reading,
  allowed: number,
): Iterable<[number, number]> {
  const size = name.symbols.length;
  const cost = new Int32Array(size + 1);
  const from = new Int32Array(size + 1);
  for (let row = 1; row <= size; row++) cost[row] = (cost[row - 1] as number) + (name.costs[row - 1] as number);
  for (let column = 0; column < text.length; column++) {
    let diagonal = cost[0] as number;
    cost[0] = mayBegin[column + 1] ? 0 : allowed + 1;
    let diagonalFrom = column;
    from[0] = column + 1;
    for (let row = 1; row <= size; row++) {
      const price = name.costs[row - 1] as number;
      const replaced = diagonal + (name.symbols[row - 1] === text[column] ? 0 : price);
      const dropped = (cost[row - 1] as number) + price;
      const added = (cost[row] as number) + LETTER;
      const best = Math.min(replaced, dropped, added);
      const bestFrom = best === replaced ? diagonalFrom : (from[best === dropped ? row - 1 : row] as number);
      diagonal = cost[row] as number;
      diagonalFrom = from[row] as number;
      cost[row] = best;
      from[row] = bestFrom;
    }
    if ((cost[size] as number) <= allowed) yield [from[size] as number, column + 1];
  }
}

/** The same text, as long, with the letters that pass for digits turned into digits wherever they touch one. */
export function withDigitsRestored(text: string): string {
  const digits: Record<string, string> = { O: '0', o: '0', '@': '0', I: '1', l: '1', '|': '1', S: '5', B: '8' };
  return text.replace(/[\dOo@Il|SB]+/g, (run) =>
    /\d/.test(run) ? run.replace(/\D/g, (letter) => digits[letter] ?? letter) : run,
  );
}
