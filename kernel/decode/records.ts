// Joins the strings that consecutive JSON records hold in the same field. A terminal recording has a letter an event,
// a transcript a word a record, and a streamed answer a few letters a message, so only together do they show a name.
//
// The strings of one field make a column. No parser is used: the records may stand in a log or in an event stream, or
// be printed by Python, and a window of a long file starts anywhere.
import { is, isDigit, isLetter, isWhiteSpace, splat } from '../bytes';
import { allocate, byteAt, length, text } from './memory';
import { nextSign } from './signs';
import { add, addBarrier, beginView, keep } from './view';

/** After this many bytes with no string, the records have ended. */
const LONGEST_PAUSE = 4096;
/** A longer string without a space is data, and has no words at its ends. */
const LONGEST_WORD = 256;
/** An array is a record, such as `[0.31, "o", "s"]`, up to this many strings. */
const MOST_IN_RECORD = 4;
const BACKSLASH = 0x5c;
const COLON = 0x3a;
const SPACE = memory.data<u8>([0x20]);

@unmanaged
class Value {
  start: i32;
  end: i32;
  isData: bool;
  next: Value;
}

@unmanaged
class Column {
  id: i32;
  first: Value;
  last: Value;
  count: i32;
  bytes: i32;
  /** How many strings hold a space or open beyond ASCII, how many start or end with white space, and are one letter. */
  prose: i32;
  padded: i32;
  single: i32;
  /** How many start with a digit. */
  numeric: i32;
  isConstant: bool;
  next: Column;
}

const NO_COLUMN = changetype<Column>(0);

/** A hash table of the columns by their ids, and the same columns in a chain. */
let table: usize = 0;
let tableBits = 0;
let firstColumn = NO_COLUMN;
let lastColumn = NO_COLUMN;

let pool: usize = 0;
let poolEnd: usize = 0;

function zeroed(size: usize): usize {
  if (pool + size > poolEnd) {
    pool = allocate(8192);
    poolEnd = pool + 8192;
    memory.fill(pool, 0, 8192);
  }
  pool += size;
  return pool - size;
}

function columnOf(id: i32): Column {
  let slot = (id * 0x9e3779b1) >>> (32 - tableBits);
  for (; load<usize>(table + (slot << 2)) !== 0; slot = (slot + 1) & ((1 << tableBits) - 1)) {
    const known = load<Column>(table + (slot << 2));
    if (known.id === id) return known;
  }
  const column = changetype<Column>(zeroed(offsetof<Column>()));
  column.id = id;
  column.isConstant = true;
  store<Column>(table + (slot << 2), column);
  if (lastColumn === NO_COLUMN) firstColumn = column;
  else lastColumn.next = column;
  lastColumn = column;
  return column;
}

function isSame(value: Value, start: i32, end: i32): bool {
  if (value.end - value.start !== end - start) return false;
  for (let step = 0; step < end - start; step++) if (byteAt(start + step) !== byteAt(value.start + step)) return false;
  return true;
}

function isOneCharacter(start: i32, end: i32): bool {
  const first = byteAt(start);
  if (first === BACKSLASH) return end - start === (byteAt(start + 1) === 0x75 ? 6 : 2);
  return end - start === (first < 0x80 ? 1 : clz(~first << 24));
}

function addValue(id: i32, start: i32, end: i32): void {
  const column = columnOf(id);
  const value = changetype<Value>(zeroed(offsetof<Value>()));
  value.start = start;
  value.end = end;
  let space = start;
  while (space < end && byteAt(space) !== 0x20) space++;
  value.isData = space === end && end - start > LONGEST_WORD;
  if (column.count++ === 0) column.first = value;
  else {
    column.isConstant = column.isConstant && isSame(column.last, start, end);
    column.last.next = value;
  }
  column.last = value;
  column.bytes += end - start;
  column.prose += i32(space < end || byteAt(start) >= 0x80 || byteAt(start) === BACKSLASH);
  column.padded += i32(space === start || byteAt(end - 1) === 0x20 || byteAt(end - 2) === BACKSLASH);
  column.numeric += i32(isDigit(byteAt(start)));
  column.single += i32(isOneCharacter(start, end));
}

/** The offset of the quote that closes a string on its line, or -1. */
function closingQuote(opening: i32): i32 {
  const quote = byteAt(opening);
  for (let offset = opening + 1; offset < length && byteAt(offset) !== 0x0a; offset++) {
    if (byteAt(offset) === quote) return offset;
    if (byteAt(offset) === BACKSLASH) offset++;
  }
  return -1;
}

