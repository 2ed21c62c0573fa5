import type { HiddenArea } from '../places.ts';

/** How much of each side of a picture is cut away, as a fraction of its width or height. */
export interface Crop {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A thinner strip only fits the picture to its frame. */
const THINNEST = 0.02;

/** The strips of a picture that a crop cuts away, if there are any. */
export function croppedAreas({ left, top, right, bottom }: Crop): HiddenArea[] | undefined {
  const whole: HiddenArea = { left: 0, top: 0, right: 1, bottom: 1, kind: 'cropped-picture' };
  const strips = [
    { ...whole, right: Math.min(1, left) },
    { ...whole, bottom: Math.min(1, top) },
    { ...whole, left: Math.max(0, 1 - right) },
    { ...whole, top: Math.max(0, 1 - bottom) },
  ].filter((strip) => Math.min(strip.right - strip.left, strip.bottom - strip.top) >= THINNEST);
  return strips.length > 0 ? strips : undefined;
}
