import { HIDDEN } from '../flow.ts';
import { isHidden } from '../place.ts';
import type { Element } from './element.ts';
import { attribute, type Tag } from './tokens.ts';

const TEMPLATE_PART = /^ppt\/\w+(Master|Layout)s\//;

/** Reads the properties with which a shape begins, and marks the shape if its text is not shown. */
export class Shapes {
  readonly #isTemplate: boolean;
  readonly #slideSize: readonly number[] | undefined;
  #corner: number[] = [];

  constructor(partName: string, slideSize?: readonly number[]) {
    this.#isTemplate = TEMPLATE_PART.test(partName);
    this.#slideSize = partName.startsWith('ppt/slides/') ? slideSize : undefined;
  }

  /** `outer` lists the elements around the tag, outermost first. */
  follow({ name, raw }: Tag, outer: readonly Element[]): void {
    if (name === 'cNvPr') {
      const shape = outer.at(-2);
      if (shape && /\shidden=["'](1|true)/.test(raw) && !isHidden(shape.place)) shape.marks |= HIDDEN;
    } else if (name === 'ph') {
      // The placeholders of a layout or master hold prompts, such as "Click to edit".
      const shape = outer.at(-3);
      if (shape && this.#isTemplate && !/hasCustomPrompt|"(ftr|hdr)"/.test(raw))
        Object.assign(shape, { place: { ...shape.place, kind: 'markup' }, isPrompt: true });
    } else if (outer.at(-1)?.name === 'xfrm') {
      const numbers = (...keys: string[]): number[] => keys.map((key) => Number(attribute(raw, key)));
      if (name === 'off') this.#corner = numbers('x', 'y');
      else if (name === 'ext') this.#hideIfOffSlide(numbers('cx', 'cy'), outer);
    }
  }

  #hideIfOffSlide(size: readonly number[], outer: readonly Element[]): void {
    const depth = outer.findLastIndex(({ name }) => name === 'spTree') + 1;
    const shape = outer[depth];
    // Deeper shapes are in a group, and have coordinates of their own.
    if (!this.#slideSize || depth === 0 || !shape || outer.length - depth > 3) return;
    const isOutside = (start: number, axis: number): boolean =>
      start >= (this.#slideSize?.[axis] ?? Infinity) || (start < 0 && start + (size[axis] ?? Infinity) <= 0);
    if (this.#corner.some(isOutside)) shape.marks |= HIDDEN;
  }
}
