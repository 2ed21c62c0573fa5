import type { Piece } from '../../types.ts';
import { type Box, centreOf, grow, holds, intersect, median, transformBox, unite } from '../geometry.ts';
import { lightnessOf } from './colour.ts';
import { type CoveredGlyph, coveredGlyphsIn, DARK } from './covers.ts';
import { Grid } from './grid.ts';
import { drawnLines, type Line, placedLines } from './lines.ts';
import { type Glyph, type GlyphRun, glyphsOf, Marks, type Path, runBox } from './marks.ts';
import { previewOf, type Render, type Rendering } from './render.ts';

interface Redaction {
  text: string;
  box: Box;
}

/** The least difference in lightness by which a letter can be made out. */
const LEGIBLE = 0.12;
const PIXELS_PER_EM = 24;

/** What is put in the place of removed text. */
const FILLER = /redacted|removed|withheld|deleted|censored|\(b\)\s*\(\d\)(\s*\([a-f]\))?|x{2,}|\bx\b|[^\p{L}\p{N}]/giu;

/** Text that is blacked out, or marked to be, and still there. */
export async function* failedRedactions(
  lines: readonly Line[],
  marks: Marks,
  place: string,
  render?: Render,
): AsyncIterable<Piece> {
  for (const { text, box } of await hiddenWords(lines, marks, render)) {
    yield { kind: 'finding', rule: 'failed-redaction', text, place, preview: render && (() => previewOf(render, box)) };
  }
}

/** Text that was taken from under a new box by an incremental save, which leaves it in the earlier revision. */
export function redactedByIncrementalSave(
  earlier: Marks,
  now: Marks,
  place: string,
  render: Render,
): AsyncIterable<Piece> {
  const spot = ({ text, u, v }: Glyph): string => `${text} ${Math.round(u)} ${Math.round(v)}`;
  const kept = new Set(now.runs.flatMap(glyphsOf).map(spot));
  const beneath = (glyph: Glyph): Glyph => ({ ...glyph, style: { ...glyph.style, order: -1 } });
  const removed = earlier.runs.flatMap(glyphsOf).filter((glyph) => !kept.has(spot(glyph)));
  const outline = ({ contours }: Path): string => contours.flat().map(Math.round).join();
  const old = new Set(earlier.paths.map(outline));
  const added = new Marks();
  for (const run of now.runs) added.runs.push(run);
  for (const path of now.paths) if (!old.has(outline(path))) added.paths.push(path);
  return failedRedactions(drawnLines(removed.map(beneath)), added, place, render);
}

/** Finds the candidates by geometry, and then renders that part of the page to see whether they really are hidden. */
async function hiddenWords(lines: readonly Line[], marks: Marks, render?: Render): Promise<Redaction[]> {
  const { redactions } = marks;
  const isMarked = (glyph: Glyph): boolean => redactions.some((area) => holds(area, centreOf(runBox(glyph))));
  const marked = redactions.length ? marks.runs.flatMap(glyphsOf).filter(isMarked) : [];
  const suspects = render ? coveredGlyphsIn(lines, marks).filter(({ glyph }) => !isMarked(glyph)) : [];
  if (!render || !wordsAmong(suspects.map(({ glyph }) => glyph)).length) return wordsAmong(marked);
  const size = median(suspects.map(({ glyph }) => glyph.style.size));
  const rendering = await render(Math.max(1, PIXELS_PER_EM / size), unite(suspects.map(({ glyph }) => runBox(glyph))));
  const runs = new Grid(marks.runs.map((run) => ({ run, box: runBox(run) })));
  const hidden = suspects.filter((suspect) => isBlackedOut(suspect, runs, rendering));
  return wordsAmong([...marked, ...hidden.map(({ glyph }) => glyph)]);
}

/** The lines that these glyphs make, without those that hold only filler or a single letter. */
function wordsAmong(chosen: readonly Glyph[]): Redaction[] {
  return placedLines(drawnLines(chosen))
    .filter(({ text, runs }) => {
      const glyphs = runs.flatMap(glyphsOf);
      const said = glyphs.some(({ character }) => character.suspect) ? glyphs.map(codeOf) : text.replace(FILLER, '');
      // The text layer of a scan is placed only roughly, so a few of its letters may stray onto something dark.
      return new Set(said).size >= (runs[0]?.style.invisible ? 3 : 2);
    })
    .map(({ text, runs }) => ({ text, box: unite(runs.map((run) => runBox(run))) }));
}

const codeOf = ({ character }: Glyph): string => String(character.source.originalCharCode);

function isBlackedOut(
  { glyph, isUnderOpaque }: CoveredGlyph,
  runs: Grid<{ run: GlyphRun; box: Box }>,
  rendering: Rendering,
): boolean {
  const body = runBox(glyph, 0.02, 0.55);
  const [red, green, blue] = channelsIn(transformBox(body, rendering.matrix), rendering);
  const colourAt = (share: number): number[] =>
    [red, green, blue].map((shades) => (shades?.[Math.floor(share * (shades.length - 1))] ?? 255) / 255);
  if (lightnessOf(colourAt(0.3)) >= DARK) return false;
  const darkest = colourAt(0.03);
  const spread = colourAt(0.97).map((shade, channel) => shade - (darkest[channel] ?? 0));
  // Blue on black differs little in lightness, and can be read all the same.
  if (Math.max(lightnessOf(spread), Math.max(...spread) / 3) < LEGIBLE) return true;
  if (!isUnderOpaque) return false;
  // The contrast may come from a label on the box, such as "REDACTED", unless that is the same letter drawn again.
  const labels = runs
    .overlapping(body)
    .flatMap(({ run }) => (run.style.order > glyph.style.order && !run.style.invisible ? glyphsOf(run) : []));
  return labels.length > 0 && !labels.some((other) => other.text === glyph.text && isSamePlace(glyph, other));
}

const isSamePlace = (a: Glyph, b: Glyph): boolean => Math.hypot(a.u - b.u, a.v - b.v) < 0.2 * a.style.size;

/** The red, green and blue values in a box, each in ascending order. Its rim may lie beyond a tight cover. */
function channelsIn(whole: Box, { bitmap: { width, height, data } }: Rendering): Uint8Array[] {
  const box = intersect(grow(whole, -0.5), { left: 0, bottom: 0, right: width, top: height });
  return [0, 1, 2].map((channel) => {
    const shades: number[] = [];
    for (let y = Math.ceil(box.bottom); y < Math.floor(box.top); y++) {
      for (let x = Math.ceil(box.left); x < Math.floor(box.right); x++)
        shades.push(data[(y * width + x) * 4 + channel] ?? 0);
    }
    return Uint8Array.from(shades).sort();
  });
}
