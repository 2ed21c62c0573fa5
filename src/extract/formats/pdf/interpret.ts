import { GapError } from '../../limits.ts';
import {
  boxAround,
  type Contour,
  IDENTITY,
  intersect,
  lineTo,
  type Matrix,
  matrixOf,
  multiply,
  rectangle,
  unite,
} from '../geometry.ts';
import { lightnessOf, spaceOf } from './colour.ts';
import { bytesOf, core, dictOf, isStream, nameOf, numbersAt, offsetOf, watchForLoss } from './core.ts';
import type { Dict, PdfStream, XRef } from './core-types.ts';
import type { Fonts } from './fonts.ts';
import { initialState, paintOf, type State, TextCursor } from './graphics-state.ts';
import { isLayerOff } from './layers.ts';
import { glyphsOf, type Marks, type Path } from './marks.ts';
import { textOf, visitTexts } from './syntax.ts';
import { entryOf, Operations } from './tokens.ts';

/** What the content streams of one revision share. */
export interface Scope {
  xref: XRef;
  fonts: Fonts;
  /** The offsets of the streams that have been read, in any revision. */
  done: Set<number>;
}

/** Forms that each draw others several times can multiply without end. */
const MAX_OPERATIONS = 8_000_000;
const MAX_MARKS = 1_000_000;
const MAX_SAVED = 50_000;
/** Drawing a form takes about as long as this many plain operations. */
const FORM_COST = 15;
const TOO_MANY_OPERATIONS = {
  kind: 'gap',
  reason: 'limit-reached',
  detail: 'a page draws more than can be followed',
} as const;

const NEWLINE = Buffer.from('\n');

/** Follows content streams and records their marks. Nothing is left out for being hidden, clipped or off the page. */
export class Interpreter {
  readonly #scope: Scope;
  readonly #marks: Marks;
  readonly #cursor: TextCursor;
  readonly #fetched = new Map<unknown, unknown>();
  readonly #openForms = new Set<number>();
  readonly #spans: { from: number; actualText: unknown; isOff: boolean }[] = [];
  #state = initialState(IDENTITY);
  #saved: State[] = [];
  #resources = core.Dict.empty;
  #contours: Contour[] = [];
  #clipping = false;
  #operations = 0;
  #strayWords = false;
  readonly #keep = (raw: string, _key = '', isName = false): void => void this.#marks.notes.set(raw, isName);

  constructor(scope: Scope, marks: Marks) {
    this.#scope = scope;
    this.#marks = marks;
    this.#cursor = new TextCursor(marks);
  }

  /** Runs streams as one, from a fresh state. */
  draw(streams: readonly PdfStream[], resources: Dict, matrix: Matrix): Promise<void> {
    return this.#run(streams, resources, initialState(matrix));
  }

