import { isUtf8 } from 'node:buffer';
import { windows1252toString } from '@exodus/bytes/single-byte.js';
import { MARGIN, type View, ViewBuilder } from './view.ts';

/** What a layer's reader reports of one escape or tag. */
export interface Change {
  /** What stands in its place. */
  replacement: Uint8Array;
  /** Set when the dropped text holds escapes of its own, as an attribute may: it is then kept aside, to be read again. */
  hasEscapes: boolean;
}

/** Reads the escape that starts at an offset: fills in the change and returns its end, or returns 0 if it is none. */
export type EscapeReader = (at: number, change: Change) => number;

/** A family of escapes that can be taken off in one pass without one spoiling another. */
export interface Layer {
  name: string;
  /** The characters with which its escapes start. */
  triggers: string;
  /** Gives the next offset at which an escape may start, or -1. */
  finder(text: Buffer): (from: number) => number;
  reader(text: Buffer): EscapeReader;
}

export function byteTable(test: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(byte < 0x80 && test.test(String.fromCharCode(byte))));
}

export const NOTHING = Buffer.alloc(0);
export const NEWLINE = Buffer.from('\n');

export interface Peeled {
  view: View;
  /** The offsets in it of characters that may start an escape, and that taking the layer off brought to light. */
  revealed: number[];
}

const STARTS_ESCAPE = byteTable(/[<&%=\\]/);
// A terminal's escape character, and the first byte of mis-decoded UTF-8.
for (const byte of [0x1b, 0xc3]) STARTS_ESCAPE[byte] = 1;

/** Finds only the escapes that start at one of some offsets, and their neighbours. */
function finderNear(text: Buffer, layer: Layer, offsets: readonly number[]): (from: number) => number {
  const find = layer.finder(text);
  const read = layer.reader(text);
  const change: Change = { replacement: NOTHING, hasEscapes: false };
  // An escape can run over many of the offsets, and reading on from each of them would take quadratic time.
  let end = 0;
  const seeds = offsets.filter((at) => {
    if (at < end || !layer.triggers.includes(String.fromCharCode(text[at] as number))) return false;
    end = read(at, change);
    return end > 0;
  });
  let passed = 0;
  return (from) => {
    for (let at = from; passed < seeds.length; passed++) {
      const seed = seeds[passed] as number;
      if (at > seed + MARGIN) continue;
      at = find(Math.max(at, seed - MARGIN));
      if (at <= seed + MARGIN) return at;
    }
    return -1;
  };
}

/** The surroundings of a layer's escapes with the layer taken off, or nothing if the text has none. */
export function peel(parent: View, layer: Layer, near?: readonly number[]): Peeled | undefined {
  const { text } = parent;
  const find = near ? finderNear(text, layer, near) : layer.finder(text);
  let at = find(0);
  if (at < 0) return undefined;
  const read = layer.reader(text);
  const change: Change = { replacement: NOTHING, hasEscapes: false };
  const revealed: number[] = [];
  const asides: number[] = [];
  const builder = new ViewBuilder(parent);
  const reveal = (bytes: Uint8Array, from: number, to: number, origin: number): void => {
    for (let index = from; index < to; index++) {
      if (STARTS_ESCAPE[bytes[index] as number] === 1) revealed.push(builder.size + index - from);
    }
    builder.add(bytes, from, to, origin);
  };
  let done = 0;
  while (at >= 0) {
    change.hasEscapes = false;
    const end = read(at, change);
    if (end > 0) {
      if (at > done) builder.keep(done, at);
      if (change.replacement.length > 0) reveal(change.replacement, 0, change.replacement.length, at);
      if (change.hasEscapes) asides.push(at + 1, end);
      done = end;
    }
    at = find(end || at + 1);
  }
  if (done === 0) return undefined;
  builder.keep(done, text.length);
  for (let index = 0; index < asides.length; index += 2) {
    const from = asides[index] as number;
    builder.add(NEWLINE, 0, 1, from);
    reveal(text, from, asides[index + 1] as number, from);
  }
  return { view: builder.finish(layer.name), revealed };
}

const HEX = Int8Array.from({ length: 256 }, (_, byte) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(byte).toLowerCase()),
);

/** The number that some digits spell, or -1. */
export function digitsAt(text: Buffer, at: number, count: number, base = 16): number {
  let value = 0;
  for (let offset = at; offset < at + count; offset++) {
    const digit = HEX[text[offset] ?? 0] as number;
    if (digit < 0 || digit >= base) return -1;
    value = value * base + digit;
  }
  return value;
}

const ASCII = Array.from({ length: 0x80 }, (_, byte) => Buffer.of(byte));

export function utf8Of(codePoint: number): Buffer {
  return ASCII[codePoint] ?? Buffer.from(String.fromCodePoint(codePoint <= 0x10ffff ? codePoint : 0xfffd));
}

/** Escaped bytes are UTF-8 where they can be, and otherwise stand for themselves, as in JavaScript's \xD8. */
export function textOfBytes(values: number[]): Buffer {
  if (values.length === 1 && (values[0] as number) < 0x80) return utf8Of(values[0] as number);
  const bytes = Buffer.from(values);
  return isUtf8(bytes) ? bytes : Buffer.from(windows1252toString(bytes));
}
