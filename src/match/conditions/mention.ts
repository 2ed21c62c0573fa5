import type { Fold } from '../fold.ts';
import type { Form } from '../forms.ts';
import type { Needle } from '../needle.ts';
import { isName } from '../whole-name.ts';

/** What stays the same while one text is searched. */
export interface Search {
  text: Buffer;
  fold: Fold;
  ocr: boolean;
  /** Whatever may be a listed name counts, since hiding too much does less harm than printing a name. */
  forMasking: boolean;
  isListedWord(word: string): boolean;
}

export interface Mention {
  /**
   * - `match`: it counts.
   * - `bare`: a word alone. It counts unless the text has given that word to somebody else before.
   * - `weak`: a common surname alone. It counts only once the text has named the person.
   * - `other-person`: it stands in somebody else's name.
   * - `passed-over`: an everyday word that is not written as a name.
   */
  strength: 'match' | 'bare' | 'weak' | 'other-person' | 'passed-over';
  needle: Needle;
  form: Form;
  start: number;
  end: number;
}

/** Judges a place where a needle's letters stand. */
export type Check = (search: Search, needle: Needle, start: number, end: number) => Mention | undefined;

export const mention = (
  strength: Mention['strength'],
  needle: Needle,
  start: number,
  end: number,
  form = needle.form,
): Mention => ({ strength, needle, form, start, end });

export const bytesOf = (text: string): number => Buffer.byteLength(text);
export const isAsciiLower = (byte = 0): boolean => byte >= 0x61 && byte <= 0x7a;
export const isAsciiLetter = (byte = 0): boolean => isAsciiLower(byte | 0x20);

/** Whether the letters stand as a word or words of their own, whatever their case. */
export const standsWhole = ({ text, fold, ocr }: Search, needle: Needle, start: number, end: number): boolean =>
  isName(text, start, end, needle, fold, ocr);

/** Most places where an everyday word's letters stand are inside other words. This tells without making a string. */
export function isInsideWord(text: Buffer, start: number, end: number): boolean {
  return isAsciiLetter(text[start - 1]) || isAsciiLetter(text[end]);
}
