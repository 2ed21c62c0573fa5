import { BARRIER, lastAtMost } from '../../text-builder.ts';
import type { ExtractContext, GapPiece, Piece, TextPiece } from '../../types.ts';
import { drawAnnotations } from './annotations.ts';
import { type Decoder, decoderFor } from './bitmaps.ts';
import { blocksOf, columnSeams, type Edges, edgesOf } from './blocks.ts';
import { dictOf, numbersAt } from './core.ts';
import type { Dict, PdfStream, XRef } from './core-types.ts';
import { drawnText } from './drawn-text.ts';
import { Fonts } from './fonts.ts';
import { IDENTITY, matrixOf, unite } from './geometry.ts';
import { Interpreter, type Scope } from './interpret.ts';
import { drawnLines, type Line, placedLines } from './lines.ts';
import { type Glyph, glyphsOf, Marks, runBox } from './marks.ts';
import { picturesOf } from './pictures.ts';
import { failedRedactions } from './redaction.ts';
import { previewOf, type Render } from './render.ts';
import { contentsOf, inherited } from './revision.ts';
import { textOf } from './syntax.ts';
import { Trust } from './trust.ts';

export const damage = (what: string, place?: string): GapPiece => {
  return { kind: 'gap', reason: 'malformed', detail: `${what} is damaged or cut off`, place };
};

/** A page, or a form that no page draws. */
export interface Surface {
  marks: Marks;
  /** The direction that a viewer shows as left to right. */
  upright: number;
  drawn: Line[];
  placed: Line[];
  blocks: Line[][];
}

/** Reads the surfaces of one revision. */
export class SurfaceReader {
  readonly scope: Scope;
  readonly decode: Decoder;
  readonly #trust: Trust;
  readonly #ocr: boolean;

  constructor(xref: XRef, done: Set<number>, { limits, ocr }: ExtractContext) {
    this.scope = { xref, fonts: new Fonts(xref), done };
    this.decode = decoderFor(xref, limits);
    this.#trust = new Trust(this.scope);
    this.#ocr = Boolean(ocr);
  }

  async page(page: Dict): Promise<Surface> {
    const { xref } = this.scope;
    const marks = new Marks();
    const interpreter = new Interpreter(this.scope, marks);
    await interpreter.draw(contentsOf(page, xref), dictOf(inherited(page, 'Resources')), IDENTITY);
    await drawAnnotations(page, xref, interpreter, marks);
    return surfaceOf(marks, (((Number(inherited(page, 'Rotate')) || 0) % 360) + 360) % 360);
  }

  async form(stream: PdfStream, resources: Dict): Promise<Surface> {
    const marks = new Marks();
    await new Interpreter(this.scope, marks).draw([stream], resources, matrixOf(numbersAt(stream.dict, 'Matrix', 6)));
    return surfaceOf(marks, 0);
  }

  /** All that a surface holds. `render` is given for the pages that a viewer shows. */
  async *pieces(surface: Surface, place: string, render?: Render): AsyncIterable<Piece> {
    const { marks, upright, drawn, placed } = surface;
    yield* textsOf(surface, place, render);
    const doubted = await this.#trust.review(marks, placed);
    yield* failedRedactions(drawn, marks, place, render);
    if (this.#ocr) yield* drawnText(doubted, marks.paths, place, this.scope, this.decode);
    yield* picturesOf(marks.images, upright, place, this.scope.done, this.decode);
  }
}

export function* textsOf({ marks, drawn, placed, blocks }: Surface, place: string, render?: Render): Iterable<Piece> {
  const given = new Set(['']);
  // By column, by order of drawing, and straight across the columns.
  for (const lines of [blocks.flat(), drawn, placed]) {
    const text = lines.map((line) => line.text).join('\n');
    if (given.has(text)) continue;
    yield { kind: 'text', text, place, secondaryReading: given.size > 1, preview: render && previewer(lines, render) };
    given.add(text);
  }
  const seams = columnSeams(blocks, drawn);
  if (seams) yield { kind: 'text', text: seams, place, secondaryReading: true };
  if (marks.notes.size)
    yield { kind: 'text', text: [...marks.notes].map(textOf).join(BARRIER), place: `${place}, hidden data` };
  if (marks.damaged) yield damage('its content', place);
}

function surfaceOf(marks: Marks, upright: number): Surface {
  const drawn = drawnLines(marks.runs);
  const placed = placedLines(drawn);
  return { marks, upright, drawn, placed, blocks: blocksOf(placed) };
}

export const edgesOfSurface = ({ blocks, drawn }: Surface): Edges => edgesOf(blocks, drawn);

/** Boxes the glyphs at about those offsets in the lines, joined by line breaks. */
function previewer(lines: readonly Line[], render: Render): TextPiece['preview'] {
  return (start, end) => {
    const starts = [0];
    for (const { text } of lines) starts.push((starts.at(-1) ?? 0) + Buffer.byteLength(text) + 1);
    const chosen: Glyph[] = [];
    for (let index = lastAtMost(starts, start); index <= lastAtMost(starts, end - 1); index++) {
      const { text = '', runs = [] } = lines[index] ?? {};
      const glyphs = runs.flatMap(glyphsOf);
      const share = (offset: number): number => {
        const before = Buffer.from(text).subarray(0, Math.max(0, offset - (starts[index] ?? 0)));
        return before.toString().replaceAll(' ', '').length / text.replaceAll(' ', '').length;
      };
      chosen.push(...glyphs.slice(Math.floor(share(start) * glyphs.length), Math.ceil(share(end) * glyphs.length)));
    }
    return previewOf(render, unite(chosen.map((glyph) => runBox(glyph))));
  };
}
