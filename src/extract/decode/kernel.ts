// The decoders' side of kernel/decode. The kernel holds one text at a time, so whoever loads one must be done with it
// before any `await` or `yield`.
import { type Constant, Instance } from '../../io/webassembly.ts';

/** The address of one of the kernel's lists. */
type List = Constant;

/** kernel/decode/index.ts names the file that describes each. */
interface Exports {
  loadText(size: number): number;
  countLineFeeds(): number;
  resize(list: number, size: number): number;

  CLASS_BITS: Constant;
  EDGE_BITS: Constant;
  SIGN_OF_BIT: Constant;
  findSigns(): number;
  nextSign(kind: number, from: number): number;

  seeds: List;
  replacement: List;
  decodeLayer(reader: number, signKind: number, trigger: number, isNearSeeds: boolean): void;
  joinRecords(signKind: number): void;
  viewBytes: List;
  partStarts: List;
  partOrigins: List;
  revealed: List;
  revealsQuotes(): number;

  STRETCH: Constant;
  trial: List;
  trialAt: Constant;
  trialScale: Constant;
  placeTrial(at: number, scale: number): void;
  findText(shortestWhole: number, kind: number): number;
  holdsText(shortestWhole: number): number;
  opensDeflatedText(): number;

  decodeRuns(signKind: number): void;
  readRun(start: number, end: number): number;
  forgetEmptyRuns(seed: number): void;
  decodeNumbers(signKind: number, wantsCodePoints: boolean): void;
  isTextGroup(at: number): number;
  nextTextGroups(signKind: number, from: number): number;
}

/** What the kernel calls back while it takes a layer off. */
export interface LayerHost {
  /** Sets the replacement for the escape at an offset, and returns its end; or 0 if there is none. */
  readEscape(at: number): number;
  /** The replacement holds escaped bytes beyond ASCII. Makes it UTF-8. */
  readHighBytes(): void;
}

/** What the kernel calls back while it decodes runs and lists of numbers. */
export interface TrialHost {
  /** Has the kernel read a run. Returns 0 if it holds nothing, 2 if it is one whole text or file, and otherwise 1. */
  decodeRun(start: number, end: number): number;
  /** These bytes of the trial are text. */
  foundText(start: number, end: number, kind: number): void;
  /** Reports the trial as a file if it is one. Returns 0 if it is not, 1 if it may be, and 2 if that is certain. */
  tryFile(encoding: number): number;
  /** Reports a part of the text as lz-string data. Returns whether it is that. */
  tryLzString(start: number, end: number): boolean;
  /** Makes the trial of the rows of a dump, and returns their end. */
  readDump(start: number): number;
  /** Turns a trial of 32-bit code points into UTF-8. */
  spellCodePoints(): void;
}

/** A caller sets the one that it needs first. */
export const hosts = {} as { layer: LayerHost; trial: TrialHost };

/** WebAssembly's memory never shrinks, so a kernel that an unusually long text has enlarged is replaced. */
const MOST_MEMORY_KEPT = 64 << 20;

let current: Kernel | undefined;

export class Kernel extends Instance<Exports> {
  constructor() {
    super('decode', {
      readEscape: (at) => hosts.layer.readEscape(at),
      readHighBytes: () => hosts.layer.readHighBytes(),
      decodeRun: (start, end) => hosts.trial.decodeRun(start, end),
      foundText: (start, end, kind) => hosts.trial.foundText(start, end, kind),
      tryFile: (encoding) => hosts.trial.tryFile(encoding),
      tryLzString: (start, end) => hosts.trial.tryLzString(start, end),
      readDump: (start) => hosts.trial.readDump(start),
      spellCodePoints: () => hosts.trial.spellCodePoints(),
    } satisfies LayerHost & TrialHost);
  }

  sizeOf({ value }: List): number {
    return this.memory.readInt32LE(value + 4);
  }

  /** A list's bytes in the kernel's own memory. They are valid until the next call into it. */
  peek(list: List): Buffer {
    const start = this.memory.readUInt32LE(list.value);
    return this.memory.subarray(start, start + this.sizeOf(list));
  }

  fill({ value }: List, bytes: Uint8Array): void {
    this.write(this.exports.resize(value, bytes.length), bytes);
  }
}

/** This thread's kernel, with a text loaded. */
export function kernelWith(text: Uint8Array): Kernel {
  if (!current || current.memory.length > MOST_MEMORY_KEPT) current = new Kernel();
  current.write(current.exports.loadText(text.length), text);
  return current;
}
