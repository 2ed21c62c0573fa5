/** Compressed text that has no signature, as diagram tools and playgrounds put it into a file or an address. */
import { constants, inflateRawSync } from 'node:zlib';
import lzString from 'lz-string';
import { ByteReader } from '../bytes/byte-reader.ts';
import { inflate } from '../bytes/compression/inflate.ts';
import { type Found, SURELY_A_FILE } from './found.ts';
import { PRINTABLE } from './printable.ts';

/** Fewer characters come out of random bytes by chance. */
const SHORTEST_TEXT = 8;
const NOT_TEXT = /(?![\t-\r\p{Cf}])[\p{C}\ufffd]/gu;

function isMostlyText(text: string): boolean {
  const sample = text.slice(0, 200);
  return sample.length >= SHORTEST_TEXT && (sample.match(NOT_TEXT)?.length ?? 0) <= sample.length * 0.2;
}

/** Reads bits in deflate's order. Those past the end are zero. */
class BitReader {
  readonly #bytes: Buffer;
  #at = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  bit(): number {
    const index = this.#at >> 3;
    const byte = index < this.#bytes.length ? (this.#bytes[index] as number) : 0;
    return (byte >> (this.#at++ & 7)) & 1;
  }

  /** A number, whose lowest bit comes first. */
  number(count: number): number {
    let value = 0;
    for (let place = 0; place < count; place++) value |= this.bit() << place;
    return value;
  }

  /** A Huffman code, whose highest bit comes first. */
  code(count: number): number {
    let value = 0;
    for (let place = 0; place < count; place++) value = (value << 1) | this.bit();
    return value;
  }
}

/** Whether the first symbols, in the fixed codes, are bytes of text and then perhaps a copy of some of them. */
function opensWithFixedCodes(bits: BitReader): boolean {
  for (let size = 0; size < SHORTEST_TEXT; size++) {
    const short = bits.code(7);
    if (short < 0x18) {
      // The length of a copy, its extra bits, and a distance that must lie within the text so far.
      bits.number(Math.max(0, (short - 5) >> 2));
      return short > 0 && bits.code(5) < size;
    }
    const code = (short << 1) | bits.bit();
    if (code >= 0xc0 && code < 0xc8) return size > 0;
    const byte = code < 0xc0 ? code - 0x30 : ((code << 1) | bits.bit()) - 0x100;
    if (byte < 0x80 ? PRINTABLE[byte] === 0 : size === 0 && (byte < 0xc2 || byte > 0xf4)) return false;
  }
  return true;
}

/**
 * Whether deflated text can start with these bytes (RFC 1951, 3.2.4, 3.2.6 and 3.2.7). Most random bytes have a valid
 * block type, and asking zlib about each run would take many times as long as the search.
 */
export function opensDeflatedText(bytes: Buffer): boolean {
  const bits = new BitReader(bytes);
  const isFinal = bits.bit();
  const type = bits.number(2);
  // A stored block gives its length twice, the second time inverted.
  if (type === 0) return bytes.length > 5 && (bytes.readUInt16LE(1) ^ bytes.readUInt16LE(3)) === 0xffff;
  if (type === 1) return isFinal === 1 && opensWithFixedCodes(bits);
  if (type !== 2 || bits.number(5) >= 30 || bits.number(5) >= 30) return false;
  let filled = 0;
  for (let count = bits.number(4) + 4; count > 0; count--) filled += (128 >> bits.number(3)) & 127;
  return filled === 128;
}

function isRawDeflate(bytes: Buffer): boolean {
  if (!opensDeflatedText(bytes)) return false;
  try {
    // A short stream must come to its end, since a little of anything inflates to something.
    const finishFlush = bytes.length < 48 ? constants.Z_FINISH : constants.Z_SYNC_FLUSH;
    const start = inflateRawSync(bytes.subarray(0, 1024), { finishFlush, chunkSize: 2048 });
    return isMostlyText(start.toString('utf8', 0, 800));
  } catch {
    return false;
  }
}

/** Reports bare deflate, as draw.io, SAML and PlantUML write it. Returns whether the bytes are that. */
export function findDeflated(bytes: Buffer, place: string, at: number, out: Found): boolean {
  if (!isRawDeflate(bytes)) return false;
  const isGuess = bytes.length < SURELY_A_FILE;
  const content = inflate(new ByteReader(Buffer.from(bytes)), 'deflate');
  out.file({ kind: 'child', place, content, fallback: isGuess ? 'strings' : undefined }, at, isGuess);
  return true;
}

const TOO_LONG = {
  kind: 'gap',
  reason: 'limit-reached',
  detail: 'its lz-string data expands too far',
  remedy: 'Remove or decode the compressed text.',
} as const;

/** Whether lz-string data can start with this digit. It opens with two bits that say if a character has 8 bits or 16. */
export const opensLzString = (first: number): boolean =>
  (first >= 0x41 && first <= 0x50) || (first >= 0x67 && first <= 0x76);

/** Words decompress to a few characters too, but these do not compress to the same word again. */
const SURELY_LZ_STRING = 200;
const SHORTEST_LZ_STRING = 20;

function compressesTo(text: string, digits: string): boolean {
  const again = lzString.compressToBase64(text).replaceAll('=', '');
  // The last digits are padding, which ports of the library write differently. A slash may start the next folder.
  return digits.startsWith(again.slice(0, -3)) && /^.{0,6}(?:\/|$)/.test(digits.slice(again.length - 3));
}

/** Reports text that lz-string has compressed, in its alphabet for addresses or in base64. Returns whether it is that. */
export function findLzString(run: string, at: number, out: Found): boolean {
  const digits = run.replace(/[^\w+/-]/g, '').replaceAll('-', '/');
  if (digits.length < SHORTEST_LZ_STRING) return false;
  let text: string | null;
  try {
    text = lzString.decompressFromBase64(digits);
  } catch (error) {
    // Other bytes make it fail in other ways.
    if (error instanceof RangeError) out.file(TOO_LONG, at, false);
    return error instanceof RangeError;
  }
  if (!text || !isMostlyText(text) || (text.length < SURELY_LZ_STRING && !compressesTo(text, digits))) return false;
  out.file({ kind: 'child', place: 'lz-string', content: Buffer.from(text), fallback: 'text' }, at, true);
  return true;
}
