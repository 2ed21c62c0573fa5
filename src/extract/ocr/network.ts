import { type Address, createKernel, type Kernel } from './kernel.ts';
import type { Model, Weights } from './model.ts';

/** One line of dark text on white, a byte a pixel, column by column. */
export interface Strip {
  width: number;
  height: number;
  grey: Uint8Array;
}

/** The network takes a step for each so many pixels. */
export const STEP = 3;

/** Gives three numbers a step: the likeliest code other than the blank, its probability, and that of the blank. */
export type Network = (strip: Strip) => Float32Array;

/**
 * Runs a Tesseract model in our own kernel. Tesseract's WebAssembly build gives the same letters, but takes about ten
 * times as long and several times the memory.
 */
export function createNetwork({ layers, blank }: Model): Network {
  const kernel = createKernel();
  const matrices = layers.map((layer) => loadMatrix(kernel, layer));
  const [convolution, down, first, backward, last, softmax] = matrices as [
    number,
    number,
    number,
    number,
    number,
    number,
  ];
  return ({ width, height, grey }) => {
    const steps = Math.floor(width / STEP);
    const pixels = kernel.store(grey);
    let sequence = kernel.summarise(down, kernel.convolve(convolution, pixels, width, height), steps, height / STEP);
    for (const layer of [first, backward, last]) sequence = kernel.runLstm(layer, sequence, steps, layer === backward);
    const outputs = kernel.floats(kernel.classify(softmax, sequence, steps, blank), 3 * steps).slice();
    kernel.release(pixels);
    return outputs;
  };
}

/** Stacks the sets of weights of a layer. Those after the first are an LSTM's gates, which the kernel wants halved. */
function loadMatrix(kernel: Kernel, layer: readonly Weights[]): Address {
  const { rows, columns } = layer[0] as Weights;
  const matrix = kernel.createMatrix(rows * layer.length, columns);
  for (const [index, { bytes, scales }] of layer.entries()) {
    const source = kernel.store(bytes);
    for (let row = 0; row < rows; row++) {
      const scale = (scales[row] as number) / (index === 0 ? 1 : 2);
      kernel.setRow(matrix, index * rows + row, source + row * (columns + 1), scale);
    }
    kernel.release(source);
  }
  return matrix;
}
