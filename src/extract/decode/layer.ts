import type { Sign } from './signs.ts';

/** The readers of kernel/decode/layers.ts, by their numbers there. */
export const KERNEL_READERS = { markup: 1, quotedPrintable: 2, backslashes: 3, cssEscapes: 4, backspaces: 5 };

/** One escape: where it ends, and what stands in its place. */
export interface Escape {
  end: number;
  meaning: string;
}

/** A family of escapes that can be taken off in one pass without one spoiling another. */
export interface Layer {
  name: string;
  /** What marks the places at which its escapes may start. The reader of markup needs none. */
  sign?: Sign;
  /** The character with which its escapes start, where another layer may bring them to light. */
  trigger?: string;
  /** Without one, the kernel calls `read` at each sign. */
  kernelReader?: keyof typeof KERNEL_READERS;
  /** Reads the escape that starts at an offset, if one does. */
  read?(text: Buffer, at: number): Escape | undefined;
}

export function byteTable(test: RegExp): Uint8Array {
  const table = new Uint8Array(256);
  for (let byte = 0; byte < 0x80; byte++) if (test.test(String.fromCharCode(byte))) table[byte] = 1;
  return table;
}
