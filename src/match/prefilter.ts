import { characterSize, characterStart, codePointAt } from '../io/utf8.ts';
import { coarse, type Fold } from './fold.ts';
import type { Needle } from './needle.ts';

/**
 * Finds every place where a needle's symbols stand in order, with only separators between them, in one pass whose
 * cost hardly depends on the number of needles.
 *
 * Each symbol has a five-bit code, and a rolling word holds the last six. Each needle is filed under its rarest six
 * (its anchor). The last four codes choose a slot of a table and the two before them a bit in it, so that one lookup
 * rules out nearly every position. At the rest, the needle is compared outwards from its anchor.
 *
 * ASCII is taken two bytes a lookup. That can step one symbol past an anchor, so the table holds that word too.
 */
export interface Prefilter {
  table: Int32Array;
  /** The needles by their anchors' codes, for each width of anchor. */
  widths: { width: number; filed: Map<number, Anchored[]> }[];
  fold: Fold;
  scanAscii(view: DataView, from: number): number;
}

/** Where a needle's symbols stand. */
export interface Occurrence {
  needle: Needle;
  start: number;
  end: number;
}

/** The most bytes of separators between two symbols of a name. */
const MAX_GAP = 1000;

const ANCHOR = 6;
const SLOT_CODES = 4;

/** Thousandths of English letters, a to z. Only the order matters: it steers anchors towards rare letters. */
const FREQUENCY = [
  82, 15, 28, 43, 127, 22, 20, 61, 110, 2, 8, 110, 24, 67, 75, 19, 1, 60, 63, 91, 28, 10, 24, 2, 20, 1,
];
const COMMONNESS = Float32Array.from({ length: 32 }, (_, code) => Math.log2(FREQUENCY[code - 1] ?? 8));

const codeOf = (symbol: number): number => (symbol >= 0x32 && symbol <= 0x39 ? symbol + 9 : coarse(symbol)) & 31;
const EVERY_CODE = Array.from({ length: 32 }, (_, code) => String.fromCharCode(code));
const lastCodes = (word: number, count: number): number => word & ((1 << (count * 5)) - 1);

/** The shifted factor drops all but the last four codes. */
function slotOf(word: number): number {
  return Math.imul(word, 0x9e3779b1 << 12) >>> 16;
}

/** Only the low five bits count, as in any shift. */
function bitOf(word: number): number {
  return (word >>> 20) ^ (word >>> 25);
}

function isFiled(table: Int32Array, word: number): number {
  return ((table[slotOf(word)] as number) >> bitOf(word)) & 1;
}

/** A step is the codes to shift in, and in its low five bits the shift. A separator shifts nothing in. */
const BYTE_STEP = Uint16Array.from({ length: 128 }, (_, byte) =>
  /[a-z0-9]/i.test(String.fromCharCode(byte)) ? (codeOf(byte | 0x20) << 5) | 5 : 0,
);
const PAIR_STEP = new Uint16Array(1 << 15);
for (let second = 0; second < 128; second++) {
  const step = BYTE_STEP[second] as number;
  const twin = BYTE_STEP.indexOf(step);
  if (twin < second) PAIR_STEP.copyWithin(second << 8, twin << 8, (twin << 8) + 128);
  else
    PAIR_STEP.set(
      BYTE_STEP.map((first) => (((first >> 5) << (step & 31)) << 5) + (first & 31) + step),
      second << 8,
    );
}

interface Anchored {
  needle: Needle;
  /** The number of the needle's symbols up to the end of its anchor. */
  reach: number;
}

export function createPrefilter(needles: readonly Needle[], fold: Fold): Prefilter {
  const table = new Int32Array(1 << 16);
  const file = (word: number, width: number): void => {
    if (width >= ANCHOR) table[slotOf(word)] = (table[slotOf(word)] as number) | (1 << bitOf(word));
    else {
      // A short needle can follow any symbols.
      const choices = 32 ** Math.max(0, SLOT_CODES - width);
      for (let before = 0; before < choices; before++) table[slotOf(word | (before << (width * 5)))] = -1;
    }
  };
  /** By the anchor's width, then by its codes. */
  const anchors: Map<number, Anchored[]>[] = [];

  for (const needle of needles) {
    const width = Math.min(ANCHOR, needle.symbols.length);
    anchors[width] ??= new Map();
    const filed = anchors[width];
    const { word, reach } = rarestAnchor(needle.symbols, width, filed);
    if (!filed.get(word)?.push({ needle, reach })) filed.set(word, [{ needle, reach }]);
    file(word, width);
    if (reach < needle.symbols.length) file((word << 5) | codeOf(needle.symbols.charCodeAt(reach)), width + 1);
    else for (const next of needle.followers ?? EVERY_CODE) file((word << 5) | codeOf(next.charCodeAt(0)), width + 1);
  }
  return {
    table,
    scanAscii: asciiScannerOf(table),
    widths: anchors.flatMap((filed, width) => [{ filed, width }]),
    fold,
  };
}

function rarestAnchor(symbols: string, width: number, filed: Map<number, Anchored[]>): { word: number; reach: number } {
  const best = { word: 0, reach: 0, cost: Number.POSITIVE_INFINITY };
  let word = 0;
  let commonness = 0;
  for (let index = 0; index < symbols.length; index++) {
    const code = codeOf(symbols.charCodeAt(index));
    commonness += COMMONNESS[code] as number;
    if (index >= width) commonness -= COMMONNESS[codeOf(symbols.charCodeAt(index - width))] as number;
    word = lastCodes((word << 5) | code, width);
    if (index + 1 < width || commonness >= best.cost) continue;
    const cost = commonness + 8 * (filed.get(word)?.length ?? 0) + (index + 1 === symbols.length ? 4 : 0);
    if (cost >= best.cost) continue;
    best.word = word;
    best.reach = index + 1;
    best.cost = cost;
  }
  return best;
}

