/** Finds the text among bytes that were decoded on trial, and are most often noise. */
import { isUtf8 } from 'node:buffer';
import { windows1252toString } from '@exodus/bytes/single-byte.js';
import { characterSize } from '../../io/utf8.ts';
import { withoutCounts } from '../bytes/length-prefixes.ts';
import { type Found, SURELY_A_FILE } from './found.ts';
import { byteTable } from './layer.ts';

export const PRINTABLE = byteTable(/[ -~\t\r\n]/);

/** Shorter text within other bytes is too likely to be chance. */
export const STRETCH = 10;

/** Decoded bytes, and the run that they come from. Only the first `size` bytes count. */
export interface Trial {
  bytes: Buffer;
  size: number;
  at: number;
  /** How many characters of the run stand for one byte. */
  scale: number;
}

export const trialOf = (bytes: Buffer, at: number, scale: number): Trial => ({ bytes, size: bytes.length, at, scale });

/** Whether a stretch follows its length: as in MessagePack, after a zero as in an SSH key, or in Protocol Buffers. */
function isCounted(bytes: Buffer, start: number, end: number): boolean {
  if (end - start < 4 || start < 2) return false;
  const [tag, length] = [bytes[start - 2] as number, bytes[start - 1] as number];
  if (length === 0xa0 + end - start) return true;
  return length >= 4 && length <= end - start && (tag === 0 || (tag & 7) === 2);
}

/** Reports the stretches of printable UTF-8, or all the bytes if there are `shortestWhole` and nothing else. */
export function findText({ bytes, size, at, scale }: Trial, shortestWhole: number, out: Pick<Found, 'text'>): boolean {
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
    out.text(isUtf8(stretch) ? stretch : Buffer.from(stretch.toString()), at + Math.floor(start * scale), scale);
    if (isAll) return true;
  }
  return false;
}

/** So many bytes with no control character among them are not random. */
const SURELY_TEXT = 64;

/** Reports text that is not UTF-8: UTF-16, as PowerShell encodes commands, or text in a code page. */
export function findOtherText({ bytes, size, at, scale }: Trial, isDeclaredText: boolean, out: Found): void {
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
  if (size < 8 && !isDeclaredText) return;
  const mark = bytes.readUInt16BE(0);
  const isBigEndian = mark === 0xfeff || (even >= size * 0.4 && even > odd);
  if (isBigEndian || mark === 0xfffe || odd >= size * 0.4) {
    const units = Buffer.from(bytes.subarray(0, size - (size % 2)));
    out.text(Buffer.from(withoutCounts((isBigEndian ? units.swap16() : units).toString('utf16le'))), at, scale);
  } else if (controls === 0 && (isDeclaredText || size >= SURELY_TEXT || printable >= size * 0.8)) {
    out.text(Buffer.from(windows1252toString(bytes.subarray(0, size))), at, scale);
  }
}

/** No file is shorter than this. */
const SHORTEST_FILE = 18;

/** Reports decoded bytes as a file if they are one, and their text unless that is sure. True if they are one whole. */
export function findFileOrText(trial: Trial, place: string, shortestWhole: number, out: Found): boolean {
  const { bytes, at } = trial;
  if (bytes.length >= SHORTEST_FILE && out.isFile(bytes)) {
    out.file({ kind: 'child', place, content: bytes }, at, bytes.length < SURELY_A_FILE);
    if (bytes.length >= SURELY_A_FILE) return true;
  }
  return findText(trial, shortestWhole, out);
}
