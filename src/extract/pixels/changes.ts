import { asBuffer } from '../source.ts';
import type { Bitmap } from '../types.ts';

/** The rows kept around a change, so that a name can be followed from the line before or into the next. */
const CONTEXT = 40;

/**
 * A frame with only the rows around its changes left in, since the rest was read with the frame before. The cuts fall
 * between lines of text, where three rows are alike.
 */
export function changedPart(frame: Bitmap, before: Bitmap): Bitmap {
  const { width, height } = frame;
  const [now, then] = [frame, before].map(({ data }) =>
    asBuffer(new Uint8Array(data.buffer, data.byteOffset, data.length)),
  ) as [Buffer, Buffer];
  const rowOf = (pixels: Buffer, y: number): Buffer => pixels.subarray(y * width * 4, (y + 1) * width * 4);
  const isQuiet = (y: number): boolean => [y - 1, y + 1].every((near) => rowOf(now, near).equals(rowOf(now, y)));
  const data = new Uint8Array(now.length);
  for (let y = 0, end = 0; y < height; y++) {
    if (rowOf(now, y).equals(rowOf(then, y)) || y + CONTEXT < end) continue;
    let start = Math.max(end, y - CONTEXT);
    while (start > end && !isQuiet(start)) start--;
    end = Math.min(height, y + CONTEXT);
    while (end < height && !isQuiet(end)) end++;
    now.copy(data, start * width * 4, start * width * 4, end * width * 4);
  }
  return { width, height, data };
}