  async #run(streams: readonly PdfStream[], resources: Dict, state: State): Promise<void> {
    const outer = [this.#state, this.#saved, this.#resources] as const;
    [this.#state, this.#saved, this.#resources] = [state, [], resources];
    for (const stream of streams) this.#scope.done.add(offsetOf(stream));
    let lost = watchForLoss();
    try {
      const content = Buffer.concat(streams.flatMap((stream) => [bytesOf(stream), NEWLINE]));
      const operations = new Operations(content, this.#scope.xref);
      for (let waiting = this.#runUntilWaiting(operations); waiting; waiting = this.#runUntilWaiting(operations)) {
        // Warnings during the step are not counted: a font's program loses no text, and a form records its own damage.
        this.#marks.damaged ||= lost();
        await waiting();
        lost = watchForLoss();
      }
      // Viewers pass over words that are no operators, so anything may be written between the operations.
      if (this.#strayWords) this.#note(content.toString('latin1').replace(/[^ -\xff]/g, '\n'));
      for (const comment of operations.comments) this.#keep(comment);
      for (const { slack } of streams) if (slack) this.#note(Buffer.from(slack).toString('latin1'));
    } catch (error) {
      if (error instanceof GapError) throw error;
      this.#marks.damaged = true;
    }
    this.#marks.damaged ||= lost();
    [this.#state, this.#saved, this.#resources] = outer;
  }

  /** The hot loop is synchronous. It stops at the end, or hands back a step that has to be awaited. */
  #runUntilWaiting(operations: Operations): Step | undefined {
    const { runs, paths } = this.#marks;
    for (let operator = operations.next(); operator !== undefined; operator = operations.next()) {
      if (++this.#operations > MAX_OPERATIONS || runs.length + paths.length > MAX_MARKS)
        throw new GapError(TOO_MANY_OPERATIONS);
      const waiting = this.#operate(operator, operations.operands);
      if (waiting) return waiting;
    }
    this.#note(operations.operands);
    return undefined;
  }

  #operate(operator: string, operands: unknown[]): Step | undefined {
    const state = this.#state;
    const last = operands[operands.length - 1];
    const shows = operator === 'TJ' || operator === 'Tj' || operator === "'" || operator === '"';
    // Every name and string that is not shown is read as a note.
    for (let index = operands.length - (shows ? 2 : 1); index >= 0; index--) {
      if (typeof operands[index] !== 'number') this.#note(operands[index]);
    }
    const numbers = operands as number[];
    const first = numbers[0] ?? 0;
    const second = numbers[1] ?? 0;
    // biome-ignore format: a table reads best with one operator a line
    switch (operator) {
      case 'TJ': case 'Tj': this.#cursor.show(Array.isArray(last) ? last : [last], state); break;
      case '"': [state.wordSpacing, state.charSpacing] = [first, second]; return this.#operate("'", [last]);
      case "'": this.#cursor.nextLine(0, -state.leading); this.#cursor.show([last], state); break;
      case 'Td': this.#cursor.nextLine(first, second); break;
      case 'TD': state.leading = -second; this.#cursor.nextLine(first, second); break;
      case 'T*': this.#cursor.nextLine(0, -state.leading); break;
      case 'Tm': this.#cursor.start(matrixOf(numbers)); break;
      case 'BT': this.#cursor.start(IDENTITY); break;
      case 'Tf': return this.#setFont(this.#resource('Font', operands[0]), second);
      case 'Tc': state.charSpacing = first; break;
      case 'Tw': state.wordSpacing = first; break;
      case 'Tz': state.stretch = first / 100 || 1e-3; break;
      case 'TL': state.leading = first; break;
      case 'Ts': state.rise = first; break;
      case 'Tr': state.renderMode = first; break;
      case 'q': if (this.#saved.push({ ...state }) > MAX_SAVED) throw new GapError(TOO_MANY_OPERATIONS); break;
      case 'Q': this.#state = this.#saved.pop() ?? state; break;
      case 'cm': state.matrix = multiply(matrixOf(numbers), state.matrix); break;
      case 'w': state.lineWidth = first; break;
      case 'gs': return this.#setParameters(dictOf(this.#resource('ExtGState', last)));
      case 'g': case 'rg': case 'k': state.fillSpace = 'plain'; state.fill = lightnessOf(numbers); break;
      case 'G': case 'RG': case 'K': state.strokeSpace = 'plain'; state.stroke = lightnessOf(numbers); break;
      case 'cs': state.fillSpace = spaceOf(this.#resource('ColorSpace', last) ?? last); state.fill = 0; break;
      case 'CS': state.strokeSpace = spaceOf(this.#resource('ColorSpace', last) ?? last); state.stroke = 0; break;
      case 'sc': case 'scn': state.fill = lightnessOf(numbers, state.fillSpace); break;
      case 'SC': case 'SCN': state.stroke = lightnessOf(numbers, state.strokeSpace); break;
      case 'm': this.#contours.push(this.#onPage(numbers)); break;
      case 'l': case 'c': case 'v': case 'y': this.#extend(operator, this.#onPage(numbers)); break;
      case 're': this.#contours.push(this.#onPage(rectangleOf(numbers))); break;
      case 'W': case 'W*': this.#clipping = true; break;
      case 'n': this.#paint(operator, []); break;
      case 'S': case 's': this.#paint(operator, ['stroke']); break;
      case 'f': case 'F': case 'f*': this.#paint(operator, ['fill']); break;
      case 'B': case 'B*': case 'b': case 'b*': this.#paint(operator, ['fill', 'stroke']); break;
      case 'sh': this.#shade(); break;
      case 'EI': if (isStream(last)) this.#image(last, true); break;
      case 'Do': return this.#invoke(this.#resource('XObject', last));
      case 'BMC': case 'BDC': this.#openSpan(nameOf(last) ? this.#resource('Properties', last) : last); break;
      case 'EMC': this.#closeSpan(); break;
      default: if (!core.EvaluatorPreprocessor.opMap[operator]) this.#stray(operator);
    }
    return undefined;
  }

  /** An unknown operator is searched as text. If it is binary, the stream may be in an encoding that was not undone. */
  #stray(operator: string): void {
    this.#strayWords = true;
    this.#marks.damaged ||= /[^ -~]/.test(operator);
  }

  #note(value: unknown): void {
    visitTexts(value, this.#keep);
  }

  #resource(kind: string, name: unknown): unknown {
    const entry = dictOf(this.#resources.get(kind)).getRaw(nameOf(name) ?? '');
    // pdf.js parses a stream anew at each use, and a plot draws its marker once for each point.
    if (!this.#fetched.has(entry)) this.#fetched.set(entry, this.#scope.xref.fetchIfRef(entry));
    return this.#fetched.get(entry);
  }

  /** For a font that is not listed, viewers use a standard one. */
  #setFont(listed: unknown, size: number): Step | undefined {
    const dict = listed ?? core.PartialEvaluator.fallbackFontDict;
    const state = this.#state;
    state.fontSize = size;
    state.font = this.#scope.fonts.known(dict);
    if (state.font) return undefined;
    return async () => {
      state.font = await this.#scope.fonts.load(dict);
    };
  }

  #setParameters(parameters: Dict): Step | undefined {
    const state = this.#state;
    state.fillAlpha = Number(parameters.get('ca') ?? state.fillAlpha);
    state.strokeAlpha = Number(parameters.get('CA') ?? state.strokeAlpha);
    state.lineWidth = Number(parameters.get('LW') ?? state.lineWidth);
    if (parameters.has('BM')) state.blended = !/^(Normal|Compatible)$/.test(nameOf(parameters.get('BM')) ?? '');
    const font = parameters.getArray('Font');
    return Array.isArray(font) ? this.#setFont(font[0], Number(font[1])) : undefined;
  }

  #onPage(points: readonly number[]): number[] {
    const m = this.#state.matrix;
    const placed: number[] = [];
    for (let index = 0; index < points.length; index += 2) {
      const x = points[index] ?? 0;
      const y = points[index + 1] ?? 0;
      placed.push(m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]);
    }
    return placed;
  }

  #extend(operator: string, points: number[]): void {
    const contour = this.#contours.at(-1);
    if (!contour) return;
    if (operator === 'l') lineTo(contour, points[0] ?? 0, points[1] ?? 0);
    else if (operator === 'v') contour.push(...contour.slice(-2), ...points.slice(0, 4));
    else contour.push(...points.slice(0, 4), ...points.slice(-2));
  }

  #paint(operator: string, uses: readonly ('fill' | 'stroke')[]): void {
    const state = this.#state;
    const contours = this.#contours;
    const [a, b, c, d] = state.matrix;
    const lineWidth = state.lineWidth * Math.sqrt(Math.abs(a * d - b * c));
    const add = (use: Path['use']): void => {
      const paint = paintOf(state, this.#marks, use === 'stroke' ? use : 'fill');
      this.#marks.paths.push({ contours, use, evenOdd: operator.endsWith('*'), lineWidth, ...paint });
    };
    for (const use of uses) add(use);
    if (this.#clipping) {
      add('clip');
      state.clip = intersect(state.clip, unite(contours.map((contour) => boxAround(contour))));
    }
    this.#contours = [];
    this.#clipping = false;
  }

  #shade(): void {
    const paint = { ...paintOf(this.#state, this.#marks, 'fill'), lightness: Number.NaN };
    this.#marks.paths.push({ contours: [rectangle(paint.clip)], use: 'fill', evenOdd: false, lineWidth: 0, ...paint });
  }

  #image(stream: PdfStream, inline: boolean): void {
    const paint = { ...paintOf(this.#state, this.#marks, 'fill'), lightness: Number.NaN };
    this.#marks.images.push({ stream, resources: this.#resources, matrix: this.#state.matrix, inline, ...paint });
  }

  #invoke(object: unknown): Step | undefined {
    // A missing object is no damage: if it is still in the file, it is read among the unused ones.
    if (!isStream(object)) return undefined;
    const { dict } = object;
    if (nameOf(dict.get('Subtype')) === 'Image') return void this.#image(object, false);
    const offset = offsetOf(object);
    if (this.#openForms.has(offset)) return undefined;
    const matrix = multiply(matrixOf(numbersAt(dict, 'Matrix', 6)), this.#state.matrix);
    const bounds = numbersAt(dict, 'BBox', 4);
    const { clip } = this.#state;
    const state = { ...this.#state, matrix, clip: bounds ? intersect(clip, boxAround(bounds, matrix)) : clip };
    return async () => {
      this.#operations += FORM_COST;
      const isOff = Number(isLayerOff(dict.get('OC'), this.#scope.xref));
      this.#openForms.add(offset);
      this.#marks.switchedOff += isOff;
      await this.#run([object], dict.has('Resources') ? dictOf(dict.get('Resources')) : this.#resources, state);
      this.#marks.switchedOff -= isOff;
      this.#openForms.delete(offset);
    };
  }

  #openSpan(properties: unknown): void {
    const actualText = Array.isArray(properties)
      ? entryOf(properties, 'ActualText')
      : dictOf(properties).get('ActualText');
    const isOff = isLayerOff(properties, this.#scope.xref);
    this.#marks.switchedOff += Number(isOff);
    this.#spans.push({ from: this.#marks.runs.length, actualText, isOff });
  }

  /** ActualText spells out ligatures and clusters that a font cannot map. Other words behind it are both read. */
  #closeSpan(): void {
    const span = this.#spans.pop();
    if (span?.isOff) this.#marks.switchedOff--;
    if (typeof span?.actualText !== 'string') return;
    const text = textOf(span.actualText);
    const { runs } = this.#marks;
    const cluster = runs.slice(span.from, span.from + LONGEST_CLUSTER + 1).flatMap(glyphsOf);
    if (cluster.length > LONGEST_CLUSTER || !text.trim()) return;
    const drawn = cluster.map((glyph) => glyph.text).join('');
    if (!cluster.some(({ character }) => character.unmapped) && !SHAPED.test(text + drawn)) return;
    this.#marks.notes.set(Buffer.from(drawn).toString('latin1'), false);
    runs.splice(span.from, Infinity, ...cluster.map((glyph, index) => ({ ...glyph, text: index ? '' : text })));
  }
}

type Step = () => Promise<void>;
/** Scripts with marks reorder their glyphs, and an ideograph is often mapped to the radical that shares its glyph. */
const SHAPED = /[\p{M}\p{Radical}]/u;
const LONGEST_CLUSTER = 6;

function rectangleOf([left = 0, bottom = 0, width = 0, height = 0]: readonly number[]): Contour {
  return rectangle({ left, bottom, right: left + width, top: bottom + height });
}
