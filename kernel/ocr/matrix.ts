// The weights of one layer of a network, and their product with a vector. Nearly all of recognition is spent here.
import { allocate, allocateZeros } from './memory';

/** Inputs and outputs of layers are 16-bit integers, in which this stands for 1. */
export const ONE: f32 = 127;

/** So many rows are summed at once. With more, V8 runs out of registers on x64. */
const TILE_ROWS = 24;
/** The weights of one tile for two neighbouring columns, side by side, so that one instruction multiplies and adds. */
const BLOCK_BYTES = TILE_ROWS * 2;

@unmanaged
export class Matrix {
  rows: i32;
  columns: i32;
  weights: usize;
  scales: usize;
  biases: usize;
  /** The result of `multiply`, a float a row. */
  sums: usize;
  /** For `multiply`: the pairs of inputs that count, each with the offset of its block. */
  active: usize;
}

export function createMatrix(rows: i32, columns: i32): Matrix {
  const matrix = changetype<Matrix>(allocate(offsetof<Matrix>()));
  const paddedRows = rows + TILE_ROWS;
  matrix.rows = rows;
  matrix.columns = columns;
  matrix.weights = allocateZeros(paddedRows * pairsOf(matrix) * 2);
  matrix.scales = allocateZeros(paddedRows * 4);
  matrix.biases = allocateZeros(paddedRows * 4);
  matrix.sums = allocate(paddedRows * 4);
  matrix.active = allocate(pairsOf(matrix) * 8);
  return matrix;
}

function pairsOf(matrix: Matrix): i32 {
  return (matrix.columns + 1) >> 1;
}

/** Copies a row of 8-bit weights, which its bias follows. `scale` turns them into real numbers. */
export function setRow(matrix: Matrix, row: i32, source: usize, scale: f32): void {
  const first = matrix.weights + (row / TILE_ROWS) * pairsOf(matrix) * BLOCK_BYTES + (row % TILE_ROWS) * 2;
  for (let column = 0; column < matrix.columns; column++)
    store<i8>(first + (column >> 1) * BLOCK_BYTES + (column & 1), load<i8>(source + column));
  store<f32>(matrix.scales + row * 4, scale / ONE);
  store<f32>(matrix.biases + row * 4, scale * load<i8>(source + matrix.columns));
}

/** Three in four outputs of a wide LSTM layer are within a rounding step of zero. Pairs of such inputs are skipped. */
export function multiply(matrix: Matrix, inputs: usize): void {
  const pairs = pairsOf(matrix);
  const active = matrix.active;
  let end = active;
  for (let pair = 0; pair < pairs; pair++) {
    const both = load<i32>(inputs + pair * 4);
    store<i32>(end, both);
    store<i32>(end, pair * BLOCK_BYTES, 4);
    end += (i32(u32(i16(both) + 1) > 2) | i32(u32((both >> 16) + 1) > 2)) << 3;
  }
  for (let row = 0; row < matrix.rows; row += TILE_ROWS)
    sumTile(matrix.weights + row * pairs * 2, active, end, matrix.sums + row * 4);
  const sums = matrix.sums;
  const scales = matrix.scales;
  const biases = matrix.biases;
  for (let at = 0, size = matrix.rows * 4; at < size; at += 16) {
    const scaled = f32x4.mul(f32x4.convert_i32x4_s(v128.load(sums + at)), v128.load(scales + at));
    v128.store(sums + at, f32x4.add(scaled, v128.load(biases + at)));
  }
}

function sumTile(tile: usize, active: usize, end: usize, sums: usize): void {
  let a = i32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let e = a;
  let f = a;
  for (let at = active; at < end; at += 8) {
    const inputs = v128.load32_splat(at);
    const block = tile + load<i32>(at, 4);
    a = i32x4.add(a, i32x4.dot_i16x8_s(inputs, v128.load8x8_s(block)));
    b = i32x4.add(b, i32x4.dot_i16x8_s(inputs, v128.load8x8_s(block, 8)));
    c = i32x4.add(c, i32x4.dot_i16x8_s(inputs, v128.load8x8_s(block, 16)));
    d = i32x4.add(d, i32x4.dot_i16x8_s(inputs, v128.load8x8_s(block, 24)));
    e = i32x4.add(e, i32x4.dot_i16x8_s(inputs, v128.load8x8_s(block, 32)));
    f = i32x4.add(f, i32x4.dot_i16x8_s(inputs, v128.load8x8_s(block, 40)));
  }
  v128.store(sums, a);
  v128.store(sums, b, 16);
  v128.store(sums, c, 32);
  v128.store(sums, d, 48);
  v128.store(sums, e, 64);
  v128.store(sums, f, 80);
}
