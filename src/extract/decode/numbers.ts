import { type Decoded, findText } from './encoded.ts';
import { type EscapeMap, NUMBER_SIGNS } from './find-escapes.ts';
import { byteTable, digitsAt } from './layer.ts';

const IN_WORD = byteTable(/[\w.]/);
const SEPARATOR = byteTable(/[\s,:]/);
const OF_PROSE = byteTable(/[a-z ]/).fill(1, 0x80);
const FEWEST = 4;
const FEWEST_IN_FILE = 64;
/** Up to this many bytes may be a name and nothing else. */
const SHORT = 40;

/** A row of xxd, hexdump -C, od -tx1 or a debugger: an offset, then groups of bytes. The rest shows them again. */
const DUMP_ROW = /^[\s#*>/]*(?:0x)?[\da-f]{4,16}(?::\s+| {1,4})((?:(?:[\da-f]{2}){1,2}(?:[ -] ?|\s*$)){1,16})/i;
const ROW_WIDTH = 120;
const ROW_BYTES = 16;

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

const dumpRows: ListReader = (text, start, bytes) => {
  for (let at = start; ; ) {
    const row = text.toString('latin1', at, at + ROW_WIDTH);
    const width = row.indexOf('\n') + 1 || row.length;
    const groups = DUMP_ROW.exec(row.slice(0, width))?.[1];
    if (!groups) return at;
    bytes.push(...Buffer.from(groups.replace(/[\s-]/g, ''), 'hex').subarray(0, ROW_BYTES));
    at += width;
  }
};

/** Measurements between 32 and 126 spell letters too, and enough of them spell any short name. */
function readsAsWords(bytes: Buffer): boolean {
  let prose = 0;
  for (const byte of bytes) prose += OF_PROSE[byte] as number;
  return prose >= bytes.length * 0.6 && (bytes.length <= SHORT || /[ "./]/.test(bytes.toString('latin1')));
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
function readList(list: ListReader, text: Buffer, start: number, out: Decoded): number {
  const numbers: number[] = [];
  const end = list(text, start, numbers);
  if (numbers.length < FEWEST) return 0;
  const bytes = Buffer.from(numbers);
  const isDoubtful = list === decimalList && bytes.length > SHORT;
  findText(
    bytes,
    bytes.length,
    FEWEST,
    start,
    isDoubtful ? { text: (found, at) => readsAsWords(found) && out.text(found, at) } : out,
  );
  if (bytes.length >= FEWEST_IN_FILE && out.isFile(bytes))
    out.file({ kind: 'child', place: 'bytes written as numbers', content: bytes }, start, true);
  return end;
}

/** Reads bytes that are written as numbers: arrays in source code and JSON, printed buffers, and hex dumps. */
export function decodeNumbers(escapeMap: EscapeMap, out: Decoded): void {
  const { text } = escapeMap;
  let dumpEnd = 0;
  let hexEnd = 0;
  let decimalEnd = 0;
  out.runSize = 1;
  for (let from = 0, sign = escapeMap.next(NUMBER_SIGNS, 0); sign >= 0; sign = escapeMap.next(NUMBER_SIGNS, from)) {
    const row = rowStart(text, sign);
    let start = sign - 4;
    while (start > from && start > sign - 8 && IN_WORD[text[start - 1] as number] === 1) start--;
    // A list may be in either base, and a table's first column passes for a dump's offsets.
    if (row >= dumpEnd) dumpEnd = Math.max(row + 1, readList(dumpRows, text, row, out));
    if (start >= hexEnd) hexEnd = readList(hexList, text, start, out);
    if (start >= decimalEnd)
      decimalEnd = readList(decimalList, text, text[start - 1] === 0x2d ? start - 1 : start, out);
    from = Math.max(sign - 2, hexEnd, decimalEnd);
  }
}
