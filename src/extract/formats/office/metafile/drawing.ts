import { hasSignature } from '../../../bytes/signature.ts';
import { bitmapOf, loadCanvas } from '../../../pixels/canvas.ts';
import type { Bitmap, GapPiece, Piece } from '../../../types.ts';
import { type Matrix, matrixOf } from '../../geometry.ts';
import { carve } from '../binary/carve.ts';
import { FLOATING, Flow } from '../flow.ts';
import { joinStrips, type Strip } from './strips.ts';

export type Point = readonly [number, number];

interface Shape {
  outlines: Point[][];
  /** What it is filled with. Without a colour, its outlines are drawn as lines. */
  colour?: string;
}

const DRAWN = { label: 'drawn text' };
const SIDE_PIXELS = 1600;
const MARGIN_PIXELS = 20;
/** Boxes and arrows have fewer corners than this; hardly any word has. */
const LETTER_POINTS = 10;
/** Grids and frames have no slanting lines, while a few words in a plotter's font have this many. */
const LETTER_SLANTS = 8;
const PIXELLESS_BYTES = 256;
const CURVE_STEPS = 6;

/** What a metafile draws: its text, and its shapes and lines, since logos and CAD drawings make letters of those. */
export class Drawing {
  /** Files and pixels that were put together from several records. */
  readonly found: Piece[] = [];
  /** The records that were not understood, or not in full. */
  readonly rest: Buffer[] = [];
  readonly #text = new Flow();
  readonly #shapes: Shape[] = [];
  readonly #lines: Point[][] = [];
  readonly #strips: Strip[] = [];
  readonly #gaps = new Map<string, GapPiece>();
  #line: number | undefined;

  /** A line is often drawn a few letters at a time, so texts at one height are read both joined and apart. */
  write(text: string, height: number): void {
    if (height === this.#line) this.#text.add(' ', DRAWN, FLOATING);
    else this.#text.endLine();
    this.#text.add(text, DRAWN);
    this.#line = height;
  }

  /** Glyph numbers mean nothing without the font. In the usual ones, those of ASCII are 29 below their characters. */
  writeGlyphs(glyphs: string, height: number): void {
    if (!glyphs) return;
    this.write(
      glyphs.replace(/./gs, (glyph) => String.fromCharCode(glyph.charCodeAt(0) + 29)),
      height,
    );
    this.#cannotRead('the metafile draws text by glyph numbers');
  }

  fill(outlines: Point[][], colour: string | undefined): void {
    if (colour) this.#shapes.push({ outlines, colour });
  }

  stroke(lines: Point[][]): void {
    for (const line of lines) this.#lines.push(line);
  }

  /** A record that copies pixels to a height must hold a picture that carving finds, unless it is too small for one. */
  expectPicture(record: Buffer, top: number): void {
    if (record.length <= PIXELLESS_BYTES) return;
    const [picture] = carve(record);
    if (Buffer.isBuffer(picture?.content) && hasSignature(picture.content, 'BM'))
      this.#strips.push({ file: picture.content, top });
    if (!picture && !/\x89PNG|\xff\xd8\xff/.test(record.toString('latin1', 0, PIXELLESS_BYTES))) this.unreadPixels();
  }

  unreadPixels(): void {
    this.#cannotRead('the metafile holds pixels of a kind that is not read');
  }

  unreadShapes(): void {
    this.#cannotRead('the metafile holds outlines of a kind that is not read');
  }

  #cannotRead(detail: string): void {
    this.#gaps.set(detail, { kind: 'gap', reason: 'unsupported', detail, remedy: 'Replace it with a PNG or an SVG.' });
  }

  *pieces(): Iterable<Piece> {
    yield* this.#text.pieces();
    yield* this.found;
    yield* this.#gaps.values();
    if (this.#shapes.some(({ outlines }) => outlines.some(({ length }) => length >= LETTER_POINTS))) {
      yield { kind: 'picture', place: 'drawn shapes', load: () => render(this.#shapes) };
    }
    if (this.#lines.reduce((count, line) => count + slantsOf(line), 0) >= LETTER_SLANTS)
      yield { kind: 'picture', place: 'drawn lines', load: () => render([{ outlines: this.#lines }]) };
    yield* joinStrips(this.#strips);
  }
}

function slantsOf(line: readonly Point[]): number {
  return line.filter(([x, y], index) => index > 0 && x !== line[index - 1]?.[0] && y !== line[index - 1]?.[1]).length;
}

/** The shapes on a light grey, on which black and white both show, scaled to fill the picture. */
async function render(shapes: Shape[]): Promise<Bitmap> {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of shapes.flatMap(({ outlines }) => outlines.flat())) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  const scale = SIDE_PIXELS / (Math.max(right - left, bottom - top) || 1);
  const side = (length: number): number => Math.ceil(length * scale) + 2 * MARGIN_PIXELS;
  const canvas = (await loadCanvas()).createCanvas(side(right - left), side(bottom - top));
  const pen = canvas.getContext('2d');
  pen.fillStyle = '#bbb';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.lineWidth = 3;
  for (const { outlines, colour } of shapes) {
    pen.beginPath();
    for (const outline of outlines) {
      for (const [index, [x, y]] of outline.entries()) {
        pen[index === 0 ? 'moveTo' : 'lineTo']((x - left) * scale + MARGIN_PIXELS, (y - top) * scale + MARGIN_PIXELS);
      }
    }
    if (colour) {
      pen.fillStyle = colour;
      pen.fill('evenodd');
    } else pen.stroke();
  }
  return bitmapOf(canvas);
}

export const apply = ([a, b, c, d, e, f]: Matrix, [x, y]: Point): Point => [a * x + c * y + e, b * x + d * y + f];

export const matrixAt = (record: Buffer, start: number): Matrix =>
  matrixOf(Array.from({ length: 6 }, (_, index) => record.readFloatLE(start + 4 * index)));

/** Points of two signed numbers, each of `size` bytes. */
export function pointsAt(record: Buffer, start: number, count: number, size: number): Point[] {
  const points: Point[] = [];
  for (let at = start; points.length < count; at += 2 * size) {
    points.push([record.readIntLE(at, size), record.readIntLE(at + size, size)]);
  }
  return points;
}

/** Several outlines, written as the count of each and then all their points. */
export function outlinesAt(record: Buffer, start: number, count: number, countSize: number, size: number): Point[][] {
  const outlines: Point[][] = [];
  for (let at = start + count * countSize; outlines.length < count; ) {
    const points = pointsAt(record, at, record.readUIntLE(start + outlines.length * countSize, countSize), size);
    outlines.push(points);
    at += 2 * size * points.length;
  }
  return outlines;
}

/** Continues an outline along Bézier curves, of three points each. */
export function addCurves(outline: Point[], points: Point[]): void {
  for (let at = 0; at + 3 <= points.length; at += 3) {
    const controls = [outline.at(-1) ?? [0, 0], ...points.slice(at, at + 3)];
    for (let step = 1; step <= CURVE_STEPS; step++) {
      const t = step / CURVE_STEPS;
      const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
      const along = (axis: 0 | 1): number =>
        controls.reduce((sum, point, i) => sum + point[axis] * (weights[i] ?? 0), 0);
      outline.push([along(0), along(1)]);
    }
  }
}

/** The colour of a brush, from its style and its red, green and blue. Style 1 paints nothing. */
export function brushColour(style: number, record: Buffer, at: number): string | undefined {
  return style === 1 ? undefined : `#${record.toString('hex', at, at + 3)}`;
}
