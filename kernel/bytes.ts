// Classes of ASCII characters.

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

/** Which of sixteen bytes are this one. */
export function is(bytes: v128, byte: i32): v128 {
  return i8x16.eq(bytes, i8x16.splat(i8(byte)));
}

/** Sets the table's byte to 1 for each of some characters. */
export function fillTable(table: usize, characters: string): void {
  for (let index = 0; index < characters.length; index++) store<u8>(table + characters.charCodeAt(index), 1);
}

export function isIn(table: usize, byte: i32): bool {
  return load<bool>(table + byte);
}

export const ALPHANUMERIC = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';
