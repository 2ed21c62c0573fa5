// Three ways to tell the text of a patch from its ground. Each gives the ink of every pixel, as a float: 0 on the
// ground, and about 1 in a stroke.
import { allocate, allocateZeros, release } from './memory';

/** Ink is whatever differs from the ground around it, along the colour in which the strongest pixels differ. */
export function inkByGround(patch: usize, width: i32, height: i32): usize {
  const ink = allocate(width * height * 4);
  const grounds = medians(patch, width, height, (3 * height + 1) >> 1);
  let axis = f32x4.splat(0);
  for (let column = 0, at = 0; column < width; column++) {
    const ground = colourAt(grounds + column * 4);
    for (let row = 0; row < height; row++, at += 4) {
      const difference = f32x4.sub(colourAt(patch + at), ground);
      axis = f32x4.add(axis, f32x4.mul(difference, dot(difference, difference)));
    }
  }
  axis = f32x4.div(axis, f32x4.pmax(f32x4.sqrt(dot(axis, axis)), f32x4.splat(1)));
  for (let column = 0, at = 0; column < width; column++) {
    const ground = colourAt(grounds + column * 4);
    for (let row = 0; row < height; row++, at += 4)
      v128.store32_lane(ink + at, dot(f32x4.sub(colourAt(patch + at), ground), axis), 0);
  }
  release(grounds);
  normalise(ink, width, height);
  return ink;
}

/** Ink is whatever differs, either way, from the top and bottom of the line close by: a word in a highlight. */
export function inkByContrast(patch: usize, width: i32, height: i32): usize {
  const ink = allocateZeros(width * height * 4);
  const top = (2 * height + 7) / 14;
  const rims = allocate(width * 16);
  for (let column = 0; column < width; column++) {
    store<u64>(rims + column * 16, load<u64>(patch + (column * height + top) * 4));
    store<u64>(rims + column * 16, load<u64>(patch + (column * height + height - top - 2) * 4), 8);
  }
  const grounds = medians(rims, width, 4, height);
  for (let column = 0; column < width; column++) {
    const ground = colourAt(grounds + column * 4);
    for (let at = (column * height + top) * 4, end = ((column + 1) * height - top) * 4; at < end; at += 4)
      store<f32>(ink + at, distance(colourAt(patch + at), ground));
  }
  release(rims);
  normalise(ink, width, height);
  return ink;
}

/** Ink is the colour that is common along the middle of the line and rare at its edges: a caption on a photograph. */
export function inkByColour(patch: usize, width: i32, height: i32): usize {
  const bytes = width * height * 4;
  const ink = allocateZeros(bytes);
  const best = likeliestBin(patch, width, height);
  let sum = f32x4.splat(0);
  let count: f32 = 0;
  for (let at = patch; at < patch + bytes; at += 4) {
    if (binOf(load<u32>(at)) !== best) continue;
    sum = f32x4.add(sum, colourAt(at));
    count++;
  }
  if (count === 0) return ink;
  const colour = f32x4.div(sum, f32x4.splat(count));
  let total: f32 = 0;
  for (let at = 0; at < bytes; at += 4) {
    store<f32>(ink + at, distance(colourAt(patch + at), colour));
    total += load<f32>(ink + at);
  }
  const reach = f32x4.splat(max<f32>(30, (0.85 * total) / f32(width * height)));
  for (let at = ink; at < ink + bytes; at += 16)
    v128.store(at, f32x4.pmax(f32x4.splat(0), f32x4.sub(f32x4.splat(1), f32x4.div(v128.load(at), reach))));
  return ink;
}

const BINS = 1 << 11;

/** Three bits of brightness and four of each colour difference, with grey in the middle of a bin. */
function binOf(pixel: u32): i32 {
  const centred = pixel + 0x080800;
  return ((centred & 0xe0) << 3) | ((centred >> 8) & 0xf0) | ((centred >> 20) & 0x0f);
}

