export type NameKind = 'person' | 'organisation' | 'other' | 'email' | 'domain' | 'internal-host' | 'home-folder';

/** A name as it is written once. */
export interface WrittenName {
  text: string;
  kind: NameKind;
  /** False where grammar or title case may explain the capitals. It then counts only if it is a name elsewhere. */
  isSure: boolean;
  /** It is a name even among the keys, codes and stock names of a file's inner workings. */
  isDistinctive: boolean;
}

/** A name at its range in a piece's own text. */
export interface Mention {
  name: WrittenName;
  from: number;
  to: number;
  quote?: () => { excerpt: string; highlight: [start: number, end: number] };
}

/** Called with each name and its range, in bytes of UTF-8. */
export type OnName = (name: WrittenName, from: number, to: number) => void;

/**
 * The finders read UTF-8 as a string of one character a byte. It is made several times as fast as a decoded string,
 * and its offsets are those by which pieces know their places.
 */
export const byteString = (utf8: Buffer): string => utf8.toString('latin1');

/** It always copies, so the result does not keep the long string that it was cut from alive. */
export const decoded = (bytes: string): string => Buffer.from(bytes, 'latin1').toString();
