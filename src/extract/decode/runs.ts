/** Reads the runs of letters and digits that may be base64, base32, hex or compressed text. */
import { isUtf8 } from 'node:buffer';
import { fromBase32 } from '@exodus/bytes/base32.js';
import { BASE64, decodeSextets, decodeStart, PLANTUML, SCRATCH } from './base64.ts';
import { findDeflated, findLzString, opensDeflatedText, opensLzString } from './compressed.ts';
import { type Found, SURELY_A_FILE } from './found.ts';
import { host, type Kernel } from './kernel.ts';
import { byteTable } from './layer.ts';
import { findFileOrText, findOtherText, findText, STRETCH, type Trial, trialOf } from './printable.ts';
import { type LoadedText, SIGN_KINDS } from './signs.ts';

const HEX_DIGIT = byteTable(/[\da-f\s]/i);
const BASE32_DIGIT = byteTable(/[a-z2-7\s]/i);
const [SMALL, CAPITAL, DIGIT] = [1, 2, 4];
const CLASS = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte >= 0x61 && byte <= 0x7a
    ? SMALL
    : byte >= 0x41 && byte <= 0x5a
      ? CAPITAL
      : byte >= 0x30 && byte <= 0x39
        ? DIGIT
        : 0,
);

/** No compressed text, and no file, takes fewer characters of base64. */
const SHORTEST_COMPRESSED = 16;
const SHORTEST_FILE = 24;
/** Encoded bytes may follow this much of other words in their run: the folders of a URL, or a token's prefix. */
const LONGEST_PREFIX = 100;

/** The test for files under which each kernel has seen the runs that it remembers. */
const fileTests = new WeakMap<Kernel, Found['isFile']>();

/** The kernel finds the runs, and remembers those that held nothing. */
export function decodeRuns({ text, kernel }: LoadedText, out: Found): void {
  if (fileTests.get(kernel) !== out.isFile) kernel.exports.forgetEmptyRuns(Math.random() * 2 ** 32);
  fileTests.set(kernel, out.isFile);
  host.decodeRun = (start, end) => {
    const { count } = out;
    out.runSize = end - start;
    return decodeRun(text, start, end, out) ? 2 : Number(out.count > count);
  };
  kernel.exports.decodeRuns(SIGN_KINDS.run);
}

/** Returns whether the run is one whole text or file. */
function decodeRun(text: Buffer, start: number, end: number, out: Found): boolean {
  // Hex may follow 0x, or the \x of PostgreSQL.
  const digits = text[start] === 0x78 ? start + 1 : text[start + 1] === 0x78 ? start + 2 : start;
  if (end - digits >= 12 && endOfAll(HEX_DIGIT, text, digits, end) === end) return decodeHex(text, digits, end, out);
  if (decodeBase64(text, start, end, out)) return true;
  findHexText(text, start, end, out);
  for (let from = start; from <= end - 6 && from < start + LONGEST_PREFIX; from++) {
    if ((from === start || CLASS[text[from - 1] as number] === 0) && decodePart(text, start, from, end, out))
      return true;
  }
  return false;
}

function endOfAll(table: Uint8Array, text: Buffer, start: number, end: number): number {
  let offset = start;
  while (offset < end && table[text[offset] as number] === 1) offset++;
  return offset;
}

/** Whether the run's start changes between small letters, capitals and digits as encoded bytes do, unlike words. */
function looksEncoded(text: Buffer, start: number, end: number): boolean {
  const stop = Math.min(end, start + 64);
  let changes = 0;
  for (let offset = start + 1, previous = CLASS[text[start] as number]; offset < stop; offset++) {
    const current = CLASS[text[offset] as number] as number;
    // A is six zero bits, which headers are full of.
    if ((current > SMALL && current !== previous) || text[offset] === 0x41) changes++;
    previous = current;
  }
  return changes >= (stop - start) * 0.1;
}

/** The bytes of a short run are valid until the next call. */
function base64Trial(text: Buffer, at: number, end: number): Trial {
  if (end - at > SCRATCH.length) return trialOf(decodeSextets(text, at, end, BASE64), at, 4 / 3);
  return { bytes: SCRATCH, size: decodeStart(text, at, end, BASE64), at, scale: 4 / 3 };
}

const follows = (text: Buffer, at: number, last: number, words: RegExp): boolean =>
  text[at - 1] === last && words.test(text.toString('latin1', Math.max(0, at - 8), at));

/** Reads a run as a file, or as text from each of the four places at which base64 can start. */
function decodeBase64(text: Buffer, start: number, end: number, out: Found): boolean {
  const mayBeFile = end - start >= SHORTEST_FILE && looksEncoded(text, start, end);
  for (let from = start; from === start || (from < start + 4 && (end - from) * 3 >= STRETCH * 4); from++) {
    const trial = base64Trial(text, from, end);
    if (mayBeFile && from <= start + 1 && findFile(text, trial, 'base64', out)) return true;
    if (findText(trial, from === start ? 4 : STRETCH, out)) return from === start;
    // RFC 2047 puts `?B?` before the encoded words of a mail header.
    if (from === start) findOtherText(trial, follows(text, start, 0x3f, /\?B\?$/i), out);
  }
  return false;
}

