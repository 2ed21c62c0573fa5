/** A table that has 1 for each byte that a pattern matches as a Latin-1 character. */
export function byteClass(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(pattern.test(String.fromCharCode(byte))));
}

const ALPHANUMERIC = byteClass(/[A-Za-z\d]/);
const TEXT = byteClass(/[\t\n\r -~\x80-\xbf\xc2-\xf4]/);

export const isAlphanumeric = (byte = 0): boolean => ALPHANUMERIC[byte] === 1;

/** Printable ASCII, or a byte that occurs in UTF-8. */
export const isTextByte = (byte = 0): boolean => TEXT[byte] === 1;
