import type { ExtractContext, Piece } from '../../../types.ts';
import { inflated } from '../binary/carve.ts';
import { readRecords } from '../binary/records.ts';
import { Flow, within } from '../readings.ts';
import type { Stream } from './stream.ts';

// Record numbers of [MS-PPT] 2.13.24.
const SLIDE = 1006;
const NOTES_OF = 1009;
const SLIDE_ENTRY = 1011;
const MASTER = 1016;
const SLIDE_LIST = 4080;
const OBJECT = 4113;
const TEXTS: Record<number, BufferEncoding> = { 4000: 'utf16le', 4008: 'latin1', 4026: 'utf16le' };
const CONTAINER = 0xf;

/**
 * The text and embedded objects of a .ppt, from every save that it still holds, and then all other records. Slides
 * are numbered as they are stored, which is their order after a full save.
 */
export async function* readPowerPoint({ bytes, folder, place }: Stream, context: ExtractContext): AsyncIterable<Piece> {
  const rest = Buffer.from(bytes);
  const flow = new Flow();
  const numbers = new Map<number, number>();
  let [slides, objects, scopeEnd] = [0, 0, 0];
  let scope = '';
  let isSlideList = false;
  for (let at = 0; at + 8 <= bytes.length; ) {
    const [options, type] = [bytes.readUInt16LE(at), bytes.readUInt16LE(at + 2)];
    const data = bytes.subarray(at + 8, at + 8 + bytes.readUInt32LE(at + 4));
    const [start, end] = [at + 8, at + 8 + data.length];
    if (at >= scopeEnd) [scope, scopeEnd] = ['', end];
    at = (options & CONTAINER) === CONTAINER ? start : end;

    if (type === SLIDE) scope = `slide ${++slides}`;
    else if (type === MASTER) scope = 'slide master';
    else if (type === SLIDE_LIST) [scope, isSlideList] = ['', options >> 4 === 0];
    else if (type === NOTES_OF) {
      const slide = numbers.get(data.readUInt32LE());
      scope = within(slide ? `slide ${slide}` : '', 'speaker notes');
    } else if (type === SLIDE_ENTRY && isSlideList) {
      const id = data.readUInt32LE(12);
      numbers.set(id, numbers.get(id) ?? numbers.size + 1);
      scope = `slide ${numbers.get(id)}`;
    } else if (type === OBJECT || TEXTS[type]) {
      if (type === OBJECT) {
        const content = options >> 4 === 1 ? inflated(data.subarray(4)) : data;
        yield { kind: 'child', place: within(folder, `embedded object ${++objects}`), content };
      } else flow.addLine(data.toString(TEXTS[type]), within(folder, scope || 'presentation'));
      rest.fill(0, start, end);
      at = end;
    }
  }
  yield* flow.pieces();
  yield* readRecords(rest, place, context);
}
