import { angleOf, type Box, EVERYWHERE, IDENTITY, type Matrix, multiply } from '../geometry.ts';
import type { Space } from './colour.ts';
import type { Font } from './fonts.ts';
import type { Marks, Paint, Style } from './marks.ts';

/** The graphics state of ISO 32000, section 8.4, as far as it bears on where marks are and what they hide. */
export interface State {
  matrix: Matrix;
  clip: Box;
  fill: number;
  stroke: number;
  fillSpace: Space;
  strokeSpace: Space;
  fillAlpha: number;
  strokeAlpha: number;
  blended: boolean;
  lineWidth: number;
  font: Font | undefined;
  fontSize: number;
  charSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
  renderMode: number;
}

export function initialState(matrix: Matrix): State {
  const paint = { clip: EVERYWHERE, fill: 0, stroke: 0, fillAlpha: 1, strokeAlpha: 1, blended: false, lineWidth: 1 };
  const spacing = { charSpacing: 0, wordSpacing: 0, stretch: 1, leading: 0, rise: 0 };
  return {
    matrix,
    ...paint,
    fillSpace: 'plain',
    strokeSpace: 'plain',
    font: undefined,
    fontSize: 1,
    ...spacing,
    renderMode: 0,
  };
}

export function paintOf(state: State, marks: Marks, use: 'fill' | 'stroke'): Paint {
  const opaque = !state.blended && (use === 'fill' ? state.fillAlpha : state.strokeAlpha) > 0.9;
  return { order: marks.next(), lightness: state[use], opaque, clip: state.clip, isSwitchedOff: marks.switchedOff > 0 };
}

/** Places glyphs as ISO 32000, section 9.4 says. */
export class TextCursor {
  readonly #marks: Marks;
  #line = IDENTITY;
  /** How far the pen has moved from the start of the line, in text space. */
  #travel = 0;
  #spaced = false;

  constructor(marks: Marks) {
    this.#marks = marks;
  }

  start(matrix: Matrix): void {
    this.#line = matrix;
    this.#travel = 0;
  }

  nextLine(x: number, y: number): void {
    const m = this.#line;
    this.start([m[0], m[1], m[2], m[3], x * m[0] + y * m[2] + m[4], x * m[1] + y * m[3] + m[5]]);
  }

  /** Shows strings, with the numbers between them moving the pen back. */
  show(items: readonly unknown[], state: State): void {
    const { font, stretch, charSpacing, wordSpacing, rise } = state;
    if (!font) {
      const texts = items.filter((item) => typeof item === 'string').join('');
      this.#marks.notes.set(texts, false);
      this.#marks.damaged ||= texts.trim() !== '';
      return;
    }
    // Codes that are not plain letters meant something only in the font that is gone.
    if (font.isSubstitute)
      this.#marks.damaged ||= items.some((item) => typeof item === 'string' && /[^ -\xff\s]/.test(item));
    // Text of size zero is not seen, but it is there.
    const fontSize = state.fontSize || 1e-3;
    const m = multiply(this.#line, state.matrix);
    const style = this.#styleOf(state, font, fontSize, m);
    const { cos, sin, unit } = style;
    const step = unit / fontSize;
    const x = m[4] + rise * m[2];
    const y = m[5] + rise * m[3];
    const startU = x * cos + y * sin;
    const startV = y * cos - x * sin;
    // The angle is rounded, so the line may stray a little from it.
    const drift = font.vertical ? m[3] * cos - m[2] * sin : (m[1] * cos - m[0] * sin) * stretch;
    const apart = Math.abs(style.tracking) > 0.08 * style.size;
    const { runs, fonts } = this.#marks;
    if (!fonts.has(font)) fonts.set(font, style);
    let travel = this.#travel;
    let spaced = this.#spaced;
    for (const item of items) {
      if (typeof item === 'number') travel -= (item * fontSize) / 1000;
      else if (typeof item === 'string') {
        for (const { text, characters, advance, blank, isSpace } of apart ? font.spell(item) : font.decode(item)) {
          const length = advance * fontSize + charSpacing * (characters.length - 1);
          const u = startU + travel * step;
          if (!blank)
            runs.push({ text, characters, style, u, v: startV + travel * drift, width: length * step, spaced });
          spaced = blank;
          travel += length + charSpacing + (isSpace ? wordSpacing : 0);
        }
      }
    }
    this.#travel = travel;
    this.#spaced = spaced;
  }

  #styleOf(state: State, font: Font, fontSize: number, m: Matrix): Style {
    const across = fontSize * state.stretch;
    const matrix: Matrix = [m[0] * across, m[1] * across, m[2] * fontSize, m[3] * fontSize, 0, 0];
    const angle = font.vertical ? angleOf(-matrix[2], -matrix[3]) : angleOf(matrix[0], matrix[1]);
    const cos = Math.cos((angle * Math.PI) / 180);
    const sin = Math.sin((angle * Math.PI) / 180);
    const unit = font.vertical ? matrix[2] * cos + matrix[3] * sin : matrix[0] * cos + matrix[1] * sin;
    const tracking = (state.charSpacing * unit) / fontSize;
    const size = Math.sqrt(matrix[2] ** 2 + matrix[3] ** 2) * font.em || 1e-3;
    const mode = state.renderMode & 3;
    const { order, lightness, opaque, clip, isSwitchedOff } = paintOf(
      state,
      this.#marks,
      mode === 1 ? 'stroke' : 'fill',
    );
    const invisible = mode === 3 || (mode === 0 && state.fillAlpha === 0);
    return {
      order,
      lightness,
      opaque,
      clip,
      isSwitchedOff,
      font,
      matrix,
      size,
      angle,
      cos,
      sin,
      invisible,
      unit,
      tracking,
    };
  }
}
