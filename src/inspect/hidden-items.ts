import { decodeXML } from 'entities/decode';
import { owns, placeIn } from '../extract/driver.ts';
import { describeTrail, type Place, type PlaceKind, type Trail } from '../extract/places.ts';
import { BARRIER } from '../extract/text-builder.ts';
import type { TextPiece } from '../extract/types.ts';
import type { HiddenKind } from './hidden-kinds.ts';
import { linesOf } from './lines.ts';

/** One comment, deletion, hidden slide or the like. */
export interface HiddenItem<Kind = HiddenKind> {
  kind: Kind;
  /** The steps to the file or part that holds it. */
  outer: Trail;
  /** Its place in there. */
  label: string;
  lines: string[];
}

export const locationOf = ({ outer, label }: HiddenItem): string => describeTrail([...outer, { label }]);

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

/** The start of a label that names a whole slide or sheet. */
const SLIDE_OR_SHEET = /^slide \d+|^sheet .*?(?=, (?:cell [A-Z]+\d|its name|\S+\/)|$)/;
/** The end of a label that only leads to a spot within an item. */
const SPOT = /(?:^|, )(?:cell [A-Z]+\d+|line \d+|text in the picture.*)$| \S+:GPS\w+$/;

/** The label of the item that a place belongs to. A hidden slide or sheet is one item, with all that is on it. */
function itemLabelOf(label: string, kind: Kind): string {
  const isWhole = kind === 'hidden-slide' || kind === 'hidden-sheet' || kind === 'hidden-row';
  return (isWhole && SLIDE_OR_SHEET.exec(label)?.[0]) || label.replace(SPOT, '');
}

/** These kinds are left out of the text of a hidden slide or file, since its reader would not see them either. */
const NOT_CONTENT = new Set<string | undefined>(['markup', 'internal-name', 'file-name', 'alt-text-or-link']);

const hasCrop = ({ hiddenAreas = [] }: Place): boolean => hiddenAreas.some(({ kind }) => kind === 'cropped-picture');

/** Gathers the hidden content of one file on disk, as the driver delivers it. */
export class HiddenItems {
  readonly #wanted: ReadonlySet<string | undefined>;
  readonly #items = new Map<string, OpenItem>();

  constructor(wanted: readonly Kind[]) {
    this.#wanted = new Set(wanted);
  }

  get items(): HiddenItem<Kind>[] {
    return [...this.#items.values()];
  }

  addText(text: Buffer, piece: TextPiece, trail: Trail): void {
    if (piece.secondaryReading) return;
    const isWanted = ({ kind }: { kind?: PlaceKind }): boolean => this.#wanted.has(kind);
    const isInside = trail.some(isWanted);
    if (!isInside && !this.#wanted.has(piece.placeKind) && !piece.sections?.some(isWanted)) return;
    const takes = (kind?: PlaceKind): boolean => !NOT_CONTENT.has(kind) && (isInside || this.#wanted.has(kind));
    for (const { from, to } of linesOf(piece, text, takes)) {
      const line = text.toString('utf8', from, Math.min(to, from + 4 * ITEM_CHARACTERS)).trim();
      if (!line || line === BARRIER.trim() || !owns(piece, from)) continue;
      const item = this.#itemAt([...trail, placeIn(piece, from)]);
      if (!item || item.size > ITEM_CHARACTERS) continue;
      // A value within markup, such as XMP, still has its entities.
      item.lines.push(piece.placeKind === 'markup' ? decodeXML(line) : line);
      item.size += line.length + 1;
    }
  }

  /** Notes a file or a picture, which can be hidden, or cropped, although it holds no text. */
  addPlace(trail: Trail): void {
    // Some programs store an entry for each folder, such as ppt/comments/, even if it is empty.
    if (trail.at(-1)?.label.endsWith('/')) return;
    this.#itemAt(trail);
    if (trail.some(hasCrop)) this.#itemAt([...trail, { label: '', kind: 'cropped-picture' }]);
  }

  /** The innermost kind decides, so a comment in an attachment is an item of its own. A file in an attachment is not. */
  #kindOf(trail: Trail): Kind | undefined {
    const kinds = trail.flatMap(({ kind }) => (this.#wanted.has(kind) ? (kind as Kind) : []));
    return kinds.findLast((kind) => kind !== 'attachment' && kind !== 'chart-data') ?? kinds[0];
  }

  #itemAt(trail: Trail): OpenItem | undefined {
    const kind = this.#kindOf(trail);
    if (!kind) return undefined;
    const step = trail.findIndex((place) => place.kind === kind || (kind === 'cropped-picture' && hasCrop(place)));
    const label = itemLabelOf(trail[step]?.label ?? '', kind);
    const outer = trail.slice(0, step);
    const key = `${kind}\0${describeTrail([...outer, { label }])}`;
    let item = this.#items.get(key);
    if (!item) {
      item = { kind, outer, label, lines: [], size: 0 };
      this.#items.set(key, item);
    }
    return item;
  }
}
