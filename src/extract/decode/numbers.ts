/** Reads bytes and characters that are written as numbers: arrays in source code and JSON, printed buffers, and dumps. */
import type { Found } from './found.ts';
import { byteTable, digitsAt } from './layer.ts';
import { findText, trialOf } from './printable.ts';
import type { LoadedText } from './signs.ts';

const IN_WORD = byteTable(/[\w.]/);
const SEPARATOR = byteTable(/[\s,:]/);
const FEWEST = 4;
const FEWEST_IN_FILE = 64;
/** Up to this many bytes may be a name and nothing else. */
const SHORT = 40;

/** A row of xxd, hexdump -C, od -tx1 or a debugger: an offset, then groups of bytes. The rest shows them again. */
const DUMP_ROW = /^[\s#*>/]*(?:0x)?[\da-f]{4,16}(?::\s+| {1,4})((?:(?:[\da-f]{2}){1,2}(?:[ -] ?|\s*$)){1,16})/i;
const ROW_WIDTH = 120;
const ROW_BYTES = 16;

/** A sorted list of this many numbers is an index of pages or rows. No text has its letters in order for so long. */
const FEWEST_IN_INDEX = 8;

const isIndex = (numbers: readonly number[]): boolean =>
  numbers.length >= FEWEST_IN_INDEX && numbers.every((value, at) => at === 0 || value > (numbers[at - 1] as number));

/** Adds the bytes written from an offset on, and returns where they end. */
type ListReader = (text: Buffer, start: number, bytes: number[]) => number;

/** `0x4f, 0x72`, `4f 72`, `4F:72`, `4F-72`. */
const hexList: ListReader = (text, start, bytes) => {
  for (let at = start; ; ) {
    const digits = text[at + 1] === 0x78 && text[at] === 0x30 ? at + 2 : at;
    const byte = digitsAt(text, digits, 2);
    if (byte < 0 || IN_WORD[text[digits + 2] ?? 0] === 1) return at;
    bytes.push(byte);
    at = text[digits + 2] === 0x2d ? digits + 3 : digits + 2;
    while (SEPARATOR[text[at] ?? 0] === 1) at++;
  }
};

/** `79, 114` and `79 114`. Java's bytes are signed. */
const decimalList: ListReader = (text, start, bytes) => {
  for (let at = start; ; ) {
    const digits = text[at] === 0x2d ? at + 1 : at;
    let end = digits;
    while (end < digits + 4 && IN_WORD[text[end] ?? 0] === 1) end++;
    const value = end > digits ? digitsAt(text, digits, end - digits, 10) : -1;
    if (value < 0 || value > 0xff) return at;
    bytes.push(digits > at ? -value & 0xff : value);
    for (at = end; SEPARATOR[text[at] ?? 0] === 1; ) at++;
  }
};

/** A row of `od -c`: an offset, then four columns for each byte, which hold a character, an escape or an octal number. */
const CHARACTER_ROW = /^[\da-f]{6,8}((?: {3}[ -~]| {2}\\[0abfnrtv]| [0-3][0-7]{2}){1,16})\s*$/;

function bytesOfRow(row: string): Iterable<number> | undefined {
  const cells = CHARACTER_ROW.exec(row)?.[1];
  if (cells?.includes('  ')) {
    return (cells.match(/.{4}/g) ?? []).map((cell) =>
      cell[1] !== ' ' ? Number.parseInt(cell, 8) : cell[2] === '\\' ? 0x0a : cell.charCodeAt(3),
    );
  }
  const groups = DUMP_ROW.exec(row)?.[1];
  if (!groups) return undefined;
  const bytes = Buffer.from(groups.replace(/[\s-]/g, ''), 'hex').subarray(0, ROW_BYTES);
  // `hexdump` and `od -x` show little-endian words. xxd, which does not, puts a colon after the offset.
  return /^[\da-f]{7}(?: [\da-f]{4})+\s*$/.test(row) ? bytes.swap16() : bytes;
}

const dumpRows: ListReader = (text, start, bytes) => {
  for (let at = start; ; ) {
    const row = text.toString('latin1', at, at + ROW_WIDTH);
    const width = row.indexOf('\n') + 1 || row.length;
    const found = bytesOfRow(row.slice(0, width));
    if (!found) return at;
    bytes.push(...found);
    at += width;
  }
};

const CODE_POINT = /(?:(?:U\+|0x)([\da-f]{2,5})|(\d{2,6}))(?![\w.])[\s,]*/iy;
const LONGEST_CODE_POINTS = 4096;

/** `1058, 1080` and `U+0422 U+0438`: adds their UTF-8, unless all are below 256, which the other readers take. */
const codePointList: ListReader = (text, start, bytes) => {
  const points: number[] = [];
  let at = start;
  while (points.length < LONGEST_CODE_POINTS) {
    CODE_POINT.lastIndex = 0;
    const [all, hex, decimal] = CODE_POINT.exec(text.toString('latin1', at, at + 40)) ?? [];
    if (!all) break;
    points.push(hex ? Number.parseInt(hex, 16) : Number(decimal));
    at += all.length;
  }
  const isWide = text[start] === 0x55 || points.some((point) => point > 0x7f);
  // Small numbers are the code points of accented Latin letters, but no word is mostly made of those.
  const isNoise = points.filter((point) => point > 0x7f && point < 0x300).length * 2 > points.length;
  if (isWide && points.length > 1 && !isNoise && !isIndex(points))
    bytes.push(...Buffer.from(String.fromCodePoint(...points)));
  return at;
};

/** Measurements between 32 and 126 spell letters too, and enough of them spell any short name. */
function readsAsWords(bytes: Buffer): boolean {
  const text = bytes.toString('latin1');
  const shareOf = (characters: RegExp): number => (text.match(characters)?.length ?? 0) / text.length;
  if (shareOf(/[a-z \x80-\xff]/g) >= 0.6 && (text.length <= SHORT || /[ "./]/.test(text))) return true;
  // Capitals, or JSON.
  return shareOf(/[A-Za-z]/g) >= 0.4 && shareOf(/[ "]/g) >= 0.08 && shareOf(/[\w\s",.:{}-]/g) >= 0.95;
}

/** The start of the line around an offset, if it is near and the line may open with a dump's offset. */
function rowStart(text: Buffer, at: number): number {
  let start = at;
  while (start > 0 && text[start - 1] !== 0x0a) if (at - --start > ROW_WIDTH / 2) return -1;
  for (let offset = start; offset < at - 4; offset++)
    if (text[offset] === 0x30 && text[offset + 1] === 0x30) return start;
  return -1;
}

/** Reads one list, and returns where it ends; or 0 if it is too short to be one. */
function readList(list: ListReader, text: Buffer, start: number, out: Found): number {
  const numbers: number[] = [];
  const end = list(text, start, numbers);
  if (numbers.length < FEWEST) return list === codePointList ? end : 0;
  if (list === decimalList && isIndex(numbers)) return end;
  const bytes = Buffer.from(numbers);
  const ifWords: Found['text'] = (found, at, scale) => readsAsWords(found) && out.text(found, at, scale);
  const isDoubtful = list === decimalList && bytes.length > SHORT;
  findText(trialOf(bytes, start, (end - start) / bytes.length), FEWEST, isDoubtful ? { text: ifWords } : out);
  if (bytes.length >= FEWEST_IN_FILE && out.isFile(bytes))
    out.file({ kind: 'child', place: 'bytes written as numbers', content: bytes }, start, true);
  return end;
}

export function decodeNumbers(loaded: LoadedText, out: Found): void {
  const { text } = loaded;
  let dumpEnd = 0;
  let hexEnd = 0;
  let decimalEnd = 0;
  let codePointEnd = 0;
  out.runSize = 1;
  for (let from = 0, sign = loaded.next('numbers', 0); sign >= 0; sign = loaded.next('numbers', from)) {
    const row = rowStart(text, sign + 4);
    let start = sign;
    while (start > from && start > sign - 5 && IN_WORD[text[start - 1] as number] === 1) start--;
    // A list may be in either base, and a table's first column passes for a dump's offsets.
    if (row >= dumpEnd) dumpEnd = Math.max(row + 1, readList(dumpRows, text, row, out));
    if (start >= hexEnd) hexEnd = readList(hexList, text, start, out);
    if (start >= decimalEnd)
      decimalEnd = readList(decimalList, text, text[start - 1] === 0x2d ? start - 1 : start, out);
    // Any numbers are the code points of something, so they are read only if they say so or the registry needs it.
    const isNamed = text[start - 1] === 0x2b && text[start - 2] === 0x55;
    if (start >= codePointEnd && (isNamed || out.scripts.length > 0))
      codePointEnd = readList(codePointList, text, isNamed ? start - 2 : start, out);
    from = Math.max(sign + 2, hexEnd, decimalEnd);
  }
}
