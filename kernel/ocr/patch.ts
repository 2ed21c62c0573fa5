// A patch is a line of text cut out of a picture and turned upright. It runs column by column, and each pixel has four
// bytes: brightness, two colour differences around 128, and alpha.
import { allocate } from './memory';

/** Of 256. JPEG and video blur colour more than brightness, so it counts for less. */
const COLOUR_WEIGHT = 102;

/** The patch's first pixel lies at (x, y) of the picture, and its rows run at an angle that has this cosine and sine. */
export function cutPatch(
  pixels: usize,
  pictureWidth: i32,
  pictureHeight: i32,
  x: f64,
  y: f64,
  cos: f64,
  sin: f64,
  width: i32,
  height: i32,
): usize {
  const patch = allocate(width * height * 4);
  const stride = pictureWidth * 4;
  // Positions are in 65,536ths of a pixel.
  const lastX = i64(pictureWidth - 1) << 16;
  const lastY = i64(pictureHeight - 1) << 16;
  const stepX = i64(nearest(-sin * 65536));
  const stepY = i64(nearest(cos * 65536));
  let to = patch;
  for (let column = 0; column < width; column++) {
    let atX = i64(nearest((x + column * cos) * 65536));
    let atY = i64(nearest((y + column * sin) * 65536));
    for (let row = 0; row < height; row++, to += 4, atX += stepX, atY += stepY) {
      const fromX = i32(max(0, min(lastX, atX)) >> 8);
      const fromY = i32(max(0, min(lastY, atY)) >> 8);
      const from = pixels + (fromY >> 8) * stride + (fromX >> 8) * 4;
      const isExact = ((fromX | fromY) & 255) === 0;
      store<u32>(to, separated(isExact ? load<u32>(from) : interpolated(from, stride, fromX & 255, fromY & 255)));
    }
  }
  return patch;
}

/** The colour so many 256ths of a pixel to the right of and below a pixel. */
function interpolated(at: usize, stride: i32, right: i32, down: i32): u32 {
  const upper = i16x8.mul(v128.load8x8_u(at), i16x8.splat(i16(256 - down)));
  const lower = i16x8.mul(v128.load8x8_u(down > 0 ? at + stride : at), i16x8.splat(i16(down)));
  const pair = i16x8.shr_u(i16x8.add(upper, lower), 8);
  const first = i16x8.mul(pair, i16x8.splat(i16(256 - right)));
  const second = i16x8.mul(i64x2.shuffle(pair, pair, 1, 1), i16x8.splat(i16(right)));
  const colour = i16x8.shr_u(i16x8.add(first, second), 8);
  return i32x4.extract_lane(i8x16.narrow_i16x8_u(colour, colour), 0);
}

function separated(pixel: u32): u32 {
  const red = i32(pixel & 255);
  const blue = i32((pixel >> 16) & 255);
  const brightness = (77 * red + 151 * i32((pixel >> 8) & 255) + 28 * blue) >> 8;
  const redness = 128 + (((red - brightness) * COLOUR_WEIGHT) >> 8);
  const blueness = 128 + (((blue - brightness) * COLOUR_WEIGHT) >> 8);
  return u32(brightness | (redness << 8) | (blueness << 16)) | (pixel & 0xff000000);
}
