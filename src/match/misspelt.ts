// Finds rare words with one slip of the keyboard: a letter wrong, dropped or added, or two letters swapped.
// The prefilter cannot, as it seeks exact letters, so this looks at each long word of the text.
import { isWordOfItsOwn } from '../words/words.ts';
import { isCapitalised } from './context/neighbours.ts';
import { endEdge, isChance, startEdge } from './edges.ts';
import { type Fold, foldText } from './fold.ts';
import type { Needle } from './needle.ts';
import { spanAt } from './whole-name.ts';

/** A shorter word, as listed or as written, is one slip away from too many others. */
export const SHORTEST_MISSPELT = 6;
const LONGEST_WORD = 40;
const KEY_BITS = 18;

export interface Misspellings {
  /** A bit for each key under which a word is filed. */
  filter: Int32Array;
  byKey: Map<number, Needle[]>;
}

/** Whether a needle's misspellings are sought. */
export const mayBeMisspelt = ({ condition, spelling }: Pick<Needle, 'condition' | 'spelling'>): boolean =>
  condition === 'rare-word' && /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]{6,30}$/u.test(spelling);

/** Mixes the low five bits of some letters, which leaves out their case, with the length of the word. */
function keyOf(letters: number, kind: number, length: number): number {
  return (
    Math.imul((letters & 0x1f1f1f1f) + (kind << 5) + (length << 13) + ((length >> 3) << 21), 0x9e3779b1) >>>
    (32 - KEY_BITS)
  );
}

/**
 * One slip leaves one of three keys whole: the first three letters, the first with the last three, or the last four.
 * `head` and `tail` are a word's first and last four letters, a byte each.
 */
const headKey = (head: number, length: number): number => keyOf(head & 0xffffff, 1, length);
const endsKey = (head: number, tail: number, length: number): number =>
  keyOf((tail & ~0xff) | (head & 0xff), 2, length);
const tailKey = (tail: number, length: number): number => keyOf(tail, 3, length);

function keysOf(symbols: string, length: number): number[] {
  const bytes = Buffer.from(symbols, 'latin1');
  const [head, tail] = [bytes.readInt32LE(0), bytes.readInt32LE(bytes.length - 4)];
  return [headKey(head, length), endsKey(head, tail, length), tailKey(tail, length)];
}

export function createMisspellings(needles: readonly Needle[]): Misspellings | undefined {
  const filter = new Int32Array(1 << (KEY_BITS - 5));
  const byKey = new Map<number, Needle[]>();
  for (const needle of needles) {
    const { length } = needle.symbols;
    if (length < SHORTEST_MISSPELT || !mayBeMisspelt(needle)) continue;
    const keys = [length - 1, length, length + 1].flatMap((written) => keysOf(needle.symbols, written));
    // In six letters, swapping the middle two leaves no key whole.
    if (length === 6) keys.push(...keysOf(needle.symbols.replace(/^(..)(.)(.)/, '$1$3$2'), length));
    for (const key of keys) {
      filter[key >>> 5] = (filter[key >>> 5] as number) | (1 << key);
      if (!byKey.get(key)?.push(needle)) byKey.set(key, [needle]);
    }
  }
  return byKey.size > 0 ? { filter, byKey } : undefined;
}

/** Whether two words differ by exactly one slip. */
export function isOneSlipApart(one: string, other: string): boolean {
  let from = 0;
  while (from < one.length && one[from] === other[from]) from++;
  let [left, right] = [one.length, other.length];
  for (; left > from && right > from && one[left - 1] === other[right - 1]; right--) left--;
  if (left - from === 2 && right - from === 2) return one[from] === other[from + 1] && one[from + 1] === other[from];
  return Math.max(left, right) - from === 1;
}

const LOWER = 1;
const UPPER = 2;
const OTHER_LETTER = 4;
/** The lead bytes of accented Latin, Greek and Cyrillic letters count as letters, and so does every continuation byte. */
const CLASSES = Uint8Array.from({ length: 256 }, (_, byte) => {
  if (byte < 0x80)
    return /[a-z]/.test(String.fromCharCode(byte)) ? LOWER : /[A-Z]/.test(String.fromCharCode(byte)) ? UPPER : 0;
  return byte <= 0xc5 || (byte >= 0xce && byte <= 0xd1) ? OTHER_LETTER : 0;
});

