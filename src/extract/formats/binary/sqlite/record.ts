// The record format of https://www.sqlite.org/fileformat2.html, section 2.1.

export type Encoding = 'utf8' | 'utf16le' | 'utf16be';

/** A value's serial type and its bytes. */
export interface Field {
  type: number;
  bytes: Buffer;
}

export const isTextType = (type: number): boolean => type >= 13 && type % 2 === 1;
export const isBlobType = (type: number): boolean => type >= 12 && type % 2 === 0;

const FIXED_SIZES = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0];

export const sizeOfType = (type: number): number => FIXED_SIZES[type] ?? Math.floor((type - 12) / 2);

export class VarintReader {
  readonly #bytes: Buffer;
  at: number;

  constructor(bytes: Buffer, at = 0) {
    this.#bytes = bytes;
    this.at = at;
  }

  /** Bytes past the end count as zeros. */
  varint(): number {
    let value = 0;
    for (let index = 0; index < 8; index++) {
      const byte = this.#bytes[this.at++] ?? 0;
      value = value * 128 + (byte & 0x7f);
      if (byte < 0x80) return value;
    }
    return value * 256 + (this.#bytes[this.at++] ?? 0);
  }
}

function cutFields(types: readonly number[], bytes: Buffer, start: number): Field[] {
  let at = start;
  return types.map((type) => {
    const from = at;
    at += sizeOfType(type);
    return { type, bytes: bytes.subarray(from, at) };
  });
}

/** The fields of a record that fills `payload` exactly, or nothing if it does not. */
export function fieldsOf(payload: Buffer): Field[] | undefined {
  const cursor = new VarintReader(payload);
  const headerSize = cursor.varint();
  const types: number[] = [];
  let size = headerSize;
  while (cursor.at < headerSize && size <= payload.length) {
    const type = cursor.varint();
    types.push(type);
    size += sizeOfType(type);
  }
  return size === payload.length && cursor.at === headerSize ? cutFields(types, payload, headerSize) : undefined;
}

export function decode(bytes: Buffer, encoding: Encoding): string {
  if (encoding !== 'utf16be') return bytes.toString(encoding);
  return Buffer.from(bytes.subarray(0, bytes.length & ~1))
    .swap16()
    .toString('utf16le');
}

/** Whole numbers are text too, since a pattern may describe an account number. */
export function integerOf({ type, bytes }: Field): number | bigint | undefined {
  if (type === 6) return bytes.readBigInt64BE();
  return type >= 1 && type <= 5 ? bytes.readIntBE(0, bytes.length) : undefined;
}
