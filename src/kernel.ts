// Loads the WebAssembly that is compiled from kernel/. The kernel holds one text at a time, so whoever loads one must
// be done with it before any `await` or `yield`.
import { readFileSync } from 'node:fs';
import { packagePath } from './package.ts';

/** A constant of the kernel: most are addresses in its memory. */
export interface Constant {
  value: number;
}

/** kernel/index.ts names the file that describes each. A boolean comes back as 0 or 1. */
interface Exports {
  memory: { buffer: ArrayBuffer };
  loadText(size: number): number;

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
}

/** What the kernel calls back. A caller sets the one that it needs first. */
export const host = {
  /** Sets the replacement for the entity or percent escapes at an offset, and returns their end; or 0 if there are none. */
  readEscape: (_at: number): number => 0,
  /** Returns 0 if the run holds nothing, 2 if it is one whole text or file, and otherwise 1. */
  decodeRun: (_start: number, _end: number): number => 1,
};

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Exports };
};

/** WebAssembly's memory never shrinks, so a kernel that an unusually long text has enlarged is replaced. */
const MOST_MEMORY_KEPT = 64 << 20;

let compiled: object | undefined;
let current: Kernel | undefined;

export class Kernel {
  readonly exports: Exports;
  #memory = Buffer.alloc(0);

  constructor() {
    compiled ??= new WebAssembly.Module(readFileSync(packagePath('dist/assets/kernel.wasm')));
    const imports: typeof host = {
      readEscape: (at) => host.readEscape(at),
      decodeRun: (start, end) => host.decodeRun(start, end),
    };
    this.exports = new WebAssembly.Instance(compiled, { host: imports }).exports;
  }

  /** Valid until the next call into the kernel, which may enlarge the memory. */
  get memory(): Buffer {
    if (this.#memory.length === 0) this.#memory = Buffer.from(this.exports.memory.buffer);
    return this.#memory;
  }

  write(address: number, bytes: Uint8Array): void {
    this.memory.set(bytes, address >>> 0);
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
