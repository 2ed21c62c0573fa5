// Groups the pixels of a plane of edges into connected components, which are called marks.
import { Edges } from './edges';
import { allocate, allocateZeros, release } from './memory';

/** Grain is judged in blocks of one 64-bit word by so many rows. */
const BLOCK_ROWS = 40;
/** A letter has at least so many runs. */
const FEWEST_RUNS = 3;

/** Neighbouring edge pixels in one row. Positions count the bits of the plane. */
@unmanaged
class Run {
  start: i32;
  end: i32;
  /** For union-find: an earlier run of the same mark, or itself. */
  parent: Run;
  /** On the first run of a mark: how many runs it has, and then where its next points are written. */
  tally: i32;
}

const RUN_BYTES = 16;

/** Clears the grain of a photograph or scan, which is where a block and one beside it have edges in every row. */
export function clearGrain(edges: Edges, plane: usize): void {
  const rowBytes = edges.rowBytes;
  const columns = rowBytes >> 3;
  // There is a block that is never busy at each end.
  const scratch = allocateZeros(columns + 2);
  const isBusy = scratch + 1;
  for (let top = 0; top + BLOCK_ROWS <= edges.height; top += BLOCK_ROWS) {
    const first = plane + top * rowBytes;
    for (let column = 0; column < columns; column++) {
      let busyRows = 0;
      for (let row = 0; row < BLOCK_ROWS; row++) {
        const word = load<u64>(first + row * rowBytes + column * 8);
        busyRows += i32(popcnt(word & ~(word << 1)) >= 2);
      }
      store<u8>(isBusy + column, i32(busyRows >= BLOCK_ROWS - 1));
    }
    for (let column = 0; column < columns; column++) {
      if (!load<u8>(isBusy + column) || !(load<u8>(isBusy + column - 1) | load<u8>(isBusy + column + 1))) continue;
      for (let row = 0; row < BLOCK_ROWS; row++) store<u64>(first + row * rowBytes + column * 8, 0);
    }
  }
  release(scratch);
}

/**
 * Returns 32-bit numbers: how many follow, and then for each mark how many it has, and x and y of both ends of each of
 * its runs, from the top down. Coordinates are multiplied by `scale`. Marks that span `tooTall` rows are left out.
 */
export function findMarks(edges: Edges, plane: usize, scale: i32, tooTall: i32): usize {
  const rowBits = edges.rowBytes * 8;
  const bytes = edges.rowBytes * edges.height;
  const runs = allocate(mostRuns(plane, bytes) * RUN_BYTES);
  const end = listRuns(plane, bytes, runs);
  joinRuns(runs, end, rowBits);
  for (let at = runs; at < end; at += RUN_BYTES) {
    const run = changetype<Run>(at);
    const first = run.parent.parent;
    run.parent = first;
    first.tally = run.start / rowBits - first.start / rowBits < tooTall ? first.tally + 1 : 0;
  }

  const result = allocate(4 + (end - runs) + (end - runs) / 8);
  let size = 4;
  for (let at = runs; at < end; at += RUN_BYTES) {
    const run = changetype<Run>(at);
    const first = run.parent;
    if (first === run) {
      const count = run.tally < FEWEST_RUNS ? 0 : run.tally;
      store<i32>(result + size, 4 * count);
      run.tally = count > 0 ? size + 4 : 0;
      if (count > 0) size += 4 + 16 * count;
    }
    if (first.tally === 0) continue;
    const y = run.start / rowBits;
    const points = result + first.tally;
    first.tally += 16;
    // An edge lies between its pixel and the next.
    store<i32>(points, (run.start - y * rowBits + 1) * scale);
    store<i32>(points, (y + 1) * scale, 4);
    store<i32>(points, (run.end - y * rowBits) * scale, 8);
    store<i32>(points, (y + 1) * scale, 12);
  }
  store<i32>(result, (size >> 2) - 1);
  return result;
}

/** A run that crosses from one word into the next is counted in both. */
function mostRuns(plane: usize, bytes: i32): i32 {
  let count = 0;
  for (let at = 0; at < bytes; at += 8) {
    const word = load<u64>(plane + at);
    count += i32(popcnt(word & ~(word << 1)));
  }
  return count;
}

/** Writes the runs of a plane, and returns their end. */
function listRuns(plane: usize, bytes: i32, runs: usize): usize {
  let next = runs;
  let carry: u64 = 0;
  let isInRun = false;
  for (let at = 0; at < bytes; at += 8) {
    const word = load<u64>(plane + at);
    for (let changes = word ^ ((word << 1) | carry); changes !== 0; changes &= changes - 1) {
      const position = at * 8 + i32(ctz(changes));
      const run = changetype<Run>(next);
      if (isInRun) {
        run.end = position;
        run.parent = run;
        run.tally = 0;
        next += RUN_BYTES;
      } else run.start = position;
      isInRun = !isInRun;
    }
    carry = word >> 63;
  }
  return next;
}

/** Joins each run to those in the row above that touch it, if only at a corner. */
function joinRuns(runs: usize, end: usize, rowBits: i32): void {
  for (let at = runs, above = runs; at < end; at += RUN_BYTES) {
    const run = changetype<Run>(at);
    while (changetype<Run>(above).end < run.start - rowBits) above += RUN_BYTES;
    for (let other = above; other < at && changetype<Run>(other).start <= run.end - rowBits; other += RUN_BYTES) {
      const one = rootOf(run);
      const two = rootOf(changetype<Run>(other));
      if (changetype<usize>(one) < changetype<usize>(two)) two.parent = one;
      else one.parent = two;
    }
  }
}

function rootOf(member: Run): Run {
  let run = member;
  while (run.parent !== run) {
    run.parent = run.parent.parent;
    run = run.parent;
  }
  return run;
}
