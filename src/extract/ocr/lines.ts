import { type Area, areaAround, forNeighbours, heightOf, lengthOf, overlapAlong } from './geometry.ts';
import { type Mark, TALLEST } from './marks.ts';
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

export interface Stringing {
  /** How much taller than its neighbour a letter may be. */
  ratio: number;
  /** The lowest score worth having. */
  least: number;
}

/** Strings marks into lines that run at about an angle. `scale` is that of the level at which they were found. */
export function linesOf(marks: readonly Mark[], angle: number, scale: number, { ratio, least }: Stringing): Line[] {
  // Smaller letters cannot be read, or were found at the level before.
  const lowest = scale === 1 ? 3.5 : 5 * scale;
  const isLetter = (area: Area): boolean => heightOf(area) >= lowest && heightOf(area) <= TALLEST * scale;
  const letters = cutApart(marks.map((mark) => letterOf(mark, angle)).filter(isLetter)).filter(isLetter);
  const sets = new Sets(letters.length);
  forNeighbours(letters, REACH, (one, other) => {
    const [first, second] = [heightOf(letters[one] as Letter), heightOf(letters[other] as Letter)];
    if (first <= ratio * second && second <= ratio * first) sets.join(one, other);
  });
  return [...sets.groups()].flatMap((group) => {
    const only = group.length === 1 && (letters[group[0] as number] as Letter);
    if (only && lengthOf(only) < 1.3 * heightOf(only)) return [];
    const line = lineOf(group.map((index) => letters[index] as Letter));
    const isLong = lengthOf(line) >= heightOf(line) * (line.angle === 0 ? 1.3 : angle === 0 ? 2 : 2.5);
    // A coarse level gives the edges of a line less exactly.
    const weight = (scale === 1 ? 1 : heightOf(line) < 12 * scale ? 0.6 : 0.9) * (line.angle === 0 ? 1 : 0.85);
    const score = line.score * weight;
    const fits = isLong && heightOf(line) >= lowest + scale && Math.abs(line.angle - angle) <= MOST_TURN;
    return fits && score >= least ? { ...line, score } : [];
  });
}

function letterOf(mark: Mark, angle: number): Letter {
  const { left, right, top, bottom } = areaAround(mark, angle);
  return { angle, left, right, top, bottom, mark };
}

/** Cuts each mark that has two lines beside it: a descender that touches the next line, a bracket or an icon. */
function cutApart(letters: Letter[]): Letter[] {
  const firstBottoms = letters.map(() => Infinity);
  const lastTops = letters.map(() => -Infinity);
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
  return letters.flatMap((letter, index) => {
    const [above, below] = [firstBottoms[index] as number, lastTops[index] as number];
    if (above >= below) return letter;
    const [cos, sin] = [Math.cos(letter.angle), Math.sin(letter.angle)];
    const halves: [number[], number[]] = [[], []];
    for (let at = 0; at < letter.mark.length; at += 2) {
      const [x, y] = [letter.mark[at] as number, letter.mark[at + 1] as number];
      halves[y * cos - x * sin < (above + below) / 2 ? 0 : 1].push(x, y);
    }
    return halves.map((half) => letterOf(Int32Array.from(half), letter.angle));
  });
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
  const usual = letters.filter((letter) => heightOf(letter) <= 1.9 * heightOf(typical ?? letter));
  const points: number[] = [];
  for (const { mark } of usual) for (const value of mark) points.push(value);
  const straight = areaAround(points, (letters[0] as Letter).angle);
  const fitted = areaAround(points, slopeOf(points, straight.angle));
  const area = heightOf(fitted) < 0.85 * heightOf(straight) ? fitted : straight;
  const fill = Math.min(1, covered / lengthOf(area));
  const score = (lengthOf(area) / heightOf(area)) * fill ** 3;
  return { ...area, marks: letters.map(({ mark }) => mark), score };
}

/** The angle of the long axis of some points, within a right angle of `near`. */
function slopeOf(points: readonly number[], near: number): number {
  let [x, y, xx, xy, yy] = [0, 0, 0, 0, 0];
  for (let at = 0; at < points.length; at += 2) {
    const [px, py] = [points[at] as number, points[at + 1] as number];
    x += px;
    y += py;
    xx += px * px;
    xy += px * py;
    yy += py * py;
  }
  const count = points.length / 2;
  const angle = Math.atan2(2 * (xy - (x * y) / count), xx - yy - (x * x - y * y) / count) / 2;
  return angle + Math.PI * Math.round((near - angle) / Math.PI);
}
