import { decodePage, readUndeclared, UTF16, WESTERN } from '../../../charsets.ts';
import type { Place } from '../../../places.ts';
import { lastAtMost } from '../../../text-builder.ts';
import type { ExtractContext, Piece } from '../../../types.ts';
import { readRecords } from '../binary/records.ts';
import { DELETED, Flow, Flows, HIDDEN, INSERTED, markedPlace } from '../flow.ts';
import { inside, paragraphLabel, within } from '../place.ts';
import { UNSET } from '../stock-names.ts';
import type { Stream } from './stream.ts';
import { type Anchor, notePictures } from './word-pictures.ts';

// Offsets and numbers are those of [MS-DOC].
const WORD_97 = 0xc0;
const STORY_LENGTHS = 0x4c;
const FORMAT_PAGES = 0xfa;
const PARAGRAPH_PAGES = 0x102;
const PIECE_TABLE = 0x1a2;
const SHAPE_ANCHORS = 0x1da;
const DRAWINGS = 0x22a;
const PICTURE_LOCATION = 0x6a03;
const PAGE_BYTES = 512;
const STORIES = ['', 'footnotes', 'headers and footers', 'macros', 'comments', 'endnotes', 'text boxes', 'headers'];
/** Lists of people and paths: where the file's header points to each, and the bytes before its first string. */
const LISTS: readonly (readonly [pointer: number, header: number, place: Place])[] = [
  [0x1ba, 0, { label: 'comment author', kind: 'reviewer' }],
  [0x232, 6, { label: 'author of a tracked change', kind: 'reviewer' }],
  [0x2d2, 6, { label: 'saved by', kind: 'property' }],
];
const MARKS: Record<number, number> = { 2048: DELETED, 2049: INSERTED, 2108: HIDDEN };
/** The size of a property's value by the top three bits of its number. Zero stands for "its first byte says". */
const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, 0, 3];

const [FIELD_BEGIN, FIELD_RESULT, FIELD_END] = ['\x13', '\x14', '\x15'];
const [PICTURE_MARK, COMMENT_MARK, SHAPE_MARK] = ['\x01', '\x05', '\x08'];
/** Optional hyphens, and the anchors of notes, comments and floating shapes, may stand inside a word. */
const ZERO_WIDTH_MARKS = new Set(['\x1f', '\x02', COMMENT_MARK, SHAPE_MARK]);

/** What the formatting of some characters says of them. */
interface Formatting {
  marks: number;
  /** For a picture's mark, the offset of the picture in the Data stream. */
  picture?: number;
}

interface CharacterRun extends Formatting {
  text: string;
  /** The number of characters before it in the document. */
  position: number;
  /** Whether the paragraph that ends at an index of the text is a heading. */
  endsHeading(index: number): boolean;
}

/** The text of a .doc in reading order, which a fast save scatters, and then all else in its main stream. */
export async function* readWord(stream: Stream, context: ExtractContext): AsyncIterable<Piece> {
  const { bytes } = stream;
  const rest = Buffer.from(bytes);
  if (bytes.readUInt16LE(2) >= WORD_97) {
    const table = stream.sibling(bytes.readUInt16LE(10) & 0x200 ? '1Table' : '0Table') ?? Buffer.alloc(0);
    const anchors: Anchor[] = [];
    yield* flowsOf(runsOf(bytes, table, rest), stream, anchors).pieces();
    notePictures(anchors, stream, tableAt(bytes, table, SHAPE_ANCHORS), tableAt(bytes, table, DRAWINGS));
    yield* peopleIn(bytes, table, stream.folder).pieces();
  } else {
    // Word 95 and older keep plain text, in the code page of the machine that saved it.
    const text = readUndeclared(bytes.subarray(bytes.readUInt32LE(24), bytes.readUInt32LE(28)), context.scripts);
    yield {
      kind: 'text',
      text: text.replaceAll('\x1f', ''),
      place: within(stream.folder.label, 'text'),
      placeKind: stream.folder.kind,
    };
  }
  yield* readRecords(rest, stream.place, context, { uses: stream.usesIn(stream.name) });
}

function peopleIn(main: Buffer, table: Buffer, folder: Place): Flow {
  const flow = new Flow();
  for (const [pointer, header, { label, kind }] of LISTS) {
    const list = tableAt(main, table, pointer);
    for (let at = header; at + 2 < list.length; at += 2 + 2 * list.readUInt16LE(at)) {
      const name = list.toString('utf16le', at + 2, at + 2 + 2 * list.readUInt16LE(at));
      flow.addSeparately(name, inside(folder, label, UNSET.test(name) ? 'markup' : kind));
    }
  }
  return flow;
}

