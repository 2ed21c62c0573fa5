import { hasSignature } from './signature.ts';

/** Reads through bytes that are held whole. Reading past their end throws a RangeError. */
export class Cursor {
  readonly bytes: Buffer;
  at: number;

  constructor(bytes: Buffer, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  byte(): number {
    return this.bytes.readUInt8(this.at++);
  }

  /** A big-endian number of up to eight bytes. */
  number(width: number): number {
    let value = 0;
    for (let left = width; left > 0; left--) value = value * 256 + this.byte();
    return value;
  }

  /** An unsigned number in groups of seven bits, the lowest first, as in WebAssembly and Protocol Buffers. */
  leb128(): number {
    for (let value = 0, scale = 1; scale < 2 ** 70; scale *= 128) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw new RangeError('a number has more than ten bytes');
  }

  take(length: number): Buffer {
    if (this.at + length > this.bytes.length) throw new RangeError('a length passes the end of the bytes');
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  /** Passes over these bytes, written as Latin-1 text, if they come next. */
  skip(signature: string): boolean {
    const isNext = hasSignature(this.bytes, signature, this.at);
    if (isNext) this.at += signature.length;
    return isNext;
  }
}
