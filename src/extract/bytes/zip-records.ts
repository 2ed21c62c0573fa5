// The records of a zip file, after PKWARE's APPNOTE, section 4.3.

import type { Span } from './ranges.ts';
import { hasSignature } from './signature.ts';

export const LOCAL = 'PK\x03\x04';
export const DESCRIPTOR = 'PK\x07\x08';
const CENTRAL = 'PK\x01\x02';
export const END = 'PK\x05\x06';
const END_64 = 'PK\x06\x06';
const LOCATOR_64 = 'PK\x06\x07';
const IN_ZIP64 = 0xffffffff;

export interface Header {
  flags: number;
  method: number;
  crc: number;
  storedSize: number;
  size: number;
  name: Buffer;
  extra: Buffer;
  /** The offset after the header. */
  end: number;
}

export interface Listed extends Header {
  comment: Buffer;
  /** The offset of its local header. */
  offset: number;
  /** The bytes that it takes in the directory. */
  record: Span;
}

export interface Directory {
  entries: Listed[];
  comment: Buffer;
  /** The bytes that the records after the last entry take, with the comment. */
  end: Span;
}

export function* extraFields(extra: Buffer): Iterable<{ id: number; data: Buffer }> {
  let at = 0;
  while (at + 4 <= extra.length) {
    const end = at + 4 + extra.readUInt16LE(at + 2);
    if (end > extra.length) break;
    yield { id: extra.readUInt16LE(at), data: extra.subarray(at + 4, end) };
    at = end;
  }
  if (at < extra.length) yield { id: -1, data: extra.subarray(at) };
}

/** Replaces each number that did not fit by the next one in the zip64 field. */
function widened(numbers: number[], extra: Buffer): number[] {
  if (!numbers.includes(IN_ZIP64)) return numbers;
  const wide = [...extraFields(extra)].find(({ id }) => id === 1)?.data;
  let at = -8;
  return numbers.map((number) => {
    if (number !== IN_ZIP64) return number;
    at += 8;
    return wide && at + 8 <= wide.length ? Number(wide.readBigUInt64LE(at)) : number;
  });
}

/** Local and central headers share their fields from the flags on. */
function readHeader(bytes: Buffer, flagsAt: number, nameAt: number, offset = 0): Header & { offset: number } {
  const extraAt = nameAt + bytes.readUInt16LE(flagsAt + 20);
  const end = extraAt + bytes.readUInt16LE(flagsAt + 22);
  const extra = bytes.subarray(extraAt, end);
  const numbers = widened([bytes.readUInt32LE(flagsAt + 16), bytes.readUInt32LE(flagsAt + 12), offset], extra);
  return {
    flags: bytes.readUInt16LE(flagsAt),
    method: bytes.readUInt16LE(flagsAt + 2),
    crc: bytes.readUInt32LE(flagsAt + 8),
    size: numbers[0] ?? 0,
    storedSize: numbers[1] ?? 0,
    offset: numbers[2] ?? 0,
    name: bytes.subarray(nameAt, extraAt),
    extra,
    end,
  };
}

export function readLocal(bytes: Buffer, at: number): Header | undefined {
  if (!hasSignature(bytes, LOCAL, at) || at + 30 > bytes.length) return undefined;
  const header = readHeader(bytes, at + 6, at + 30);
  return header.end <= bytes.length ? header : undefined;
}

/** The last directory that stands where its end record says, whatever was put before or after the archive. */
export function readDirectory(bytes: Buffer): Directory | undefined {
  for (let at = bytes.length - 21; at > 0; ) {
    at = bytes.lastIndexOf(END, at - 1, 'latin1');
    const directory = at < 0 ? undefined : directoryEndingAt(bytes, at);
    if (directory) return directory;
  }
  return undefined;
}

export function directoryEndingAt(bytes: Buffer, endAt: number): Directory | undefined {
  const isWide = hasSignature(bytes, LOCATOR_64, endAt - 20) && hasSignature(bytes, END_64, endAt - 76);
  const recordsAt = isWide ? endAt - 76 : endAt;
  const size = isWide ? Number(bytes.readBigUInt64LE(recordsAt + 40)) : bytes.readUInt32LE(endAt + 12);
  const stated = isWide ? Number(bytes.readBigUInt64LE(recordsAt + 48)) : bytes.readUInt32LE(endAt + 16);
  const start = recordsAt - size;
  if (size === 0 ? stated > start : !hasSignature(bytes, CENTRAL, start)) return undefined;

  const entries: Listed[] = [];
  let at = start;
  while (at + 46 <= recordsAt && hasSignature(bytes, CENTRAL, at)) {
    const header = readHeader(bytes, at + 8, at + 46, bytes.readUInt32LE(at + 42));
    const record: Span = [at, header.end + bytes.readUInt16LE(at + 32)];
    at = record[1];
    header.offset += start - stated;
    entries.push(Object.assign(header, { comment: bytes.subarray(header.end, at), record }));
  }
  const end = endAt + 22 + bytes.readUInt16LE(endAt + 20);
  const comment = bytes.subarray(endAt + 22, end);
  return {
    entries,
    comment,
    end: [recordsAt, end],
  };
}

/** The length of the record that repeats an entry's checksum and sizes after its data, or 0 if none is there. */
export function descriptorLength(bytes: Buffer, at: number, storedSize: number): number {
  const fields = hasSignature(bytes, DESCRIPTOR, at) ? at + 4 : at;
  if (fields + 12 > bytes.length || bytes.readUInt32LE(fields + 4) !== storedSize) return 0;
  const isWide = !hasSignature(bytes, 'PK', fields + 12) && hasSignature(bytes, '\0\0\0\0', fields + 8);
  return fields - at + (isWide ? 20 : 12);
}
