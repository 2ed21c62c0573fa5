import { isUtf8 } from 'node:buffer';
import { constants, inflateRawSync } from 'node:zlib';
import { windows1252toString } from '@exodus/bytes/single-byte.js';
import { characterSize } from '../../io/utf8.ts';
import { ByteReader } from '../bytes/byte-reader.ts';
import { inflate } from '../bytes/compression/inflate.ts';
import { withoutCounts } from '../bytes/length-prefixes.ts';
import type { ChildPiece } from '../types.ts';
import { byteTable } from './layer.ts';

/** What an encoded run holds. `at` is about where in the text it starts. */
export interface Decoded {
  /** The length of the run being read. */
  runSize: number;
  /** How often it has been given or asked anything. */
  readonly asked: number;
  isFile(head: Buffer): boolean;
  text(bytes: Buffer, at: number): void;
  /** `isGuess`: nothing but its first bytes says that this is a file. */
  file(child: ChildPiece, at: number, isGuess: boolean): void;
}

const SEXTET = new Int8Array(256).fill(-1);
for (const last of ['+/', '-_']) {
  for (const [value, byte] of Buffer.from(
    `ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789${last}`,
  ).entries()) {
    SEXTET[byte] = value;
  }
}
const PRINTABLE = byteTable(/[ -~\t\r\n]/);
const HEX_DIGIT = byteTable(/[\da-f\s]/i);
/** 1 for a small letter, 2 for a capital, 4 for a digit. */
const CLASS = Uint8Array.from({ length: 256 }, (_, byte) => {
  const index = [/[a-z]/, /[A-Z]/, /\d/].findIndex((test) => test.test(String.fromCharCode(byte)));
  return index < 0 ? 0 : 1 << index;
});

/** Shorter text within other bytes is too likely to be chance. */
const STRETCH = 10;
/** No file is shorter than this many characters of base64. */
const SHORTEST_FILE = 24;
/** From this size on, bytes that start like a file are one. */
const SURELY_A_FILE = 1024;
const scratch = Buffer.alloc(256);

/** Decodes base64 from any character on. A short run is decoded into shared memory, valid until the next call. */
function base64(text: Buffer, start: number, end: number): { bytes: Buffer; size: number } {
  if (end - start > scratch.length) {
    const bytes = Buffer.from(text.toString('latin1', start, end), 'base64');
    return { bytes, size: bytes.length };
  }
  let size = 0;
  for (let offset = start, bits = 0, held = 0; offset < end; offset++) {
    const value = SEXTET[text[offset] as number] as number;
    if (value < 0) continue;
    bits = (bits << 6) | value;
    held += 6;
    if (held < 8) continue;
    held -= 8;
    scratch[size++] = bits >> held;
  }
  return { bytes: scratch, size };
}

/** Whether a stretch follows its length, and that a zero, as in an SSH key, or a Protocol Buffers string's tag. */
function isCounted(bytes: Buffer, start: number, end: number): boolean {
  if (end - start < 4 || start < 2) return false;
  const [tag, length] = [bytes[start - 2] as number, bytes[start - 1] as number];
  return length >= 4 && length <= end - start && (tag === 0 || (tag & 7) === 2);
}

/** Reports the stretches of printable UTF-8. Returns whether there was nothing else. */
export function findText(
  bytes: Buffer,
  size: number,
  shortestWhole: number,
  at: number,
  out: Pick<Decoded, 'text'>,
): boolean {
  for (let start = 0, offset = 0; start < size; start = ++offset) {
    while (offset < size) {
      const lead = bytes[offset] as number;
      const width = lead < 0xc2 || lead > 0xf4 ? (PRINTABLE[lead] as number) : characterSize(lead);
      let whole = Number(width > 0);
      while (whole < width && offset + whole < size && ((bytes[offset + whole] as number) & 0xc0) === 0x80) whole++;
      if (width === 0 || whole < width) break;
      offset += width;
    }
    const isAll = offset - start === size;
    if (offset - start < (isAll ? shortestWhole : STRETCH) && !isCounted(bytes, start, offset)) continue;
    const stretch = bytes.subarray(start, offset);
    out.text(isUtf8(stretch) ? stretch : Buffer.from(stretch.toString()), at + Math.floor((start * 4) / 3));
    if (isAll) return true;
  }
  return false;
}

