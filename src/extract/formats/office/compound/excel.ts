import { readUndeclared } from '../../../charsets.ts';
import { joinBuffers } from '../../../source.ts';
import type { ExtractContext, Piece } from '../../../types.ts';
import { joinApart, readRecords } from '../binary/records.ts';
import { cellPlace, Flow, within } from '../readings.ts';
import { SharedStrings, withoutHeaderCodes } from '../spreadsheet.ts';
import { ENCRYPTED, type Stream } from './stream.ts';

// Record numbers of [MS-XLS] 2.3.
const FOOTER = 0x15;
const HEADER = 0x14;
const PASSWORD = 0x2f;
const CONTINUE = 0x3c;
const SHEET = 0x85;
const RICH_CELL = 0xd6;
const PICTURES = 0xeb;
const STRINGS = 0xfc;
const STRING_CELL = 0xfd;
const TEXT_OBJECT = 0x1b6;
const LABEL_CELL = 0x204;
const BEGIN = 0x809;
const EXCEL_97 = 0x600;
/** Cells of numbers, with their sizes. Their bytes would now and then spell a short name. */
const NUMBER_CELLS = new Map([
  [0x203, 14],
  [0x27e, 10],
]);

interface BiffRecord {
  type: number;
  offset: number;
  /** Its data, and that of the records which continue it. */
  parts: Buffer[];
}

/** Reads on from a record into those that continue it. */
class Cursor {
  readonly #parts: Buffer[];
  #index = 0;
  #part: Buffer;

  constructor(parts: Buffer[]) {
    this.#parts = parts;
    this.#part = parts[0] ?? Buffer.alloc(0);
  }

  get isDone(): boolean {
    return this.#part.length === 0 && this.#index >= this.#parts.length - 1;
  }

  take(length: number): Buffer {
    const taken: Buffer[] = [];
    for (let rest = length; rest > 0; ) {
      if (this.isDone) throw new RangeError('a record is cut off');
      if (this.#part.length === 0) this.#part = this.#parts[++this.#index] ?? this.#part;
      taken.push(this.#part.subarray(0, rest));
      const size = Math.min(rest, this.#part.length);
      this.#part = this.#part.subarray(size);
      rest -= size;
    }
    return joinBuffers(taken);
  }

  number(length: number): number {
    return this.take(length).readUIntLE(0, length);
  }

  /** A string after its length. Where it goes on in the next record, a new flag says whether it is UTF-16 there. */
  string(count: number, extras?: Buffer[]): string {
    const flags = this.number(1);
    const formats = flags & 8 ? 4 * this.number(2) : 0;
    const phonetics = flags & 4 ? this.number(4) : 0;
    let text = '';
    for (let isWide = flags & 1; text.length < count; ) {
      if (this.#part.length === 0) isWide = this.number(1) & 1;
      const size = Math.min((count - text.length) << isWide, this.#part.length);
      text += this.take(size).toString(isWide ? 'utf16le' : 'latin1');
    }
    if (formats + phonetics > 0) extras?.push(this.take(formats + phonetics));
    return text;
  }

  rest(): Buffer {
    return Buffer.concat([this.#part, ...this.#parts.slice(this.#index + 1)]);
  }
}

function* recordsOf(bytes: Buffer): Iterable<BiffRecord> {
  let record: BiffRecord | undefined;
  for (let offset = 0; offset < bytes.length; ) {
    // What follows the last record is given as one of no type.
    const type = offset + 4 > bytes.length ? 0 : bytes.readUInt16LE(offset);
    const end = type === 0 ? bytes.length : offset + 4 + bytes.readUInt16LE(offset + 2);
    const data = bytes.subarray(type === 0 ? offset : offset + 4, end);
    if (record && (type === CONTINUE || (type === PICTURES && record.type === PICTURES))) record.parts.push(data);
    else {
      if (record) yield record;
      record = { type, offset, parts: [data] };
    }
    offset = end;
  }
  if (record) yield record;
}

/** The cells, notes and headers of an .xls, and then all other records, with their continuations joined. */
export async function* readExcel({ bytes, folder, place }: Stream, context: ExtractContext): AsyncIterable<Piece> {
  const strings = new SharedStrings();
  const sheets = new Map<number, string>();
  const [cells, others] = [new Flow(), new Flow()];
  const rest: Buffer[] = [];
  // A later version is Microsoft Graph, whose records differ and are left to the strings.
  const version = bytes.readUInt16LE(4);
  let sheet = folder;
  for (const { type, offset, parts } of recordsOf(bytes)) {
    if (type === PASSWORD) return yield ENCRYPTED;
    if (parts.length === 1 && NUMBER_CELLS.get(type) === parts[0]?.length) continue;
    const cursor = new Cursor(parts);
    // Excel 95 and older keep plain text, in the code page of the machine that saved it.
    if (version < EXCEL_97 && (type === LABEL_CELL || type === RICH_CELL)) {
      const cell = cursor.take(8);
      const text = readUndeclared(cursor.take(cell.readUInt16LE(6)), context.scripts);
      cells.addLine(text, within(sheet, cellPlace(cell.readUInt16LE(0), cell.readUInt16LE(2))));
    }
    switch (version === EXCEL_97 && !cursor.isDone && type) {
      case BEGIN:
        sheet = sheets.get(offset) ?? sheet;
        break;
      case SHEET: {
        const start = cursor.take(6).readUInt32LE();
        const name = cursor.string(cursor.number(1));
        sheets.set(start, within(folder, `sheet ${name}`));
        others.addLine(name, within(folder, `name of sheet ${sheets.size}`));
        break;
      }
      case STRINGS:
        for (let left = cursor.take(8).readUInt32LE(4); left > 0 && !cursor.isDone; left--) {
          strings.texts.push(cursor.string(cursor.number(2), rest));
        }
        break;
      case STRING_CELL:
      case LABEL_CELL: {
        const cell = cursor.take(6);
        const text = type === LABEL_CELL ? cursor.string(cursor.number(2)) : strings.forCell(cursor.number(4));
        cells.addLine(text, within(sheet, cellPlace(cell.readUInt16LE(0), cell.readUInt16LE(2))));
        yield* cells.batch();
        break;
      }
      case HEADER:
      case FOOTER:
        others.addLine(withoutHeaderCodes(cursor.string(cursor.number(2))), within(sheet, 'header or footer'));
        break;
      case TEXT_OBJECT: {
        const count = parts[0]?.readUInt16LE(10);
        if (count) others.addLine(new Cursor(parts.slice(1)).string(count), within(sheet, 'note or text box'));
      }
    }
    if (!cursor.isDone) rest.push(cursor.rest());
  }
  yield* cells.pieces();
  yield* others.pieces();
  yield* strings.pieces(folder);
  yield* readRecords(joinApart(rest), place, context);
}
