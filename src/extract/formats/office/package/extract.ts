import { decodeMarkup } from '../../../../io/decode-markup.ts';
import { hasSignature } from '../../../bytes/signature.ts';
import { gapOf, MEGABYTE } from '../../../limits.ts';
import type { Place, PlaceKind } from '../../../places.ts';
import { openSource } from '../../../source.ts';
import type { ChildPiece, ExtractContext, InputFile, Meter, Piece } from '../../../types.ts';
import { readEntries } from '../../archive/zip.ts';
import { readRecords } from '../binary/records.ts';
import { ENCRYPTED } from '../compound/stream.ts';
import { placeOfUses } from '../picture-uses.ts';
import { COMPOUND_SIGNATURE, isOfficeXml } from '../signatures.ts';
import { SharedStrings } from '../spreadsheet.ts';
import { readXml } from '../xml/extract.ts';
import type { Reference } from '../xml/references.ts';
import { cropOfClip } from './crop.ts';
import { unmaskFont } from './fonts.ts';
import { INDEX_PARTS, kindByPath, PackageLayout } from './layout.ts';

const SHARED_STRINGS = /^xl\/sharedStrings\.xml$/;
/** The cells that use these strings give them again, with their places. */
const STRINGS_PLACE: Place = { label: 'shared strings', kind: 'markup' };
const FONT = /\.(odttf|ttf|otf|woff2?)$/i;
/** Parts that are plain binary records: printer settings, controls, toolbars, caches, and all of an .xlsb. */
const RECORDS =
  /(printerSettings|activeX|attachedToolbars|customProperty|vbaProjectSignature\w*)\d*\.bin$|^xl\/(?!embeddings|media).*\.bin$|(^|\/)layout-cache$|\.sigs$|^\[trash\]\//i;

const BINARY_KINDS: readonly (readonly [RegExp, PlaceKind])[] = [
  [/^xl\/(sharedStrings|workbook|worksheets\/\w+)\.bin$/, 'body'],
  [/^xl\/comments\d*\.bin$/, 'comment'],
];

/** A part is read after those that refer to it: strings before cells, and slides before their charts and pictures. */
const READING_ORDER = [
  SHARED_STRINGS,
  /^(?!.*\/(charts|drawings|diagrams)\/).*\.xml$/,
  /\/drawings\/.*\.[xv]ml$/,
  /\.xml$/,
  /^/,
];

type Entry = ChildPiece & { name: string };

const isEntry = (piece: Piece): piece is Entry => piece.kind === 'child' && Boolean(piece.name);

/**
 * OOXML, OpenDocument and EPUB. The zip reader accounts for every byte; this gives the parts their places, and reads
 * those that cannot be read alone. Any other part stays a child.
 */
export async function* extract(source: InputFile, context: ExtractContext, meter: Meter): AsyncIterable<Piece> {
  const layout = new PackageLayout(await readIndexParts(source, context, meter));
  const strings = new SharedStrings();
  let isLocked = false;
  for (const stage of READING_ORDER) {
    const isInStage = (name: string): boolean => READING_ORDER.find((pattern) => pattern.test(name)) === stage;
    for await (const piece of readEntries(source, context, isInStage)) {
      // A zip that declares too much is refused whole.
      if (piece.kind === 'gap' && piece.reason === 'limit-reached') return yield piece;
      if (!isEntry(piece)) yield piece;
      else if (layout.isEncrypted(piece.name)) {
        isLocked = true;
        yield { kind: 'account', covers: piece.covers };
      } else {
        const part = await openSource(piece.name, meter(piece.content), context.limits);
        let thrown: unknown;
        try {
          yield* readPart(piece, part, layout, strings, context);
        } catch (error) {
          thrown = error;
        }
        const failure = (await part.close()) ?? thrown;
        if (failure) yield { ...gapOf(failure, 'part'), place: piece.name };
        yield { kind: 'account', covers: piece.covers };
      }
    }
  }
  yield* strings.unused('');
  if (isLocked) yield ENCRYPTED;
}

async function readIndexParts(source: InputFile, context: ExtractContext, meter: Meter): Promise<Map<string, string>> {
  const indexParts = new Map<string, string>();
  let held = 0;
  for await (const entry of readEntries(source, context, (name) => INDEX_PARTS.test(name))) {
    if (!isEntry(entry) || held > context.limits.fileMegabytes * MEGABYTE) continue;
    const part = await openSource(entry.name, meter(entry.content), context.limits);
    // An index part is read again with the others, and its damage is reported then.
    const bytes = await part.bytes().catch(() => Buffer.alloc(0));
    held += bytes.length;
    indexParts.set(entry.name, decodeMarkup(bytes));
  }
  return indexParts;
}

async function* readPart(
  entry: Entry,
  part: InputFile,
  layout: PackageLayout,
  strings: SharedStrings,
  context: ExtractContext,
): AsyncIterable<Piece> {
  const { name } = entry;
  const isXml = isOfficeXml(part.head);
  const isRecords = RECORDS.test(name) && !hasSignature(part.head, COMPOUND_SIGNATURE);
  if (isXml || isRecords) yield { kind: 'text', text: name, place: `${name} > its name`, placeKind: 'markup' };
  if (isXml && SHARED_STRINGS.test(name)) {
    const onString = (text: string): void => void strings.texts.push(text);
    for await (const piece of readXml(part, { name, place: STRINGS_PLACE, onString }, context))
      yield { ...piece, secondaryReading: true };
  } else if (isXml) {
    const references: Reference[] = [];
    const place: Place = entry.place ? { label: entry.place, kind: 'leftover' } : layout.placeOf(name);
    yield* readXml(
      part,
      { name, place, strings, references, styles: layout.styles, slideSize: layout.slideSize },
      context,
    );
    layout.noteUses(name, references);
  } else if (isRecords) {
    yield* readRecords(await part.bytes(), name, context, {
      kind: BINARY_KINDS.find(([pattern]) => pattern.test(name))?.[1],
    });
  } else if (FONT.test(name)) {
    const keys = [name.replace(/^.*\/|\.\w+$/g, ''), ...layout.fontKeys()];
    yield { ...entry, content: unmaskFont(await part.bytes(), keys), placeKind: 'markup' };
  } else {
    const uses = layout.usesOf(name).map((use) => ({ ...use, crop: use.crop ?? cropOfClip(use.clip, part.head) }));
    const { place, placeKind, hiddenAreas } = placeOfUses(uses, name);
    yield {
      ...entry,
      content: part.chunks(),
      place: entry.place ?? place,
      placeKind: entry.placeKind ?? placeKind ?? kindByPath(name),
      hiddenAreas,
      fallback: name.endsWith('.fntdata') ? 'strings' : entry.fallback,
    };
  }
}
