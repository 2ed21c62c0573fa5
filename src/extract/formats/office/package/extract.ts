import { decodeMarkup } from '../../../../io/decode.ts';
import { hasSignature } from '../../../bytes/signature.ts';
import { gapOf, MEGABYTE } from '../../../limits.ts';
import type { Place } from '../../../places.ts';
import { openSource } from '../../../source.ts';
import type { ChildPiece, ExtractContext, InputFile, Meter, Piece } from '../../../types.ts';
import { extract as readZip } from '../../archive/zip.ts';
import { readRecords } from '../binary/records.ts';
import { ENCRYPTED } from '../compound/stream.ts';
import { COMPOUND_SIGNATURE, isOfficeXml } from '../index.ts';
import { SharedStrings } from '../spreadsheet.ts';
import { readXml } from '../xml/extract.ts';
import type { Reference } from '../xml/references.ts';
import { hiddenAreasOf } from './crop.ts';
import { unmaskFont } from './fonts.ts';
import { GUIDE_PARTS, Layout } from './layout.ts';

const SHARED_STRINGS = 'xl/sharedStrings.xml';
/** The cells that use these strings give them again, with their places. */
const STRINGS_PLACE: Place = { label: 'shared strings', kind: 'markup' };
const FONT = /\.(odttf|ttf|otf|woff2?)$/i;
/** Parts that are plain binary records: printer settings, controls, toolbars, caches, and all of an .xlsb. */
const RECORDS =
  /(printerSettings|activeX|attachedToolbars|customProperty|vbaProjectSignature\w*)\d*\.bin$|^xl\/(?!embeddings|media).*\.bin$|(^|\/)layout-cache$|\.sigs$|^\[trash\]\//i;

const BINARY_CELLS = /^xl\/(sharedStrings|workbook|comments\d*|worksheets\/\w+)\.bin$/;

/** A part is read after those that may use it, which tell where it stands: slides, then their charts, then pictures. */
const ROUNDS = [/^(?!.*\/(charts|drawings|diagrams)\/).*\.xml$/, /\/drawings\/.*\.[xv]ml$/, /\.xml$/];

function roundOf(piece: Piece): number {
  const round = isEntry(piece) ? ROUNDS.findIndex((pattern) => pattern.test(piece.name)) : -1;
  return round < 0 ? ROUNDS.length : round;
}

type Entry = ChildPiece & { name: string };

const isEntry = (piece: Piece): piece is Entry => piece.kind === 'child' && Boolean(piece.name);

/**
 * OOXML, OpenDocument and EPUB. The zip reader accounts for every byte; this gives the parts their places, and reads
 * those that cannot be read alone. Any other part stays a child.
 */
export async function* extract(source: InputFile, context: ExtractContext, meter: Meter): AsyncIterable<Piece> {
  const { limits } = context;
  async function* opened(entry: Entry, read: (part: InputFile) => AsyncIterable<Piece>): AsyncIterable<Piece> {
    const part = await openSource(entry.name, meter(entry.content), limits);
    let thrown: unknown;
    try {
      yield* read(part);
    } catch (error) {
      thrown = error;
    }
    const failure = (await part.close()) ?? thrown;
    if (failure) yield { ...gapOf(failure, 'part'), place: entry.name };
  }

  // Cells refer to strings, and parts get their names, from parts that may come after them.
  const guides = new Map<string, string>();
  const strings = new SharedStrings();
  let held = 0;
  let stringsAt = -1;
  let index = 0;
  for await (const entry of readZip(source, context)) {
    index++;
    if (!isEntry(entry)) continue;
    const { name } = entry;
    if (name === SHARED_STRINGS && stringsAt < 0) {
      stringsAt = index;
      const part = { name, place: STRINGS_PLACE, onString: (text: string) => void strings.texts.push(text) };
      for await (const piece of opened(entry, (xml) => readXml(xml, part, context)))
        yield { ...piece, secondaryReading: true };
    } else if (GUIDE_PARTS.test(name) && held < limits.fileMegabytes * MEGABYTE) {
      const part = await openSource(name, meter(entry.content), limits);
      const bytes = await part.bytes();
      held += bytes.length;
      guides.set(name, decodeMarkup(bytes));
    }
  }
  const layout = new Layout(guides);

  let isLocked = false;
  for (let round = 0; round <= ROUNDS.length; round++) {
    index = 0;
    for await (const piece of readZip(source, context)) {
      if (++index === stringsAt || roundOf(piece) !== round) continue;
      if (!isEntry(piece)) yield piece;
      else if (layout.isEncrypted(piece.name)) isLocked = true;
      else yield* opened(piece, (part) => readPart(piece, part, layout, strings, context));
    }
  }
  yield* strings.unused('');
  if (isLocked) yield ENCRYPTED;
}

async function* readPart(
  entry: Entry,
  part: InputFile,
  layout: Layout,
  strings: SharedStrings,
  context: ExtractContext,
): AsyncIterable<Piece> {
  const { name } = entry;
  const isXml = isOfficeXml(part.head);
  const isRecords = RECORDS.test(name) && !hasSignature(part.head, COMPOUND_SIGNATURE);
  if (isXml || isRecords) yield { kind: 'text', text: name, place: `${name} > its name`, placeKind: 'markup' };
  if (isXml) {
    const references: Reference[] = [];
    const place: Place = entry.place ? { label: entry.place, kind: 'leftover' } : layout.placeOf(name);
    yield* readXml(part, { name, place, strings, references, styles: layout.styles }, context);
    layout.noteUses(name, references);
  } else if (isRecords) {
    yield* readRecords(await part.bytes(), name, context, BINARY_CELLS.test(name) ? 'body' : 'markup');
  } else if (FONT.test(name)) {
    const keys = [name.replace(/^.*\/|\.\w+$/g, ''), ...layout.fontKeys()];
    yield { ...entry, content: unmaskFont(await part.bytes(), keys), placeKind: 'markup' };
  } else {
    const { label, kind } = layout.placeOfFile(name);
    yield {
      ...entry,
      content: part.chunks(),
      place: entry.place ?? label,
      placeKind: entry.placeKind ?? kind,
      hiddenAreas: hiddenAreasOf(layout.usesOf(name), part.head),
      fallback: name.endsWith('.fntdata') ? 'strings' : entry.fallback,
    };
  }
}