/** Text that is not UTF-8: UTF-16, as PowerShell encodes commands, or a Western code page. */
function findOtherText(bytes: Buffer, size: number, at: number, out: Decoded): void {
  let printable = 0;
  let controls = 0;
  // How many bytes at even and at odd offsets could be the high half of a letter.
  let even = 0;
  let odd = 0;
  for (let offset = 0; offset < size; offset++) {
    const byte = bytes[offset] as number;
    if (PRINTABLE[byte] === 1) printable++;
    else if (byte < 0x20) controls++;
    if (byte < 8 && offset % 2 === 0) even++;
    else if (byte < 8) odd++;
  }
  if (size < 8) return;
  const mark = bytes.readUInt16BE(0);
  const isBigEndian = mark === 0xfeff || (even >= size * 0.4 && even > odd);
  if (isBigEndian || mark === 0xfffe || odd >= size * 0.4) {
    const units = Buffer.from(bytes.subarray(0, size - (size % 2)));
    out.text(Buffer.from(withoutCounts((isBigEndian ? units.swap16() : units).toString('utf16le'))), at);
  } else if (controls === 0 && printable >= size * 0.8)
    out.text(Buffer.from(windows1252toString(bytes.subarray(0, size))), at);
}

/**
 * Whether a block of text can open so (RFC 1951, 3.2.6 and 3.2.7). A third of all random bytes have a valid block type,
 * and asking zlib about each line of a long wrapped run takes many times as long as the search.
 */
function opensDeflatedText(bytes: Buffer): boolean {
  let at = 0;
  const bit = (): number => ((bytes[at >> 3] ?? 0) >> (at++ & 7)) & 1;
  const number = (bits: number): number => (bits === 0 ? 0 : bit() | (number(bits - 1) << 1));
  const [isFinal, type] = [bit(), number(2)];
  if (type === 1) {
    let code = 0;
    while (at < 11) code = (code << 1) | bit();
    // The first symbol is a printable character, or a lead byte of UTF-8.
    return isFinal === 1 && (PRINTABLE[code - 0x30] === 1 || (code >= 0xe1 && code <= 0xfa));
  }
  if (type !== 2 || number(5) >= 30 || number(5) >= 30) return false;
  let filled = 0;
  for (let count = number(4) + 4; count > 0; count--) filled += (128 >> number(3)) & 127;
  return filled === 128;
}

/** Deflate has no signature, so it is tried: draw.io and SAML use it bare. */
function isRawDeflate(bytes: Buffer): boolean {
  if (!opensDeflatedText(bytes)) return false;
  try {
    const start = inflateRawSync(bytes.subarray(0, 1024), { finishFlush: constants.Z_SYNC_FLUSH, chunkSize: 2048 });
    const sample = start.subarray(0, 200);
    return sample.length >= 12 && sample.filter((byte) => PRINTABLE[byte] === 1).length >= sample.length * 0.8;
  } catch {
    return false;
  }
}

/** Whether the run's start changes between small letters, capitals and digits as encoded bytes do, unlike words. */
function looksEncoded(text: Buffer, start: number, end: number): boolean {
  const stop = Math.min(end, start + 64);
  let changes = 0;
  for (let offset = start + 1, previous = CLASS[text[start] as number]; offset < stop; offset++) {
    const current = CLASS[text[offset] as number] as number;
    // A is six zero bits, which headers are full of.
    if ((current > 1 && current !== previous) || text[offset] === 0x41) changes++;
    previous = current;
  }
  return changes >= (stop - start) * 0.2;
}

function isHex(text: Buffer, start: number, end: number): boolean {
  for (let offset = start; offset < end; offset++) if (HEX_DIGIT[text[offset] as number] === 0) return false;
  return end - start >= 12;
}

