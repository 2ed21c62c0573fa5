import { type Candidate, type Entry, isBlob } from '../candidate/candidate.ts';
import { digits } from '../report/numbers.ts';
import { IN_PATH, joinPlaces } from '../results/raw-finding.ts';
import type { Gap } from '../results/report.ts';
import { remedyOf } from '../results/wording.ts';
import { type HiddenItem, locationOf, textOf } from './hidden-items.ts';
import { KIND_ORDER } from './hidden-kinds.ts';
import type { HiddenContent, Inspection, Picture } from './inspection.ts';
import { type FileInventory, MOST_ITEMS, MOST_PICTURES } from './inventory.ts';
import { groupNames } from './names/group.ts';
import { byteString } from './names/mention.ts';
import { findNamesInPath } from './names/paths.ts';
import { MOST_NAMES, NameTally } from './names/tally.ts';
import { byPlace } from './order.ts';

const MOST_CHARACTERS = 50_000_000;

const TOO_MUCH: Gap = {
  reason: 'limit-reached',
  message: `there is more than is listed: at most ${digits(MOST_NAMES)} spellings of names, ${digits(MOST_ITEMS)} hidden items and ${digits(MOST_PICTURES)} pictures`,
  remedy: 'Inspect fewer files at a time.',
};

/** The step that removes an item, as a scan would word it. */
function remedyFor({ kind, outer: trail, label }: HiddenItem, path: string, commit?: string): string {
  const isPlace = kind !== 'failed-redaction' && kind !== 'deleted-file';
  const place = { path, commit, trail, spot: { label, kind: isPlace ? kind : undefined } };
  return remedyOf({ rule: kind === 'failed-redaction' ? kind : 'hidden-content', place });
}

const keyOf = ({ kind, path, text }: HiddenContent): string => `${kind}\0${path}\0${text}`;

/** Adds up the inventories of a candidate's files as they arrive, so that none of them has to be held. */
export class Inventories {
  readonly #names = new NameTally();
  readonly #inTree: HiddenContent[] = [];
  /** An item that many versions of a file have is kept once. */
  readonly #inHistory = new Map<string, HiddenContent>();
  readonly #pictures = new Map<string, Picture>();
  pictureCount = 0;
  #characters = 0;
  #isCutShort = false;

  readonly #presentBlobs: ReadonlySet<string>;
  readonly #presentPaths: ReadonlySet<string>;

  /** `present` has the files as they now stand. What only other versions hold is hidden from a reader. */
  constructor(present: readonly Entry[]) {
    this.#presentBlobs = new Set(present.flatMap(({ file }) => (isBlob(file) ? file.id : [])));
    this.#presentPaths = new Set(present.map(({ path }) => path));
  }

  add({ path, past, file }: Entry, { names, hidden, pictureCount, pictures, isCutShort }: FileInventory): void {
    const isGone = past !== undefined && !(isBlob(file) && this.#presentBlobs.has(file.id));
    this.#isCutShort ||= isCutShort;
    this.pictureCount += pictureCount;
    for (const name of names) {
      for (const place of name.places) {
        Object.assign(place, { path, location: joinPlaces(past, place.location) });
        if (isGone) place.kind = 'earlier-revision';
      }
      this.#names.merge(isGone ? { ...name, seen: 0 } : name);
    }
    for (const item of hidden) this.#addItem(item, path, past);
    for (const { digest, location, hidden, thumbnail } of pictures) {
      const isHidden = hidden || isGone;
      this.#addPicture(digest, { path, location: joinPlaces(past, location), hidden: isHidden, count: 1, thumbnail });
    }
  }

  #addItem(item: HiddenItem, path: string, past?: string): void {
    const { kind } = item;
    const location = joinPlaces(past, locationOf(item));
    const content = { kind, path, location, text: textOf(item), remedy: remedyFor(item, path, past) };
    const same = past ? this.#inHistory.get(keyOf(content)) : undefined;
    if (same) {
      if (byPlace(content, same) < 0) same.location = location;
      return;
    }
    this.#characters += content.text.length;
    const isFull = this.#inTree.length + this.#inHistory.size >= MOST_ITEMS || this.#characters > MOST_CHARACTERS;
    if (isFull) this.#isCutShort = true;
    else if (past) this.#inHistory.set(keyOf(content), content);
    else this.#inTree.push(content);
  }

  #addPicture(digest: string, picture: Picture): void {
    const same = this.#pictures.get(digest);
    if (same) {
      const first = byPlace(picture, same) < 0 ? picture : same;
      this.#pictures.set(digest, { ...first, hidden: same.hidden && picture.hidden, count: same.count + 1 });
    } else if (this.#pictures.size < MOST_PICTURES) this.#pictures.set(digest, picture);
    else this.#isCutShort = true;
  }

  /** Adds the names in paths, and the files that history has and the tree does not. */
  addPaths({ entries, links, emptyFolders, history }: Candidate): void {
    const add = (path: string, text: string, past?: string): void => {
      const placeOf = () => ({ path, location: joinPlaces(past, IN_PATH.label) });
      const kind = past ? 'earlier-revision' : 'file-name';
      findNamesInPath(byteString(Buffer.from(text)), (name) => this.#names.add(name, kind, placeOf));
    };
    for (const { path, past } of entries) if (!past) add(path, path);
    for (const path of emptyFolders) add(path, path);
    for (const { path, target } of links) add(path, `${path}\n${target}`);
    for (const [path, past] of history?.paths ?? []) {
      const isGone = !this.#presentPaths.has(path);
      add(path, path, isGone ? past : undefined);
      if (isGone) this.#addItem({ kind: 'deleted-file', outer: [], label: '', lines: [] }, path, past);
    }
  }

  lists(): Required<Pick<Inspection, 'hiddenContent' | 'names' | 'pictures' | 'gaps'>> {
    const rank = ({ kind }: HiddenContent): number => KIND_ORDER.indexOf(kind);
    if (this.#inHistory.size > 0) for (const item of this.#inTree) this.#inHistory.delete(keyOf(item));
    return {
      hiddenContent: [...this.#inTree, ...this.#inHistory.values()].sort((a, b) => rank(a) - rank(b) || byPlace(a, b)),
      names: groupNames(this.#names.names),
      pictures: [...this.#pictures.values()].sort((a, b) => Number(b.hidden) - Number(a.hidden) || byPlace(a, b)),
      gaps: this.#isCutShort || this.#names.isFull ? [TOO_MUCH] : [],
    };
  }
}
