import { owns, placeIn } from '../extract/driver.ts';
import { gapOf } from '../extract/limits.ts';
import type { Trail } from '../extract/places.ts';
import type { Sink } from '../extract/sink.ts';
import type { Section, TextPiece } from '../extract/types.ts';
import { isInterfaceLabel, isStockValue, withoutBoilerplate } from './boilerplate.ts';
import { type HiddenItem, HiddenItems, ITEM_CHARACTERS } from './hidden-items.ts';
import { KIND_ORDER } from './hidden-kinds.ts';
import { PieceNames } from './names/in-pieces.ts';
import { byteString } from './names/mention.ts';
import { type NameCount, NameTally } from './names/tally.ts';
import type { Thumbnail } from './pictures.ts';
import { type PageType, pageTypeOf, unseenPartsOf, wordingOf } from './web-page.ts';

export interface InventorySettings {
  /** Draw each picture small, for the contact sheet. */
  thumbnails: boolean;
  /** Quote the text around a name at each of its places. */
  excerpts: boolean;
  /** How many places of a name to note in each file. */
  placesPerFile: number;
}

/** What one file names, hides and shows. Its places have no path yet. */
export interface FileInventory {
  names: NameCount[];
  hidden: HiddenItem[];
  pictureCount: number;
  /** Empty unless thumbnails were asked for. */
  pictures: Thumbnail[];
  /** There were more names, items or pictures than are kept. */
  isCutShort: boolean;
}

export const MOST_PICTURES = 2000;
export const MOST_ITEMS = 100_000;

const PLACE_KINDS = KIND_ORDER.filter((kind) => kind !== 'failed-redaction' && kind !== 'deleted-file');

/** The readers of files whose text no author wrote. */
const MACHINE_READERS = new Set(['executable', 'font', 'strings']);

/** The comments and hidden elements of a page that say something. */
function* itemsOfPage(page: string, parts: readonly Section[], piece: TextPiece, outer: Trail): Iterable<HiddenItem> {
  for (const part of parts) {
    const { kind, from } = part;
    if ((kind !== 'comment' && kind !== 'hidden-text') || !owns(piece, from)) continue;
    const text = wordingOf(page, part, 8 * ITEM_CHARACTERS);
    const isStock = kind === 'comment' ? text === '' || isStockValue(text) : isInterfaceLabel(text);
    if (!isStock) yield { kind, outer, label: placeIn(piece, from).label, lines: [text] };
  }
}

/** Wraps the sink of one file, and notes what passes through. */
export function takeInventory(inner: Sink, settings: InventorySettings): { sink: Sink; finish(): FileInventory } {
  const names = new NameTally(settings.placesPerFile);
  const hidden = new HiddenItems(PLACE_KINDS);
  const redactions: HiddenItem[] = [];
  const inPages: HiddenItem[] = [];
  const pictures: Thumbnail[] = [];
  let pictureCount = 0;
  const pageTypes = new WeakMap<Trail, PageType | undefined>();
  const machineFiles = new WeakSet<Trail>();
  let current: PieceNames | undefined;

  /** Starts on a piece. The driver gives its own text first, and then its other views. */
  function open(bytes: Buffer, piece: TextPiece, trail: Trail): PieceNames {
    current?.addTo(names);
    const text = byteString(bytes);
    const isMachineText = machineFiles.has(trail);
    if (!isMachineText) hidden.addText(bytes, piece, trail);
    const pageType = piece.sections || piece.placeKind ? undefined : pageTypes.get(trail);
    const unseenParts = pageType && unseenPartsOf(text, pageType);
    for (const item of itemsOfPage(text, unseenParts ?? [], piece, trail))
      if (inPages.length <= MOST_ITEMS) inPages.push(item);
    return new PieceNames(piece, text, { trail, isMachineText, unseenParts, excerpts: settings.excerpts });
  }

  const sink: Sink = {
    ...inner,
    text(view, piece, trail) {
      if (!piece.secondaryReading && !piece.isRawBytes) {
        if (piece !== current?.piece) current = open(view.text, piece, trail);
        current.read(view);
      }
      return inner.text(view, piece, trail);
    },
    finding({ place = '', text }, trail) {
      redactions.push({ kind: 'failed-redaction', outer: trail, label: place, lines: [text] });
    },
    opened(name, trail) {
      pageTypes.set(trail, pageTypeOf(name));
      return inner.opened?.(name, trail);
    },
    used(id, trail) {
      if (MACHINE_READERS.has(id)) machineFiles.add(trail);
      hidden.addPlace(trail);
      inner.used(id, trail);
    },
    async picture(piece, trail) {
      hidden.addPlace(trail);
      if (piece.secondaryReading) return;
      pictureCount++;
      if (!settings.thumbnails || pictures.length > MOST_PICTURES) return;
      try {
        const picture = await (await import('./pictures.ts')).thumbnailOf(piece, trail);
        if (picture) pictures.push(picture);
      } catch (error) {
        inner.gap(gapOf(error, 'picture'), trail);
      }
    },
  };

  function finish(): FileInventory {
    current?.addTo(names);
    // The text under a black box also comes as covered text.
    const blackedOut = redactions.map(({ lines }) => lines.join(' ')).join(' ');
    const isRepeat = ({ kind, lines }: HiddenItem): boolean =>
      kind === 'covered-text' && lines.length > 0 && lines.every((line) => blackedOut.includes(line));
    const items = hidden.items.flatMap((item) => (isRepeat(item) ? [] : (withoutBoilerplate(item) ?? [])));
    return {
      names: names.names,
      hidden: [...redactions, ...items, ...inPages],
      pictureCount,
      pictures,
      isCutShort: names.isFull || pictures.length > MOST_PICTURES || inPages.length > MOST_ITEMS,
    };
  }
  return { sink, finish };
}
