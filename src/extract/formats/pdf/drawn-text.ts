import type { Piece } from '../../types.ts';
import type { Decoder } from './bitmaps.ts';
import { median } from './geometry.ts';
import { drawSheet, type Ink } from './ink.ts';
import type { Scope } from './interpret.ts';
import { letteringIn } from './lettering.ts';
import type { Line } from './lines.ts';
import { type Glyph, glyphsOf, type Path } from './marks.ts';
import { shapeOf } from './shapes.ts';

interface Writing {
  inks: Ink[];
  angle: number;
  size: number;
}

const PIXELS_PER_EM = 30;

/** Pictures of the text that only its shapes tell: lines in fonts that cannot be trusted, and outlines. */
export async function* drawnText(
  doubted: readonly Line[],
  paths: readonly Path[],
  place: string,
  scope: Scope,
  decode: Decoder,
): AsyncIterable<Piece> {
  const lines: Writing[] = [];
  let shapeless = false;
  for (const { runs, angle, size } of doubted) {
    const inks: Ink[] = [];
    for (const glyph of runs.flatMap(glyphsOf)) {
      const shape = await shapeOf(glyph.character, glyph.style.font, scope);
      if (shape) inks.push({ ...shape, matrix: matrixOf(glyph) });
      else shapeless ||= glyph.character.doubted;
    }
    lines.push({ inks, size, angle: runs[0]?.style.font.vertical ? (angle + 90) % 360 : angle });
  }
  const detail = 'some text is in a font that has neither a mapping to letters nor shapes';
  if (shapeless)
    yield { kind: 'gap', reason: 'unsupported', detail, remedy: 'Export the PDF with its fonts embedded.', place };
  yield* sheetsOf(lines, `${place}, text read by its shapes`, decode);
  const outlines = letteringIn(paths).map(({ paths, angle, size }) => {
    const inks = paths.map(({ contours, evenOdd, use }) => {
      return { contours, images: [], evenOdd, lineWidth: use === 'stroke' ? size / 16 : undefined };
    });
    return { inks, angle, size };
  });
  yield* sheetsOf(outlines, `${place}, outlined text`, decode);
}

function matrixOf({ u, v, style: { matrix, cos, sin } }: Glyph): Ink['matrix'] {
  return [matrix[0], matrix[1], matrix[2], matrix[3], u * cos - v * sin, u * sin + v * cos];
}

/** One picture for each direction, and another for type far larger than the rest, which may lie across it. */
function* sheetsOf(writings: readonly Writing[], place: string, decode: Decoder): Iterable<Piece> {
  const sheets: Writing[][] = [];
  for (const writing of writings.filter(({ inks }) => inks.length).sort((a, b) => a.size - b.size)) {
    const fits = ([first]: Writing[]): boolean =>
      first !== undefined && Math.abs(first.angle - writing.angle) < 4 && writing.size < 3.5 * first.size;
    const sheet = sheets.find(fits);
    if (sheet) sheet.push(writing);
    else sheets.push([writing]);
  }
  for (const sheet of sheets) {
    const inks = sheet.flatMap((writing) => writing.inks);
    const size = Math.min(median(sheet.map((writing) => writing.size)), 1.5 * (sheet[0]?.size ?? 1));
    const angle = median(sheet.map((writing) => writing.angle));
    yield {
      kind: 'picture',
      place,
      load: () => drawSheet({ inks, angle, pixelsPerPoint: PIXELS_PER_EM / size }, decode),
    };
  }
}