/** Reports decoded bytes as a file if they are one. True if that is certain, and they need not be read as text too. */
function findFile(text: Buffer, { bytes, size, at }: Trial, place: string, out: Found): boolean {
  const isDeclared = follows(text, at, 0x2c, /;base64,$/i);
  const head = bytes.subarray(0, size);
  const isGuess = !isDeclared && size < SURELY_A_FILE;
  const isFile = out.isFile(head);
  if (!isFile && findDeflated(head, `deflated ${place}`, at, out)) return !isGuess;
  if (!isFile && (!isDeclared || isUtf8(head))) return false;
  const content = bytes === SCRATCH ? Buffer.from(head) : head;
  out.file({ kind: 'child', place: isDeclared ? 'data URI' : place, content }, at, isGuess);
  return !isGuess;
}

/** Tries what may start with a run, or after a separator in it. Returns whether all the rest is one file. */
function decodePart(text: Buffer, start: number, from: number, end: number, out: Found): boolean {
  if (decodeBase32(text, from, end, out)) return from === start;
  const size = end - from;
  if (from > start && size <= 13) findText(base64Trial(text, from, end), 4, out);
  if (size < SHORTEST_COMPRESSED || !looksEncoded(text, from, end)) return false;
  if (opensLzString(text[from] as number) && findLzString(text.toString('latin1', from, end), from, out))
    return from === start;
  // PlantUML may put `~1` before its diagram.
  for (const at of text[from - 1] === 0x7e ? [from, from + 1] : [from]) {
    decodeStart(text, at, Math.min(end, at + 16), PLANTUML);
    if (opensDeflatedText(SCRATCH) && findDeflated(decodeSextets(text, at, end, PLANTUML), 'PlantUML', at, out)) {
      return size >= SURELY_A_FILE;
    }
  }
  if (from === start || size < SHORTEST_FILE) return false;
  const head = SCRATCH.subarray(0, decodeStart(text, from, end, BASE64));
  return (opensDeflatedText(head) || out.isFile(head)) && findFile(text, base64Trial(text, from, end), 'base64', out);
}

/** Base32 is in one case. Without a digit, small letters are a word. */
function decodeBase32(text: Buffer, start: number, runEnd: number, out: Found): boolean {
  const end = endOfAll(BASE32_DIGIT, text, start, runEnd);
  let classes = 0;
  for (let offset = start; offset < end; offset++) classes |= CLASS[text[offset] as number] as number;
  if (end - start < 7 || ((classes & ~DIGIT) !== CAPITAL && classes !== (SMALL | DIGIT))) return false;
  const digits = text.toString('latin1', start, end).replace(/\s/g, '');
  const padded = fromBase32(digits.padEnd(Math.ceil(digits.length / 8) * 8, 'A'), { format: 'buffer' });
  const bytes = padded.subarray(0, (digits.length * 5) >> 3) as Buffer;
  return findFileOrText(trialOf(bytes, start, 8 / 5), 'base32', 4, out) && end === runEnd;
}

function hexTrial(text: Buffer, start: number, end: number): Trial {
  return trialOf(Buffer.from(text.toString('latin1', start, end).replace(/\s/g, ''), 'hex'), start, 2);
}

function decodeHex(text: Buffer, start: number, end: number, out: Found): boolean {
  const trial = hexTrial(text, start, end);
  findProtectedAddress(trial, out);
  return (trial.size > 64 && findFile(text, trial, 'hex', out)) || findText(trial, 6, out);
}

/** Cloudflare hides an e-mail address as hex: a key byte, and then each byte of the address XORed with it. */
function findProtectedAddress({ bytes, at }: Trial, out: Found): void {
  const key = bytes[0] ?? 0;
  if (bytes.length > 1024 || !bytes.includes(key ^ 0x40, 1)) return;
  const address = Buffer.from(bytes.subarray(1).map((byte) => byte ^ key));
  if (isUtf8(address) && address.every((byte) => byte >= 0x20)) out.text(address, at + 2, 2);
}

/** Hex that shares its run with other words: a folder of a path, or what follows a prefix. */
function findHexText(text: Buffer, start: number, end: number, out: Found): void {
  for (let to = start + 2 * STRETCH - 1; to < end; to += 2 * STRETCH) {
    let from = to + 1;
    while (from > start && HEX_DIGIT[text[from - 1] as number] === 1) from--;
    if (from > to) continue;
    to = endOfAll(HEX_DIGIT, text, to, end);
    if (to - from >= 2 * STRETCH) findText(hexTrial(text, from, to), STRETCH, out);
  }
}
