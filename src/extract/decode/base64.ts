const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const DIGITS = '0123456789';
const STANDARD = Buffer.from(`${LETTERS}${DIGITS}+/`);

/** For each byte, the six bits that it stands for, or -1. */
export type Alphabet = Int8Array;

function alphabetOf(...variants: string[]): Alphabet {
  const sextets = new Int8Array(256).fill(-1);
  for (const variant of variants) for (let value = 0; value < 64; value++) sextets[variant.charCodeAt(value)] = value;
  return sextets;
}

export const BASE64 = alphabetOf(`${LETTERS}${DIGITS}+/`, `${LETTERS}${DIGITS}-_`);
export const PLANTUML = alphabetOf(`${DIGITS}${LETTERS}-_`);
const UU_CHARACTERS = String.fromCharCode(...Array.from({ length: 64 }, (_, value) => 0x20 + value));
export const UUENCODE = alphabetOf(UU_CHARACTERS, UU_CHARACTERS.replace(' ', '`'));

/** Decodes characters of an alphabet, and skips any others. */
export function decodeSextets(text: Buffer, start: number, end: number, alphabet: Alphabet): Buffer {
  const run = text.subarray(start, end);
  const standard =
    alphabet === BASE64 ? run : Buffer.from(run.map((byte) => STANDARD[alphabet[byte] as number] ?? 0x20));
  return Buffer.from(standard.toString('latin1'), 'base64');
}

/** Most runs are short and hold nothing. They are decoded here, which costs no allocation. */
export const SCRATCH = Buffer.alloc(256);

/** Decodes the start of a run into `SCRATCH`, and returns the number of bytes. */
export function decodeStart(text: Buffer, start: number, end: number, alphabet: Alphabet): number {
  let size = 0;
  for (let offset = start, bits = 0, held = 0; offset < end && size < SCRATCH.length; offset++) {
    const value = alphabet[text[offset] as number] as number;
    if (value < 0) continue;
    bits = (bits << 6) | value;
    held += 6;
    if (held < 8) continue;
    held -= 8;
    SCRATCH[size++] = bits >> held;
  }
  return size;
}
