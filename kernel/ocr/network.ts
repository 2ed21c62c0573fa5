// The layers of the network that Tesseract's models describe. src/extract/ocr/network.ts runs them in turn. A sequence
// is an array of vectors of 16-bit integers, one for each step along the line.
import { Matrix, multiply, ONE } from './matrix';
import { allocate, allocateZeros, release } from './memory';

/** One step covers this many pixels each way. */
const POOL = 3;

/** A 3×3 convolution of grey pixels, given column by column, then the maximum of each 3×3 block. */
export function convolve(matrix: Matrix, grey: usize, width: i32, height: i32): usize {
  const bytes = matrix.rows * 4;
  const outputs = allocate((width / POOL) * (height / POOL) * matrix.rows * 2);
  const window = allocateZeros(20);
  const largest = allocate(bytes);
  let output = outputs;
  for (let left = 0; left + POOL <= width; left += POOL) {
    for (let top = 0; top + POOL <= height; top += POOL) {
      for (let at = 0; at < bytes; at += 16) v128.store(largest + at, f32x4.splat(-Infinity));
      for (let pixel = 0; pixel < POOL * POOL; pixel++) {
        loadWindow(grey, width, height, left + pixel / POOL, top + (pixel % POOL), window);
        multiply(matrix, window);
        for (let at = 0; at < bytes; at += 16)
          v128.store(largest + at, f32x4.pmax(v128.load(largest + at), v128.load(matrix.sums + at)));
      }
      applyTanh(largest, bytes);
      quantise(largest, bytes, output);
      output += bytes >> 1;
    }
  }
  release(window);
  return outputs;
}

function loadWindow(grey: usize, width: i32, height: i32, x: i32, y: i32, window: usize): void {
  const above = max(y - 1, 0);
  const below = min(y + 1, height - 1);
  for (let offset = 0; offset < 3; offset++) {
    const column = grey + min(max(x + offset - 1, 0), width - 1) * height;
    store<i16>(window + offset * 6, i32(load<u8>(column + above)) - 128);
    store<i16>(window + offset * 6, i32(load<u8>(column + y)) - 128, 2);
    store<i16>(window + offset * 6, i32(load<u8>(column + below)) - 128, 4);
  }
}

/** Runs an LSTM layer down each column of a convolution, and keeps its last output. */
export function summarise(matrix: Matrix, inputs: usize, steps: i32, rows: i32): usize {
  const outputBytes = matrix.rows >> 1;
  const outputs = allocate(steps * outputBytes);
  for (let step = 0; step < steps; step++) {
    const column = runLstm(matrix, inputs + step * rows * (matrix.columns * 2 - outputBytes), rows, false);
    memory.copy(outputs + step * outputBytes, column + (rows - 1) * outputBytes, outputBytes);
    release(column);
  }
  return outputs;
}

/**
 * The matrix holds the rows of the cell input, then of the input, forget and output gates. A gate's rows are halved,
 * since logistic(x) = (1 + tanh(x / 2)) / 2. Its columns are the inputs, then the outputs of the step before.
 */
export function runLstm(matrix: Matrix, inputs: usize, steps: i32, isBackward: bool): usize {
  const gateBytes = matrix.rows;
  const outputBytes = gateBytes >> 1;
  const inputBytes = matrix.columns * 2 - outputBytes;
  const outputs = allocate(steps * outputBytes);
  const vector = allocateZeros(inputBytes + outputBytes);
  const states = allocateZeros(gateBytes);
  const cells = matrix.sums;
  for (let count = 0; count < steps; count++) {
    const step = isBackward ? steps - 1 - count : count;
    copy(vector, inputs + step * inputBytes, inputBytes);
    multiply(matrix, vector);
    applyTanh(cells, 4 * gateBytes);
    for (let at = 0; at < gateBytes; at += 16) {
      const added = gated(v128.load(cells + at), cells + gateBytes + at);
      const state = f32x4.add(added, gated(v128.load(states + at), cells + 2 * gateBytes + at));
      v128.store(states + at, state);
      v128.store(cells + at, state);
    }
    applyTanh(cells, gateBytes);
    for (let at = 0; at < gateBytes; at += 16)
      v128.store(cells + at, gated(v128.load(cells + at), cells + 3 * gateBytes + at));
    quantise(cells, gateBytes, vector + inputBytes);
    copy(outputs + step * outputBytes, vector + inputBytes, outputBytes);
  }
  release(vector);
  return outputs;
}

