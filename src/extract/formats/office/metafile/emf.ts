import { hasSignature } from '../../../bytes/signature.ts';
import { CHARSET_PAGES, decodePage, UTF16, WESTERN } from '../../../charsets.ts';
import { IDENTITY, type Matrix, multiply } from '../../geometry.ts';
import { addCurves, apply, brushColour, type Drawing, matrixAt, outlinesAt, type Point, pointsAt } from './drawing.ts';
import { EmfPlus } from './emf-plus.ts';

// Record numbers of [MS-EMF] 2.1.1.
const HEADER = 1;
const [CURVES, POLYGON, POLYLINE, CURVES_TO, POLYLINES, POLYGONS] = [2, 3, 4, 5, 7, 8];
/** Each record from 2 to 8 has a twin with 16-bit points, this much further on. */
const SHORT_TWIN = 83;
const [WINDOW_SIZE, WINDOW_ORIGIN, VIEW_SIZE, VIEW_ORIGIN] = [9, 10, 11, 12];
const END = 14;
const MOVE_TO = 27;
const [SAVE, RESTORE, SET_TRANSFORM, CHANGE_TRANSFORM, SELECT] = [33, 34, 35, 36, 37];
const [NEW_BRUSH, DELETE] = [39, 40];
const LINE_TO = 54;
const [BEGIN_PATH, FILL_PATH, STROKE_AND_FILL_PATH, STROKE_PATH, CLIP_PATH] = [59, 62, 63, 64, 67];
const COMMENT = 70;
const [NEW_FONT, NARROW_TEXT, WIDE_TEXT, SMALL_TEXT] = [82, 83, 84, 108];
const BITMAPS = new Set([76, 77, 78, 79, 80, 81, 114, 116]);

const BY_GLYPH = 0x10;
const STOCK_OBJECT = 0x80000000;
const STOCK_BRUSHES = ['#fff', '#ccc', '#888', '#444', '#000', undefined];

interface State {
  transform: Matrix;
  /** The window and the viewport, by the number of the record that sets each. */
  frames: Record<number, Point | undefined>;
  colour?: string;
  page?: number;
}

/** Follows the records that draw and fill outlines. */
class PathTracer {
  state: State = { transform: IDENTITY, frames: {}, colour: '#fff' };
  readonly #drawing: Drawing;
  readonly #saved: State[] = [];
  readonly #objects = new Map<number, Partial<State>>();
  #path: Point[][] | undefined;
  /** What is drawn outside a path. */
  readonly lines: Point[][] = [];

  constructor(drawing: Drawing) {
    this.#drawing = drawing;
    for (const [index, colour] of STOCK_BRUSHES.entries()) this.#objects.set(STOCK_OBJECT + index, { colour });
  }

