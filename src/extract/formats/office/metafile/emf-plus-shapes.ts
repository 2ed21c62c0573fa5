import { IDENTITY, levelling, type Matrix, multiply } from '../../geometry.ts';
import { addCurves, apply, type Drawing, matrixAt, type Point, pointsAt } from './drawing.ts';

// Numbers of [MS-EMFPLUS] 2.1.1.
const OBJECT = 0x4008;
const [FILL_POLYGON, DRAW_LINES, FILL_PATH, DRAW_PATH] = [0x400c, 0x400d, 0x4014, 0x4015];
const [SAVE, RESTORE] = [0x4025, 0x4026];
const [SET_TRANSFORM, RESET_TRANSFORM, MULTIPLY, TRANSLATE, SCALE, ROTATE] = [
  0x402a, 0x402b, 0x402c, 0x402d, 0x402e, 0x402f,
];
const [BRUSH, PATH] = [1, 3];
const [PATH_START, PATH_CURVE] = [0, 3];

// Flags.
const IS_RELATIVE = 0x800;
const APPLIES_AFTER = 0x2000;
const HAS_SHORT_POINTS = 0x4000;
const HAS_COLOUR = 0x8000;

function plusPointsAt(data: Buffer, start: number, count: number, flags: number): Point[] {
  if (flags & HAS_SHORT_POINTS) return pointsAt(data, start, count, 2);
  if (start + 8 * count > data.length) throw new RangeError('the points are cut off');
  return Array.from({ length: count }, (_, at) => [
    data.readFloatLE(start + 8 * at),
    data.readFloatLE(start + 8 * at + 4),
  ]);
}

/** A path is its points, and then a byte for each that says whether it starts an outline or ends a line or a curve. */
function outlinesOf(path: Buffer): Point[][] {
  const [count, flags] = [path.readUInt32LE(4), path.readUInt32LE(8)];
  const points = plusPointsAt(path, 12, count, flags);
  const types = path.subarray(12 + count * (flags & HAS_SHORT_POINTS ? 4 : 8));
  const outlines: Point[][] = [];
  for (let at = 0; at < count; ) {
    const type = (types[at] ?? 0) & 7;
    const taken = points.slice(at, at + (type === PATH_CURVE ? 3 : 1));
    if (type === PATH_START) outlines.push(taken);
    else if (type === PATH_CURVE) addCurves(outlines.at(-1) ?? [], taken);
    else outlines.at(-1)?.push(...taken);
    at += taken.length;
  }
  return outlines;
}

const colourAt = (data: Buffer, at: number): string => `#${data.readUIntLE(at, 3).toString(16).padStart(6, '0')}`;

function changeOf(type: number, data: Buffer): Matrix {
  if (type === MULTIPLY) return matrixAt(data, 0);
  if (type === ROTATE) return levelling(-data.readFloatLE());
  const [x, y] = [data.readFloatLE(), data.readFloatLE(4)];
  return type === TRANSLATE ? [1, 0, 0, 1, x, y] : [x, 0, 0, y, 0, 0];
}

/** Follows the EMF+ records that draw and fill outlines. */
export class PlusPathTracer {
  readonly #drawing: Drawing;
  readonly #paths = new Map<number, Point[][]>();
  readonly #colours = new Map<number, string>();
  readonly #saved = new Map<number, Matrix>();
  #transform = IDENTITY;

  constructor(drawing: Drawing) {
    this.#drawing = drawing;
  }

  follow(type: number, flags: number, data: Buffer): void {
    const id = flags & 0xff;
    if (type === OBJECT) this.#define(id, flags >> 8, data);
    else if (type === FILL_PATH) this.#fill(this.#paths.get(id) ?? [], flags, data);
    else if (type === DRAW_PATH) this.#drawing.stroke(this.#placed(this.#paths.get(id) ?? []));
    else if ((type === FILL_POLYGON || type === DRAW_LINES) && flags & IS_RELATIVE) this.#drawing.unreadShapes();
    else if (type === FILL_POLYGON) this.#fill([plusPointsAt(data, 8, data.readUInt32LE(4), flags)], flags, data);
    else if (type === DRAW_LINES)
      this.#drawing.stroke(this.#placed([plusPointsAt(data, 4, data.readUInt32LE(), flags)]));
    else if (type === SAVE) this.#saved.set(data.readUInt32LE(), this.#transform);
    else if (type === RESTORE) this.#transform = this.#saved.get(data.readUInt32LE()) ?? this.#transform;
    else if (type === SET_TRANSFORM) this.#transform = matrixAt(data, 0);
    else if (type === RESET_TRANSFORM) this.#transform = IDENTITY;
    else if ([MULTIPLY, TRANSLATE, SCALE, ROTATE].includes(type)) {
      const change = changeOf(type, data);
      this.#transform = flags & APPLIES_AFTER ? multiply(this.#transform, change) : multiply(change, this.#transform);
    }
  }

  /** The top bit of `kind` is set on an object that goes on in the next record. */
  #define(id: number, kind: number, data: Buffer): void {
    if (kind === BRUSH) this.#colours.set(id, data.readUInt32LE(4) === 0 ? colourAt(data, 8) : '#000');
    else if (kind === PATH && !(data.readUInt32LE(8) & IS_RELATIVE)) this.#paths.set(id, outlinesOf(data));
    else if ((kind & 0x7f) === PATH) this.#drawing.unreadShapes();
  }

  #fill(outlines: Point[][], flags: number, data: Buffer): void {
    const colour = flags & HAS_COLOUR ? colourAt(data, 0) : this.#colours.get(data.readUInt32LE());
    this.#drawing.fill(this.#placed(outlines), colour ?? '#000');
  }

  #placed(outlines: Point[][]): Point[][] {
    return outlines.map((points) => points.map((point) => apply(this.#transform, point)));
  }
}