function hexBytes(text: Buffer, start: number, end: number): Buffer {
  return Buffer.from(text.toString('latin1', start, end).replace(/\s/g, ''), 'hex');
}

/** Hex that shares its run with other words: a folder of a path, or what follows a prefix. */
function findHexText(text: Buffer, start: number, end: number, out: Decoded): void {
  for (let to = start + 2 * STRETCH - 1; to < end; to += 2 * STRETCH) {
    let from = to + 1;
    while (from > start && HEX_DIGIT[text[from - 1] as number] === 1) from--;
    if (from > to) continue;
    while (to < end && HEX_DIGIT[text[to] as number] === 1) to++;
    if (to - from < 2 * STRETCH) continue;
    const bytes = hexBytes(text, from, to);
    findText(bytes, bytes.length, STRETCH, from, out);
  }
}

/** Reports decoded bytes as a file if they are one. True if that is sure, so that they need not be read as text too. */
function asFile(text: Buffer, bytes: Buffer, place: string, at: number, out: Decoded): boolean {
  const isDeclared = text[at - 1] === 0x2c && /;base64,$/i.test(text.toString('latin1', Math.max(0, at - 8), at));
  const content = bytes.buffer === scratch.buffer ? Buffer.from(bytes) : bytes;
  const isGuess = !isDeclared && content.length < SURELY_A_FILE;
  if (out.isFile(content)) out.file({ kind: 'child', place: isDeclared ? 'data URI' : place, content }, at, isGuess);
  else if (isRawDeflate(content)) {
    const inflated = inflate(new ByteReader(content), 'deflate');
    out.file(
      { kind: 'child', place: `deflated ${place}`, content: inflated, fallback: isGuess ? 'strings' : undefined },
      at,
      isGuess,
    );
  } else if (isDeclared && !isUtf8(content)) out.file({ kind: 'child', place: 'data URI', content }, at, false);
  else return false;
  return !isGuess;
}

/** Reads one run as a file, or as text from each of the four places at which base64 can start. True if it is one whole. */
export function decodeRun(text: Buffer, start: number, end: number, out: Decoded): boolean {
  out.runSize = end - start;
  // Hex may follow 0x, or the \x of PostgreSQL.
  const digits = text[start] === 0x78 ? start + 1 : text[start + 1] === 0x78 ? start + 2 : start;
  if (isHex(text, digits, end)) {
    const bytes = hexBytes(text, digits, end);
    return (
      (bytes.length > 64 && asFile(text, bytes, 'hex', start, out)) || findText(bytes, bytes.length, 6, start, out)
    );
  }
  const mayBeFile = end - start >= SHORTEST_FILE && looksEncoded(text, start, end);
  for (let from = start; from === start || (from < start + 4 && (end - from) * 3 >= STRETCH * 4); from++) {
    const { bytes, size } = base64(text, from, end);
    if (mayBeFile && from <= start + 1 && asFile(text, bytes.subarray(0, size), 'base64', from, out)) return true;
    if (findText(bytes, size, from === start ? 4 : STRETCH, from, out)) return from === start;
    if (from === start) findOtherText(bytes, size, from, out);
  }
  findHexText(text, start, end, out);
  // A run can start with words: the folders of a URL, or a token's prefix.
  for (let from = start + 1; from <= end - 6 && from < start + 100; from++) {
    if (CLASS[text[from - 1] as number] !== 0) continue;
    const isLong = end - from >= SHORTEST_FILE;
    if (isLong ? !looksEncoded(text, from, Math.min(end, from + 16)) : end - from > 13) continue;
    const { bytes, size } = base64(text, from, Math.min(end, from + scratch.length));
    if (!isLong) findText(bytes, size, 4, from, out);
    else if (out.isFile(bytes.subarray(0, size))) {
      return asFile(text, Buffer.from(text.toString('latin1', from, end), 'base64'), 'base64', from, out);
    }
  }
  return false;
}
