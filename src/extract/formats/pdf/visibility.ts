import type { HiddenArea, PlaceKind } from '../../places.ts';
import type { Section } from '../../types.ts';
import { croppedAreas } from '../crop.ts';
import { type Box, centreOf, heightOf, holds, intersect, invert, transformBox, widthOf } from '../geometry.ts';
import { type Cover, coversIn } from './covers.ts';
import { Grid } from './grid.ts';
import type { Line } from './lines.ts';
import { type GlyphRun, type Image, imageBox, type Marks, runBox } from './marks.ts';

/** In points. Smaller text is a speck at any usual zoom. */
const SMALLEST_SEEN = 1;
/** Text that differs less than this in lightness from its background cannot be made out. */
const LEAST_CONTRAST = 0.03;
const UNIT_SQUARE: Box = { left: 0, bottom: 0, right: 1, top: 1 };

const areaOf = (box: Box): number => Math.max(0, widthOf(box)) * Math.max(0, heightOf(box));

/** Tells from geometry what a viewer does not show of a page. It decides a finding's kind of place, and drops none. */
export class Visibility {
  readonly #marks: Marks;
  readonly #page: Box;
  /** Most pages hide no text, which is quicker to see line by line. */
  readonly #isAllSeen: boolean;
  #covers: Grid<Cover> | undefined;

  constructor(marks: Marks, page: Box, lines: readonly Line[]) {
    this.#marks = marks;
    this.#page = page;
    this.#isAllSeen = lines.every((line) => this.#isPlainlySeen(line));
  }

  /** The hidden ranges of the lines, when they are joined by line breaks. */
  sectionsOf(lines: readonly Line[]): Section[] {
    const sections: Section[] = [];
    let offset = 0;
    let open: Section | undefined;
    if (this.#isAllSeen) return sections;
    for (const { text, runs } of lines) {
      let [at, bytes] = [0, offset];
      for (const run of runs) {
        const kind = this.#kindOf(run);
        // Accents and right-to-left text are rearranged, so a run may not be found as it was drawn.
        const start = Math.max(at, text.indexOf(run.text, at));
        const from = bytes + Buffer.byteLength(text.slice(at, start));
        at = start + run.text.length;
        bytes = from + Buffer.byteLength(text.slice(start, at));
        if (open && open.kind === kind) open.to = bytes;
        else {
          open = kind && { from, to: bytes, kind };
          if (open) sections.push(open);
        }
      }
      offset += Buffer.byteLength(text) + 1;
    }
    return sections;
  }

  /** The parts of a picture that are clipped, off the page, or under a shape. */
  hiddenAreasOf(image: Image): HiddenArea[] | undefined {
    const whole = imageBox(image);
    const inPicture = (box: Box): Omit<HiddenArea, 'kind'> => {
      const { left, bottom, right, top } = intersect(transformBox(box, invert(image.matrix)), UNIT_SQUARE);
      return { left, top: 1 - top, right, bottom: 1 - bottom };
    };
    const shown = intersect(intersect(whole, image.clip), this.#page);
    const { left, top, right, bottom } =
      areaOf(shown) > 0 ? inPicture(shown) : { ...UNIT_SQUARE, left: 1, top: 0, bottom: 1 };
    const areas = croppedAreas({ left, top, right: 1 - right, bottom: 1 - bottom }) ?? [];
    for (const cover of this.#near(whole)) {
      if (cover.isSolid && !cover.isPicture && cover.paint.order > image.order)
        areas.push({ ...inPicture(cover.box), kind: 'covered-text' });
    }
    return areas.length > 0 ? areas : undefined;
  }

  /** The quick test that most lines pass: level, dark, whole on the page, and with no shape near. */
  #isPlainlySeen({ runs, start, end, v, size, angle }: Line): boolean {
    const box = { left: start, right: end, bottom: v - 0.2 * size, top: v + 0.8 * size };
    const isWithin = ({ left, bottom, right, top }: Box): boolean =>
      left <= start && end <= right && bottom <= v && v <= top;
    const isSeen = ({ style }: GlyphRun): boolean =>
      !style.isSwitchedOff &&
      !style.invisible &&
      style.size >= SMALLEST_SEEN &&
      style.lightness < 1 - LEAST_CONTRAST &&
      isWithin(style.clip);
    return angle === 0 && isWithin(this.#page) && runs.every(isSeen) && this.#near(box).length === 0;
  }

  #near(box: Box): Cover[] {
    this.#covers ??= new Grid(coversIn(this.#marks).filter(({ paint }) => !paint.isSwitchedOff));
    return this.#covers.overlapping(box);
  }

  #kindOf(run: GlyphRun): PlaceKind | undefined {
    const { style } = run;
    const box = runBox(run);
    const centre = centreOf(box);
    if (style.isSwitchedOff || style.size < SMALLEST_SEEN || !holds(style.clip, centre) || !holds(this.#page, centre))
      return 'hidden-text';
    const here = this.#near(box).filter((cover) => holds(cover.box, centre));
    // A scan has its recognised text over or under the picture, and the picture shows the same words.
    const isScan = (cover: Cover): boolean => cover.isPicture && 2 * areaOf(cover.box) > areaOf(this.#page);
    const hides = (cover: Cover): boolean =>
      cover.isSolid && cover.paint.order > style.order && 2 * areaOf(intersect(cover.box, box)) > areaOf(box);
    if (here.some((cover) => hides(cover) && !isScan(cover))) return 'covered-text';
    if (style.invisible) return here.some(({ isPicture }) => isPicture) ? undefined : 'hidden-text';
    const background = here.findLast(({ paint }) => paint.order < style.order);
    if (background && !background.isSolid) return undefined;
    if (!(Math.abs((background?.paint.lightness ?? 1) - style.lightness) < LEAST_CONTRAST)) return undefined;
    return style.lightness < 0.5 ? 'covered-text' : 'hidden-text';
  }
}
