// Deleted rows stay in the file until their space is used again. Their values stand flush against each other, so
// plain strings would take the edges from short names; what is left of their headers gives the edges back.
import { isZeros } from '../../../bytes/byte-reader.ts';
import type { TextRun } from '../../../bytes/text-runs.ts';
import { decode, type Encoding, isTextType, sizeOfType, VarintReader } from './record.ts';

const MOST_COLUMNS = 100;
/** The longest text whose type takes one byte. */
const SHORT_TEXT = 57;
const LONGEST_SEARCH = 512;

/** A guess at a row: its serial types, and where its values start and end. */
interface Cell {
  types: number[];
  start: number;
  end: number;
}

/** The text values of whatever looks like a cell, at any offset of a page. `base` is the page's offset in the file. */
export function deletedValues(page: Buffer, base: number, encoding: Encoding): TextRun[] {
  const runs: TextRun[] = [];
  if (isZeros(page)) return runs;
  /** Takes the cell's text, unless some of it is none, which shows that the guess was wrong. */
  function take({ types, start }: Cell): boolean {
    const before = runs.length;
    let end = start;
    for (const type of types) {
      const from = end;
      end += sizeOfType(type);
      if (!isTextType(type)) continue;
      const text =
        encoding === 'utf8' && hasControl(page, from, end) ? '\0' : decode(page.subarray(from, end), encoding);
      if (NOT_TEXT.test(text)) {
        runs.length = before;
        return false;
      }
      if (text.length > 1) runs.push({ text, start: base + from, end: base + end });
    }
    return runs.length > before;
  }

  for (let at = 0; at + 4 < page.length; at++) {
    if (!page[at] && !page[at + 3]) continue;
    const whole = wholeCell(page, at);
    if (whole && take(whole)) at = whole.end - 1;
    else if (freeBlockEnd(page, at) > 0) for (const cell of freedCells(page, at)) take(cell);
  }
  return runs;
}

const NOT_TEXT = /[^\t\n\r\P{Cc}]|\ufffd/u;

function hasControl(page: Buffer, from: number, to: number): boolean {
  for (let at = from; at < to; at++) if ((page[at] as number) < 9) return true;
  return false;
}

/** A cell on a page that was freed as a whole: size, row id, record. */
function wholeCell(page: Buffer, at: number): Cell | undefined {
  const cursor = new VarintReader(page, at);
  const size = cursor.varint();
  cursor.varint();
  const end = cursor.at + size;
  const start = cursor.at + (page[cursor.at++] ?? 0);
  if (end > page.length || start <= cursor.at || start >= end) return undefined;
  const types: number[] = [];
  let room = end - start;
  while (cursor.at < start && room >= 0) {
    const type = cursor.varint();
    types.push(type);
    room -= sizeOfType(type);
  }
  return room === 0 && cursor.at === start ? { types, start, end } : undefined;
}

/** A free block opens with a link to a later one, or 0, and its size. Gives 0 if these bytes cannot be one. */
function freeBlockEnd(page: Buffer, at: number): number {
  const link = (page[at] ?? 0) * 256 + (page[at + 1] ?? 0);
  const end = at + (page[at + 2] ?? 0) * 256 + (page[at + 3] ?? 0);
  return end >= at + 4 && end <= page.length && (link === 0 || (link >= end && link < page.length)) ? end : 0;
}

/**
 * Freeing a cell overwrites its first four bytes. They held the cell's size, its row id, the size of its header and,
 * in a small cell, its first type; so each number of columns is tried.
 */
function* freedCells(page: Buffer, at: number): Iterable<Cell> {
  const blockEnd = freeBlockEnd(page, at);
  // Neighbouring free cells merge into one block, and each keeps a size that reaches to the end of it.
  let next = at + 4;
  while (next < blockEnd && freeBlockEnd(page, next) !== blockEnd)
    next = next < at + LONGEST_SEARCH ? next + 1 : blockEnd;

  for (let skipped = 0; skipped < 3; skipped++) {
    const cursor = new VarintReader(page, at + 4 + skipped);
    const types: number[] = [];
    for (let size = 0; types.length < MOST_COLUMNS; ) {
      const type = cursor.varint();
      types.push(type);
      size += sizeOfType(type);
      const start = cursor.at;
      const spare = next - start - size;
      if (spare < 0) break;
      if (spare === 0 || (isTextType(type) && wholeCell(page, start + size))) yield { types, start, end: start + size };
      if (spare > 0 && spare <= SHORT_TEXT && skipped === 0)
        yield { types: [13 + 2 * spare, ...types], start, end: next };
    }
  }
}
