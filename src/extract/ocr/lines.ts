import { type Area, heightOf, lengthOf, measurerAt, overlapAlong, unionOf } from './geometry.ts';
import { type Mark, TALLEST } from './marks.ts';
import { forNeighbours } from './neighbours.ts';
import { Sets } from './sets.ts';

/** Marks in a row, which may be a line of text. */
export interface Line extends Area {
  marks: Mark[];
  /** Long, closely set lines score high. Where lines cross, the higher is more likely the text. */
  score: number;
}

interface Letter extends Area {
  mark: Mark;
}

/** The widest space within a line, in heights of its letters. */
const REACH = 1.6;
/** A line that slopes further than this, in radians, from the angle sought is found whole at another. */
const MOST_TURN = 0.25;

/** A line is given a slope of its own if it is then no taller than this share of its height. */
const THINNER = 0.85;

export interface Grouping {
  /** How much taller than its neighbour a letter may be. */
  ratio: number;
  /** The lowest score worth having. */
  least: number;
}

/** Groups marks into lines that run at about an angle. `scale` is that of the level at which they were found. */
export function linesOf(marks: readonly Mark[], angle: number, scale: number, { ratio, least }: Grouping): Line[] {
  // Smaller letters cannot be read, or were found at the level before.
  const lowest = scale === 1 ? 3.5 : 5 * scale;
  const isLetter = (area: Area): boolean => heightOf(area) >= lowest && heightOf(area) <= TALLEST * scale;
  const measure = measurerAt(angle);
  const letterOf = (mark: Mark): Letter => {
    const { left, right, top, bottom } = measure(mark);
    return { angle, left, right, top, bottom, mark };
  };
  const uncut = marks.map(letterOf).filter(isLetter);
  const cuts = cutsAmong(uncut);
  const halves = [...cuts].flatMap(([index, across]) => halvesOf(uncut[index] as Letter, across));
  const letters = uncut.filter((_, index) => !cuts.has(index)).concat(halves.map(letterOf).filter(isLetter));

  const sets = new Sets(letters.length);
  forNeighbours(letters, REACH, (one, other) => {
    const first = heightOf(letters[one] as Letter);
    const second = heightOf(letters[other] as Letter);
    if (first <= ratio * second && second <= ratio * first) sets.join(one, other);
  });
  const lines: Line[] = [];
  for (const group of sets.groups()) {
    const only = group.length === 1 && (letters[group[0] as number] as Letter);
    if (only && lengthOf(only) < 1.3 * heightOf(only)) continue;
    const line = lineOf(group.map((index) => letters[index] as Letter));
    const isLong = lengthOf(line) >= heightOf(line) * (line.angle === 0 ? 1.3 : angle === 0 ? 2 : 2.5);
    // A coarse level gives the edges of a line less exactly.
    line.score *= (scale === 1 ? 1 : heightOf(line) < 12 * scale ? 0.6 : 0.9) * (line.angle === 0 ? 1 : 0.85);
    const fits = isLong && heightOf(line) >= lowest + scale && Math.abs(line.angle - angle) <= MOST_TURN;
    if (fits && line.score >= least) lines.push(line);
  }
  return lines;
}

/**
 * Where to cut each mark that has two lines beside it, by its index: a descender that touches the next line, a bracket
 * or an icon.
 */
function cutsAmong(letters: readonly Letter[]): Map<number, number> {
  const firstBottoms = new Float64Array(letters.length).fill(Infinity);
  const lastTops = new Float64Array(letters.length).fill(-Infinity);
  const note = (index: number, neighbour: Letter): void => {
    const letter = letters[index] as Letter;
    const overlap = overlapAlong(letter, neighbour);
    const height = heightOf(letter);
    if (heightOf(neighbour) < height / 4 || overlap < -height || overlap >= lengthOf(neighbour)) return;
    firstBottoms[index] = Math.min(firstBottoms[index] as number, neighbour.bottom);
    lastTops[index] = Math.max(lastTops[index] as number, neighbour.top);
  };
  forNeighbours(letters, 1, (one, other) => {
    note(one, letters[other] as Letter);
    note(other, letters[one] as Letter);
  });
  const cuts = new Map<number, number>();
  firstBottoms.forEach((above, index) => {
    const below = lastTops[index] as number;
    if (above < below) cuts.set(index, (above + below) / 2);
  });
  return cuts;
}

function halvesOf({ mark, angle }: Letter, across: number): Mark[] {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const halves: [number[], number[]] = [[], []];
  for (let at = 0; at < mark.length; at += 2) {
    const x = mark[at] as number;
    const y = mark[at + 1] as number;
    halves[y * cos - x * sin < across ? 0 : 1].push(x, y);
  }
  return halves.map((half) => new Int32Array(half));
}

function lineOf(letters: Letter[]): Line {
  const covered = letters.reduce((sum, letter) => sum + lengthOf(letter), 0);
  // An icon or a border among the letters must not set the height of the line.
  let rest = covered / 2;
  const typical = letters
    .sort((a, b) => heightOf(a) - heightOf(b))
    .find((letter) => {
      rest -= lengthOf(letter);
      return rest <= 0;
    });
  const area = tightestAround(letters.filter((letter) => heightOf(letter) <= 1.9 * heightOf(typical ?? letter)));
  const fill = Math.min(1, covered / lengthOf(area));
  const { angle, left, right, top, bottom } = area;
  const score = (lengthOf(area) / heightOf(area)) * fill * fill * fill;
  return { angle, left, right, top, bottom, marks: letters.map(({ mark }) => mark), score };
}

/** The area around some letters, at their own slope if that is clearly a better fit. */
function tightestAround(letters: readonly Letter[]): Area {
  const straight = unionOf(letters);
  const slope = slopeOf(letters, straight.angle);
  if (Math.abs(slope - straight.angle) * lengthOf(straight) < (1 - THINNER) * heightOf(straight)) return straight;
  const measure = measurerAt(slope);
  const fitted = unionOf(letters.map(({ mark }) => measure(mark)));
  return heightOf(fitted) < THINNER * heightOf(straight) ? fitted : straight;
}

/** The angle of the long axis of the points of some letters, within a right angle of `near`. */
function slopeOf(letters: readonly Letter[], near: number): number {
  let [count, x, y, xx, xy, yy] = [0, 0, 0, 0, 0, 0];
  for (const { mark } of letters) {
    count += mark.length / 2;
    for (let at = 0; at < mark.length; at += 2) {
      const px = mark[at] as number;
      const py = mark[at + 1] as number;
      x += px;
      y += py;
      xx += px * px;
      xy += px * py;
      yy += py * py;
    }
  }
  const angle = Math.atan2(2 * (xy - (x * y) / count), xx - yy - (x * x - y * y) / count) / 2;
  return angle + Math.PI * Math.round((near - angle) / Math.PI);
}
