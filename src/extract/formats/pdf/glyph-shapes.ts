import { type Box, boxAround, type Contour, unite } from '../geometry.ts';
import { dictOf } from './core.ts';
import type { Character, Font } from './fonts.ts';
import { Interpreter, type Scope } from './interpret.ts';
import { type Image, imageBox, Marks } from './marks.ts';

/** What a character looks like, in text space. */
export interface Shape {
  contours: Contour[];
  /** The glyphs of a bitmap font are pictures. */
  images: Image[];
  box: Box;
}

const shapes = new WeakMap<Character, Shape | undefined>();

/** Returns undefined when the font has no usable program. */
export async function shapeOf(character: Character, font: Font, scope: Scope): Promise<Shape | undefined> {
  if (!shapes.has(character)) shapes.set(character, await trace(character, font, scope));
  return shapes.get(character);
}

async function trace(character: Character, font: Font, scope: Scope): Promise<Shape | undefined> {
  const marks = new Marks();
  const procedure = font.procedure(character);
  if (procedure) {
    // The procedure is not marked as read: it may show text of its own.
    const interpreter = new Interpreter({ ...scope, done: new Set() }, marks);
    await interpreter.draw([procedure], dictOf(font.dict.get('Resources')), font.matrix);
  }
  const { paths, images } = marks;
  const contours = procedure
    ? paths.flatMap((path) => (path.use === 'clip' ? [] : path.contours))
    : font.outline(character);
  if (!contours) return undefined;
  return { contours, images, box: unite([...contours.map((contour) => boxAround(contour)), ...images.map(imageBox)]) };
}
