import type { Place } from '../../../places.ts';
import type { ExtractContext, Piece } from '../../../types.ts';
import { inflated } from '../binary/carve.ts';
import { readRecords } from '../binary/records.ts';
import { inside, within } from '../place.ts';
import { Flow } from '../readings.ts';
import type { Stream } from './stream.ts';

// Record numbers of [MS-PPT] 2.13.24.
const SLIDE = 1006;
const NOTES_OF = 1009;
const SLIDE_ENTRY = 1011;
const MASTER = 1016;
const SHOW_SETTINGS = 1017;
const SLIDE_LIST = 4080;
const OBJECT = 4113;
const COMMENT = 12000;
/** A name, link or setting, and not the text of a shape. */
const LABEL = 4026;
const TEXTS: Record<number, BufferEncoding> = { 4000: 'utf16le', 4008: 'latin1', [LABEL]: 'utf16le' };
const CONTAINER = 0xf;
/** The data of an extension, which is records in its turn. */
const EXTENSION = 5003;
const IS_HIDDEN = 4;

type Scope = Place & { slide?: number };
const PRESENTATION: Scope = { label: 'presentation' };
const slideScope = (slide?: number): Scope => ({ label: `slide ${slide}`, slide });

/**
 * The text and embedded objects of a .ppt, from every save that it still holds, and then all other records. Slides
 * are numbered as they are stored, which is their order after a full save.
 */
export async function* readPowerPoint({ bytes, folder, place }: Stream, context: ExtractContext): AsyncIterable<Piece> {
  const rest = Buffer.from(bytes);
  const texts: { text: string; slide?: number; place: Place }[] = [];
  const hidden = new Set<number | undefined>();
  const numbers = new Map<number, number>();
  let [slides, objects, scopeEnd, comments, commentEnd] = [0, 0, 0, 0, 0];
  let scope: Scope = PRESENTATION;
  let isSlideList = false;
  for (let at = 0; at + 8 <= bytes.length; ) {
    const [options, type] = [bytes.readUInt16LE(at), bytes.readUInt16LE(at + 2)];
    const data = bytes.subarray(at + 8, at + 8 + bytes.readUInt32LE(at + 4));
    const [start, end] = [at + 8, at + 8 + data.length];
    if (at >= scopeEnd) [scope, scopeEnd] = [PRESENTATION, end];
    at = (options & CONTAINER) === CONTAINER || type === EXTENSION ? start : end;

    if (type === SLIDE) scope = slideScope(++slides);
    else if (type === MASTER) scope = { label: 'slide master', kind: 'internal-name' };
    else if (type === SLIDE_LIST) [scope, isSlideList] = [PRESENTATION, options >> 4 === 0];
    else if (type === SHOW_SETTINGS && (data[10] ?? 0) & IS_HIDDEN && scope.slide) hidden.add(scope.slide);
    else if (type === COMMENT) [comments, commentEnd] = [comments + 1, end];
    else if (type === NOTES_OF) {
      const slide = numbers.get(data.readUInt32LE());
      scope = {
        label: within(slide ? `slide ${slide}` : '', 'speaker notes'),
        kind: slide ? 'speaker-notes' : 'internal-name',
      };
    } else if (type === SLIDE_ENTRY && isSlideList) {
      const id = data.readUInt32LE(12);
      numbers.set(id, numbers.get(id) ?? numbers.size + 1);
      scope = slideScope(numbers.get(id));
    } else if (type === OBJECT || TEXTS[type]) {
      if (type === OBJECT) {
        const content = options >> 4 === 1 ? inflated(data.subarray(4)) : data;
        yield {
          kind: 'child',
          place: within(folder.label, `embedded object ${++objects}`),
          placeKind: 'attachment',
          content,
        };
      } else {
        const text = data.toString(TEXTS[type]);
        const outer = inside(folder, scope.label, scope.kind);
        // The labels of a comment are its author, its text and the author's initials.
        const place =
          start < commentEnd
            ? inside(outer, `comment ${comments}`, options >> 4 === 1 ? 'comment' : 'reviewer')
            : outer;
        const isSetting = type === LABEL && start >= commentEnd;
        texts.push({
          text,
          slide: scope.slide,
          place:
            isSetting || text === '*'
              ? inside(place, '', /^___PPT|^\*$/.test(text) ? 'markup' : 'internal-name')
              : place,
        });
      }
      rest.fill(0, start, end);
      at = end;
    }
  }
  const flow = new Flow();
  for (const { text, slide, place } of texts)
    flow.addLine(text, hidden.has(slide) && !place.kind ? { ...place, kind: 'hidden-slide' } : place);
  yield* flow.pieces();
  yield* readRecords(rest, place, context);
}
