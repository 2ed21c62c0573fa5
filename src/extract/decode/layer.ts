import { isUtf8 } from 'node:buffer';
import { windows1252toString } from '@exodus/bytes/single-byte.js';
import type { LoadedText } from './signs.ts';

/** One pass of a layer over a text, and what its reader says of the last escape. */
export class Pass {
  /** What stands in the escape's place. */
  replacement: Uint8Array = NOTHING;
  /** Whether some escapes stood for bytes that are not UTF-8, and so may be in any code page. */
  hasLegacyBytes = false;

  /** Escaped bytes are UTF-8 where they can be, and otherwise stand for themselves, as in JavaScript's \xD8. */
  replaceWithBytes(values: number[]): void {
    const bytes = (values.length === 1 && ASCII[values[0] as number]) || Buffer.from(values);
    const isLegacy = bytes.length > 0 && bytes !== ASCII[bytes[0] as number] && !isUtf8(bytes);
    this.hasLegacyBytes ||= isLegacy;
    this.replacement = isLegacy ? Buffer.from(windows1252toString(bytes)) : bytes;
  }
}

/** A family of escapes that can be taken off in one pass without one spoiling another. */
export interface Layer {
  name: string;
  /** The characters with which its escapes start, where another layer may bring them to light. */
  triggers: string;
  /** The next offset at which an escape may start, or -1. */
  find(loaded: LoadedText, from: number): number;
  /** Reads the escape that starts at an offset into the pass, and returns its end; or 0 if it is none. */
  read(text: Buffer, at: number, pass: Pass): number;
}

export function byteTable(test: RegExp): Uint8Array {
  const table = new Uint8Array(256);
  for (let byte = 0; byte < 0x80; byte++) if (test.test(String.fromCharCode(byte))) table[byte] = 1;
  return table;
}

export const NOTHING = Buffer.alloc(0);
export const NEWLINE = Buffer.from('\n');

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
