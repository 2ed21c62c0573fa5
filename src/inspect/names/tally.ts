import { isSeen, type PlaceKind } from '../../extract/places.ts';
import { byPlace } from '../order.ts';
import type { NameKind, WrittenName } from './mention.ts';

export interface NamePlace {
  /** The file on disk, relative to the candidate's root. */
  path: string;
  location: string;
  kind: PlaceKind;
  /** With `excerpts`: the name in its surroundings, and where in them it starts and ends. */
  excerpt?: string;
  highlight?: [start: number, end: number];
}

/** All the mentions of one spelling. */
export interface NameCount {
  text: string;
  kind: NameKind;
  count: number;
  /** How many of them are surely written as a name. */
  sure: number;
  /** How many of them a reader sees. */
  seen: number;
  isDistinctive: boolean;
  places: NamePlace[];
}

/** How many places are kept of a name. */
export const MOST_PLACES = 20;
/** How many spellings are kept, so that memory does not grow with the input. */
export const MOST_NAMES = 200_000;

const isSamePlace = (one: NamePlace, other?: NamePlace): boolean =>
  one.location === other?.location && one.path === other.path && one.kind === other.kind;

/**
 * The places to keep: the hidden ones first, though they leave half of the room to the others. The choice does not depend
 * on the order in which threads deliver their files.
 */
export function bestPlaces(places: NamePlace[]): NamePlace[] {
  if (places.length < 2) return places;
  const sorted = places.toSorted(byPlace).filter((place, index, all) => !isSamePlace(place, all[index - 1]));
  const seen = sorted.filter(({ kind }) => isSeen(kind));
  const hidden = sorted.filter(({ kind }) => !isSeen(kind));
  return [...hidden.slice(0, MOST_PLACES - Math.min(seen.length, MOST_PLACES / 2)), ...seen].slice(0, MOST_PLACES);
}

/** Counts names by their spelling: those of one file on its thread, and those of all files on the main thread. */
export class NameTally {
  readonly #names = new Map<string, NameCount>();
  /** Set when a name had to be left out. */
  isFull = false;

  /** `mostPlaces` limits the seen places that `add` keeps of a name, and apart from them the hidden ones. */
  constructor(readonly mostPlaces = MOST_PLACES) {}

  get names(): NameCount[] {
    return [...this.#names.values()];
  }

  /** `placeOf` is called only while there is room for the place. */
  add(name: WrittenName, kind: PlaceKind, placeOf: () => Omit<NamePlace, 'kind'>): void {
    const known = this.#entryFor(name);
    if (!known) return;
    const isShown = isSeen(kind);
    const earlier = isShown ? known.seen++ : known.count - known.seen;
    known.count++;
    known.sure += Number(name.isSure);
    if (earlier >= this.mostPlaces) return;
    const place = { ...placeOf(), kind };
    if (!isSamePlace(place, known.places.at(-1))) known.places.push(place);
  }

  merge(name: NameCount): void {
    const known = this.#entryFor(name);
    if (!known) return;
    known.count += name.count;
    known.seen += name.seen;
    known.sure += name.sure;
    known.places.push(...name.places);
    if (known.places.length > 3 * MOST_PLACES) known.places = bestPlaces(known.places);
  }

  #entryFor({ text, kind, isDistinctive }: NameCount | WrittenName): NameCount | undefined {
    let known = this.#names.get(text);
    if (!known) {
      this.isFull ||= this.#names.size >= MOST_NAMES;
      if (this.isFull) return undefined;
      known = { text, kind, count: 0, sure: 0, seen: 0, isDistinctive, places: [] };
      this.#names.set(text, known);
    }
    if (known.kind === 'other' || kind === 'person') known.kind = kind;
    known.isDistinctive ||= isDistinctive;
    return known;
  }
}
