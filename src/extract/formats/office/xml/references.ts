import type { Place } from '../../../places.ts';
import type { Crop } from '../../crop.ts';
import type { Use } from '../picture-uses.ts';
import { attribute, type Tag } from './tokens.ts';

/** One use of another part, such as a picture or a chart. */
export interface Reference extends Use {
  /** The id of a relationship in OOXML, and a path in OpenDocument. */
  target: string;
  /** OpenDocument gives a crop as lengths, which mean something only beside the picture's own size. */
  clip?: string;
}

const POINTER = /\s(?:r:(?:embed|id|dm)|xlink:href)=["'](?:\.\/)?([^"']+)/;
const SIDES = ['left', 'top', 'right', 'bottom'] as const;

function cropOf(fractionOf: (side: (typeof SIDES)[number]) => number): Crop {
  const [left = 0, top = 0, right = 0, bottom = 0] = SIDES.map((side) => Math.max(0, fractionOf(side)) || 0);
  return { left, top, right, bottom };
}

/** A fraction as a percentage, in 65,536ths (VML's `f`), or in the given unit. */
function fraction(written: string | undefined, unit: number): number {
  return Number.parseFloat(written ?? '') / (written?.endsWith('%') ? 100 : written?.endsWith('f') ? 65536 : unit);
}

/** Notes the part that a tag points to, or how it crops the last one. */
export function noteReference({ name, raw }: Tag, place: Place, clip: string | undefined, found: Reference[]): void {
  const last = found.at(-1);
  if (name === 'srcRect' && last) last.crop = cropOf((side) => fraction(attribute(raw, side.charAt(0)), 100_000));
  const target = name !== 'hyperlink' && name !== 'a' && POINTER.exec(raw)?.[1];
  if (!target) return;
  const crop = name === 'imagedata' ? cropOf((side) => fraction(attribute(raw, `crop${side}`), 1)) : undefined;
  found.push({ target, place, crop, clip });
}
