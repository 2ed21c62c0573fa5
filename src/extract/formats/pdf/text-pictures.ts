import type { Piece } from '../../types.ts';
import { median } from '../geometry.ts';
import type { Decoder } from './bitmaps.ts';
import { shapeOf } from './glyph-shapes.ts';
import type { Scope } from './interpret.ts';
import type { Line } from './lines.ts';
import { type Glyph, glyphsOf, type Path } from './marks.ts';
import { outlinedTextIn } from './outlined-text.ts';
import { type Figure, rasterize } from './rasterize.ts';

interface DrawnLine {
  figures: Figure[];
  angle: number;
  size: number;
}

const PIXELS_PER_EM = 30;

/** Draws, for OCR, the text that cannot be extracted: lines whose font has a suspect mapping, and outlined text. */
export async function* textPictures(
  suspectLines: readonly Line[],
  paths: readonly Path[],
  place: string,
  scope: Scope,
  decode: Decoder,
): AsyncIterable<Piece> {
  const lines: DrawnLine[] = [];
  let shapeless = false;
  for (const { runs, angle, size } of suspectLines) {
    const figures: Figure[] = [];
    for (const glyph of runs.flatMap(glyphsOf)) {
      const shape = await shapeOf(glyph.character, glyph.style.font, scope);
      if (shape) figures.push({ ...shape, matrix: matrixOf(glyph) });
      else shapeless ||= glyph.character.suspect;
    }
    lines.push({ figures, size, angle: runs[0]?.style.font.vertical ? (angle + 90) % 360 : angle });
  }
  const detail = 'some text is in a font that has neither a mapping to letters nor shapes';
  if (shapeless)
    yield { kind: 'gap', reason: 'unsupported', detail, remedy: 'Export the PDF with its fonts embedded.', place };
  yield* picturesOfLines(lines, `${place}, text read by its shapes`, decode);
  const outlines = outlinedTextIn(paths).map(({ paths, angle, size }) => {
    const figures = paths.map(({ contours, evenOdd, use }) => {
      return { contours, images: [], evenOdd, lineWidth: use === 'stroke' ? size / 16 : undefined };
    });
    return { figures, angle, size };
  });
  yield* picturesOfLines(outlines, `${place}, outlined text`, decode);
}

function matrixOf({ u, v, style: { matrix, cos, sin } }: Glyph): Figure['matrix'] {
  return [matrix[0], matrix[1], matrix[2], matrix[3], u * cos - v * sin, u * sin + v * cos];
}

/** One picture for each direction, and another for type far larger than the rest, which may lie across it. */
function* picturesOfLines(lines: readonly DrawnLine[], place: string, decode: Decoder): Iterable<Piece> {
  const scenes: DrawnLine[][] = [];
  for (const line of lines.filter(({ figures }) => figures.length).sort((a, b) => a.size - b.size)) {
    const fits = ([first]: DrawnLine[]): boolean =>
      first !== undefined && Math.abs(first.angle - line.angle) < 4 && line.size < 3.5 * first.size;
    const scene = scenes.find(fits);
    if (scene) scene.push(line);
    else scenes.push([line]);
  }
  for (const scene of scenes) {
    const figures = scene.flatMap((line) => line.figures);
    const size = Math.min(median(scene.map((line) => line.size)), 1.5 * (scene[0]?.size ?? 1));
    const angle = median(scene.map((line) => line.angle));
    yield {
      kind: 'picture',
      place,
      load: () => rasterize({ figures, angle, pixelsPerPoint: PIXELS_PER_EM / size }, decode),
    };
  }
}