function likeliestBin(patch: usize, width: i32, height: i32): i32 {
  const votes = allocateZeros(BINS * 4);
  for (let row = 0; row < height; row++) {
    const isEdge = abs(2 * row - (height - 1)) * 100 > 76 * height;
    for (let column = 0; column < width; column++) {
      const at = votes + binOf(load<u32>(patch + (column * height + row) * 4)) * 4;
      store<i32>(at, load<i32>(at) + (isEdge ? -5 : 1));
    }
  }
  let best = 0;
  for (let bin = 1; bin < BINS; bin++) if (load<i32>(votes + bin * 4) > load<i32>(votes + best * 4)) best = bin;
  release(votes);
  return best;
}

function colourAt(at: usize): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(at))));
}

/** The dot product, in every lane. */
function dot(one: v128, other: v128): v128 {
  const products = f32x4.mul(one, other);
  const halves = f32x4.add(products, f32x4.shuffle(products, products, 2, 3, 0, 1));
  return f32x4.add(halves, f32x4.shuffle(halves, halves, 1, 0, 3, 2));
}

function distance(one: v128, other: v128): f32 {
  const difference = f32x4.sub(one, other);
  return sqrt(f32x4.extract_lane(dot(difference, difference), 0));
}

/** For each column, the median of each channel within `reach` columns, which follows gradients and highlights. */
function medians(patch: usize, width: i32, height: i32, reach: i32): usize {
  const result = allocate(width * 4);
  const counts = allocate(256 * 4);
  // So many rows of a column, evenly spread, are enough.
  const stride = max(1, height / 10) * 4;
  const samples = (height * 4 + stride - 1) / stride;
  for (let channel = 0; channel < 4; channel++) {
    memory.fill(counts, 0, 256 * 4);
    let median = 0;
    let lower = 0;
    for (let column = -reach; column < width; column++) {
      const entering = column + reach;
      const leaving = column - reach - 1;
      if (entering < width) lower += tally(counts, patch + entering * height * 4 + channel, samples, stride, median, 1);
      if (leaving >= 0) lower += tally(counts, patch + leaving * height * 4 + channel, samples, stride, median, -1);
      if (column < 0) continue;
      const half = ((min(entering, width - 1) - max(leaving, -1)) * samples) >> 1;
      while (lower > half) lower -= load<i32>(counts + --median * 4);
      while (lower + load<i32>(counts + median * 4) <= half) lower += load<i32>(counts + median++ * 4);
      store<u8>(result + column * 4 + channel, median);
    }
  }
  release(counts);
  return result;
}

/** Adds values to a histogram or takes them out, and returns the change in the count of those below the median. */
function tally(counts: usize, values: usize, samples: i32, stride: i32, median: i32, change: i32): i32 {
  let lower = 0;
  for (let at = values, end = values + samples * stride; at < end; at += stride) {
    const value = i32(load<u8>(at));
    store<i32>(counts + value * 4, load<i32>(counts + value * 4) + change);
    lower += i32(value < median);
  }
  return lower * change;
}

/** The most ink in each column, as floats. */
export function columnPeaks(ink: usize, width: i32, height: i32): usize {
  const peaks = allocate(width * 4);
  for (let column = 0; column < width; column++)
    store<f32>(peaks + column * 4, largest(ink + column * height * 4, height));
  return peaks;
}

/** Brings pale words up to the strength of dark ones on the same line. */
function normalise(ink: usize, width: i32, height: i32): void {
  const peaks = columnPeaks(ink, width, height);
  const floor = max<f32>(1, largest(peaks, width)) * 0.35;
  for (let column = 0; column < width; column++) {
    const from = max(0, column - height);
    const factor: f32 = 1 / max(floor, largest(peaks + from * 4, min(width, column + height) - from));
    for (let at = ink + column * height * 4, end = at + height * 4; at < end; at += 4)
      store<f32>(at, load<f32>(at) * factor);
  }
  release(peaks);
}

/** The largest of four or more floats. */
function largest(values: usize, count: i32): f32 {
  const last = values + (count - 4) * 4;
  let most = v128.load(last);
  for (let at = values; at < last; at += 16) most = f32x4.pmax(most, v128.load(at));
  most = f32x4.pmax(most, f32x4.shuffle(most, most, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(most, f32x4.shuffle(most, most, 1, 0, 3, 2)), 0);
}
