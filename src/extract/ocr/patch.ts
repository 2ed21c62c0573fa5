import { type Area, heightOf } from './geometry.ts';
import { type Level, mixed } from './pyramid.ts';

/** Room around a line, in its heights. With more at its ends, the engine reads a quotation mark into the blank. */
const MARGIN = { across: 0.2, along: 0.15 };
/** A line is taken from the smallest level in which it is this tall. */
const ENOUGH = 18;
/** JPEG and video blur colour more than brightness. */
const COLOUR_WEIGHT = 0.4;

/** A line cut out of a picture and turned upright. */
export interface Patch {
  area: Area;
  width: number;
  height: number;
  /** Brightness, two colour differences and alpha, each column by column. */
  channels: Float32Array[];
}

export function patchOf(levels: readonly Level[], line: Area): Patch {
  const size = heightOf(line);
  const level = levels.findLast(({ scale }) => size / scale >= ENOUGH) ?? (levels[0] as Level);
  const { scale } = level;
  const snapped = (edge: number): number => Math.round(edge / scale) * scale;
  const area = {
    angle: line.angle,
    left: snapped(line.left - size * MARGIN.along),
    right: snapped(line.right + size * MARGIN.along),
    top: snapped(line.top - size * MARGIN.across),
    bottom: snapped(line.bottom + size * MARGIN.across),
  };
  const [width, height] = [(area.right - area.left) / scale, (area.bottom - area.top) / scale];
  return { area, width, height, channels: sample(level, area, width, height) };
}

function sample(level: Level, area: Area, width: number, height: number): Float32Array[] {
  const { scale, width: stride } = level;
  const pixels = new Int32Array(level.data.buffer);
  const [cos, sin] = [Math.cos(area.angle), Math.sin(area.angle)];
  const channels = [0, 1, 2, 3].map(() => new Float32Array(width * height));
  const [light, red, blue, alpha] = channels as [Float32Array, Float32Array, Float32Array, Float32Array];
  for (let column = 0, to = 0; column < width; column++) {
    for (let row = 0; row < height; row++, to++) {
      const along = area.left / scale + column + 0.5;
      const across = area.top / scale + row + 0.5;
      // In 256ths of a pixel.
      const x = Math.max(0, Math.min((stride - 1) * 256 - 1, Math.round((along * cos - across * sin - 0.5) * 256)));
      const y = Math.max(
        0,
        Math.min((level.height - 1) * 256 - 1, Math.round((along * sin + across * cos - 0.5) * 256)),
      );
      const at = (y >> 8) * stride + (x >> 8);
      const upper = mixed(pixels[at] as number, pixels[at + 1] as number, x & 255);
      const lower = mixed(pixels[at + stride] as number, pixels[at + stride + 1] as number, x & 255);
      const pixel = mixed(upper, lower, y & 255);
      const brightness = 0.3 * (pixel & 255) + 0.59 * ((pixel >>> 8) & 255) + 0.11 * ((pixel >>> 16) & 255);
      light[to] = brightness;
      red[to] = ((pixel & 255) - brightness) * COLOUR_WEIGHT;
      blue[to] = (((pixel >>> 16) & 255) - brightness) * COLOUR_WEIGHT;
      alpha[to] = pixel >>> 24;
    }
  }
  return channels;
}
