// Finds where a pixel differs from its neighbour. The result is kept as planes of one bit a pixel, whose rows are
// padded to whole 64-bit words, so that one instruction works on 128 pixels.
import { allocate, allocateZeros, release } from './memory';

/** The steps in colour that count as an edge, from the least that can be one. */
const CONTRASTS = memory.data<u8>([8, 20, 40, 96]);
const CONTRAST_COUNT = 4;

/** Each direction has a plane for each contrast, and one more for whether the step is up. */
const RISING = CONTRAST_COUNT;
const PLANES = CONTRAST_COUNT + 1;
const TO_THE_RIGHT = 0;
const DOWNWARDS = 1;

/** Blank rows before and after a plane. No shift of a plane may go further. */
const BLANK_ROWS = 33;

@unmanaged
export class Edges {
  width: i32;
  height: i32;
  rowBytes: i32;
  planeBytes: i32;
  planes: usize;
  /** For each direction, the pixels that lie on a long straight edge. */
  straight: usize;
}

export function createEdges(width: i32, height: i32): Edges {
  const edges = changetype<Edges>(allocate(offsetof<Edges>()));
  edges.width = width;
  edges.height = height;
  edges.rowBytes = ((width + 63) >> 6) << 3;
  edges.planeBytes = (edges.rowBytes * height + 15) & ~15;
  edges.planes = allocateZeros(2 * PLANES * edges.planeBytes);
  edges.straight = allocate(2 * edges.planeBytes);
  return edges;
}

function planeOf(edges: Edges, direction: i32, index: i32): usize {
  return edges.planes + (direction * PLANES + index) * edges.planeBytes;
}

/** Notes the steps in some rows of the picture. The last row given serves only as the neighbour of the one before. */
export function measureSteps(edges: Edges, pixels: usize, firstRow: i32, rows: i32): void {
  const width = edges.width;
  const planeBytes = edges.planeBytes;
  for (let direction = 0; direction < 2; direction++) {
    const neighbour = direction === DOWNWARDS ? width * 4 : 4;
    for (let y = 0; y < rows - 1; y++) {
      const row = planeOf(edges, direction, 0) + (firstRow + y) * edges.rowBytes;
      // The last column has no edges, so that no run of them goes on into the next row.
      for (let x = 0; x < width - 1; x += 16) {
        const at = pixels + (y * width + x) * 4;
        const rise = largestRises(at, at + neighbour);
        const fall = largestRises(at + neighbour, at);
        const size = i8x16.max_u(rise, fall);
        const inside = (1 << min(16, width - 1 - x)) - 1;
        for (let contrast = 0; contrast < CONTRAST_COUNT; contrast++) {
          const bits = i8x16.bitmask(i8x16.ge_u(size, v128.load8_splat(CONTRASTS + contrast))) & inside;
          if (bits === 0) break;
          store<u16>(row + contrast * planeBytes + (x >> 3), bits);
        }
        store<u16>(row + RISING * planeBytes + (x >> 3), i8x16.bitmask(i8x16.gt_u(rise, fall)));
      }
    }
  }
}

/** For each of sixteen pixels, the most that any channel rises. */
function largestRises(from: usize, to: usize): v128 {
  const a = i8x16.sub_sat_u(v128.load(to), v128.load(from));
  const b = i8x16.sub_sat_u(v128.load(to, 16), v128.load(from, 16));
  const c = i8x16.sub_sat_u(v128.load(to, 32), v128.load(from, 32));
  const d = i8x16.sub_sat_u(v128.load(to, 48), v128.load(from, 48));
  return largerOfPairs(largerOfPairs(a, b), largerOfPairs(c, d));
}

function largerOfPairs(first: v128, second: v128): v128 {
  return i8x16.narrow_i16x8_u(
    i16x8.shr_u(i8x16.max_u(first, i16x8.shl(first, 8)), 8),
    i16x8.shr_u(i8x16.max_u(second, i16x8.shl(second, 8)), 8),
  );
}

/** Notes the straight edges of at least some length, up to 64 pixels, for `selectEdges` to leave out. */
export function findStraightEdges(edges: Edges, length: i32): void {
  const bytes = edges.planeBytes;
  const padding = BLANK_ROWS * edges.rowBytes;
  const scratch = allocateZeros(bytes + 2 * padding);
  const runs = scratch + padding;
  memory.fill(edges.straight, 0, 2 * bytes);
  for (let direction = 0; direction < 2; direction++) {
    const straight = edges.straight + direction * bytes;
    const steps = planeOf(edges, direction, 0);
    const rising = planeOf(edges, direction, RISING);
    for (let sign = 0; sign < 2; sign++) {
      const flip = i32x4.splat(-sign);
      for (let at = 0; at < bytes; at += 16)
        v128.store(runs + at, v128.and(v128.load(steps + at), v128.xor(v128.load(rising + at), flip)));
      // Steps to the right line up down a column, and steps downwards along a row.
      keepLongRuns(runs, bytes, length, direction === TO_THE_RIGHT ? edges.rowBytes * 8 : 1);
      for (let at = 0; at < bytes; at += 16)
        v128.store(straight + at, v128.or(v128.load(straight + at), v128.load(runs + at)));
    }
  }
  release(scratch);
}

/** A morphological opening: erodes the plane, then dilates it, each by shifts that double in length. */
function keepLongRuns(plane: usize, bytes: i32, length: i32, bitsPerStep: i32): void {
  for (let done = 1; done < length; done *= 2) {
    const shift = min(done, length - done) * bitsPerStep;
    for (let at = plane; at < plane + bytes; at += 16) {
      const own = v128.load(at);
      if (v128.any_true(own)) v128.store(at, v128.and(own, bitsFrom(at + (shift >> 3), shift & 7)));
    }
  }
  for (let done = 1; done < length; done *= 2) {
    const shift = -min(done, length - done) * bitsPerStep;
    for (let at = plane + bytes - 16; at >= plane; at -= 16)
      v128.store(at, v128.or(v128.load(at), bitsFrom(at + (shift >> 3), shift & 7)));
  }
}

/** The 128 bits that begin so many bits into a byte. */
function bitsFrom(at: usize, bit: i32): v128 {
  return v128.or(i64x2.shr_u(v128.load(at), bit), i64x2.shl(v128.load(at, 1), 8 - bit));
}

/** A new plane of the edges that have one of the contrasts, given by its index, and are not long and straight. */
export function selectEdges(edges: Edges, contrast: i32): usize {
  const bytes = edges.planeBytes;
  const plane = allocate(bytes);
  const toTheRight = planeOf(edges, TO_THE_RIGHT, contrast);
  const downwards = planeOf(edges, DOWNWARDS, contrast);
  const straight = edges.straight;
  for (let at = 0; at < bytes; at += 16) {
    const first = v128.andnot(v128.load(toTheRight + at), v128.load(straight + at));
    v128.store(plane + at, v128.or(first, v128.andnot(v128.load(downwards + at), v128.load(straight + bytes + at))));
  }
  return plane;
}