  /** Returns whether the record holds points and nothing else. */
  draw(type: number, record: Buffer): boolean {
    const path = this.#path ?? this.lines;
    if (type === MOVE_TO || type === LINE_TO) {
      const points = this.#placed(pointsAt(record, 8, 1, 4));
      if (type === MOVE_TO) path.push(points);
      else path.at(-1)?.push(...points);
      return true;
    }
    const [kind, size] = type > SHORT_TWIN ? [type - SHORT_TWIN, 2] : [type, 4];
    if (kind < CURVES || kind > POLYGONS) return false;
    const count = record.readUInt32LE(24);
    const isMany = kind === POLYLINES || kind === POLYGONS;
    const written = isMany ? outlinesAt(record, 32, count, 4, size) : [pointsAt(record, 28, count, size)];
    const outlines = written.map((points) => this.#placed(points));
    if (!this.#path && (kind === POLYGON || kind === POLYGONS) && this.state.colour) {
      this.#drawing.fill(outlines, this.state.colour);
      return true;
    }
    for (const points of outlines) {
      if (kind === CURVES) path.push(points.splice(0, 1));
      else if (isMany || kind === POLYGON || kind === POLYLINE) path.push([]);
      const outline = path.at(-1) ?? [];
      if (kind === CURVES || kind === CURVES_TO) addCurves(outline, points);
      else for (const point of points) outline.push(point);
    }
    return true;
  }

  follow(type: number, record: Buffer): void {
    const { state } = this;
    if (type >= WINDOW_SIZE && type <= VIEW_ORIGIN)
      state.frames = { ...state.frames, [type]: pointsAt(record, 8, 1, 4)[0] };
    else if (type === SAVE) this.#saved.push({ ...state });
    else if (type === RESTORE) this.state = this.#saved.splice(record.readInt32LE(8))[0] ?? state;
    else if (type === SELECT) Object.assign(state, this.#objects.get(record.readUInt32LE(8)));
    else if (type === NEW_FONT)
      this.#objects.set(record.readUInt32LE(8), { page: CHARSET_PAGES[record.readUInt8(35)] });
    else if (type === NEW_BRUSH) {
      this.#objects.set(record.readUInt32LE(8), { colour: brushColour(record.readUInt32LE(12), record, 16) });
    } else if (type === DELETE) this.#objects.delete(record.readUInt32LE(8));
    else if (type === SET_TRANSFORM || type === CHANGE_TRANSFORM) {
      const given = matrixAt(record, 8);
      const byMode = [given, IDENTITY, multiply(given, state.transform), multiply(state.transform, given)];
      state.transform = byMode[type === SET_TRANSFORM ? 0 : record.readUInt32LE(32)] ?? given;
    } else if (type === BEGIN_PATH) this.#path = [];
    else if ([FILL_PATH, STROKE_AND_FILL_PATH, STROKE_PATH, CLIP_PATH].includes(type)) {
      if (type <= STROKE_AND_FILL_PATH) this.#drawing.fill(this.#path ?? [], state.colour);
      else if (type === STROKE_PATH) this.#drawing.stroke(this.#path ?? []);
      this.#path = undefined;
    }
  }

  #placed(points: Point[]): Point[] {
    const { transform, frames } = this.state;
    const onDevice = (point: Point, axis: 0 | 1): number => {
      const [window, view] = [frames[WINDOW_SIZE]?.[axis] || 1, frames[VIEW_SIZE]?.[axis]];
      const scale = view ? view / window : Math.sign(window);
      return (point[axis] - (frames[WINDOW_ORIGIN]?.[axis] ?? 0)) * scale + (frames[VIEW_ORIGIN]?.[axis] ?? 0);
    };
    return points.map((point) => apply(transform, point)).map((point) => [onDevice(point, 0), onDevice(point, 1)]);
  }
}

function writeText(type: number, record: Buffer, page: number, drawing: Drawing): void {
  const isSmall = type === SMALL_TEXT;
  const [height, count] = [record.readInt32LE(isSmall ? 12 : 40), record.readUInt32LE(isSmall ? 16 : 44)];
  const options = record.readUInt32LE(isSmall ? 20 : 52);
  const start = isSmall ? (options & 0x100 ? 36 : 52) : record.readUInt32LE(48);
  const isWide = isSmall ? !(options & 0x200) : type === WIDE_TEXT;
  const text = decodePage(record.subarray(start, start + count * (isWide ? 2 : 1)), isWide ? UTF16 : page);
  if (options & BY_GLYPH) drawing.writeGlyphs(text, height);
  else drawing.write(text, height);
}

export function readEmf(bytes: Buffer, drawing: Drawing): void {
  const pen = new PathTracer(drawing);
  const plus = new EmfPlus(drawing);
  let at = 0;
  for (let type = HEADER; type !== END && at < bytes.length; ) {
    type = bytes.readUInt32LE(at);
    const size = bytes.readUInt32LE(at + 4);
    if (size < 8 || at + size > bytes.length) throw new RangeError('a record is cut off');
    const record = bytes.subarray(at, at + size);
    at += size;
    if ([NARROW_TEXT, WIDE_TEXT, SMALL_TEXT].includes(type))
      writeText(type, record, pen.state.page ?? WESTERN, drawing);
    else if (type === COMMENT && hasSignature(record, 'EMF+', 12)) plus.read(record.subarray(16));
    else if (!pen.draw(type, record)) {
      pen.follow(type, record);
      if (BITMAPS.has(type)) drawing.expectPicture(record, record.readInt32LE(12));
      drawing.rest.push(record.subarray(8));
    }
  }
  drawing.stroke(pen.lines);
  plus.endImage();
  drawing.rest.push(bytes.subarray(at));
}
