/** Encodings whose characters include punctuation: Ascii85, uuencode, and bytes in a string literal. */
import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import ascii85 from 'ascii85';
import { SURELY_A_FILE } from './found.ts';
import { byteTable } from './layer.ts';
import { SIGN_KINDS, type Sign } from './signs.ts';
import type { Trials } from './trial.ts';

/** Reads what a sign marks, none of which lies before `from`. Returns the offset from which to go on. */
type BlockReader = (trials: Trials, at: number, from: number) => number;

const ASCII85_DIGIT = byteTable(/[!-uz]/);
const IN_ASCII85 = byteTable(/[!-uz\s]/);
const ASCII85_SCALE = 5 / 4;

/** The bytes, or none if a group is out of range: the characters were something else, or still have escapes in them. */
function decodeAscii85(text: Buffer, start: number, end: number): Buffer {
  try {
    // The line feed keeps the library from taking the first characters for a delimiter.
    return ascii85.decode(`\n${text.toString('latin1', start, end)}`);
  } catch {
    return Buffer.alloc(0);
  }
}

/** Ascii85 that ends in `~>`, as PostScript and PDF have it. It starts after `<~` or `stream`, or with a line. */
const delimitedAscii85: BlockReader = (trials, at, from) => {
  const { text, out } = trials;
  let start = at;
  while (start > from && IN_ASCII85[text[start - 1] as number] === 1) start--;
  if (text[start - 1] !== 0x7e) {
    const keyword = text.subarray(start, at).lastIndexOf('stream');
    start += keyword >= 0 ? keyword + 6 : start > 0 ? text.subarray(start, at).indexOf(0x0a) + 1 : 0;
  }
  out.runSize = at - start;
  trials.begin(decodeAscii85(text, start, at), start, ASCII85_SCALE);
  trials.findFileOrText('Ascii85', 4);
  return at + 2;
};

/** Ascii85 with nothing around it, as Python writes it, if it holds text. */
const bareAscii85: BlockReader = (trials, at) => {
  const { text, kernel, out } = trials;
  const { isTextGroup, holdsText } = kernel.exports;
  let start = at;
  while (start >= 5 && isTextGroup(start - 5)) start -= 5;
  let end = at;
  while (isTextGroup(end)) end += 5;
  out.runSize = end - start;
  trials.begin(decodeAscii85(text, start, end), start, ASCII85_SCALE);
  if (!holdsText(8)) return end;
  // The last group may be short, and the quote or bracket after it looks like one more digit.
  for (let stop = end - 3; stop <= end + 4 && ASCII85_DIGIT[text[stop - 1] ?? 0] === 1; stop++) {
    if (stop !== end && /[^"'\s,;)\]}<]/.test(text.toString('latin1', stop, stop + 1))) continue;
    trials.begin(decodeAscii85(text, start, stop), start, ASCII85_SCALE);
    trials.findText(8);
  }
  return end;
};

const UU_HEADER = /^begin [0-7]{3,4} (.+)\r?\n/;
const UU_LINE_BYTES = 45;
const UU_LINE = 61;
const BASE64_DIGITS = Buffer.from('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/');

/** The six bits that a character stands for, or -1. A backtick stands in for the space. */
const uuValueOf = (byte = 0): number => (byte >= 0x20 && byte <= 0x60 ? (byte - 0x20) & 63 : -1);

/** A line's first character counts its bytes. Mail programs drop the spaces at its end, and some encoders add a check. */
function uuLines(text: Buffer, start: number): { bytes: Buffer; end: number } {
  const lines: Buffer[] = [];
  let end = start;
  for (let count = UU_LINE_BYTES; count === UU_LINE_BYTES; ) {
    let stop = end;
    while (uuValueOf(text[stop]) >= 0) stop++;
    count = uuValueOf(text[end]);
    const feed = text[stop] === 0x0d ? stop + 1 : stop;
    if (count <= 0 || stop - end > 2 + 4 * Math.ceil(count / 3) || (text[feed] ?? 0x0a) !== 0x0a) break;
    const digits = Buffer.from(text.subarray(end + 1, stop).map((byte) => BASE64_DIGITS[uuValueOf(byte)] as number));
    lines.push(Buffer.from(digits.toString().padEnd(4 * Math.ceil(count / 3), 'A'), 'base64').subarray(0, count));
    end = feed + 1;
  }
  return { bytes: Buffer.concat(lines), end };
}

const uuencoded: BlockReader = (trials, at) => {
  const { text, kernel, out } = trials;
  const isLine = text[at] === 0x4d;
  if (isLine ? (text[at + UU_LINE] ?? 0) > 0x0d : text[at - 4] !== 0x62) return at + 1;
  const header = isLine ? undefined : UU_HEADER.exec(text.toString('utf8', at - 4, at + 300));
  if (header === null) return at + 1;
  const start = header ? at - 4 + Buffer.byteLength(header[0]) : at;
  const { bytes, end } = uuLines(text, start);
  out.runSize = end - start;
  if (header && /^(?:[ `]?\r?\n)?end\b/.test(text.toString('latin1', end, end + 8))) {
    out.file({ kind: 'child', name: header[1]?.trim(), place: 'uuencoded file', content: bytes }, start, false);
  } else {
    trials.begin(bytes, start, 4 / 3);
    trials.findFileOrText('uuencoded file', kernel.exports.STRETCH.value);
  }
  return Math.max(at + 1, end);
};

const BYTE_ESCAPE = /\\(?:x([\da-f]{2})|u00([\da-f]{2})|(.))|[\u0100-\uffff]/gi;
const CONTROLS: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };
/** Shorter literals are the signatures that programs compare with. */
const SHORTEST_LITERAL_FILE = 32;

/** A file in a string literal with a character for each byte: a scene of Excalidraw, or bytes that Python printed. */
const byteString: BlockReader = ({ text, out }, at) => {
  let end = at + 1;
  while (end < text.length && text[end] !== text[at] && text[end] !== 0x0a) end += text[end] === 0x5c ? 2 : 1;
  if (text[end] !== text[at] || end - at < SHORTEST_LITERAL_FILE) return end;
  let characters: string;
  try {
    characters = text.toString('utf8', at + 1, end).replace(BYTE_ESCAPE, (all, byte, unit, other) => {
      if (other !== undefined) return CONTROLS[other] ?? other;
      // Bytes that were not UTF-8 have been read as Windows-1252.
      return String.fromCharCode(
        all.length > 1 ? Number.parseInt(byte ?? unit, 16) : (windows1252fromString(all)[0] ?? 0),
      );
    });
  } catch {
    // A character that is no byte: this is a string of text.
    return end;
  }
  const content = Buffer.from(characters, 'latin1');
  out.runSize = content.length;
  if (content.length >= SHORTEST_LITERAL_FILE && out.isFile(content)) {
    out.file({ kind: 'child', place: 'bytes in a string', content }, at, content.length < SURELY_A_FILE);
  }
  return end + 1;
};

const READERS: readonly [Sign, BlockReader][] = [
  ['ascii85', delimitedAscii85],
  ['bareAscii85', bareAscii85],
  ['uuencode', uuencoded],
  ['byteString', byteString],
];

export function decodeBlocks(trials: Trials): void {
  const { nextSign, nextTextGroups } = trials.kernel.exports;
  for (const [sign, read] of READERS) {
    const next = read === bareAscii85 ? nextTextGroups : nextSign;
    for (let from = 0, at = next(SIGN_KINDS[sign], 0); at >= 0; at = next(SIGN_KINDS[sign], from)) {
      from = read(trials, at, from);
    }
  }
}
