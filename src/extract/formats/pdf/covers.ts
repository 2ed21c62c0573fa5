import {
  type Box,
  boxAround,
  type Contour,
  centreOf,
  grow,
  heightOf,
  holds,
  intersect,
  unite,
  widthOf,
} from '../geometry.ts';
import { Grid } from './grid.ts';
import type { Line } from './lines.ts';
import { type Glyph, type GlyphRun, glyphsOf, imageBox, type Marks, type Paint, runBox } from './marks.ts';

/** Something that may hide text, known only by its box. */
export interface Cover {
  box: Box;
  paint: Paint;
  isPicture: boolean;
  /** It fills its box, and nothing shows through. */
  isSolid: boolean;
}

export interface CoveredGlyph {
  glyph: Glyph;
  /** An opaque shape was drawn over it, so whatever shows there is something else. */
  isUnderOpaque: boolean;
}

/** Lighter than this is not blacked out. */
export const DARK = 0.45;
const THINNEST = 2;

const mayBeDark = ({ lightness }: Paint): boolean => !(lightness >= DARK);
const thicknessOf = (box: Box): number => Math.min(widthOf(box), heightOf(box));

/** The glyphs that may be blacked out: under something dark, or dark themselves on something dark. */
export function coveredGlyphsIn(lines: readonly Line[], marks: Marks): CoveredGlyph[] {
  const covers = coversIn(marks);
  if (!covers.some(({ paint }) => mayBeDark(paint))) return [];
  const grid = new Grid(covers);
  return lines.flatMap(({ runs }) => {
    const span = unite([runs[0], runs.at(-1)].map((run) => runBox(run as GlyphRun)));
    const near = grid.overlapping(span);
    return near.some(({ paint }) => mayBeDark(paint))
      ? runs.flatMap(glyphsOf).flatMap((glyph) => coveredGlyph(glyph, near))
      : [];
  });
}

function coveredGlyph(glyph: Glyph, covers: readonly Cover[]): CoveredGlyph[] {
  const { style } = glyph;
  const centre = centreOf(runBox(glyph));
  if (!holds(style.clip, centre)) return [];
  const here = covers.filter(({ box }) => holds(box, centre) && thicknessOf(box) > 0.35 * style.size);
  const above = here.filter(({ paint }) => paint.order > style.order && mayBeDark(paint));
  if (above.length) return [{ glyph, isUnderOpaque: above.some(({ paint, isPicture }) => paint.opaque && !isPicture) }];
  const background = here.findLast(({ paint }) => paint.order < style.order);
  if (!background || !mayBeDark(background.paint)) return [];
  // Dark text on a large picture is a design choice. Invisible text on it, or text on a thin bar, may be a redaction.
  const isBackdrop = background.isPicture && thicknessOf(background.box) > 4 * style.size;
  return style.invisible || (mayBeDark(style) && !isBackdrop) ? [{ glyph, isUnderOpaque: false }] : [];
}

/** In the order of drawing. A light shape is listed only if it surely fills its box, since it then hides darker ones. */
export function coversIn({ paths, images, runs }: Marks): Cover[] {
  const covers: Cover[] = [];
  const add = (whole: Box, paint: Paint, isSolid = false, isPicture = false): void => {
    const box = intersect(whole, paint.clip);
    if (thicknessOf(box) >= THINNEST) covers.push({ box, paint, isPicture, isSolid });
  };
  for (const path of paths) {
    const { use, contours, lineWidth, opaque } = path;
    if (use === 'clip' || (use === 'stroke' && lineWidth < THINNEST / 2)) continue;
    for (const contour of contours) {
      const box = boxAround(contour);
      if (use === 'stroke') {
        if (mayBeDark(path) && (lineWidth >= THINNEST || isScribble(contour, box, lineWidth)))
          add(grow(box, lineWidth / 2), path);
      } else {
        const isSolid = opaque && contours.length === 1 && fillsItsBox(contour, box);
        if (isSolid || mayBeDark(path)) add(box, path, isSolid);
      }
    }
  }
  for (const image of images)
    add(
      imageBox(image),
      image,
      image.opaque && !['SMask', 'Mask', 'ImageMask', 'IM'].some((key) => image.stream.dict.has(key)),
      true,
    );
  for (const run of runs) if (run.text.startsWith('█')) add(runBox(run), run.style);
  return covers.sort((a, b) => a.paint.order - b.paint.order);
}

function sumOverPieces(contour: Contour, term: (fromX: number, fromY: number, x: number, y: number) => number): number {
  let sum = 0;
  for (let at = 0; at < contour.length; at += 6) {
    const next = at + 6 < contour.length ? at + 6 : 0;
    sum += term(contour[at] ?? 0, contour[at + 1] ?? 0, contour[next] ?? 0, contour[next + 1] ?? 0);
  }
  return sum;
}

function fillsItsBox(contour: Contour, box: Box): boolean {
  const area = Math.abs(sumOverPieces(contour, (fromX, fromY, x, y) => fromX * y - x * fromY)) / 2;
  return area > 0.85 * widthOf(box) * heightOf(box);
}

/** Whether a thin line is long enough to fill its box, as when text is scribbled out. */
function isScribble(contour: Contour, box: Box, lineWidth: number): boolean {
  const length = sumOverPieces(contour, (fromX, fromY, x, y) => Math.hypot(x - fromX, y - fromY));
  return contour.length > 36 && length * lineWidth > widthOf(box) * heightOf(box);
}
