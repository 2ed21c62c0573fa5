import { owns, placeIn } from '../extract/driver.ts';
import { describeTrail, type Place, type PlaceKind, type Trail } from '../extract/places.ts';
import type { TextPiece } from '../extract/types.ts';
import { DRAFT_KINDS, factsOf, type HiddenKind } from './hidden-kinds.ts';

/** One comment, deletion, hidden slide or the like. */
export interface HiddenItem<Kind = HiddenKind> {
  kind: Kind;
  location: string;
  lines: string[];
}

/** An item keeps this many characters. Names are sought in all of it. */
export const ITEM_CHARACTERS = 4000;

/** What an item says, on one line. */
export function textOf({ lines }: HiddenItem): string {
  const text = lines.join(' | ').replace(/\s+/g, ' ');
  return text.length > ITEM_CHARACTERS ? `${text.slice(0, ITEM_CHARACTERS)}…` : text;
}

type Kind = HiddenKind & PlaceKind;

interface OpenItem extends HiddenItem<Kind> {
  size: number;
}

/** Where a label goes from a sheet, slide or picture on to a spot within it. */
const DETAIL = /(?:^|, )(?:cell [A-Z]+\d+|line \d+|paragraph \d+|text in the picture).*$|(?<=^slide \d+),.*$/;

const hasCrop = ({ hiddenAreas = [] }: Place): boolean => hiddenAreas.some(({ kind }) => kind === 'cropped-picture');

/** A piece's text as ranges of one kind of place each. */
function* rangesOf({ sections = [], placeKind }: TextPiece, size: number): Iterable<[number, number, PlaceKind?]> {
  let done = 0;
  for (const { from, to, kind } of sections) {
    if (from > done) yield [done, from, placeKind];
    yield [from, to, kind];
    done = to;
  }
  if (done < size) yield [done, size, placeKind];
}

/** Gathers the hidden content of one file on disk, as the driver delivers it. */
export class HiddenItems {
  readonly #wanted: ReadonlySet<string | undefined>;
  readonly #items = new Map<string, OpenItem>();

  constructor(wanted: readonly Kind[]) {
    this.#wanted = new Set(wanted);
  }

  get items(): HiddenItem<Kind>[] {
    return [...this.#items.values()].map(({ kind, location, lines }) => ({ kind, location, lines }));
  }

  addText(text: Buffer, piece: TextPiece, trail: Trail): void {
    if (piece.secondaryReading) return;
    const isWanted = ({ kind }: { kind?: PlaceKind }): boolean => this.#wanted.has(kind);
    const isInside = trail.some(isWanted);
    if (!isInside && !this.#wanted.has(piece.placeKind) && !piece.sections?.some(isWanted)) return;
    for (const [from, to, kind] of rangesOf(piece, text.length)) {
      if (kind === 'markup' || kind === 'internal-name' || !(isInside || this.#wanted.has(kind))) continue;
      for (let start = from, end = from; start < to; start = end + 1) {
        const lineEnd = text.subarray(start, to).indexOf(0x0a);
        end = lineEnd < 0 ? to : start + lineEnd;
        const line = text.toString('utf8', start, Math.min(end, start + 4 * ITEM_CHARACTERS)).trim();
        if (!line || line === '\u16dc' || !owns(piece, start)) continue;
        const item = this.#itemAt([...trail, placeIn(piece, start)]);
        if (!item || item.size > ITEM_CHARACTERS) continue;
        item.lines.push(line);
        item.size += line.length + 1;
      }
    }
  }

  /** Notes a file, which can be hidden content even if it holds no text. */
  addFile(trail: Trail): void {
    this.#itemAt(trail);
  }

  /** Notes a picture in a hidden place, or the part of one that is cropped off. */
  addPicture(trail: Trail): void {
    const isCropped = trail.some(hasCrop);
    this.#itemAt(isCropped ? [...trail, { label: '', kind: 'cropped-picture' }] : trail);
  }

  /** The outermost hidden step decides, but a comment on a hidden slide or in an attachment is an item of its own. */
  #itemAt(trail: Trail): OpenItem | undefined {
    let step = trail.findLastIndex(({ kind }) => this.#wanted.has(kind) && DRAFT_KINDS.some((own) => own === kind));
    if (step < 0) step = trail.findIndex(({ kind }) => this.#wanted.has(kind));
    const place = trail[step];
    if (!place) return undefined;
    const kind = place.kind as Kind;
    const label = factsOf(kind).isWhole ? place.label.replace(DETAIL, '') : place.label;
    const location = describeTrail([...trail.slice(0, step), { label }]);
    const key = `${kind}\0${location}`;
    let item = this.#items.get(key);
    if (!item) {
      item = { kind, location, lines: [], size: 0 };
      this.#items.set(key, item);
    }
    return item;
  }
}
