import { type Box, boxAround, type Contour, type Matrix, transformBox } from '../geometry.ts';
import type { Dict, PdfStream } from './core-types.ts';
import type { Character, Font } from './fonts.ts';

/** What content streams put on one page or form, seen or not, in its default coordinates. */
export class Marks {
  readonly runs: GlyphRun[] = [];
  /** Each font used, with the style of its first use. */
  readonly fonts = new Map<Font, Style>();
  readonly paths: Path[] = [];
  readonly images: Image[] = [];
  /** Comments, and strings and names that are not drawn, at one character a byte. `true` marks a name. */
  readonly notes = new Map<string, boolean>();
  /** The areas of Redact annotations. */
  readonly redactions: Box[] = [];
  /** Something could not be read. */
  damaged = false;
  /** How many of the layers and annotations that are being drawn are hidden. */
  switchedOff = 0;
  #count = 0;

  /** The next place in the order of drawing. */
  next(): number {
    return this.#count++;
  }
}

/** How a mark is painted. */
export interface Paint {
  order: number;
  /** From 0 for black to 1 for white; NaN for a pattern, spot colour or picture, which has to be rendered. */
  lightness: number;
  /** It hides what is beneath it. */
  opaque: boolean;
  /** The box around the clipping path. */
  clip: Box;
  /** It is in a hidden layer or annotation. */
  isSwitchedOff?: boolean;
}

/** What the glyphs of one text-showing operator share. */
export interface Style extends Paint {
  font: Font;
  /** From the font's coordinates, with the glyph's origin left out. */
  matrix: Matrix;
  /** The em, in points. */
  size: number;
  /** The direction of writing: in degrees, and as a unit vector. */
  angle: number;
  cos: number;
  sin: number;
  invisible: boolean;
  /** In points: the length of a unit of `Character.advance`, and the space added after each character. */
  unit: number;
  tracking: number;
}

/** Glyphs that follow each other with no gap: a word or a part of one. */
export interface GlyphRun {
  text: string;
  characters: readonly Character[];
  style: Style;
  /** Its origin on the page, turned so that the writing runs along `u` and lines follow each other down `v`. */
  u: number;
  v: number;
  width: number;
  /** A space was drawn before it. */
  spaced: boolean;
}

export interface Glyph extends GlyphRun {
  character: Character;
}

export function glyphsOf(run: GlyphRun | Glyph): Glyph[] {
  if ('character' in run) return [run];
  const { style, v } = run;
  let next = run.u;
  return run.characters.map((character, index) => {
    const [u, width] = [next, character.advance * style.unit];
    next += width + style.tracking;
    return {
      text: character.text,
      characters: [character],
      style,
      u,
      v,
      width,
      spaced: run.spaced && !index,
      character,
    };
  });
}

export interface Path extends Paint {
  contours: Contour[];
  use: 'fill' | 'stroke' | 'clip';
  evenOdd: boolean;
  lineWidth: number;
}

export interface Image extends Paint {
  stream: PdfStream;
  resources: Dict;
  /** From the unit square. */
  matrix: Matrix;
  inline: boolean;
}

export const imageBox = ({ matrix }: Image): Box => boxAround([0, 0, 1, 0, 1, 1, 0, 1], matrix);

/** The page box of a run between two heights above its baseline, given in ems. */
export function runBox({ u, v, width, style }: GlyphRun, from = -0.2, to = 0.8): Box {
  const { cos, sin, size, font } = style;
  const baseline = font.vertical ? v - 0.3 * size : v;
  const box = { left: u, right: u + width, bottom: baseline + from * size, top: baseline + to * size };
  return transformBox(box, [cos, sin, -sin, cos, 0, 0]);
}
