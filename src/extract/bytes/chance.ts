// Random bytes, machine code and tables of numbers spell every short word sooner or later. These are the signs that
// tell such a word from a string that someone stored.
import { lengthBefore } from './length-prefixes.ts';

/** Whether a run stands between zeros, or after its length. The length of UTF-16 text may count a byte after it. */
export function isStoredString(bytes: Buffer, start: number, end: number): boolean {
  if (!bytes[start - 1] && !bytes[end]) return true;
  const surplus = lengthBefore(bytes, start) - (end - start);
  return surplus === 0 || (surplus === 1 && !bytes[start + 1]);
}

const NOISE_WINDOW = 64;
const lastSeenIn = new Uint32Array(256);
let windowCount = 0;

export function standsInNoise(bytes: Buffer, start: number, end: number): boolean {
  if (!bytes[start - 1] && !bytes[end]) return false;
  return looksRandom(bytes, Math.max(0, Math.min(start - NOISE_WINDOW / 2, bytes.length - NOISE_WINDOW)));
}

/** Of 64 random bytes about 57 differ, and fewer than 46 hardly ever. Code, tables and records repeat themselves. */
export function looksRandom(bytes: Buffer, from: number): boolean {
  const to = Math.min(bytes.length, from + NOISE_WINDOW);
  let distinct = 0;
  windowCount = (windowCount + 1) >>> 0;
  for (let at = from; at < to; at++) {
    const byte = bytes[at] as number;
    if (lastSeenIn[byte] !== windowCount) distinct++;
    lastSeenIn[byte] = windowCount;
  }
  return distinct >= 46;
}

const TABLE_MARGIN = 8;

/** In a table of 16-bit numbers that lie close together, every second byte is the same: "FoGo$o/o6oKoto". */
export function standsInTable(bytes: Buffer, start: number, end: number): boolean {
  const from = Math.max(0, start - TABLE_MARGIN);
  const to = Math.min(bytes.length - 2, end + TABLE_MARGIN);
  let repeats = 0;
  for (let at = from; at < to; at++) {
    const byte = bytes[at] as number;
    if (byte > 0x40 && byte < 0xff && byte === bytes[at + 2] && byte !== bytes[at + 1]) repeats++;
  }
  return repeats >= Math.max(4, (to - from) / 5);
}

const RARE_PUNCTUATION = /[!#$&*;<>?@[\\\]^`{|}~]/g;

/**
 * Whether printable bytes are drawn evenly from all of ASCII, as in the tables of an East Asian character set. Even
 * minified code has more of its letters in words, and base64 and mangled names have no such punctuation.
 */
export function isGibberish(text: string): boolean {
  const share = (pattern: RegExp): number => 1 - text.replace(pattern, '').length / text.length;
  return share(RARE_PUNCTUATION) > 0.08 && share(/[a-z][A-Z]/g) > 0.05 && share(/[A-Za-z][a-z]{5,}|[A-Z]{6,}/g) < 0.1;
}