function flowsOf(runs: Iterable<CharacterRun>, { bytes, folder }: Stream, anchors: Anchor[]): Flows {
  const storyStarts = [0];
  for (const index of STORIES.keys()) {
    storyStarts.push((storyStarts[index] ?? 0) + bytes.readUInt32LE(STORY_LENGTHS + 4 * index));
  }
  const flows = new Flows();
  const isCode: boolean[] = [];
  let [paragraph, comments] = [1, 0];
  let [heading, line] = ['', ''];
  for (const { text, marks, picture, position, endsHeading } of runs) {
    for (const { 0: token, index } of text.matchAll(/\p{Cc}|\P{Cc}+/gu)) {
      const story = STORIES[lastAtMost(storyStarts, position + index)];
      if (story === 'comments' && token === COMMENT_MARK) comments++;
      const place = inside(
        folder,
        story === 'comments' ? `comment ${Math.max(1, comments)}` : story || paragraphLabel(paragraph, heading),
        story === 'comments' ? 'comment' : undefined,
      );
      if (token === PICTURE_MARK || token === SHAPE_MARK)
        anchors.push({ place: markedPlace(place, marks), position: position + index, picture });
      if (token === FIELD_BEGIN) isCode.push(true);
      else if (token === FIELD_RESULT || token === FIELD_END) {
        isCode.pop();
        if (token === FIELD_RESULT) isCode.push(false);
        flows.get('codes').endLine();
      } else if (isCode.at(-1)) flows.get('codes').add(token, inside(place, 'field code', 'internal-name'), marks);
      else if (!ZERO_WIDTH_MARKS.has(token)) flows.get('text').add(token < ' ' ? '\n' : token, place, marks);
      if (token >= ' ' && !isCode.at(-1) && !(marks & (DELETED | HIDDEN))) line += token;
      if (token !== '\r' && token !== '\x07') continue;
      if (line.trim() && endsHeading(index)) heading = line;
      paragraph++;
      line = '';
    }
  }
  return flows;
}

function tableAt(main: Buffer, table: Buffer, pointer: number): Buffer {
  const start = main.readUInt32LE(pointer);
  return table.subarray(start, start + main.readUInt32LE(pointer + 4));
}

/** Follows the piece table, cutting wherever the marks change, and blanks in `rest` what it has read. */
function* runsOf(main: Buffer, table: Buffer, rest: Buffer): Iterable<CharacterRun> {
  const { starts, formats } = formattedRanges(main, tableAt(main, table, FORMAT_PAGES));
  const headings = headingEnds(main, tableAt(main, table, PARAGRAPH_PAGES));
  let pieces = tableAt(main, table, PIECE_TABLE);
  while (pieces[0] === 1) pieces = pieces.subarray(3 + pieces.readUInt16LE(1));
  const count = (pieces.readUInt32LE(1) - 4) / 12;
  let total = 0;
  for (let index = 0; index < count; index++) {
    const position = pieces.readUInt32LE(5 + 4 * index);
    const pointer = pieces.readUInt32LE(5 + 4 * (count + 1) + 8 * index + 2);
    const [start, width] = pointer & 0x40000000 ? [(pointer & 0x3fffffff) >>> 1, 1] : [pointer, 2];
    const end = start + width * (pieces.readUInt32LE(9 + 4 * index) - position);
    total += end - start;
    if (end < start || end > main.length || total > 2 * main.length) throw new RangeError('text past the stream');
    rest.fill(0, start, end);
    for (let at = start, range = lastAtMost(starts, start); at < end; range++) {
      const next = starts[range + 1] ?? end;
      const to = Math.max(at, Math.min(end, next - ((next - start) % width)));
      const text = decodePage(main.subarray(at, to), width === 1 ? WESTERN : UTF16);
      const from = at;
      const endsHeading = (index: number): boolean => headings.has(from + (index + 1) * width);
      yield { text, marks: 0, ...formats[range], position: position + (at - start) / width, endsHeading };
      at = to;
    }
  }
}

/** The pages of formatting that an index lists. Each begins with the offsets of its runs and ends with their count. */
function* pagesOf(main: Buffer, index: Buffer): Iterable<Buffer> {
  const count = (index.length - 4) / 8;
  for (let at = 0; at < count; at++)
    yield main.subarray((index.readUInt32LE(4 * (count + 1 + at)) & 0x3fffff) * PAGE_BYTES);
}

/** The offset after each paragraph in one of the styles 1 to 9, which are the headings. */
function headingEnds(main: Buffer, pages: Buffer): Set<number> {
  const ends = new Set<number>();
  for (const page of pagesOf(main, pages)) {
    const runs = page[PAGE_BYTES - 1] ?? 0;
    for (let run = 0; run < runs; run++) {
      const at = 2 * (page[4 * (runs + 1) + 13 * run] ?? 0);
      const style = at > 0 && at + 4 <= page.length ? page.readUInt16LE(at + (page[at] ? 1 : 2)) : 0;
      if (style >= 1 && style <= 9) ends.add(page.readUInt32LE(4 * run + 4));
    }
  }
  return ends;
}

/** The offsets at which text begins or ceases to be inserted, deleted, hidden or a picture. */
function formattedRanges(main: Buffer, pages: Buffer): { starts: number[]; formats: Formatting[] } {
  const starts = [0];
  const formats: Formatting[] = [{ marks: 0 }];
  for (const page of pagesOf(main, pages)) {
    const runs = page.readUInt8(PAGE_BYTES - 1);
    for (let run = 0; run < runs; run++) {
      const at = 2 * page.readUInt8(4 * (runs + 1) + run);
      const found = formattingOf(page.subarray(at + 1, at === 0 ? 0 : at + 1 + page.readUInt8(at)));
      const [start, last] = [page.readUInt32LE(4 * run), formats.at(-1)];
      if ((found.marks === last?.marks && found.picture === last.picture) || start < (starts.at(-1) ?? 0)) continue;
      starts.push(start);
      formats.push(found);
    }
  }
  return { starts, formats };
}

function formattingOf(properties: Buffer): Formatting {
  const format: Formatting = { marks: 0 };
  for (let at = 0; at + 2 < properties.length; ) {
    const [property, value] = [properties.readUInt16LE(at), properties.readUInt8(at + 2)];
    if (value & 1) format.marks |= MARKS[property] ?? 0;
    if (property === PICTURE_LOCATION && at + 6 <= properties.length) format.picture = properties.readUInt32LE(at + 2);
    at += 2 + (OPERAND_BYTES[property >> 13] || 1 + value);
  }
  return format;
}