type Found = (needle: Needle, start: number, end: number) => void;

const WORDS = /\p{Lu}?[\p{Ll}\p{M}]{5,}|\p{Lu}{6,}(?!\p{Ll})/gu;

/** The slips of each word that was looked at. Texts repeat their words, and most have none. */
const slipsByWord = new WeakMap<Misspellings, Map<string, Needle[]>>();

function slipsOf(word: string, misspellings: Misspellings, fold: Fold): Needle[] {
  const known = slipsByWord.get(misspellings) ?? new Map<string, Needle[]>();
  slipsByWord.set(misspellings, known);
  let slips = known.get(word);
  if (slips) return slips;
  const symbols = foldText(word, fold);
  const filed =
    symbols.length < SHORTEST_MISSPELT
      ? []
      : keysOf(symbols, symbols.length).flatMap((key) => misspellings.byKey.get(key) ?? []);
  // The shortest names are a slip away from many abbreviations in code, so their slips need a capital.
  const shortestName = SHORTEST_MISSPELT + Number(!isCapitalised(word));
  slips = [...new Set(filed)].filter(
    (needle) => needle.symbols.length >= shortestName && isOneSlipApart(symbols, needle.symbols),
  );
  if (slips.length > 0 && isWordOfItsOwn(word)) slips = [];
  if (known.size >= 100_000) known.clear();
  known.set(word, slips);
  return slips;
}

/** Looks at the words in a run of letters, which changes of case may divide. */
function examineRun(
  text: Buffer,
  from: number,
  to: number,
  misspellings: Misspellings,
  fold: Fold,
  found: Found,
): void {
  let first = from;
  while (((text[first] as number) & 0xc0) === 0x80) first++;
  const run = text.toString('utf8', first, to);
  for (const { 0: word, index } of run.matchAll(WORDS)) {
    if (word.length > LONGEST_WORD) continue;
    for (const needle of slipsOf(word, misspellings, fold)) {
      const start = first + Buffer.byteLength(run.slice(0, index));
      const end = start + Buffer.byteLength(word);
      const span = spanAt(text, start, end);
      const edges = [startEdge(span), endEdge(span)];
      if (!edges.includes('none') && !isChance(span, needle.spelling, !edges.includes('soft')))
        found(needle, start, end);
    }
  }
}

export function findMisspelt(text: Buffer, misspellings: Misspellings, fold: Fold, found: Found): void {
  const { filter } = misspellings;
  const view = new DataView(text.buffer, text.byteOffset, text.length);
  const isFiled = (key: number): number => ((filter[key >>> 5] as number) >> key) & 1;
  const shortest = SHORTEST_MISSPELT;
  const classAt = (offset: number): number =>
    offset >= 0 && offset < text.length ? (CLASSES[text[offset] as number] as number) : 0;
  // A word of six letters cannot lie between two probes that are six bytes apart.
  for (let probe = shortest - 1; probe < text.length; probe += shortest) {
    if (classAt(probe) === 0) continue;
    let start = probe;
    let end = probe + 1;
    /** The classes of all letters but the first. */
    let inner = 0;
    for (; classAt(end) !== 0; end++) inner |= classAt(end);
    for (; classAt(start - 1) !== 0; start--) inner |= classAt(start);
    probe = end;
    const length = end - start;
    if (length < shortest) continue;
    if (inner === LOWER && classAt(start) !== OTHER_LETTER) {
      const head = view.getInt32(start, true);
      const tail = view.getInt32(end - 4, true);
      if (
        (isFiled(headKey(head, length)) | isFiled(endsKey(head, tail, length)) | isFiled(tailKey(tail, length))) ===
        0
      )
        continue;
    }
    examineRun(text, start, end, misspellings, fold, found);
  }
}
