import type { Place } from '../../places.ts';
import { BARRIER, lastAtMost, TextBuilder } from '../../text-builder.ts';
import type { ExtractContext, Piece, TextPiece } from '../../types.ts';
import { type Box, boxAround, EVERYWHERE, IDENTITY, matrixOf, unite } from '../geometry.ts';
import { drawAnnotations } from './annotations.ts';
import { type Decoder, decoderFor } from './bitmaps.ts';
import { blocksOf, columnBreaks, type Edges, edgesOf } from './blocks.ts';
import { dictOf, numbersAt } from './core.ts';
import type { Dict, PdfStream, XRef } from './core-types.ts';
import { damage } from './damage.ts';
import { Fonts } from './fonts.ts';
import { Interpreter, type Scope } from './interpret.ts';
import { drawnLines, type Line, placedLines } from './lines.ts';
import { MappingCheck } from './mapping-check.ts';
import { type Glyph, glyphsOf, Marks, runBox } from './marks.ts';
import { picturesOf } from './pictures.ts';
import { failedRedactions } from './redaction.ts';
import { previewOf, type Render } from './render.ts';
import { contentsOf, inherited } from './revision.ts';
import { textOf } from './syntax.ts';
import { textPictures } from './text-pictures.ts';
import { Visibility } from './visibility.ts';

/** What a page draws, with its text put into lines. An unused form is read in the same way. */
export interface PageContent {
  marks: Marks;
  /** The direction that a viewer shows as left to right. */
  upright: number;
  visibility: Visibility;
  drawn: Line[];
  placed: Line[];
  blocks: Line[][];
}

/** Reads the pages and unused forms of one revision. */
export class PageReader {
  readonly scope: Scope;
  readonly decode: Decoder;
  readonly #mappingCheck: MappingCheck;
  readonly #ocr: boolean;

  constructor(xref: XRef, done: Set<number>, { limits, ocr }: ExtractContext) {
    this.scope = { xref, fonts: new Fonts(xref), done };
    this.decode = decoderFor(xref, limits);
    this.#mappingCheck = new MappingCheck(this.scope);
    this.#ocr = Boolean(ocr);
  }

  async page(page: Dict): Promise<PageContent> {
    const { xref } = this.scope;
    const marks = new Marks();
    const interpreter = new Interpreter(this.scope, marks);
    await interpreter.draw(contentsOf(page, xref), dictOf(inherited(page, 'Resources')), IDENTITY);
    await drawAnnotations(page, xref, interpreter, marks);
    return layOut(marks, (((Number(inherited(page, 'Rotate')) || 0) % 360) + 360) % 360, shownBox(page));
  }

  async form(stream: PdfStream, resources: Dict): Promise<PageContent> {
    const marks = new Marks();
    await new Interpreter(this.scope, marks).draw([stream], resources, matrixOf(numbersAt(stream.dict, 'Matrix', 6)));
    return layOut(marks, 0, EVERYWHERE);
  }

  /** All that a page holds. `render` is given for the pages that a viewer shows. */
  async *pieces(laidOut: PageContent, place: Place, render?: Render): AsyncIterable<Piece> {
    const { marks, drawn, placed } = laidOut;
    const { label, kind } = place;
    const suspectLines = await this.#mappingCheck.review(marks, placed);
    // If most lines go to OCR, the text that the fonts give is only a secondary reading.
    const isSuspect = this.#ocr && 2 * suspectLines.length > placed.length;
    for (const piece of textsOf(laidOut, place, render)) yield isSuspect ? { ...piece, secondaryReading: true } : piece;
    yield* failedRedactions(drawn, marks, label, render);
    if (this.#ocr) {
      for await (const piece of textPictures(suspectLines, marks.paths, label, this.scope, this.decode))
        yield { ...piece, placeKind: kind };
    }
    for (const piece of picturesOf(laidOut, label, this.scope.done, this.decode)) yield { placeKind: kind, ...piece };
  }
}

export function* textsOf(
  laidOut: PageContent,
  { label: place, kind: placeKind }: Place,
  render?: Render,
): Iterable<Piece> {
  const { marks, visibility, drawn, placed, blocks } = laidOut;
  const given = new Set(['']);
  // The text is given in three orders, since any can be the right one: by column, as drawn, and across the columns.
  for (const lines of [blocks.flat(), drawn, placed]) {
    const text = lines.map((line) => line.text).join('\n');
    if (given.has(text)) continue;
    const sections = placeKind ? undefined : visibility.sectionsOf(lines);
    yield {
      kind: 'text',
      text,
      place,
      placeKind,
      sections,
      secondaryReading: given.size > 1,
      preview: render && previewer(lines, render),
    };
    given.add(text);
  }
  const breaks = columnBreaks(blocks, drawn);
  if (breaks) yield { kind: 'text', text: breaks, place, placeKind, secondaryReading: true };
  const notes = new TextBuilder();
  for (const [raw, isName] of marks.notes) notes.add(textOf(raw) + BARRIER, '', isName ? 'markup' : 'internal-name');
  if (notes.size > 0) yield { ...notes.piece(), place: `${place}, hidden data` };
  if (marks.damaged) yield damage('its content', place);
}

function shownBox(page: Dict): Box {
  const corners = inherited(page, 'CropBox') ?? inherited(page, 'MediaBox');
  return Array.isArray(corners) && corners.length === 4 && corners.every(Number.isFinite)
    ? boxAround(corners)
    : EVERYWHERE;
}

function layOut(marks: Marks, upright: number, shown: Box): PageContent {
  const drawn = drawnLines(marks.runs);
  const placed = placedLines(drawn);
  return { marks, upright, visibility: new Visibility(marks, shown, drawn), drawn, placed, blocks: blocksOf(placed) };
}

export const edgesOfPage = ({ blocks, drawn }: PageContent): Edges => edgesOf(blocks, drawn);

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