function gated(values: v128, gates: usize): v128 {
  return f32x4.mul(f32x4.add(values, f32x4.mul(values, v128.load(gates))), f32x4.splat(0.5));
}

/** For a few multiples of 16 bytes, this is quicker than `memory.copy`, which calls out of WebAssembly. */
function copy(to: usize, from: usize, bytes: i32): void {
  for (let at = 0; at < bytes; at += 16) v128.store(to + at, v128.load(from + at));
}

/** The Padé approximant of order 7/6, which is within 0.0001 of tanh up to where it reaches 1. */
function applyTanh(values: usize, bytes: i32): void {
  for (let at = values; at < values + bytes; at += 16) {
    const x = f32x4.pmin(f32x4.pmax(v128.load(at), f32x4.splat(-4.97)), f32x4.splat(4.97));
    const square = f32x4.mul(x, x);
    let above = f32x4.add(square, f32x4.splat(378));
    above = f32x4.add(f32x4.mul(above, square), f32x4.splat(17325));
    above = f32x4.add(f32x4.mul(above, square), f32x4.splat(135135));
    let below = f32x4.add(f32x4.mul(square, f32x4.splat(28)), f32x4.splat(3150));
    below = f32x4.add(f32x4.mul(below, square), f32x4.splat(62370));
    below = f32x4.add(f32x4.mul(below, square), f32x4.splat(135135));
    v128.store(at, f32x4.div(f32x4.mul(above, x), below));
  }
}

/** Rounds floats from -1 to 1 to 16-bit integers. Adding 1.5 × 2²³ leaves the nearest integer in a float's low bits. */
function quantise(values: usize, bytes: i32, outputs: usize): void {
  for (let at = 0; at < bytes; at += 16) {
    const shifted = f32x4.add(f32x4.mul(v128.load(values + at), f32x4.splat(ONE)), f32x4.splat(12582912));
    v128.store64_lane(outputs + (at >> 1), i16x8.shuffle(shifted, shifted, 0, 2, 4, 6, 0, 2, 4, 6), 0);
  }
}

/** The softmax layer. Three floats a step: the likeliest code but the blank, its probability, and that of the blank. */
export function classify(matrix: Matrix, inputs: usize, steps: i32, blank: i32): usize {
  const outputs = allocate(steps * 12);
  const sums = matrix.sums;
  for (let step = 0; step < steps; step++) {
    multiply(matrix, inputs + step * matrix.columns * 2);
    const ofBlank = load<f32>(sums + blank * 4);
    let best = 0;
    let ofBest = f32(-Infinity);
    for (let code = 0; code < matrix.rows; code++) {
      if (code === blank || load<f32>(sums + code * 4) <= ofBest) continue;
      best = code;
      ofBest = load<f32>(sums + code * 4);
    }
    const highest = max(ofBest, ofBlank);
    let total: f32 = 0;
    for (let code = 0; code < matrix.rows; code++) {
      const exponent = load<f32>(sums + code * 4) - highest;
      if (exponent > -9) total += Mathf.exp(exponent);
    }
    store<f32>(outputs + step * 12, f32(best));
    store<f32>(outputs + step * 12, Mathf.exp(ofBest - highest) / total, 4);
    store<f32>(outputs + step * 12, Mathf.exp(ofBlank - highest) / total, 8);
  }
  return outputs;
}
