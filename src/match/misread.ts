import { factsOf } from '../words/words.ts';
import { endEdge, startEdge } from './edges.ts';
import { coarse, type Fold, foldText } from './fold.ts';
import { isWholeForm } from './forms.ts';
import type { Needle } from './needle.ts';
import { spanAt } from './whole-name.ts';

/** Costs are in half letters: misreading a letter with an accent costs one, any other two. */
const LETTER = 2;

/** Coarse symbols with "rn" read as "m", each with the UTF-8 range it comes from. */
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

/** One letter in a name of nine, two in a name of nineteen, and an accented letter besides. */
function allowance({ symbols }: Reading): number {
  return LETTER * Math.floor((symbols.length + 1) / 10) + (symbols.length >= 6 ? 1 : 0);
}

const readings = new WeakMap<Needle, Reading>();

/** Finds names that OCR got slightly wrong. Such a match must begin and end on a word's edge, whatever its length. */
export function findMisread(
  text: Buffer,
  needles: readonly Needle[],
  fold: Fold,
  found: (needle: Needle, start: number, end: number) => void,
): void {
  const page = readingOf(text.toString(), fold);
  const triples = new Set(Array.from(page.symbols, (_, index) => page.symbols.slice(index, index + 3)));
  for (const needle of needles) {
    const isSoughtFreely = needle.condition === 'anywhere' || needle.condition === 'rare-word';
    if (!isSoughtFreely || needle.form === 'login' || needle.isException || needle.symbols.length < 5) continue;
    const name = readings.get(needle) ?? readingOf(needle.spelling.normalize(), fold);
    readings.set(needle, name);
    const allowed = allowance(name);
    // One edit spoils at most three triples.
    let spoiled = 0;
    for (let index = 0; index + 3 <= name.symbols.length; index++) {
      if (!triples.has(name.symbols.slice(index, index + 3))) spoiled++;
    }
    if (spoiled > 3 * (name.costs.includes(1) ? allowed : allowed >> 1)) continue;
    for (const [from, to] of nearMatches(page, name, allowed)) {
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
