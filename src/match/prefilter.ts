// Finds the places where a needle may stand: its symbols in order with only separators between them, or a word that is
// one slip away. The loops are in kernel/prefilter. Whether such a place holds a name is judged afterwards.
import { characterSize, codePointAt } from '../io/utf8.ts';
import { type Constant, Instance } from '../io/webassembly.ts';
import { coarse, type Fold } from './fold.ts';

/** kernel/prefilter/index.ts names the file that describes each. */
interface Exports {
  TEXT: Constant;
  SLICE_BYTES: Constant;
  reserveNeedles(size: number): number;
  fileNeedles(address: number, count: number): void;
  search(length: number, isLast: boolean, ignoresEnds: boolean): number;
}

/** What the prefilter is to know of a needle. */
export interface Key {
  symbols: string;
  /** A word starts after a separator, at a change of case, and between a letter and a digit. */
  mustStartWord: boolean;
  mustEndWord: boolean;
  mayBeMisspelt: boolean;
}

/** Keys in the form that the kernel reads: for each, its flags, its length and the codes of its symbols. */
export interface PackedKeys {
  bytes: Uint8Array;
  count: number;
}

/** Told of each place, in no particular order. Needles are numbered in the order of their keys. */
export interface Listener {
  /** The needle's symbols probably start here. `endOf` tells for sure. */
  onNeedle(needle: number, start: number): void;
  onSlip(needle: number, start: number, end: number): void;
}

/** The most bytes of separators between two symbols of a name. */
export const MAX_GAP = 1000;
/** The kernel compares no more of a needle than this. */
const LONGEST_KEY = 64;

/** Symbols beyond ASCII share their seven-bit codes. */
const codeOf = (symbol: number): number => coarse(symbol) & 0x7f;

export function packKeys(keys: readonly Key[]): PackedKeys {
  const bytes = new Uint8Array(keys.reduce((size, { symbols }) => size + 2 + Math.min(symbols.length, LONGEST_KEY), 0));
  let offset = 0;
  for (const { symbols, mustStartWord, mustEndWord, mayBeMisspelt } of keys) {
    const length = Math.min(symbols.length, LONGEST_KEY);
    const hasEnd = mustEndWord && length === symbols.length;
    bytes[offset++] = Number(mustStartWord) | (Number(hasEnd) << 1) | (Number(mayBeMisspelt) << 2);
    bytes[offset++] = length;
    for (let index = 0; index < length; index++) bytes[offset++] = codeOf(symbols.charCodeAt(index));
  }
  return { bytes, count: keys.length };
}

/** The kinds of character that the kernel tells apart, from 1 on: small letters, capitals and marks. */
const KINDS = [/\p{Ll}/u, /\p{Lu}/u, /[\p{M}\u00ad]/u];

export class Prefilter {
  readonly #kernel: Instance<Exports>;
  readonly #fold: Fold;
  /** The search under way, and the offset in its text of the slice that the kernel holds. */
  #listener: Listener | undefined;
  #from = 0;

  constructor({ bytes, count }: PackedKeys, fold: Fold) {
    this.#fold = fold;
    this.#kernel = new Instance('prefilter', {
      describeCharacter: (character: number, entry: number) => this.#describeCharacter(character, entry),
      foundNeedle: (needle: number, start: number) => this.#listener?.onNeedle(needle, this.#from + start),
      foundSlip: (needle: number, start: number, last: number) => {
        const { memory, exports } = this.#kernel;
        const end = last + characterSize(memory[exports.TEXT.value + last] as number);
        this.#listener?.onSlip(needle, this.#from + start, this.#from + end);
      },
    });
    const address = this.#kernel.exports.reserveNeedles(bytes.length);
    this.#kernel.write(address, bytes);
    this.#kernel.exports.fileNeedles(address, count);
  }

  #describeCharacter(address: number, entry: number): void {
    const { memory } = this.#kernel;
    const codePoint = Math.min(codePointAt(memory, address), 0x10ffff);
    const symbols = this.#fold(codePoint);
    const character = String.fromCodePoint(codePoint);
    memory[entry] = KINDS.findIndex((kind) => kind.test(character)) + 1;
    memory[entry + 1] = symbols.length;
    for (let index = 0; index < symbols.length; index++) memory[entry + 2 + index] = codeOf(symbols.charCodeAt(index));
  }

  /** With `ignoresEnds`, a needle that must end a word is also reported where the word goes on. */
  search(text: Uint8Array, listener: Listener, ignoresEnds: boolean): void {
    const { TEXT, SLICE_BYTES, search } = this.#kernel.exports;
    this.#listener = listener;
    for (this.#from = 0; this.#from < text.length; ) {
      const to = Math.min(this.#from + SLICE_BYTES.value, text.length);
      this.#kernel.write(TEXT.value, text.subarray(this.#from, to));
      this.#from += search(to - this.#from, to === text.length, ignoresEnds);
    }
    this.#listener = undefined;
  }
}

function standsAt(spelled: string, symbols: string, index: number): boolean {
  if (index + spelled.length > symbols.length) return false;
  for (let step = 0; step < spelled.length; step++) {
    if (coarse(spelled.charCodeAt(step)) !== coarse(symbols.charCodeAt(index + step))) return false;
  }
  return true;
}

/** Where the symbols after the first `count` end, if they follow `from`; else -1. */
export function endOf(text: Uint8Array, from: number, symbols: string, count: number, fold: Fold): number {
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
