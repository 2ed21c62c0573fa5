import {
  type Area,
  areaAround,
  cornersOf,
  heightOf,
  lengthOf,
  overlapAcross,
  overlapAlong,
  unionOf,
} from './geometry.ts';
import { forNeighbours } from './neighbours.ts';
import { Sets } from './sets.ts';
import { isRightToLeft, type Layout, type Reading, type Word } from './words.ts';

/** Words that stand together on a line, in the order in which they are read. */
interface Phrase extends Area {
  words: Word[];
}

/** A word as it stands in the axes of its neighbours. */
interface Placed extends Area {
  word: Word;
  /** Words of one reading of a line have the same number. */
  attempt: number;
}

/** Lines that differ in slope by less than this, in radians, belong together. */
const SAME_WAY = 0.2;
/** What the engine makes of icons and borders. */
const ORNAMENT = /^[^\p{L}\p{N}&+\-./:#_]+$/u;

export function layOut(readings: readonly Reading[]): Layout {
  const layout: Layout = { blocks: [], rows: [], alternatives: [] };
  for (const { angle, members } of byDirection(readings)) {
    const attempts = members.map(({ words }, attempt) =>
      words.map((word): Placed => ({ ...areaAround(cornersOf(word), angle), word, attempt })),
    );
    const placed = attempts.flat();
    const beaten = beatenAmong(placed);
    const kept = placed.filter((word) => !beaten.has(word) && !ORNAMENT.test(word.word.text));
    const phrases = joined(kept, 1.2);
    layout.blocks.push(...inBlocks(phrases).map(({ words }) => words));
    layout.rows.push(...joined(kept, Infinity).map(({ words }) => words));
    // A piece of a longer word could pass for a short name.
    const isPiece = (word: Placed): boolean => lengthOf(word) < 0.8 * lengthOf(beaten.get(word) ?? word);
    const differs = (word: Placed): boolean => beaten.has(word) && !isPiece(word);
    const others = attempts
      .filter((words) => words.some(differs))
      .map((words) => phraseOf(words.filter((word) => !isPiece(word))));
    layout.alternatives.push(...withoutOverlaps(others).map((set) => set.map(({ words }) => words)));
  }
  return layout;
}

/** The longest readings set the directions, and each reading goes with the nearest of those. */
function byDirection(readings: readonly Reading[]): { angle: number; members: Reading[] }[] {
  const longestFirst = readings.toSorted((a, b) => b.words.length - a.words.length);
  const angleOf = ({ words }: Reading): number => words[0]?.angle ?? 0;
  const groups: { angle: number; members: Reading[] }[] = [];
  for (const angle of longestFirst.map(angleOf))
    if (groups.every((group) => Math.cos(group.angle - angle) < Math.cos(SAME_WAY)))
      groups.push({ angle, members: [] });
  for (const reading of longestFirst) {
    const nearness = groups.map(({ angle }) => Math.cos(angle - angleOf(reading)));
    groups[nearness.indexOf(Math.max(...nearness))]?.members.push(reading);
  }
  return groups;
}

/** The words whose pixels another attempt read better, each with that reading. */
function beatenAmong(words: readonly Placed[]): Map<Placed, Placed> {
  const rivals = new Map(words.map((word): [Placed, Placed[]] => [word, []]));
  forNeighbours(words, 0, (one, other) => {
    const [a, b] = [words[one] as Placed, words[other] as Placed];
    if (a.attempt === b.attempt || overlapAlong(a, b) < Math.min(lengthOf(a), lengthOf(b)) / 2) return;
    rivals.get(a)?.push(b);
    rivals.get(b)?.push(a);
  });
  const merit = ({ word }: Placed): number => word.confidence + 3 * Math.min(12, word.text.length);
  const beaten = new Map<Placed, Placed>();
  for (const word of words.toSorted((a, b) => merit(b) - merit(a)))
    if (!beaten.has(word)) for (const rival of rivals.get(word) ?? []) beaten.set(rival, word);
  return beaten;
}

/** Joins words on one line that are no more than `reach` heights apart. The result runs from the top down. */
function joined(words: readonly Placed[], reach: number): Phrase[] {
  const sets = new Sets(words.length);
  forNeighbours(words, reach, (one, other) => {
    const [a, b] = [words[one] as Placed, words[other] as Placed];
    if (overlapAcross(a, b) > Math.max(heightOf(a), heightOf(b)) / 2) sets.join(one, other);
  });
  return [...sets.groups()]
    .map((group) => phraseOf(group.map((index) => words[index] as Placed)))
    .sort((a, b) => a.top - b.top);
}

function phraseOf(members: readonly Placed[]): Phrase {
  const way = members.filter(({ word }) => isRightToLeft(word.text)).length > members.length / 2 ? -1 : 1;
  const words = members.toSorted((a, b) => way * (a.left - b.left)).map(({ word }) => word);
  return { ...unionOf(members), words };
}

/** Deals phrases into sets in which none overlaps another, so that no set shows one name twice. */
function withoutOverlaps(phrases: readonly Phrase[]): Phrase[][] {
  const sets: Phrase[][] = [];
  for (const phrase of phrases) {
    const overlaps = (other: Phrase): boolean =>
      overlapAlong(phrase, other) > 0 && overlapAcross(phrase, other) > Math.min(heightOf(phrase), heightOf(other)) / 2;
    const free = sets.find((set) => !set.some(overlaps));
    if (free) free.push(phrase);
    else sets.push([phrase]);
  }
  return sets;
}

/** Follows each phrase with the one right below it, into which its text may wrap. */
function inBlocks(phrases: readonly Phrase[]): Phrase[] {
  const ordered = new Set<Phrase>();
  const below = (index: number): number => {
    const phrase = phrases[index] as Phrase;
    for (let next = index + 1; next < phrases.length; next++) {
      const other = phrases[next] as Phrase;
      if (other.top > phrase.bottom + 1.5 * heightOf(phrase)) break;
      if (!ordered.has(other) && overlapAlong(phrase, other) > 0) return next;
    }
    return -1;
  };
  phrases.forEach((phrase, first) => {
    if (ordered.has(phrase)) return;
    for (let index = first; index >= 0; index = below(index)) ordered.add(phrases[index] as Phrase);
  });
  return [...ordered];
}