/** A hash of the key before a colon, quoted or not. */
function keyBefore(colon: i32): i32 {
  let offset = colon - 1;
  while (offset > colon - 3 && !isLetter(byteAt(offset)) && !isDigit(byteAt(offset))) offset--;
  let hash = 1;
  for (; byteAt(offset) > 0x2c && byteAt(offset) !== 0x7b && offset > colon - 64; offset--) {
    hash = hash * 31 + byteAt(offset);
  }
  return hash;
}

/** For each open array, modulo 64: how many strings it has had, and a hash of its first, such as an event's kind. */
const OPEN_ARRAYS = memory.data(64 * 8, 8);

function addArrayValue(depth: i32, start: i32, end: i32): void {
  const array = OPEN_ARRAYS + ((depth & 63) << 3);
  const index = load<i32>(array);
  store<i32>(array, index + 1);
  if (index < MOST_IN_RECORD && end > start) addValue(((load<i32>(array, 4) + index) << 8) + depth, start, end);
  if (index === 0 && end - start === 1) store<i32>(array, byteAt(start) * MOST_IN_RECORD, 4);
}

/** The next bracket, brace or quote before a limit, or else the limit. */
function nextMark(from: i32, limit: i32): i32 {
  for (let offset = from; offset < limit; offset += 16) {
    const bytes = v128.load(text + offset);
    const folded = v128.or(bytes, splat(0x20));
    const brackets = v128.or(is(folded, 0x7b), is(folded, 0x7d));
    const marks = i8x16.bitmask(v128.or(brackets, v128.or(is(bytes, 0x22), is(bytes, 0x27))));
    if (marks !== 0) return min(limit, offset + ctz(marks));
  }
  return limit;
}

/** Reads the key or value that a quote opens, and returns the offset of its closing quote; or -1 if it opens neither. */
function readString(quote: i32, depth: i32): i32 {
  let before = quote - 1;
  while (before >= 0 && byteAt(before) <= 0x20) before--;
  const opener = byteAt(before);
  const close = opener === COLON || opener === 0x2c || (opener | 0x20) === 0x7b ? closingQuote(quote) : -1;
  if (close < 0) return -1;
  let after = close + 1;
  while (byteAt(after) !== 0x0a && isWhiteSpace(byteAt(after))) after++;
  const closer = byteAt(after);
  const isValue = closer === 0x2c || (closer | 0x20) === 0x7d || closer === 0x0a || closer === 0;
  if (isValue && opener !== COLON) addArrayValue(depth, quote + 1, close);
  else if (isValue && close > quote + 1) addValue(~(keyBefore(before) * 64 + depth), quote + 1, close);
  return isValue || closer === COLON ? close : -1;
}

/** Reads the records from an offset on, and returns where they end. */
function readRecords(from: i32): i32 {
  let depth = 0;
  let limit = min(length, from + LONGEST_PAUSE);
  memory.fill(OPEN_ARRAYS, 0, 64 * 8);
  for (let offset = nextMark(from, limit); offset < limit; offset = nextMark(offset + 1, limit)) {
    const folded = byteAt(offset) | 0x20;
    if (folded === 0x7b) store<i64>(OPEN_ARRAYS + ((++depth & 63) << 3), 0);
    else if (folded === 0x7d) depth--;
    else {
      const close = readString(offset, depth);
      if (close < 0) continue;
      offset = close;
      limit = min(length, close + LONGEST_PAUSE);
    }
  }
  return limit;
}

function addValues(column: Column, isSpaced: bool): void {
  for (let index = 0, value = column.first; index < column.count; index++, value = value.next) {
    if (value.isData) addBarrier(value.start);
    else keep(value.start, value.end);
    if (isSpaced) add(SPACE, 1, value.end);
  }
  addBarrier(column.last.end);
}

/** Adds a column as a stream of letters, as words with spaces between them, or both ways if it could be either. */
function addColumn(column: Column): void {
  if (column.isConstant) return;
  const isStream = column.padded * 4 >= column.count || column.single * 2 > column.count;
  const isIdentifiers = column.prose === 0 && column.bytes > 8 * column.count;
  // Versions that run together spell network addresses.
  const isNumbers = column.numeric * 2 > column.count;
  if (isStream || !(isIdentifiers || isNumbers)) addValues(column, false);
  if (!isStream) addValues(column, true);
}

/** Builds the view of all the columns. */
export function joinRecords(signKind: i32): void {
  beginView();
  let sign = nextSign(signKind, 0);
  if (sign < 0) return;
  // A string takes at least three bytes, so the table is never full.
  tableBits = 32 - clz(length / 3 + 1);
  table = allocate(4 << tableBits);
  memory.fill(table, 0, 4 << tableBits);
  firstColumn = lastColumn = NO_COLUMN;
  pool = poolEnd = 0;
  while (sign >= 0) sign = nextSign(signKind, readRecords(sign));
  for (let column = firstColumn; column !== NO_COLUMN; column = column.next) addColumn(column);
}
