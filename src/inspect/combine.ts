import type { Candidate, Entry } from '../candidate/candidate.ts';
import { describeTrail } from '../extract/places.ts';
import { digits } from '../report/numbers.ts';
import type { Gap } from '../results/report.ts';
import { locationOf, textOf } from './hidden-items.ts';
import { KIND_ORDER } from './hidden-kinds.ts';
import type { HiddenContent, Inspection, Picture } from './inspection.ts';
import { type FileInventory, MOST_PICTURES } from './inventory.ts';
import { groupNames } from './names/group.ts';
import { findNamesInPath } from './names/paths.ts';
import { MOST_NAMES, NameTally } from './names/tally.ts';

const MOST_ITEMS = 100_000;
const MOST_CHARACTERS = 50_000_000;

const TOO_MUCH: Gap = {
  reason: 'limit-reached',
  message: `there is more than is listed: at most ${digits(MOST_NAMES)} spellings of names, ${digits(MOST_ITEMS)} hidden items and ${digits(MOST_PICTURES)} pictures`,
  remedy: 'Inspect fewer files at a time.',
};

const byPath = (a: { path: string }, b: { path: string }): number => (a.path < b.path ? -1 : Number(a.path > b.path));

/** Slide 9 comes before slide 10. */
function byPlace(a: HiddenContent, b: HiddenContent): number {
  const padded = ({ location }: HiddenContent) => ({
    path: location.replace(/\d+/g, (number) => number.padStart(9, '0')),
  });
  return byPath(a, b) || byPath(padded(a), padded(b));
}

/** Adds up the inventories of a candidate's files as they arrive, so that none of them has to be held. */
export class Inventories {
  readonly #names = new NameTally();
  readonly #hidden: HiddenContent[] = [];
  readonly #pictures = new Map<string, Picture>();
  pictureCount = 0;
  #characters = 0;
  #isCutShort = false;

  add({ path, past = '' }: Entry, { names, hidden, pictureCount, pictures, isCutShort }: FileInventory): void {
    const inFile = (location: string): string =>
      past ? describeTrail([{ label: past }, { label: location }]) : location;
    this.#isCutShort ||= isCutShort;
    this.pictureCount += pictureCount;
    for (const name of names) {
      for (const place of name.places) {
        Object.assign(place, { path, location: inFile(place.location) });
        if (past) place.kind = 'earlier-revision';
      }
      // Whoever opens the files as they now stand does not see their history.
      this.#names.merge(past ? { ...name, seen: 0 } : name);
    }
    for (const item of hidden) {
      const text = textOf(item);
      this.#characters += text.length;
      if (this.#hidden.length >= MOST_ITEMS || this.#characters > MOST_CHARACTERS) this.#isCutShort = true;
      else this.#hidden.push({ kind: item.kind, path, location: inFile(locationOf(item)), text });
    }
    for (const { digest, location, hidden, thumbnail } of pictures) {
      const picture = { path, location: inFile(location), hidden: hidden || past !== '', count: 1, thumbnail };
      const same = this.#pictures.get(digest);
      if (!same && this.#pictures.size >= MOST_PICTURES) this.#isCutShort = true;
      else if (!same) this.#pictures.set(digest, picture);
      else {
        const first = byPath(picture, same) < 0 ? picture : same;
        this.#pictures.set(digest, { ...first, hidden: same.hidden && picture.hidden, count: same.count + 1 });
      }
    }
  }

  addPaths({ entries, links, emptyFolders, history }: Candidate): void {
    const add = (path: string, text: string, past?: string): void => {
      const placeOf = () => ({ path, location: past ? `${past} > its path` : 'its path' });
      findNamesInPath(text, (name) => this.#names.add(name, past ? 'earlier-revision' : 'file-name', placeOf));
    };
    for (const { path, past } of entries) if (!past) add(path, path);
    for (const path of emptyFolders) add(path, path);
    for (const { path, target } of links) add(path, `${path}\n${target}`);
    for (const [path, past] of history?.paths ?? []) add(path, path, past);
  }

  lists(): Required<Pick<Inspection, 'hiddenContent' | 'names' | 'pictures' | 'gaps'>> {
    const rank = ({ kind }: HiddenContent): number => KIND_ORDER.indexOf(kind);
    return {
      hiddenContent: this.#hidden.sort((a, b) => rank(a) - rank(b) || byPlace(a, b)),
      names: groupNames(this.#names.names),
      pictures: [...this.#pictures.values()].sort((a, b) => Number(b.hidden) - Number(a.hidden) || byPath(a, b)),
      gaps: this.#isCutShort || this.#names.isFull ? [TOO_MUCH] : [],
    };
  }
}
