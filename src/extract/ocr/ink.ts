import type { Area } from './geometry.ts';
import type { Patch } from './patch.ts';

/** A line cut out of a picture. Its pixels run column by column. */
export interface Cutting {
  area: Area;
  width: number;
  height: number;
  /** How far each pixel is from the ground towards the colour of the text: 0 on the ground, about 1 in a stroke. */
  ink: Float32Array;
}

/** Ink is whatever differs from the ground around it, in any colour. */
export function inkByGround({ channels, ...cutting }: Patch): Cutting {
  const { height } = cutting;
  const varying = channels.filter((channel, index) => index === 0 || isVarying(channel));
  return {
    ...cutting,
    ink: inkOf(
      varying.map((channel) => lessGround(channel, height, 1.5 * height)),
      height,
    ),
  };
}

/** Ink is whatever differs, either way, from the top and bottom of the line close by: a word in a highlight. */
export function inkByContrast({ channels, ...cutting }: Patch): Cutting {
  const { width, height } = cutting;
  const top = Math.round(height / 7);
  const rows = [top, top + 1, height - top - 2, height - top - 1];
  const ink = new Float32Array(width * height);
  for (const channel of channels.filter(isVarying)) {
    const rims = new Float32Array(width * rows.length).map(
      (_, at) => channel[(at >> 2) * height + (rows[at & 3] as number)] as number,
    );
    const rest = lessGround(rims, rows.length, height);
    for (let column = 0; column < width; column++) {
      const ground = (rims[column * rows.length] as number) - (rest[column * rows.length] as number);
      for (let at = column * height + top; at < (column + 1) * height - top; at++)
        ink[at] = Math.hypot(ink[at] as number, (channel[at] as number) - ground);
    }
  }
  return { ...cutting, ink: levelled(ink, height) };
}

function isVarying(channel: Float32Array): boolean {
  for (let at = 1; at < channel.length; at++)
    if (Math.abs((channel[at] as number) - (channel[0] as number)) > 2) return true;
  return false;
}

/** Ink is the one colour that is common along the middle of the line and rare at its edges: a caption on a photograph. */
export function inkByColour({ channels, ...cutting }: Patch): Cutting {
  const [light, red, blue] = channels as [Float32Array, Float32Array, Float32Array];
  const { height } = cutting;
  const bins = new Uint16Array(light.length);
  const votes = new Int32Array(1 << 11);
  for (let at = 0; at < bins.length; at++) {
    const bin =
      (((light[at] as number) >> 5) << 8) | (((red[at] as number) + 136) & 0xf0) | (((blue[at] as number) + 136) >> 4);
    const isEdge = Math.abs((at % height) - (height - 1) / 2) > 0.38 * height;
    bins[at] = bin;
    votes[bin] = (votes[bin] as number) + (isEdge ? -5 : 1);
  }
  const best = votes.indexOf(Math.max(...votes));
  const ink = new Float32Array(bins.length);
  if (!bins.includes(best)) return { ...cutting, ink };
  for (const channel of channels) {
    let [sum, count] = [0, 0];
    for (let at = 0; at < bins.length; at++) {
      if (bins[at] !== best) continue;
      sum += channel[at] as number;
      count++;
    }
    for (let at = 0; at < bins.length; at++)
      ink[at] = (ink[at] as number) + ((channel[at] as number) - sum / count) ** 2;
  }
  let total = 0;
  for (let at = 0; at < ink.length; at++) {
    ink[at] = Math.sqrt(ink[at] as number);
    total += ink[at] as number;
  }
  const reach = Math.max(30, (0.85 * total) / ink.length);
  for (let at = 0; at < ink.length; at++) ink[at] = Math.max(0, 1 - (ink[at] as number) / reach);
  return { ...cutting, ink };
}

/** The ground is the median of a window that slides along the line, so it follows gradients and highlights. */
function lessGround(channel: Float32Array, height: number, columns: number): Float32Array {
  const rest = new Float32Array(channel.length);
  const bins = new Uint16Array(channel.length);
  for (let at = 0; at < bins.length; at++) bins[at] = (channel[at] as number) + 128.5;
  const counts = new Int32Array(385);
  const reach = Math.round(columns) * height;
  let [from, to, median, lower] = [0, 0, 0, 0];
  const tally = (bin: number, change: number): void => {
    counts[bin] = (counts[bin] as number) + change;
    if (bin < median) lower += change;
  };
  for (let start = 0; start < channel.length; start += height) {
    while (to < Math.min(channel.length, start + height + reach)) tally(bins[to++] as number, 1);
    while (from < start - reach) tally(bins[from++] as number, -1);
    const half = (to - from) >> 1;
    while (lower > half) lower -= counts[--median] as number;
    while (lower + (counts[median] as number) <= half) lower += counts[median++] as number;
    for (let at = start; at < start + height; at++) rest[at] = (channel[at] as number) - (median - 128);
  }
  return rest;
}

/** Measures each pixel along the colour in which the strongest pixels near it differ from the ground. */
function inkOf(channels: Float32Array[], height: number): Float32Array {
  const size = (channels[0] as Float32Array).length;
  const weights = new Float32Array(size);
  for (const channel of channels)
    for (let at = 0; at < size; at++) weights[at] = (weights[at] as number) + (channel[at] as number) ** 2;
  const axis = channels.map((channel) => {
    let sum = 0;
    for (let at = 0; at < size; at++) sum += (channel[at] as number) * (weights[at] as number);
    return sum;
  });
  const norm = Math.hypot(...axis) || 1;
  const ink = new Float32Array(size);
  channels.forEach((channel, index) => {
    const share = (axis[index] as number) / norm;
    for (let at = 0; at < size; at++) ink[at] = (ink[at] as number) + (channel[at] as number) * share;
  });
  return levelled(ink, height);
}

/** Brings pale words up to the strength of dark ones on the same line. */
function levelled(ink: Float32Array, height: number): Float32Array {
  const peaks = new Float32Array(ink.length / height);
  for (let column = 0, at = 0; column < peaks.length; column++)
    for (let row = 0; row < height; row++, at++) peaks[column] = Math.max(peaks[column] as number, ink[at] as number);
  const floor = 0.35 * peaks.reduce((most, peak) => Math.max(most, peak), 1);
  for (let column = 0; column < peaks.length; column++) {
    let peak = floor;
    const end = Math.min(peaks.length, column + height);
    for (let near = Math.max(0, column - height); near < end; near++) peak = Math.max(peak, peaks[near] as number);
    for (let at = column * height; at < (column + 1) * height; at++) ink[at] = (ink[at] as number) / peak;
  }
  return ink;
}

/** Takes out underlines, strike-throughs and the borders of cells, and mends the letters that they cross. */
export function withoutRules(cutting: Cutting): Cutting {
  const { width, height, ink: before } = cutting;
  const ink = before.slice();
  const reach = Math.ceil(height / 12);
  const at = (column: number, row: number): number =>
    row < 0 || row >= height ? 0 : (before[column * height + row] as number);
  for (let row = 0; row < height; row++) {
    for (let start = 0, end = 0; start < width; start = ++end) {
      while (end < width && at(end, row) > 0.4) end++;
      if (end - start < 1.2 * height) continue;
      for (let column = start; column < end; column++)
        ink[column * height + row] = Math.min(at(column, row - reach), at(column, row + reach));
    }
  }
  for (let start = 0; start < ink.length; start += height)
    if (before.subarray(start + 1, start + height - 1).every((value) => value > 0.25))
      ink.fill(0, start, start + height);
  return { ...cutting, ink };
}
