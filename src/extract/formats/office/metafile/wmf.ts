import { hasSignature } from '../../../bytes/signature.ts';
import { CHARSET_PAGES, decodePage, WESTERN } from '../../../charsets.ts';
import { brushColour, type Drawing, outlinesAt, type Point, pointsAt } from './drawing.ts';

// Record numbers of [MS-WMF] 2.1.1.1.
const END = 0;
const SELECT = 0x12d;
const DELETE = 0x1f0;
const WINDOW_SIZE = 0x20c;
const [LINE_TO, MOVE_TO] = [0x213, 0x214];
const NEW_FONT = 0x2fb;
const NEW_BRUSH = 0x2fc;
const POLYGON = 0x324;
const POLYLINE = 0x325;
const TEXT = 0x521;
const POLYGONS = 0x538;
const ESCAPE = 0x626;
const SPACED_TEXT = 0xa32;
/** The records that copy pixels, and where in each the height that they are copied to stands. */
const BITMAPS = new Map([
  [0x922, 12],
  [0x940, 12],
  [0xb23, 16],
  [0xb41, 16],
  [0xd33, 14],
  [0xf43, 18],
]);
const NEW_OTHER = new Set([0xf7, 0x142, 0x1f9, 0x2fa, 0x6ff]);

interface Tools {
  page?: number;
  colour?: string;
}

export function readWmf(bytes: Buffer, drawing: Drawing): void {
  const objects: (Tools | undefined)[] = [];
  const tools: Tools = { colour: '#fff' };
  /** Windows keeps the EMF that it converted from in a series of comments. */
  const enhanced: Buffer[] = [];
  let signs: Point = [1, 1];
  let firstFree = 0;
  const create = (object: Tools): void => {
    while (objects[firstFree]) firstFree++;
    objects[firstFree] = object;
  };
  const upright = (outlines: Point[][]): Point[][] =>
    outlines.map((points) => points.map(([x, y]) => [x * signs[0], y * signs[1]]));
  const fill = (outlines: Point[][]): void => drawing.fill(upright(outlines), tools.colour);
  const lines: Point[][] = [];
  const write = (text: Buffer, height: number): void => drawing.write(decodePage(text, tools.page ?? WESTERN), height);

  let at = (bytes[0] === 0xd7 ? 22 : 0) + 18;
  for (let type = -1; type !== END && at < bytes.length; ) {
    const size = 2 * bytes.readUInt32LE(at);
    if (size < 6 || at + size > bytes.length) throw new RangeError('a record is cut off');
    type = bytes.readUInt16LE(at + 4);
    const data = bytes.subarray(at + 6, at + size);
    at += size;
    if (type === POLYGON) fill([pointsAt(data, 2, data.readUInt16LE(), 2)]);
    else if (type === POLYGONS) fill(outlinesAt(data, 2, data.readUInt16LE(), 2, 2));
    else if (type === POLYLINE) lines.push(pointsAt(data, 2, data.readUInt16LE(), 2));
    else if (type === MOVE_TO) lines.push([[data.readInt16LE(2), data.readInt16LE()]]);
    else if (type === LINE_TO) lines.at(-1)?.push([data.readInt16LE(2), data.readInt16LE()]);
    else if (type === WINDOW_SIZE) signs = [Math.sign(data.readInt16LE(2)) || 1, Math.sign(data.readInt16LE()) || 1];
    else if (type === SELECT) Object.assign(tools, objects[data.readUInt16LE()]);
    else if (type === DELETE) {
      objects[data.readUInt16LE()] = undefined;
      firstFree = Math.min(firstFree, data.readUInt16LE());
    } else if (type === TEXT) write(data.subarray(2, 2 + data.readUInt16LE()), data.readInt16LE(data.length - 4));
    else if (type === SPACED_TEXT) {
      const start = data.readUInt16LE(6) & 6 ? 16 : 8;
      write(data.subarray(start, start + data.readUInt16LE(4)), data.readInt16LE());
    } else if (type === ESCAPE && hasSignature(data, 'WMFC', 4)) {
      enhanced.push(data.subarray(38, 38 + data.readUInt32LE(26)));
    } else {
      if (type === NEW_FONT) create({ page: CHARSET_PAGES[data.readUInt8(13)] });
      else if (type === NEW_BRUSH) create({ colour: brushColour(data.readUInt16LE(), data, 2) });
      else if (NEW_OTHER.has(type)) create({});
      else if (BITMAPS.has(type)) drawing.expectPicture(data, data.readInt16LE(BITMAPS.get(type)) * signs[1]);
      drawing.rest.push(data);
    }
  }
  drawing.stroke(upright(lines));
  if (enhanced.length > 0)
    drawing.found.push({ kind: 'child', content: Buffer.concat(enhanced), place: 'its EMF copy' });
  drawing.rest.push(bytes.subarray(at));
}