/**
 * The hot loop. It stops before the first four bytes that are not ASCII or may end an anchor. As the one closure over
 * its table, it is compiled with the table as a constant, and needs no bounds checks.
 */
function asciiScannerOf(table: Int32Array): Prefilter['scanAscii'] {
  const filed = table;
  return (view, from) => {
    const last = view.byteLength - 4;
    let word = scanState[0] as number;
    let offset = from;
    for (; offset <= last; offset += 4) {
      const bytes = view.getInt32(offset, true);
      const first = PAIR_STEP[bytes & 0x7fff] as number;
      const second = PAIR_STEP[(bytes >> 16) & 0x7fff] as number;
      const half = (word << first) | (first >> 5);
      const next = (half << second) | (second >> 5);
      if (((bytes & 0x80808080) | isFiled(filed, half) | isFiled(filed, next)) !== 0) break;
      word = next;
    }
    scanState[0] = word;
    return offset;
  };
}

const scanState = new Int32Array(1);

/** `spare` counts the symbols of the character before `next` that lie past the anchor, as in a ligature. */
function inspect(
  { widths, fold }: Prefilter,
  text: Uint8Array,
  word: number,
  next: number,
  spare: number,
  found: Occurrence[],
): void {
  for (let index = 0; index < widths.length; index++) {
    const { filed, width } = widths[index] as Prefilter['widths'][0];
    const candidates = filed.get(lastCodes(word, width));
    if (!candidates) continue;
    for (const { needle, reach } of candidates) {
      const end = endOf(text, next, needle.symbols, reach + spare, fold);
      const start =
        end < 0 || !mayEndAt(needle, text, end) ? -1 : startOf(text, next, needle.symbols, reach + spare, fold);
      if (start >= 0) found.push({ needle, start, end });
    }
  }
}

function mayEndAt({ followers }: Needle, text: Uint8Array, end: number): boolean {
  const byte = end < text.length ? (text[end] as number) : 0;
  return (
    followers === undefined || byte >= 0x80 || BYTE_STEP[byte] === 0 || followers.includes(String.fromCharCode(byte))
  );
}

/** Goes on a character at a time, until four bytes of ASCII have passed. */
function scanSlow(prefilter: Prefilter, text: Uint8Array, from: number, found: Occurrence[]): number {
  const { table } = prefilter;
  let word = scanState[0] as number;
  let offset = from;
  for (let stop = from + 4; offset < stop && offset < text.length; ) {
    const byte = text[offset] as number;
    if (byte < 0x80) {
      const step = BYTE_STEP[byte] as number;
      offset++;
      word = (word << step) | (step >> 5);
      if (step !== 0 && isFiled(table, word) === 1) inspect(prefilter, text, word, offset, 0, found);
      continue;
    }
    const symbols = prefilter.fold(codePointAt(text, offset));
    offset += characterSize(byte);
    stop = offset + 4;
    for (let index = 0; index < symbols.length; index++) {
      word = (word << 5) | codeOf(symbols.charCodeAt(index));
      if (isFiled(table, word) === 1) inspect(prefilter, text, word, offset, symbols.length - index - 1, found);
    }
  }
  scanState[0] = word;
  return offset;
}

/** Occurrences are handed on in batches, so that a text full of them needs no more memory than one without. */
const BATCH = 256;

function scanBatch(prefilter: Prefilter, text: Uint8Array, view: DataView, from: number, found: Occurrence[]): number {
  let offset = from;
  for (let turns = 0; turns < BATCH && offset < text.length; turns++) {
    offset = scanSlow(prefilter, text, prefilter.scanAscii(view, offset), found);
  }
  return offset;
}

export function findOccurrences(prefilter: Prefilter, text: Uint8Array, judge: (occurrence: Occurrence) => void): void {
  const view = new DataView(text.buffer, text.byteOffset, text.length);
  scanState[0] = 0;
  for (let offset = 0; offset < text.length; ) {
    const found: Occurrence[] = [];
    offset = scanBatch(prefilter, text, view, offset, found);
    found.forEach(judge);
  }
}

function standsAt(spelled: string, symbols: string, index: number): boolean {
  if (index < 0 || index + spelled.length > symbols.length) return false;
  for (let step = 0; step < spelled.length; step++) {
    if (coarse(spelled.charCodeAt(step)) !== coarse(symbols.charCodeAt(index + step))) return false;
  }
  return true;
}

/** Where the first `count` symbols begin, if they end at `from`; else -1. */
function startOf(text: Uint8Array, from: number, symbols: string, count: number, fold: Fold): number {
  let start = from;
  for (let offset = from, left = count; left > 0; ) {
    if (offset === 0 || start - offset > MAX_GAP) return -1;
    offset = characterStart(text, offset - 1);
    const spelled = fold(codePointAt(text, offset));
    if (spelled === '') continue;
    left -= spelled.length;
    if (!standsAt(spelled, symbols, left)) return -1;
    start = offset;
  }
  return start;
}

/** Where the symbols after the first `count` end, if they follow `from`; else -1. */
export function endOf(text: Uint8Array, from: number, symbols: string, count: number, fold: Fold): number {
  if (count > symbols.length) return -1;
  let end = from;
  for (let offset = from, done = count; done < symbols.length; ) {
    if (offset >= text.length || offset - end > MAX_GAP) return -1;
    const spelled = fold(codePointAt(text, offset));
    offset += characterSize(text[offset] as number);
    if (spelled === '') continue;
    if (!standsAt(spelled, symbols, done)) return -1;
    done += spelled.length;
    end = offset;
  }
  return end;
}
