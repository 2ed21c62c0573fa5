// The pages of https://www.sqlite.org/fileformat2.html, sections 1.3 to 1.7.
import { type Encoding, type Field, fieldsOf, VarintReader } from './record.ts';

export interface Row {
  /** Absent in an index, and in a table without row ids. */
  id?: number;
  fields: Field[];
}

const INTERIOR_INDEX = 2;
const INTERIOR_TABLE = 5;
const LEAF_INDEX = 10;
const LEAF_TABLE = 13;

/** Reads the live rows, and erases each from `residue`, a copy of the file. What remains there is deleted data. */
export class Database {
  readonly encoding: Encoding;
  readonly residue: Buffer;
  isDamaged = false;
  readonly #bytes: Buffer;
  readonly pageSize: number;
  readonly #usable: number;
  readonly #visited = new Set<number>();

  constructor(bytes: Buffer) {
    const size = bytes.readUInt16BE(16);
    this.#bytes = bytes;
    this.pageSize = size === 1 ? 65536 : Math.max(512, size);
    this.#usable = this.pageSize - bytes.readUInt8(20);
    this.encoding = bytes[59] === 2 ? 'utf16le' : bytes[59] === 3 ? 'utf16be' : 'utf8';
    this.residue = Buffer.from(bytes).fill(0, 0, 16);
  }

  /** The offset of a page, unless it is outside the file or has been visited before. */
  #offsetOf(page: number): number | undefined {
    const isSound =
      page >= 1 && this.#usable >= 480 && page * this.pageSize <= this.#bytes.length && !this.#visited.has(page);
    this.#visited.add(page);
    this.isDamaged ||= !isSound;
    return isSound ? (page - 1) * this.pageSize : undefined;
  }

  *rows(root: number): Iterable<Row> {
    const pages = [root];
    for (const number of pages) {
      const base = this.#offsetOf(number);
      if (base === undefined) continue;
      const page = this.#bytes.subarray(base, base + this.#usable);
      const header = number === 1 ? 100 : 0;
      const type = page.readUInt8(header);
      const isInterior = type === INTERIOR_INDEX || type === INTERIOR_TABLE;
      const pointers = header + (isInterior ? 12 : 8);
      const pointersEnd = pointers + 2 * page.readUInt16BE(header + 3);
      if ((!isInterior && type !== LEAF_INDEX && type !== LEAF_TABLE) || pointersEnd > page.length) {
        this.isDamaged = true;
        continue;
      }
      for (let at = pointers; at < pointersEnd; at += 2) {
        const cell = Math.min(page.readUInt16BE(at), page.length - 4);
        if (isInterior) pages.push(page.readUInt32BE(cell));
        const row = type === INTERIOR_TABLE ? undefined : this.#readCell(base, cell, type);
        if (row) yield row;
      }
      if (isInterior) pages.push(page.readUInt32BE(header + 8));
      this.residue.fill(0, base + header, base + pointersEnd);
    }
  }

  #readCell(base: number, cell: number, type: number): Row | undefined {
    const cursor = new VarintReader(this.#bytes, base + cell + (type === INTERIOR_INDEX ? 4 : 0));
    const size = cursor.varint();
    const id = type === LEAF_TABLE ? cursor.varint() : undefined;
    const local = this.#localSize(size, type);
    const end = cursor.at + local + (local < size ? 4 : 0);
    const parts = [this.#bytes.subarray(cursor.at, cursor.at + local)];
    const spans = [[base + cell, end]];
    // The number of the next overflow page follows the cell's own part, and opens each overflow page.
    for (let left = size - local, link = end - 4; left > 0 && end <= base + this.#usable; left -= this.#usable - 4) {
      const next = this.#offsetOf(this.#bytes.readUInt32BE(link));
      if (next === undefined) break;
      const partEnd = next + Math.min(this.#usable, 4 + left);
      parts.push(this.#bytes.subarray(next + 4, partEnd));
      spans.push([next, partEnd]);
      link = next;
    }
    const fields =
      end <= base + this.#usable
        ? fieldsOf(parts.length === 1 ? (parts[0] as Buffer) : Buffer.concat(parts))
        : undefined;
    if (!fields) {
      this.isDamaged = true;
      return undefined;
    }
    for (const [from, to] of spans) this.residue.fill(0, from, to);
    return { id, fields };
  }

  #localSize(size: number, type: number): number {
    const usable = this.#usable;
    const most = type === LEAF_TABLE ? usable - 35 : Math.floor(((usable - 12) * 64) / 255) - 23;
    if (size <= most) return size;
    const least = Math.floor(((usable - 12) * 32) / 255) - 23;
    const fitted = least + ((size - least) % (usable - 4));
    return fitted <= most ? fitted : least;
  }
}
