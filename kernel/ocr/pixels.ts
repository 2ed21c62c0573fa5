// Whole pictures. A pixel is four bytes: red, green, blue and alpha, row by row.
import { allocate } from './memory';

/** Multiplies colour by alpha, so that dark and light text both stand out from a transparent ground. */
export function premultiply(pixels: usize, count: i32): void {
  for (let at = pixels, end = pixels + count * 4; at < end; at += 16) {
    const four = v128.load(at);
    if (i32x4.all_true(i32x4.ge_u(four, i32x4.splat(0xff000000)))) continue;
    const alphas = i32x4.mul(i32x4.shr_u(four, 24), i32x4.splat(0x010101));
    const factors = v128.or(alphas, i32x4.splat(0xff000000));
    const low = i16x8.add(i16x8.extmul_low_i8x16_u(four, factors), i16x8.splat(255));
    const high = i16x8.add(i16x8.extmul_high_i8x16_u(four, factors), i16x8.splat(255));
    v128.store(at, i8x16.narrow_i16x8_u(i16x8.shr_u(low, 8), i16x8.shr_u(high, 8)));
  }
}

/** The picture at a third of its size: the mean of each 3×3 block. */
export function shrink(pixels: usize, width: i32, height: i32): usize {
  const smaller = allocate((width / 3) * (height / 3) * 4);
  const stride = width * 4;
  let to = smaller;
  for (let y = 0; y + 3 <= height; y += 3) {
    for (let from = pixels + y * stride, end = from + (width / 3) * 12; from < end; from += 12, to += 4) {
      const first = sumOfThree(from, stride);
      const third = sumOfThree(from + 8, stride);
      const sum = i16x8.add(i16x8.add(first, i64x2.shuffle(first, first, 1, 1)), third);
      const mean = i16x8.q15mulr_sat_s(sum, i16x8.splat(3641));
      v128.store32_lane(to, i8x16.narrow_i16x8_u(mean, mean), 0);
    }
  }
  return smaller;
}

/** The sums of the channels of two pixels over three rows. */
function sumOfThree(at: usize, stride: i32): v128 {
  return i16x8.add(i16x8.add(v128.load8x8_u(at), v128.load8x8_u(at + stride)), v128.load8x8_u(at + 2 * stride));
}
