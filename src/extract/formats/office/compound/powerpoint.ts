import type { Place } from '../../../places.ts';
import type { ExtractContext, Piece } from '../../../types.ts';
import { inflated } from '../binary/carve.ts';
import { type ArtRecord, HEADER_BYTES, pictureShapes, recordsOf, storedPictures } from '../binary/office-art.ts';
import { readRecords } from '../binary/records.ts';
import { Flow } from '../flow.ts';
import { inside, within } from '../place.ts';
import type { Stream } from './stream.ts';

// Record numbers of [MS-PPT] 2.13.24.
const DOCUMENT = 1000;
const SLIDE = 1006;
const NOTES = 1008;
const NOTES_OF = 1009;
const SLIDE_ENTRY = 1011;
const MASTER = 1016;
const SHOW_SETTINGS = 1017;
const SLIDE_LIST = 4080;
const OBJECT = 4113;
const DIRECTORY = 6002;
const COMMENT = 12000;
/** A name, link or setting, and not the text of a shape. */
const LABEL = 4026;
const TEXTS: Record<number, BufferEncoding> = { 4000: 'utf16le', 4008: 'latin1', [LABEL]: 'utf16le' };
const IS_HIDDEN = 4;
/** What a list of slides holds, by its instance. */
const [SLIDES, MASTERS] = [0, 1];

const PRESENTATION: Place = { label: 'presentation' };
const SLIDE_MASTER: Place = { label: 'slide master' };
const EARLIER: Place = { label: 'earlier revision', kind: 'earlier-revision' };

const endOf = ({ offset, data }: ArtRecord): number => offset + HEADER_BYTES + data.length;

/** The records that stand in no other. */
function* outermost(bytes: Buffer): Iterable<ArtRecord> {
  let end = 0;
  for (const record of recordsOf(bytes)) {
    if (record.offset < end) continue;
    end = endOf(record);
    yield record;
  }
}

/** A quick save appends new copies of what changed, and a directory that says where each object now stands. */
class Deck {
  /** The current copy of the record that lists the slides and pictures. */
  readonly document: Buffer;
  /** The place of each slide that is shown or hidden, by its id and by the offset of its record. */
  readonly slidesById = new Map<number, Place>();
  readonly #slidesByOffset = new Map<number, Place>();
  readonly #current: Set<number>;

  constructor(records: readonly ArtRecord[]) {
    const offsets = new Map<number, number>();
    for (const { data } of records.filter(({ type }) => type === DIRECTORY)) {
      for (let at = 0; at + 4 <= data.length; at += 4) {
        const [first, count] = [data.readUInt32LE(at) & 0xfffff, data.readUInt32LE(at) >>> 20];
        for (let index = 0; index < count; index++) {
          at += 4;
          offsets.set(first + index, data.readUInt32LE(at));
        }
      }
    }
    this.#current = new Set(offsets.values());
    this.document = records.findLast(({ type }) => type === DOCUMENT)?.data ?? Buffer.alloc(0);
    const byOffset = new Map(records.map((record) => [record.offset, record.data]));
    const entriesOf = (instance: number): Buffer[] => {
      const list = [...outermost(this.document)].find((each) => each.type === SLIDE_LIST && each.instance === instance);
      return [...recordsOf(list?.data ?? Buffer.alloc(0))].flatMap(({ type, data }) =>
        type === SLIDE_ENTRY ? data : [],
      );
    };
    // The master for title slides is stored as a slide.
    for (const data of entriesOf(MASTERS))
      this.#slidesByOffset.set(offsets.get(data.readUInt32LE()) ?? -1, SLIDE_MASTER);
    for (const data of entriesOf(SLIDES)) {
      const offset = offsets.get(data.readUInt32LE()) ?? -1;
      const kind = isHiddenSlide(byOffset.get(offset)) ? 'hidden-slide' : undefined;
      const place: Place = { label: `slide ${this.slidesById.size + 1}`, kind };
      this.slidesById.set(data.readUInt32LE(12), place);
      this.#slidesByOffset.set(offset, place);
    }
  }

