import { BARRIER } from '../../text-builder.ts';
import type { Line } from './lines.ts';

/** Lines that follow one another down a column or a cell. */
export type Block = Line[];

/** In ems. Double spacing is within it. */
const LINE_REACH = 2.9;
const MOST_OPEN_BLOCKS = 64;

/** Chains each line to the one above it. Takes lines as `placedLines` orders them. */
export function blocksOf(lines: readonly Line[]): Block[] {
  const blocks: Block[] = [];
  let open: Block[] = [];
  for (const line of lines) {
    open = open.filter((block) => isWithinReach(lastOf(block), line)).slice(-MOST_OPEN_BLOCKS);
    let above: Block | undefined;
    for (const block of open) {
      const last = lastOf(block);
      if (last.v - line.v < 0.5 * line.size || last.end <= line.start || line.end <= last.start) continue;
      if (!above || last.v < lastOf(above).v + 0.1 * line.size) above = block;
    }
    if (above) above.push(line);
    else {
      const block = [line];
      blocks.push(block);
      open.push(block);
    }
  }
  return blocks;
}

const firstOf = (block: Block): Line => block[0] as Line;
const lastOf = (block: Block): Line => block[block.length - 1] as Line;

const isWithinReach = (upper: Line, lower: Line): boolean =>
  upper.angle === lower.angle && upper.v - lower.v < LINE_REACH * Math.max(upper.size, lower.size);

/** Where running text may leave a page or enter it: the last or first words of some lines. */
export interface Edges {
  heads: string[];
  tails: string[];
}

const EDGE_CHARACTERS = 80;
const MOST_EDGES = 6;
/** In ems: narrower blocks are cells and labels. */
const COLUMN_WIDTH = 9;

/**
 * Headers, footers, footnotes and floats stand between the text of two pages, and nothing says which is which. So
 * the paragraphs nearest to the top and the foot are all taken, with the ends of the drawing order.
 */
export function edgesOf(blocks: readonly Block[], drawn: readonly Line[]): Edges {
  const paragraphs = blocks.flatMap(paragraphsOf);
  const inOrder = paragraphsOf(drawn);
  const [firsts, lasts] = [paragraphs.map(firstOf), paragraphs.map(lastOf)];
  const heads = [...firsts.sort((a, b) => b.v - a.v).slice(0, MOST_EDGES), ...inOrder.slice(0, 3).map(firstOf)];
  const tails = [...lasts.sort((a, b) => a.v - b.v).slice(0, MOST_EDGES + 2), ...inOrder.slice(-4).map(lastOf)];
  return { heads: [...new Set(heads.map(headOf))], tails: [...new Set(tails.map(tailOf))] };
}

/** Starts a new paragraph where the type changes size, the line spacing grows, or the text moves back up the page. */
function paragraphsOf(lines: readonly Line[]): Block[] {
  const paragraphs: Block[] = [];
  const pitchAt = (index: number): number => (lines[index - 1]?.v ?? Infinity) - (lines[index]?.v ?? -Infinity);
  lines.forEach((line, index) => {
    const { size } = line;
    const usual = (pitch: number): number => (pitch > size / 2 ? pitch : Infinity);
    const near = Math.min(usual(pitchAt(index - 1)), usual(pitchAt(index + 1)), 2.4 * size);
    const resized = Math.abs(size / (lines[index - 1]?.size ?? 0) - 1) > 0.05;
    const pitch = pitchAt(index);
    if (resized || pitch > 1.25 * near || pitch < -size) paragraphs.push([line]);
    else paragraphs.at(-1)?.push(line);
  });
  return paragraphs;
}

// Both cut between words, so that no part of a word passes for a whole one.
const headOf = ({ text }: Line): string => {
  const cut = text.indexOf(' ', EDGE_CHARACTERS);
  return cut < 0 ? text : text.slice(0, cut);
};
const tailOf = ({ text }: Line): string => text.slice(text.lastIndexOf(' ', text.length - EDGE_CHARACTERS) + 1);

/** Pairs every last line with every first line, so that a name is found across whichever break is the real one. */
export function pairLines(tails: readonly string[], heads: readonly string[]): string {
  return tails.flatMap((tail) => heads.map((head) => `${tail}\n${head}${BARRIER}`)).join('');
}

const isWide = ({ start, end, size }: Line): boolean => end - start > COLUMN_WIDTH * size;

/** Pairs the last lines of each column, above and below its footnotes, with the first lines of those beside it. */
export function columnBreaks(blocks: readonly Block[], drawn: readonly Line[]): string {
  const isBeside = (foot: Line, top: Line): boolean =>
    top.angle === foot.angle && top.v > foot.v + top.size && (top.start > foot.end || top.end < foot.start);
  const isColumn = (block: Block): boolean => block.length > 2 && block.some(isWide);
  const tailsOf = (paragraphs: Block[]): string[] => paragraphs.slice(-3).map(lastOf).map(tailOf);
  const columns = blocks.filter(isColumn).slice(0, MOST_OPEN_BLOCKS);
  const byPosition = columns.map((column) => {
    const tops = columns.map(firstOf).filter((top) => isBeside(lastOf(column), top));
    return tops.length ? pairLines(tailsOf(paragraphsOf(column)), tops.slice(0, 3).map(headOf)) : '';
  });
  const byOrder = paragraphsOf(drawn).map((paragraph, index, all) => {
    const before = all.slice(Math.max(0, index - 3), index);
    const top = firstOf(paragraph);
    const turns = before.some(isColumn) && lastOf(before.at(-1) as Block).v < top.v - 3 * top.size;
    return turns
      ? pairLines(
          tailsOf(before),
          all
            .slice(index, index + 3)
            .map(firstOf)
            .map(headOf),
        )
      : '';
  });
  return [...byPosition, ...byOrder].join('');
}
