import type { Bitmap } from '../types.ts';

/** The value of TIFF's and EXIF's Orientation tag that swaps left and right. */
export const MIRRORED = 2;

/** A picture as it is shown under an Orientation tag from 2 to 8 (TIFF 6.0, section 8). Any other leaves it as it is. */
export function oriented(bitmap: Bitmap, orientation = 1): Bitmap {
  if (orientation < 2 || orientation > 8) return bitmap;
  const fromRight = [2, 3, 7, 8].includes(orientation);
  const fromBottom = [3, 4, 6, 7].includes(orientation);
  const first = (fromRight ? bitmap.width - 1 : 0) + (fromBottom ? (bitmap.height - 1) * bitmap.width : 0);
  const across = { length: bitmap.width, step: fromRight ? -1 : 1 };
  const down = { length: bitmap.height, step: fromBottom ? -bitmap.width : bitmap.width };
  const [row, column] = orientation < 5 ? [across, down] : [down, across];

  const source = new DataView(bitmap.data.buffer, bitmap.data.byteOffset, bitmap.data.length);
  const target = new DataView(new ArrayBuffer(bitmap.data.length));
  for (let y = 0, to = 0; y < column.length; y++)
    for (let x = 0; x < row.length; x++, to += 4)
      target.setInt32(to, source.getInt32(4 * (first + y * column.step + x * row.step)));
  return { width: row.length, height: column.length, data: new Uint8Array(target.buffer) };
}
