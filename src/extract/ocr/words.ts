import { type Area, heightOf, lengthOf } from './geometry.ts';

export interface Word extends Area {
  text: string;
  /** From 0 to 100. */
  confidence: number;
}

/** The words of one line, as one attempt read them. */
export interface Reading {
  words: Word[];
  /** It stands on an even ground and is built like writing, whether or not the engine knows its script. */
  isPlain: boolean;
}

/** The text of a picture as lines of words, in each order in which a name might run through it. */
export interface Layout {
  /** Down each paragraph, cell or column in turn. */
  blocks: Word[][];
  /** Straight across the picture. */
  rows: Word[][];
  /** The lines that were read differently by another attempt. No set has two readings of one place. */
  alternatives: Word[][][];
}

/** The words of a picture, as plain data that can pass between threads. */
export interface PictureText {
  shown: Layout;
  /** What its transparent pixels would show if they were opaque. */
  erased?: Layout;
  /** What it shows with left and right swapped, if some of its text is mirrored. */
  mirrored?: Layout;
}

/** The mean confidence of some words, by their length. */
export function confidenceOf(words: readonly { text: string; confidence: number }[]): number {
  const total = words.reduce((sum, { text }) => sum + text.length, 0);
  return words.reduce((sum, { text, confidence }) => sum + (confidence * text.length) / total, 0);
}

export function isRightToLeft(text: string): boolean {
  return /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u.test(text);
}

/** A word read with this confidence is not looked at again. */
export const SURE = 80;

/** A few confident letters do not account for a long stretch. */
export function isSure(word: Word): boolean {
  const { text, confidence } = word;
  return confidence >= SURE && lengthOf(word) <= (text.length + 1) * heightOf(word) && /[\p{L}\p{N}]/u.test(text);
}

/** It is too long to have been read into a texture, or into letters that stand the wrong way round. */
export function isSureWord(word: Word): boolean {
  return isSure(word) && /\p{L}{4}/u.test(word.text);
}
