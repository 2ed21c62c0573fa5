import type { Strip } from './engine.ts';
import { type Area, heightOf } from './geometry.ts';
import type { Level } from './pyramid.ts';

/** The height at which Tesseract's models read a line. */
const STRIP_HEIGHT = 36;
/** Room around a line, in its heights: for accents above and below, and for punctuation at its ends. */
const MARGIN = { across: 0.2, along: 0.15 };
/** JPEG and video blur colour more than brightness. */
const COLOUR_WEIGHT = 0.4;

/** A line cut out of a picture. */
export interface Cutting {
  area: Area;
  width: number;
  height: number;
  /** How far each pixel is from the ground towards the colour of the text: 0 on the ground, about 1 in a stroke. */
  ink: Float32Array;
}

/** Cuts a line out and separates ink from ground, whatever their colours. */
export function cut(levels: readonly Level[], line: Area): Cutting {
  const size = heightOf(line);
  const level = levels.findLast(({ scale }) => size / scale >= 24) ?? (levels[0] as Level);
  const { scale } = level;
  const [left, right, top, bottom] = [
    line.left - size * MARGIN.along,
    line.right + size * MARGIN.along,
    line.top - size * MARGIN.across,
    line.bottom + size * MARGIN.across,
  ].map((edge) => Math.round(edge / scale) * scale) as [number, number, number, number];
  const area = { angle: line.angle, left, right, top, bottom };
  const [width, height] = [(right - left) / scale, (bottom - top) / scale];
  const channels = sample(level, area, width, height);
  for (const channel of channels) subtractGround(channel, height);
  return { area, width, height, ink: inkOf(channels, height) };
}

/** Brightness, two colour differences and alpha, each column by column. */
function sample(level: Level, area: Area, width: number, height: number): Float32Array[] {
  const { data, scale } = level;
  const [cos, sin] = [Math.cos(area.angle), Math.sin(area.angle)];
  const channels = [0, 1, 2, 3].map(() => new Float32Array(width * height));
  const [light, red, blue, alpha] = channels as [Float32Array, Float32Array, Float32Array, Float32Array];
  const pixel = new Float32Array(4);
  for (let column = 0, to = 0; column < width; column++) {
    for (let row = 0; row < height; row++, to++) {
      const along = area.left / scale + column + 0.5;
      const across = area.top / scale + row + 0.5;
      const x = Math.max(0, Math.min(level.width - 1.001, along * cos - across * sin - 0.5));
      const y = Math.max(0, Math.min(level.height - 1.001, along * sin + across * cos - 0.5));
      const dx = x - Math.floor(x);
      const dy = y - Math.floor(y);
      for (let channel = 0, at = (Math.floor(y) * level.width + Math.floor(x)) * 4; channel < 4; channel++, at++) {
        const under = at + level.width * 4;
        pixel[channel] =
          ((data[at] as number) * (1 - dx) + (data[at + 4] as number) * dx) * (1 - dy) +
          ((data[under] as number) * (1 - dx) + (data[under + 4] as number) * dx) * dy;
      }
      const brightness = 0.3 * (pixel[0] as number) + 0.59 * (pixel[1] as number) + 0.11 * (pixel[2] as number);
      light[to] = brightness;
      red[to] = ((pixel[0] as number) - brightness) * COLOUR_WEIGHT;
      blue[to] = ((pixel[2] as number) - brightness) * COLOUR_WEIGHT;
      alpha[to] = pixel[3] as number;
    }
  }
  return channels;
}

/** The ground is the median of a window that slides along the line, so it follows gradients and highlights. */
function subtractGround(channel: Float32Array, height: number): void {
  const bins = new Uint16Array(channel.length);
  for (let at = 0; at < bins.length; at++) bins[at] = (channel[at] as number) + 128.5;
  const counts = new Int32Array(385);
  const reach = Math.round(1.5 * height) * height;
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
    for (let at = start; at < start + height; at++) channel[at] = (channel[at] as number) - (median - 128);
  }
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

/** What tells writing from the texture of a photograph. */
export function textureOf({ width, height, ink }: Cutting): { strokes: number; ground: number; noise: number } {
  let [ground, inked, opposite, strokes] = [0, 0, 0, 0];
  for (let at = 0; at < ink.length; at++) {
    const value = ink[at] as number;
    if (Math.abs(value) < 0.12) ground++;
    if (value > 0) inked += value * value;
    else opposite += value * value;
  }
  for (const share of [0.4, 0.5, 0.6]) {
    let [count, extreme, isInside] = [0, 0, false];
    for (let column = 0; column < width; column++) {
      const value = ink[column * height + Math.floor(height * share)] as number;
      if (isInside ? value < extreme - 0.25 : value > extreme + 0.25) {
        isInside = !isInside;
        if (isInside) count++;
      }
      extreme = isInside ? Math.max(extreme, value) : Math.min(extreme, value);
    }
    strokes = Math.max(strokes, count);
  }
  return { strokes, ground: ground / ink.length, noise: opposite / (inked || 1) };
}

/** The cutting as the engine wants it. `stretch` widens it, which parts letters that run together. */
export function stripOf({ width, height, ink }: Cutting, stretch = 1): Strip {
  const length = Math.round((width * STRIP_HEIGHT * stretch) / height);
  const scaled = resampled(resampled(ink, height, STRIP_HEIGHT), width, length);
  const grey = new Uint8Array(scaled.length);
  for (let column = 0, at = 0; column < length; column++)
    for (let row = 0; row < STRIP_HEIGHT; row++, at++)
      grey[row * length + column] = 255 * Math.max(0, Math.min(1, 1.05 - 1.15 * (scaled[at] as number)));
  return { width: length, height: STRIP_HEIGHT, grey };
}

/** Scales each run of `from` values to `to` values with a Lanczos filter, and transposes the result. */
function resampled(values: Float32Array, from: number, to: number): Float32Array {
  const runs = values.length / from;
  const result = new Float32Array(runs * to);
  const spread = Math.max(1, from / to);
  for (let target = 0; target < to; target++) {
    const centre = ((target + 0.5) * from) / to - 0.5;
    for (let source = Math.ceil(centre - 3 * spread); source <= centre + 3 * spread; source++) {
      const x = (Math.PI * (source - centre)) / spread;
      const weight = (x === 0 ? 1 : (3 * Math.sin(x) * Math.sin(x / 3)) / (x * x)) / spread;
      let at = Math.max(0, Math.min(from - 1, source));
      for (let out = target * runs, end = out + runs; out < end; out++, at += from)
        result[out] = (result[out] as number) + (values[at] as number) * weight;
    }
  }
  return result;
}
