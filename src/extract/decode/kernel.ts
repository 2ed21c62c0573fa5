// The decoders' side of kernel/decode. The kernel holds one text at a time, so whoever loads one must be done with it
// before any `await` or `yield`.
import { type Constant, Instance } from '../../io/webassembly.ts';

/** kernel/decode/index.ts names the file that describes each. */
interface Exports {
  loadText(size: number): number;
  countLineFeeds(): number;

  CLASS_BITS: Constant;
  EDGE_BITS: Constant;
  SIGN_OF_BIT: Constant;
  findSigns(): void;
  nextSign(kind: number, from: number): number;

  MARGIN: Constant;
  viewBytes: Constant;
  partStarts: Constant;
  partOrigins: Constant;
  revealed: Constant;
  beginView(): void;
  setReplacement(size: number): number;
  replace(start: number, end: number): void;
  endView(): void;
  revealsQuotes(): number;

  beginMarkup(): void;
  readMarkup(at: number): number;
  replaceMarkup(from: number, to: number): number;
  joinRecords(signKind: number): void;
  decodeRuns(signKind: number): void;
  forgetEmptyRuns(seed: number): void;
}

/** What the kernel calls back. A caller sets the one that it needs first. */
export const host = {
  /** Sets the replacement for the entity or percent escapes at an offset, and returns their end; or 0 if there are none. */
  readEscape: (_at: number): number => 0,
  /** Returns 0 if the run holds nothing, 2 if it is one whole text or file, and otherwise 1. */
  decodeRun: (_start: number, _end: number): number => 1,
};

/** WebAssembly's memory never shrinks, so a kernel that an unusually long text has enlarged is replaced. */
const MOST_MEMORY_KEPT = 64 << 20;

let current: Kernel | undefined;

export class Kernel extends Instance<Exports> {
  constructor() {
    super('decode', {
      readEscape: (at) => host.readEscape(at),
      decodeRun: (start, end) => host.decodeRun(start, end),
    } satisfies typeof host);
  }

  /** A copy of one of the kernel's lists. */
  bytesOf({ value }: Constant): Buffer {
    const { memory } = this;
    const start = memory.readUInt32LE(value);
    const copy = Buffer.allocUnsafe(memory.readInt32LE(value + 4));
    memory.copy(copy, 0, start, start + copy.length);
    return copy;
  }

  numbersOf(list: Constant): Int32Array {
    const { buffer, byteOffset, length } = this.bytesOf(list);
    return new Int32Array(buffer, byteOffset, length >> 2);
  }

  sizeOf({ value }: Constant): number {
    return this.memory.readInt32LE(value + 4);
  }
}

/** This thread's kernel, with a text loaded. */
export function kernelWith(text: Uint8Array): Kernel {
  if (!current || current.memory.length > MOST_MEMORY_KEPT) current = new Kernel();
  current.write(current.exports.loadText(text.length), text);
  return current;
}
