// Deleted rows stay in the file until their space is used again. Their values stand flush against each other, so
// plain strings would take the edges from short names; what is left of their headers gives the edges back.
import type { Run } from '../runs.ts';
import { Cursor, cutFields, decode, type Encoding, type Field, fieldsOf, isTextType, sizeOfType } from './record.ts';

const MOST_COLUMNS = 64;
const LARGEST_CELL = 65536;

/** The text values of whatever looks like a cell, at any offset. */
export function* deletedValues(bytes: Buffer, encoding: Encoding): Iterable<Run> {
  for (let at = 0; at + 4 < bytes.length; at++) {
    if (!bytes[at] && !bytes[at + 3]) continue;
    for (const fields of cellsAt(bytes, at)) {
      const texts = fields.filter(({ type }) => isTextType(type));
      const runs = texts.map(({ bytes: value }) => {
        const start = value.byteOffset - bytes.byteOffset;
        return { text: decode(value, encoding), start, end: start + value.length };
      });
      if (runs.every(({ text }) => !/[^\t\n\r\P{Cc}]|\ufffd/u.test(text)))
        yield* runs.filter(({ text }) => text.length > 1);
    }
  }
}

function cellsAt(bytes: Buffer, at: number): Field[][] {
  const whole = wholeCell(bytes, at);
  return whole ? [whole] : freedCells(bytes, at);
}

/** A cell on a page that was freed as a whole, or written to a journal: size, row id, record. */
function wholeCell(bytes: Buffer, at: number): Field[] | undefined {
  const cursor = new Cursor(bytes, at);
  const size = cursor.varint();
  cursor.varint();
  const headerSize = bytes[cursor.at] ?? 0;
  if (size > LARGEST_CELL || headerSize < 2 || headerSize >= Math.min(size, MOST_COLUMNS)) return undefined;
  return fieldsOf(bytes.subarray(cursor.at, cursor.at + size));
}

/**
 * Freeing a cell overwrites its first four bytes with a link and a size. They held the cell's size, its row id, the
 * size of its header and, in a small cell, its first type; so each number of columns is tried.
 */
function freedCells(bytes: Buffer, at: number): Field[][] {
  const end = at + bytes.readUInt16BE(at + 2);
  // Pages are 4 KiB by default. With larger ones only the links and sizes of text are ruled out.
  if (end < at + 8 || end > bytes.length || ((bytes[at] ?? 0) >= 0x20 && (bytes[at + 2] ?? 0) > 0)) return [];
  if ((bytes[at + 2] ?? 0) >= 0x20) return [];
  const cells: Field[][] = [];
  for (let skipped = 0; skipped < 3; skipped++) {
    const cursor = new Cursor(bytes, at + 4 + skipped);
    const types: number[] = [];
    for (let size = 0; types.length < MOST_COLUMNS; ) {
      const type = cursor.varint();
      types.push(type);
      size += sizeOfType(type);
      const spare = end - cursor.at - size;
      if (spare < 0) break;
      if (size < 2) continue;
      // Neighbouring free cells merge, so a cell may also end where the link of the next one begins.
      if (spare === 0 || (spare >= 8 && (bytes[end - spare] ?? 0) < 0x20))
        cells.push(cutFields(types, bytes, cursor.at));
      if (spare > 0 && spare <= 57 && skipped === 0)
        cells.push(cutFields([13 + 2 * spare, ...types], bytes, cursor.at));
    }
  }
  return cells;
}
