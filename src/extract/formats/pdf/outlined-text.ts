import {
  angleOf,
  type Box,
  boxAround,
  centreOf,
  grow,
  heightOf,
  holds,
  median,
  overlap,
  unite,
  widthOf,
} from '../geometry.ts';
import type { Path } from './marks.ts';

/** Paths that may be a line of text turned into outlines. */
export interface OutlinedText {
  paths: Path[];
  angle: number;
  /** About an em, in points. */
  size: number;
}

interface Letter {
  /** The index of its path. */
  at: number;
  box: Box;
  size: number;
  pieces: number;
}

/** Boxes, circles and arrowheads have fewer pieces than this, and most letters have more. */
const LETTER_PIECES = 6;
/** More than a rounded box has. */
const INTRICATE_PIECES = 10;
const LARGEST_ICON = 12;
const MOST_PIECES = 250;
/** Plain letters, such as l and I, may stand at either end of a run. */
const END_PATHS = 4;

/** Finds runs of intricate shapes that are near each other and alike in size, but differ, as a plot's markers do not. */
export function outlinedTextIn(paths: readonly Path[]): OutlinedText[] {
  const runs: Letter[][] = [];
  paths.forEach(({ contours }, at) => {
    for (const contour of contours) {
      const pieces = (contour.length - 2) / 6;
      if (pieces < LETTER_PIECES || pieces > MOST_PIECES) continue;
      const box = boxAround(contour);
      const letter = { at, box, size: Math.max(widthOf(box), heightOf(box)), pieces };
      const run = runs.at(-1);
      if (run?.slice(-4).some((other) => areNeighbours(other, letter))) run.push(letter);
      else runs.push([letter]);
    }
  });
  return joinScattered(runs)
    .filter(looksLikeText)
    .map((run) => outlinedTextOf(run, paths));
}

/** Letters need not be drawn in order, so what is left over is tried again by position. */
function joinScattered(runs: Letter[][]): Letter[][] {
  const left = runs.filter((run) => run.length < 3).flat();
  const row = ({ box, size }: Letter): number => Math.round(box.bottom / 2 ** Math.ceil(Math.log2(2 * size || 1)));
  left.sort((a, b) => row(a) - row(b) || a.box.left - b.box.left);
  const joined: Letter[][] = [];
  for (const letter of left) {
    const run = joined.at(-1);
    if (run?.slice(-1).some((other) => areNeighbours(other, letter))) run.push(letter);
    else joined.push([letter]);
  }
  return [...runs, ...joined];
}

function areNeighbours(a: Letter, b: Letter): boolean {
  const [[ax, ay], [bx, by]] = [centreOf(a.box), centreOf(b.box)];
  const [small, large] = [Math.min(a.size, b.size), Math.max(a.size, b.size)];
  return large < 5 * small && Math.hypot(ax - bx, ay - by) < 3.5 * large;
}

function looksLikeText(run: readonly Letter[]): boolean {
  // An icon is a few shapes inside one another, while letters stand side by side.
  const isFrame = (outer: Letter): boolean =>
    run.some(({ box, size }) => size < outer.size && holds(outer.box, centreOf(box)));
  const letters = run.length > LARGEST_ICON ? run : run.filter((letter) => !isFrame(letter));
  const kinds = new Set(letters.map(({ pieces, box, size }) => `${pieces} ${Math.round((8 * widthOf(box)) / size)}`));
  return kinds.size >= 3 && run.some(({ pieces }) => pieces >= INTRICATE_PIECES);
}

function outlinedTextOf(run: readonly Letter[], paths: readonly Path[]): OutlinedText {
  const size = 1.6 * median(run.map((letter) => letter.size));
  const isSmall = (box: Box): boolean => Math.max(widthOf(box), heightOf(box)) < 2 * size;
  const area = grow(unite(run.map(({ box }) => box)), 2 * size);
  const own = new Set(run.map(({ at }) => at));
  const around = new Set([...own].flatMap((at) => paths.slice(Math.max(0, at - END_PATHS), at + END_PATHS + 1)));
  const chosen = new Set([...own].map((at) => paths[at] as Path));
  for (const path of around) {
    if (chosen.has(path) || path.use === 'clip') continue;
    const boxes = path.contours.map((contour) => boxAround(contour));
    if (boxes.every(isSmall) && boxes.some((box) => overlap(area, box))) chosen.add(path);
  }
  return { paths: [...chosen], angle: directionOf(run), size };
}

/** The usual heading from one letter to a later one. Near a right angle, that is taken to be meant. */
function directionOf(run: readonly Letter[]): number {
  const stride = Math.min(6, run.length - 1);
  const steps = run.slice(stride).map(({ box }, index) => {
    const [[fromX, fromY], [x, y]] = [centreOf((run[index] as Letter).box), centreOf(box)];
    return [x - fromX, y - fromY] as const;
  });
  const angle = angleOf(median(steps.map(([x]) => x)), median(steps.map(([, y]) => y)));
  const square = Math.round(angle / 90) * 90;
  return Math.abs(angle - square) < 15 ? square % 360 : angle;
}
