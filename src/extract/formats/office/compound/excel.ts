import { readUndeclared } from '../../../charsets.ts';
import type { Place } from '../../../places.ts';
import { joinBuffers } from '../../../source.ts';
import type { ExtractContext, Piece } from '../../../types.ts';
import { pictureShapes, storedPictures } from '../binary/office-art.ts';
import { joinSeparated, readRecords } from '../binary/records.ts';
import { Flow } from '../flow.ts';
import { cellLabel, inside } from '../place.ts';
import { SharedStrings, withoutHeaderCodes, withoutQuoting } from '../spreadsheet.ts';
import { UNSET } from '../stock-names.ts';
import { ENCRYPTED, type Stream } from './stream.ts';

// Record numbers of [MS-XLS] 2.3.
const FOOTER = 0x15;
const HEADER = 0x14;
const NOTE = 0x1c;
const PASSWORD = 0x2f;
const CONTINUE = 0x3c;
const USER = 0x5c;
const OBJECT = 0x5d;
const COLUMNS = 0x7d;
const SHEET = 0x85;
const RICH_CELL = 0xd6;
const PICTURES = 0xeb;
const SHAPES = 0xec;
const STRINGS = 0xfc;
const STRING_CELL = 0xfd;
const TEXT_OBJECT = 0x1b6;
const LABEL_CELL = 0x204;
const ROW = 0x208;
const NUMBER_FORMAT = 0x41e;
const BEGIN = 0x809;
const EXCEL_97 = 0x600;
/** The type of the object that holds a note's text. */
const NOTE_OBJECT = 0x19;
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

/** Reads a record and its continuation records as one sequence of bytes. */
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

/** A person's name after its length and a flag for UTF-16. Programs differ in how they pad it, so the bounds are not trusted. */
function nameIn(data: Buffer): string {
  const isWide = (data[2] ?? 0) & 1;
  return data.toString(isWide ? 'utf16le' : 'latin1', 3, 3 + ((data[0] ?? 0) << isWide)).trim();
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
export async function* readExcel(
  { name, bytes, folder, place, usesIn }: Stream,
  context: ExtractContext,
): AsyncIterable<Piece> {
  const strings = new SharedStrings();
  const sheets = new Map<number, Place>();
  const [cells, others] = [new Flow(), new Flow()];
  const rest: Buffer[] = [];
  // A later version is Microsoft Graph, whose records differ and are left to the strings.
  const version = bytes.readUInt16LE(4);
  let pictures: Buffer = Buffer.alloc(0);
  let stored: ReturnType<typeof storedPictures> = [];
  let sheet = folder;
  let isNote = false;
  let notes = 0;
  const [hiddenRows, hiddenColumns] = [new Set<number>(), new Uint8Array(256)];
  const placeOf = (cell: Buffer): Place => {
    const [row, column] = [cell.readUInt16LE(0), cell.readUInt16LE(2)];
    const isHidden = !sheet.kind && (hiddenRows.has(row) || hiddenColumns[column]);
    return inside(sheet, cellLabel(row, column), isHidden ? 'hidden-row' : undefined);
  };
  for (const { type, offset, parts } of recordsOf(bytes)) {
    if (type === PASSWORD) return yield ENCRYPTED;
    if (parts.length === 1 && NUMBER_CELLS.get(type) === parts[0]?.length) continue;
    const cursor = new Cursor(parts);
    const [data = Buffer.alloc(0)] = parts;
    // Excel 95 and older keep plain text, in the code page of the machine that saved it.
    if (version < EXCEL_97 && (type === LABEL_CELL || type === RICH_CELL)) {
      const cell = cursor.take(8);
      const text = readUndeclared(cursor.take(cell.readUInt16LE(6)), context.scripts);
      cells.addLine(text, placeOf(cell));
    }
    switch (version === EXCEL_97 && !cursor.isDone && type) {
      case BEGIN:
        sheet = sheets.get(offset) ?? sheet;
        if (sheets.has(offset)) {
          hiddenRows.clear();
          hiddenColumns.fill(0);
        }
        break;
      case ROW:
        if ((data[12] ?? 0) & 0x20) hiddenRows.add(data.readUInt16LE());
        break;
      case COLUMNS:
        if ((data[8] ?? 0) & 1) hiddenColumns.fill(1, data.readUInt16LE(), data.readUInt16LE(2) + 1);
        break;
      case PICTURES:
        if (pictures.length > 0) break;
        pictures = cursor.rest();
        stored = storedPictures(pictures);
        continue;
      case SHAPES:
        for (const { index, crop } of pictureShapes(data)) {
          const picture = stored[index];
          if (picture) usesIn(name).add(picture.offset, picture.length, { place: sheet, crop });
        }
        break;
      case OBJECT:
        isNote = data[4] === NOTE_OBJECT;
        break;
      case NOTE:
        if (data.length > 11)
          others.addSeparately(nameIn(data.subarray(8)), inside(sheet, 'author of a note', 'reviewer'));
        break;
      case USER:
        others.addSeparately(
          nameIn(data),
          inside(folder, 'last saved by', UNSET.test(nameIn(data)) ? 'markup' : 'property'),
        );
        break;
      case SHEET: {
        const header = cursor.take(6);
        const title = cursor.string(cursor.number(1));
        const kind = header.readUInt8(4) & 3 ? 'hidden-sheet' : undefined;
        sheets.set(header.readUInt32LE(), inside(folder, `sheet ${title}`, kind));
        others.addLine(title, inside(folder, `sheet ${title}, its name`, kind));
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
        cells.addLine(text, placeOf(cell));
        yield* cells.batch();
        break;
      }
      case NUMBER_FORMAT: {
        const format = withoutQuoting(cursor.string(cursor.take(4).readUInt16LE(2)));
        others.addSeparately(format, inside(folder, 'number format', 'internal-name'));
        break;
      }
      case HEADER:
      case FOOTER:
        others.addLine(withoutHeaderCodes(cursor.string(cursor.number(2))), inside(sheet, 'header or footer'));
        break;
      case TEXT_OBJECT: {
        const count = data.readUInt16LE(10);
        if (count)
          others.addLine(
            new Cursor(parts.slice(1)).string(count),
            isNote ? inside(sheet, `note ${++notes}`, 'comment') : inside(sheet, 'text box'),
          );
      }
    }
    if (!cursor.isDone) rest.push(cursor.rest());
  }
  yield* cells.pieces();
  yield* others.pieces();
  yield* strings.unused(folder.label);
  yield* readRecords(joinSeparated([pictures, ...rest]), place, context, { uses: usesIn(name) });
}
