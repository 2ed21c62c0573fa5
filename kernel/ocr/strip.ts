// Works on the ink of a line: floats, column by column.
import { allocate, allocateZeros, release } from './memory';

/**
 * Returns floats: the count of pixels with next to no ink, the sums of the squares of the ink above and below zero,
 * and then the amount of ink in each row.
 */
export function measureInk(ink: usize, width: i32, height: i32): usize {
  const result = allocateZeros((3 + height) * 4);
  let bare = 0;
  let above: f32 = 0;
  let all: f32 = 0;
  for (let column = 0, at = ink; column < width; column++) {
    for (let row = 0; row < height; row++, at += 4) {
      const value = load<f32>(at);
      store<f32>(result + row * 4, load<f32>(result + row * 4, 12) + abs(value), 12);
      bare += i32(abs(value) < 0.12);
      above += 0.5 * (value + abs(value)) * value;
      all += value * value;
    }
  }
  store<f32>(result, f32(bare));
  store<f32>(result, above, 4);
  store<f32>(result, all - above, 8);
  return result;
}

/** How often the ink rises along a row. */
export function countStrokes(ink: usize, width: i32, height: i32, row: i32): i32 {
  let count = 0;
  let extreme: f32 = 0;
  let isInside = false;
  for (let column = 0; column < width; column++) {
    const value = inkAt(ink, height, column, row);
    if (isInside ? value < extreme - 0.25 : value > extreme + 0.25) {
      isInside = !isInside;
      count += i32(isInside);
    }
    if (isInside ? value > extreme : value < extreme) extreme = value;
  }
  return count;
}

function inkAt(ink: usize, height: i32, column: i32, row: i32): f32 {
  return u32(row) < u32(height) ? load<f32>(ink + (column * height + row) * 4) : 0;
}

/** A copy without underlines, strike-throughs and the borders of cells. The letters that they cross are mended. */
export function withoutRules(ink: usize, width: i32, height: i32): usize {
  const result = allocate(width * height * 4);
  memory.copy(result, ink, width * height * 4);
  const reach = (height + 11) / 12;
  for (let row = 0; row < height; row++) {
    for (let start = 0, end = 0; start < width; start = ++end) {
      while (end < width && inkAt(ink, height, end, row) > 0.4) end++;
      if (5 * (end - start) < 6 * height) continue;
      for (let column = start; column < end; column++) {
        const mended = min(inkAt(ink, height, column, row - reach), inkAt(ink, height, column, row + reach));
        store<f32>(result + (column * height + row) * 4, mended);
      }
    }
  }
  for (let column = 0; column < width; column++) {
    let row = 1;
    while (row < height - 1 && inkAt(ink, height, column, row) > 0.25) row++;
    if (row === height - 1) memory.fill(result + column * height * 4, 0, height * 4);
  }
  return result;
}

/** A copy with left and right swapped. */
export function mirror(ink: usize, width: i32, height: i32): usize {
  const columnBytes = height * 4;
  const result = allocate(width * columnBytes);
  for (let column = 0; column < width; column++)
    memory.copy(result + column * columnBytes, ink + (width - 1 - column) * columnBytes, columnBytes);
  return result;
}

/** The line at another size, as bytes of dark text on white. */
export function scaleToStrip(ink: usize, width: i32, height: i32, newWidth: i32, newHeight: i32): usize {
  const grey = allocate(newWidth * newHeight);
  const rows = resample(ink, width, height, newHeight);
  const scaled = resample(rows, newHeight, width, newWidth);
  for (let at = 0; at < newWidth * newHeight; at++) {
    const shade = f32(255) * (1.05 - 1.15 * load<f32>(scaled + at * 4));
    store<u8>(grey + at, max(0, min(255, i32(shade))));
  }
  release(rows);
  return grey;
}

/** Scales each of some runs of `from` floats to `to` floats with a Lanczos filter, and transposes the result. */
function resample(values: usize, runs: i32, from: i32, to: i32): usize {
  const result = allocateZeros(runs * to * 4);
  const ratio = f32(from) / f32(to);
  const spread = max<f32>(1, ratio);
  for (let target = 0; target < to; target++) {
    const centre = (f32(target) + 0.5) * ratio - 0.5;
    for (let source = i32(ceil(centre - 3 * spread)); f32(source) <= centre + 3 * spread; source++) {
      const weight = lanczos((f32(source) - centre) / spread) / spread;
      let at = values + max(0, min(from - 1, source)) * 4;
      for (let out = result + target * runs * 4, end = out + runs * 4; out < end; out += 4, at += from * 4)
        store<f32>(out, load<f32>(out) + load<f32>(at) * weight);
    }
  }
  return result;
}

function lanczos(distance: f32): f32 {
  const x = Mathf.PI * distance;
  const third = Mathf.sin(x / 3);
  // sin(x) is 3 sin(x / 3) - 4 sin³(x / 3).
  return abs(x) < 1e-3 ? 1 : (3 * third * third * (3 - 4 * third * third)) / (x * x);
}
