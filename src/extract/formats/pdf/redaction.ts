import { DARK, type Suspect, suspectsIn } from './covers.ts';
import { type Box, centreOf, holds, median, overlap, transformBox, unite } from './geometry.ts';
import { lightnessOf } from './interpret.ts';
import { drawnLines, type Line, placedLines } from './lines.ts';
import { type Glyph, glyphsOf, type Marks, runBox } from './marks.ts';
import type { Render, Rendering } from './render.ts';

export interface Redaction {
  text: string;
  box: Box;
}

/** The least difference in lightness by which a letter can be made out. */
const LEGIBLE = 0.12;
const PIXELS_PER_EM = 20;

/** What is put in the place of removed text. */
const FILLER = /redacted|removed|withheld|deleted|censored|\(b\)\s*\(\d\)(\s*\([a-f]\))?|x{2,}|\bx\b|[^\p{L}\p{N}]/giu;

/** Text that is blacked out, or marked to be, and still there. Geometry suspects; the rendered page confirms. */
export async function failedRedactions(lines: readonly Line[], marks: Marks, render?: Render): Promise<Redaction[]> {
  const { redactions } = marks;
  const isMarked = (glyph: Glyph): boolean => redactions.some((area) => holds(area, centreOf(runBox(glyph))));
  const marked = redactions.length ? marks.runs.flatMap(glyphsOf).filter(isMarked) : [];
  const suspects = render ? suspectsIn(lines, marks).filter(({ glyph }) => !isMarked(glyph)) : [];
  if (!render || !wordsAmong(suspects.map(({ glyph }) => glyph)).length) return wordsAmong(marked);
  const size = median(suspects.map(({ glyph }) => glyph.style.size));
  const rendering = await render(Math.max(1, PIXELS_PER_EM / size));
  const hidden = suspects.filter((suspect) => isBlackedOut(suspect, marks, rendering));
  return wordsAmong([...marked, ...hidden.map(({ glyph }) => glyph)]);
}

/** The stretches of these glyphs that say something. */
function wordsAmong(chosen: readonly Glyph[]): Redaction[] {
  return placedLines(drawnLines(chosen))
    .filter(({ text, runs }) => {
      const glyphs = runs.flatMap(glyphsOf);
      const said = glyphs.some(({ character }) => character.doubted) ? glyphs.map(codeOf) : text.replace(FILLER, '');
      // The text layer of a scan is placed only roughly, so a few of its letters may stray onto something dark.
      return new Set(said).size >= (runs[0]?.style.invisible ? 3 : 2);
    })
    .map(({ text, runs }) => ({ text, box: unite(runs.map((run) => runBox(run))) }));
}

const codeOf = ({ character }: Glyph): string => String(character.source.originalCharCode);

function isBlackedOut({ glyph, buried }: Suspect, marks: Marks, rendering: Rendering): boolean {
  const body = runBox(glyph, 0.02, 0.55);
  const shades = shadesIn(transformBox(body, rendering.matrix), rendering);
  const at = (share: number): number => shades[Math.floor(share * (shades.length - 1))] ?? 1;
  if (at(0.3) >= DARK) return false;
  if (at(0.97) - at(0.03) < LEGIBLE) return true;
  if (!buried) return false;
  // A label on the cover shows contrast that is not the glyph's. The same letter drawn again hides nothing.
  const labels = marks.runs
    .filter((run) => run.style.order > glyph.style.order && !run.style.invisible && overlap(runBox(run), body))
    .flatMap(glyphsOf);
  return labels.length > 0 && !labels.some((other) => other.text === glyph.text && isSamePlace(glyph, other));
}

const isSamePlace = (a: Glyph, b: Glyph): boolean => Math.hypot(a.u - b.u, a.v - b.v) < 0.2 * a.style.size;

/** The lightness of the pixels in a box, in ascending order. Its side columns may lie beyond a tight cover. */
function shadesIn(box: Box, { bitmap: { width, height, data } }: Rendering): Float32Array {
  const shades: number[] = [];
  const [left, right] = [Math.max(0, Math.ceil(box.left)), Math.min(width, Math.floor(box.right))];
  for (let y = Math.max(0, Math.ceil(box.bottom)); y < Math.min(height, Math.floor(box.top)); y++) {
    for (let x = left; x < right; x++) {
      const at = (y * width + x) * 4;
      shades.push(lightnessOf([data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0]) / 255);
    }
  }
  return Float32Array.from(shades).sort();
}
