import type { Place } from '../../places.ts';
import { lastAtMost } from '../../text-builder.ts';
import type { ChildPiece } from '../../types.ts';
import { type Crop, croppedAreas } from '../crop.ts';
import { isHidden, within } from './place.ts';

/** One place where a document shows a picture or an embedded file. */
export interface Use {
  place: Place;
  crop?: Crop;
}

/** The uses that a reader sees, or else the hidden ones. */
export function mostVisible<Each extends Use>(uses: readonly Each[]): readonly Each[] {
  const seen = uses.filter(({ place }) => !isHidden(place));
  return seen.length > 0 ? seen : uses;
}

/** The kind that a file takes from its use. What markup uses, such as a theme's background, is shown like any picture. */
export const hiddenKind = (place: Place | undefined): Place['kind'] =>
  place && isHidden(place) && place.kind !== 'markup' ? place.kind : undefined;

/** Where a file stands: at its first use, under its own label, with the parts that no use shows. */
export function placeOfUses(
  all: readonly Use[],
  label: string,
): Pick<ChildPiece, 'place' | 'placeKind' | 'hiddenAreas'> {
  const uses = mostVisible(all);
  const [first] = uses;
  if (!first) return { place: label };
  const least = (side: keyof Crop): number => uses.reduce((min, { crop }) => Math.min(min, crop?.[side] ?? 0), 1);
  const crop = { left: least('left'), top: least('top'), right: least('right'), bottom: least('bottom') };
  return {
    place: within(first.place.label, label),
    placeKind: hiddenKind(first.place),
    hiddenAreas: croppedAreas(crop),
  };
}

/** The uses of the pictures in one binary stream, by the range of bytes in which each is stored. */
export class PictureUses {
  readonly #ranges = new Map<number, { end: number; uses: Use[] }>();
  #starts: number[] | undefined;

  add(start: number, length: number, use: Use): void {
    const range = this.#ranges.get(start) ?? { end: start + length, uses: [] };
    this.#ranges.set(start, range);
    range.uses.push(use);
    this.#starts = undefined;
  }

  at(offset: number): readonly Use[] {
    this.#starts ??= [...this.#ranges.keys()].sort((a, b) => a - b);
    const start = this.#starts[lastAtMost(this.#starts, offset)] ?? Infinity;
    const range = this.#ranges.get(start);
    return range && start <= offset && offset < range.end ? range.uses : [];
  }
}
