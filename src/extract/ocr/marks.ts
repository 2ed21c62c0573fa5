import { type Address, kernel } from './kernel.ts';
import { BAND_ROWS, type Level, loadPixels } from './pyramid.ts';

/** Connected edges, such as those of a letter or a small word: x and y of points on them in turn, from the top down. */
export type Mark = Int32Array;

/** How large a step in colour counts as an edge, in the order of CONTRASTS in kernel/ocr/edges.ts. */
const CONTRASTS = ['faintest', 'faint', 'plain', 'strong'] as const;
export type Contrast = (typeof CONTRASTS)[number];

/** Letters taller than this are found at the next level. */
export const TALLEST = 56;

/** Which edges make up marks. */
export interface EdgeChoice {
  contrasts: readonly Contrast[];
  /** A straight edge of this length is left out, which frees letters from the underlines and borders they touch. */
  ruleLength: number;
}

/** The marks of a level, in the picture's own pixels: for each choice, a list for each of its contrasts. */
export function marksOf(level: Level, choices: readonly EdgeChoice[]): Map<EdgeChoice, Mark[][]> {
  return kernel.scoped(() => {
    const edges = edgesOf(level);
    const marks = new Map<EdgeChoice, Mark[][]>();
    for (const length of new Set(choices.map(({ ruleLength }) => ruleLength))) {
      kernel.findStraightEdges(edges, length);
      for (const choice of choices.filter(({ ruleLength }) => ruleLength === length))
        marks.set(
          choice,
          choice.contrasts.map((contrast) => kernel.scoped(() => marksAmong(edges, contrast, level.scale))),
        );
    }
    return marks;
  });
}

function edgesOf(level: Level): Address {
  const edges = kernel.createEdges(level.width, level.height);
  for (let y = 0; y < level.height; y += BAND_ROWS) {
    const band = { x: 0, y, width: level.width, height: Math.min(BAND_ROWS + 1, level.height - y) };
    kernel.scoped(() => kernel.measureSteps(edges, loadPixels(level, band), y, band.height));
  }
  return edges;
}

function marksAmong(edges: Address, contrast: Contrast, scale: number): Mark[] {
  const plane = kernel.selectEdges(edges, CONTRASTS.indexOf(contrast));
  // Faint text cannot be told from grain.
  if (contrast === 'faintest' || contrast === 'faint') kernel.clearGrain(edges, plane);
  const list = kernel.findMarks(edges, plane, scale, 12 * TALLEST);
  const numbers = kernel.integers(list + 4, kernel.integers(list, 1)[0] as number).slice();
  const marks: Mark[] = [];
  for (let at = 0; at < numbers.length; at += 1 + (numbers[at] as number))
    marks.push(numbers.subarray(at + 1, at + 1 + (numbers[at] as number)));
  return marks;
}

/** From its first row to its last. */
export function spanOf(mark: Mark): number {
  return (mark[mark.length - 1] as number) - (mark[1] as number);
}
