import type { ChildPiece, GapPiece } from '../types.ts';

/** Where a decoder of encoded runs delivers what they hold. `at` is about where in the text that starts. */
export interface Found {
  /** The length of the run being read. A run shows in several views, perhaps cut by an escape, and the longest counts. */
  runSize: number;
  /** How many texts and files it has been given. */
  readonly count: number;
  /** The scripts of the registry's letters beyond ASCII. */
  readonly scripts: readonly string[];
  readonly isFile: (head: Buffer) => boolean;
  /** `scale` is how many characters of the run stand for one byte. */
  text(bytes: Buffer, at: number, scale: number): void;
  /** `isGuess`: nothing but its first bytes says that this is a file. */
  file(piece: ChildPiece | GapPiece, at: number, isGuess: boolean): void;
}

/** From this size on, bytes that start like a file are one. */
export const SURELY_A_FILE = 1024;
