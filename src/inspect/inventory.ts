import { gapOf } from '../extract/limits.ts';
import type { Trail } from '../extract/places.ts';
import type { Sink } from '../extract/sink.ts';
import type { TextPiece } from '../extract/types.ts';
import { withoutBoilerplate } from './boilerplate.ts';
import { type HiddenItem, HiddenItems } from './hidden-items.ts';
import { KIND_ORDER } from './hidden-kinds.ts';
import { PieceNames } from './names/in-pieces.ts';
import { type NameCount, NameTally } from './names/tally.ts';
import type { PictureSeen } from './pictures.ts';
import { commentsIn, isWebPage } from './web-page.ts';

export interface InventorySettings {
  /** Draw each picture small, for the contact sheet. */
  thumbnails: boolean;
  /** How many places of a name to note in each file. */
  placesPerFile: number;
}

/** What one file names, hides and shows. Its places have no path yet. */
export interface FileInventory {
  names: NameCount[];
  hidden: HiddenItem[];
  pictureCount: number;
  /** Empty unless thumbnails were asked for. */
  pictures: PictureSeen[];
  /** There were more names or pictures than are kept. */
  isCutShort: boolean;
}

export const MOST_PICTURES = 2000;

const PLACE_KINDS = KIND_ORDER.filter((kind) => kind !== 'failed-redaction');

/** The readers of files whose text is a program's or a font's, and no author's. */
const MACHINE_READERS = new Set(['executable', 'font', 'strings']);

/** Wraps the sink of one file, and notes what passes through. */
export function takeInventory(
  inner: Sink,
  { thumbnails, placesPerFile }: InventorySettings,
): { sink: Sink; finish(): FileInventory } {
  const names = new NameTally(placesPerFile);
  const hidden = new HiddenItems(PLACE_KINDS);
  const redactions: HiddenItem[] = [];
  const pictures: PictureSeen[] = [];
  let pictureCount = 0;
  const pages = new WeakSet<Trail>();
  const machineFiles = new WeakSet<Trail>();
  let current: { piece: TextPiece; names: PieceNames } | undefined;

  /** The driver gives a piece's own text first, and then its other views. */
  function open(text: Buffer, given: TextPiece, trail: Trail): void {
    current?.names.addTo(names);
    const isPage = pages.has(trail) && given.placeKind === undefined;
    const piece = isPage && !given.sections ? { ...given, sections: commentsIn(text) } : given;
    const isMarkup = machineFiles.has(trail);
    if (!isMarkup) hidden.addText(text, piece, trail);
    current = { piece: given, names: new PieceNames(piece, text, { trail, isPage, isMarkup }) };
  }

  const sink: Sink = {
    ...inner,
    text(view, piece, trail) {
      if (!piece.secondaryReading && !piece.isRawBytes) {
        if (piece !== current?.piece) open(view.text, piece, trail);
        current?.names.read(view);
      }
      return inner.text(view, piece, trail);
    },
    finding({ place = '', text }, trail) {
      redactions.push({ kind: 'failed-redaction', outer: trail, label: place, lines: [text] });
    },
    opened(name, trail) {
      if (isWebPage(name)) pages.add(trail);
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
      if (!thumbnails || pictures.length > MOST_PICTURES) return;
      try {
        const picture = await (await import('./pictures.ts')).lookAt(piece, trail);
        if (picture) pictures.push(picture);
      } catch (error) {
        inner.gap(gapOf(error, 'picture'), trail);
      }
    },
  };

  function finish(): FileInventory {
    current?.names.addTo(names);
    // The text under a black box also comes as covered text.
    const blackedOut = redactions.map(({ lines }) => lines.join(' ')).join(' ');
    const isRepeat = ({ kind, lines }: HiddenItem): boolean =>
      kind === 'covered-text' && lines.length > 0 && lines.every((line) => blackedOut.includes(line));
    return {
      names: names.names,
      hidden: [
        ...redactions,
        ...hidden.items.flatMap((item) => (isRepeat(item) ? [] : (withoutBoilerplate(item) ?? []))),
      ],
      pictureCount,
      pictures,
      isCutShort: names.isFull || pictures.length > MOST_PICTURES,
    };
  }
  return { sink, finish };
}