  placeOf({ type, offset, data }: ArtRecord): Place {
    if (type === SLIDE) return this.#slidesByOffset.get(offset) ?? inside(EARLIER, 'slide');
    if (this.#current.size > 0 && !this.#current.has(offset)) return EARLIER;
    if (type === MASTER) return SLIDE_MASTER;
    if (type !== NOTES) return PRESENTATION;
    const owner = [...recordsOf(data)].find((inner) => inner.type === NOTES_OF);
    const slide = owner && this.slidesById.get(owner.data.readUInt32LE());
    return { label: within(slide?.label, 'speaker notes'), kind: slide ? 'speaker-notes' : 'internal-name' };
  }
}

function isHiddenSlide(slide: Buffer = Buffer.alloc(0)): boolean {
  return [...outermost(slide)].some(({ type, data }) => type === SHOW_SETTINGS && (data[10] ?? 0) & IS_HIDDEN);
}

/** The text and embedded objects of a .ppt, from every save that it still holds, and then all other records. */
export async function* readPowerPoint(stream: Stream, context: ExtractContext): AsyncIterable<Piece> {
  const { bytes, folder } = stream;
  const rest = Buffer.from(bytes);
  const records = [...outermost(bytes)];
  const deck = new Deck(records);
  const pictures = storedPictures(deck.document);
  const flow = new Flow();
  let [objects, comments] = [0, 0];
  for (const outer of records) {
    const own = deck.placeOf(outer);
    const inFolder = ({ label, kind }: Place): Place => inside(folder, label, kind);
    const whole = bytes.subarray(outer.offset, endOf(outer));
    for (const { index, crop } of pictureShapes(whole)) {
      const picture = pictures[index];
      if (picture) stream.usesIn('Pictures').add(picture.delayed, picture.length, { place: inFolder(own), crop });
    }

    let place = inFolder(own === SLIDE_MASTER ? inside(own, '', 'internal-name') : own);
    let [commentEnd, listEnd] = [0, 0];
    for (const record of recordsOf(whole)) {
      const { type, instance, offset, data } = record;
      if (own === PRESENTATION && offset >= listEnd) place = inFolder(own);
      if (type === COMMENT) [comments, commentEnd] = [comments + 1, endOf(record)];
      // Older versions keep the text of a slide's placeholders in the list of slides.
      else if (type === SLIDE_LIST && instance === SLIDES && own === PRESENTATION) listEnd = endOf(record);
      else if (type === SLIDE_ENTRY && offset < listEnd)
        place = inFolder(deck.slidesById.get(data.readUInt32LE(12)) ?? EARLIER);
      else if (type === OBJECT) {
        const content = instance === 1 ? inflated(data.subarray(4)) : data;
        const label = within(folder.label, `embedded object ${++objects}`);
        yield { kind: 'child', place: label, placeKind: 'attachment', content };
      } else if (TEXTS[type]) {
        const text = data.toString(TEXTS[type]);
        flow.addLine(text, offset < commentEnd ? inComment(place, comments, record) : placeOfText(place, text, record));
      }
      if (type === OBJECT || TEXTS[type])
        rest.fill(0, outer.offset + offset + HEADER_BYTES, outer.offset + endOf(record));
    }
  }
  yield* flow.pieces();
  yield* readRecords(rest, stream.place, context);
}

/** The labels of a comment are its author, its text and the author's initials. */
const inComment = (slide: Place, number: number, { instance }: ArtRecord): Place =>
  inside(slide, `comment ${number}`, instance === 1 ? 'comment' : 'reviewer');

function placeOfText(slide: Place, text: string, { type }: ArtRecord): Place {
  // A star stands for a field, such as the slide's number.
  if (/^___PPT|^\*$/.test(text)) return inside(slide, '', 'markup');
  return type === LABEL ? inside(slide, '', 'internal-name') : slide;
}
