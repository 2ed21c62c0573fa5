// Loads the WebAssembly that is compiled from kernel/ocr.
import { Instance } from '../../io/webassembly.ts';

/** An offset in a kernel's memory. */
export type Address = number;

/** Gives new ink from a patch or from other ink. */
export type InkFilter = (source: Address, width: number, height: number) => Address;

/** kernel/ocr/index.ts names the file that describes each. */
interface Exports {
  memory: { buffer: ArrayBuffer };
  allocate(size: number): Address;
  release(address: Address): void;

  premultiply(pixels: Address, count: number): void;
  shrink(pixels: Address, width: number, height: number): Address;
  createEdges(width: number, height: number): Address;
  measureSteps(edges: Address, pixels: Address, firstRow: number, rows: number): void;
  findStraightEdges(edges: Address, length: number): void;
  selectEdges(edges: Address, contrast: number): Address;
  clearGrain(edges: Address, plane: Address): void;
  findMarks(edges: Address, plane: Address, scale: number, tooTall: number): Address;

  cutPatch(
    pixels: Address,
    pictureWidth: number,
    pictureHeight: number,
    x: number,
    y: number,
    cos: number,
    sin: number,
    width: number,
    height: number,
  ): Address;
  inkByGround: InkFilter;
  inkByContrast: InkFilter;
  inkByColour: InkFilter;
  withoutRules: InkFilter;
  mirror: InkFilter;
  measureInk(ink: Address, width: number, height: number): Address;
  columnPeaks(ink: Address, width: number, height: number): Address;
  countStrokes(ink: Address, width: number, height: number, row: number): number;
  scaleToStrip(ink: Address, width: number, height: number, newWidth: number, newHeight: number): Address;

  createMatrix(rows: number, columns: number): Address;
  setRow(matrix: Address, row: number, source: Address, scale: number): void;
  convolve(matrix: Address, grey: Address, width: number, height: number): Address;
  summarise(matrix: Address, inputs: Address, steps: number, rows: number): Address;
  runLstm(matrix: Address, inputs: Address, steps: number, isBackward: boolean): Address;
  classify(matrix: Address, inputs: Address, steps: number, blank: number): Address;
}

/** A view of the kernel's memory is valid until the next call into the kernel, which may enlarge it. */
export interface Kernel extends Exports {
  /** Copies some bytes into newly allocated memory. */
  store(bytes: Uint8Array): Address;
  bytes(address: Address, count: number): Uint8Array;
  floats(address: Address, count: number): Float32Array;
  integers(address: Address, count: number): Int32Array;
  /** Does some work, and then frees all that it allocated. */
  scoped<Result>(work: () => Result): Result;
}

/** A kernel with a memory of its own. */
export function createKernel(): Kernel {
  const { exports } = new Instance<Exports>('ocr', {});
  const { memory, allocate, release } = exports;
  return {
    ...exports,
    store(bytes) {
      const address = allocate(bytes.length);
      new Uint8Array(memory.buffer, address).set(bytes);
      return address;
    },
    bytes: (address, count) => new Uint8Array(memory.buffer, address, count),
    floats: (address, count) => new Float32Array(memory.buffer, address, count),
    integers: (address, count) => new Int32Array(memory.buffer, address, count),
    scoped(work) {
      const top = allocate(0);
      try {
        return work();
      } finally {
        release(top);
      }
    },
  };
}

/** This thread's kernel for pixels. Each network has another, which keeps its weights. */
export const kernel: Kernel = createKernel();
