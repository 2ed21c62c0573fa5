// Classes of ASCII characters, and work on sixteen bytes at a time.

export function isLetter(byte: i32): bool {
  return u32((byte | 0x20) - 0x61) < 26;
}

export function isDigit(byte: i32): bool {
  return u32(byte - 0x30) < 10;
}

export function isHexDigit(byte: i32): bool {
  return isDigit(byte) || u32((byte | 0x20) - 0x61) < 6;
}

export function isWhiteSpace(byte: i32): bool {
  return byte === 0x20 || u32(byte - 0x09) < 5;
}

/** A character that shows, a tab or a line break. */
export function isPrintable(byte: i32): bool {
  return u32(byte - 0x20) < 0x5f || byte === 0x09 || byte === 0x0a || byte === 0x0d;
}

/** V8 builds a vector constant anew wherever a loop uses it, in three instructions. Loading it takes one. */
const SPLATS = memory.data(256 * 16, 16);
for (let byte = 0; byte < 256; byte++) memory.fill(SPLATS + 16 * byte, u8(byte), 16);

/** Sixteen of one byte. */
export function splat(byte: i32): v128 {
  return v128.load(SPLATS + 16 * byte);
}

/** Which of sixteen bytes are this one. */
export function is(bytes: v128, byte: i32): v128 {
  return i8x16.eq(bytes, splat(byte));
}

const BYTE_PLACES = memory.data<u8>([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

/** The first few of sixteen bytes, and zeros. */
export function firstBytes(bytes: v128, count: i32): v128 {
  return v128.and(bytes, i8x16.gt_s(splat(count), v128.load(BYTE_PLACES)));
}

/** An odd number whose bits look random. Multiplying by it mixes all bits into the top ones. */
export const MIXER: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;

/** A hash of sixteen bytes, with so many bits. */
export function hashOfBytes(bytes: v128, bits: i32): usize {
  return usize(((i64x2.extract_lane(bytes, 0) + 3 * i64x2.extract_lane(bytes, 1)) * MIXER) >>> (64 - bits));
}

/** Sets the table's byte to 1 for each of some characters. */
export function fillTable(table: usize, characters: string): void {
  for (let index = 0; index < characters.length; index++) store<u8>(table + characters.charCodeAt(index), 1);
}

export function isIn(table: usize, byte: i32): bool {
  return load<bool>(table + byte);
}

export const ALPHANUMERIC = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';
