import type { Character, Font } from './fonts.ts';
import { shapeOf } from './glyph-shapes.ts';
import type { Scope } from './interpret.ts';
import type { Line } from './lines.ts';
import { type Glyph, type GlyphRun, glyphsOf, type Marks, type Style } from './marks.ts';

/** The size of a character's shape, in ems. */
interface Metrics {
  top: number;
  bottom: number;
  advance: number;
  /** Unknown for a bitmap. */
  contours?: number;
}

/** The characters of one font that have been used so far, with their metrics if they were measured. */
type FontMetrics = Map<Character, Metrics | undefined>;

const HAS_KNOWN_SHAPE = /^[\p{L}.,_-]$/u;
/** In a font whose glyphs have names, only this many shapes are measured. */
const SAMPLE = 14;
const isSampleFull = (measured: FontMetrics): boolean => [...measured.values()].filter(Boolean).length >= SAMPLE;

/** In ems. One glyph this wide can be a whole word or a logo. */
const WORD_WIDTH = 2.2;
const X_HEIGHT_LETTER = /^[acemnorsuvwxzаеимнопстхαεκνο]$/;
const ON_THE_BASELINE = /^[abcdehiklmnorstuvwA-IK-PR-Z]$/;
/** These rise above the x-height or drop below the baseline, unless the whole face is small capitals. */
const TALL_OR_DESCENDING = /^[bdfghjklpqy]$/;
const CAPITAL = /^[A-Z]$/;
const HAS_HOLE = /^[oO]$/;
const LOW_PUNCTUATION = /^[.,_-]$/;
const FULL_WIDTH = /^[\p{sc=Han}\p{sc=Hangul}]$/u;
const ACCENT_ABOVE = /^[a-z][\u0300-\u030c]$/i;

/**
 * Finds fonts whose mapping to letters disagrees with the shapes that they draw. A viewer shows the shapes, but
 * extraction follows the mapping, so such text has to be read by OCR. Comparing heights catches a scrambled mapping
 * cheaply. Only what no ordinary typeface does counts against a font, so small capitals and all-capital faces pass.
 * A mapping that only swaps letters of similar shape is not caught.
 */
export class MappingCheck {
  readonly #measured = new Map<Font, FontMetrics>();
  readonly #suspectFonts = new Set<Font>();
  readonly #scope: Scope;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** The lines that must be read from their shapes. */
  async review(marks: Marks, lines: readonly Line[]): Promise<Line[]> {
    let hasSuspects = false;
    for (const [font, style] of marks.fonts) {
      const measured = this.#metricsOf(font);
      const unchecked = font.unchecked.splice(0);
      for (const character of unchecked) {
        // After a sample has been measured, the other glyphs are only compared with their names.
        const isSettled =
          font.named &&
          !character.unmapped &&
          !character.guessed &&
          (!HAS_KNOWN_SHAPE.test(character.text) || isSampleFull(measured));
        measured.set(character, isSettled ? undefined : await this.#measure(character, style));
      }
      if (unchecked.length && markSuspects(font, measured)) this.#suspectFonts.add(font);
      hasSuspects ||= this.#suspectFonts.has(font);
    }
    const isSuspect = ({ style, characters }: GlyphRun): boolean =>
      this.#suspectFonts.has(style.font) && characters.some(({ suspect }) => suspect);
    return hasSuspects
      ? lines.filter(({ runs }) => runs.some(isSuspect) && this.#hidesWords(runs.flatMap(glyphsOf)))
      : [];
  }

  #metricsOf(font: Font): FontMetrics {
    const measured = this.#measured.get(font) ?? new Map();
    this.#measured.set(font, measured);
    return measured;
  }

  async #measure(character: Character, { font, matrix }: Style): Promise<Metrics | undefined> {
    const shape = await shapeOf(character, font, this.#scope);
    if (!shape) return undefined;
    const { box, contours, images } = shape;
    // Some producers draw Type 3 glyphs upside down and turn them back with the text matrix.
    const turned = font.matrix[3] < 0 && matrix[0] * matrix[3] < matrix[1] * matrix[2] && box.top + box.bottom < 0;
    const [top, bottom] = turned ? [-box.bottom, -box.top] : [box.top, box.bottom];
    const advance = Math.abs(character.advance) / font.em;
    return {
      top: top / font.em,
      bottom: bottom / font.em,
      advance,
      contours: images.length ? undefined : contours.length,
    };
  }

  /** Whether the suspect glyphs of a line could spell a word. Lone bullets and mathematical signs cannot. */
  #hidesWords(glyphs: readonly Glyph[]): boolean {
    const run = new Set<Character>();
    let weight = 0;
    return glyphs.some((glyph, index) => {
      const { character, style } = glyph;
      const metrics = this.#metricsOf(style.font).get(character);
      // The invisible text layer of a scan has dummy shapes, and ActualText overrides the mapping.
      const isIrrelevant = (style.invisible && !character.unmapped) || glyph.text !== character.text;
      if (!character.suspect || isIrrelevant) {
        run.clear();
        weight = 0;
        return false;
      }
      if (metrics && metrics.advance > WORD_WIDTH) return true;
      if (metrics && !isLetterSized(metrics)) return false;
      if (!run.has(character)) weight += metrics && metrics.advance > 0.95 ? 1.5 : 1;
      run.add(character);
      const inWord = [glyphs[index - 1], glyphs[index + 1]].some(
        (other) => other?.style.font === style.font && !other.character.suspect && /\p{L}/u.test(other.text),
      );
      return inWord || weight >= 3;
    });
  }
}

const isLetterSized = ({ top, bottom }: Metrics): boolean =>
  top - bottom > 0.3 && top > 0.3 && top < 1.1 && bottom > -0.35 && bottom < 0.2;

/** Marks the characters whose mapping may be wrong, and returns whether there are any. */
function markSuspects(font: Font, measured: FontMetrics): boolean {
  const inked = [...measured].flatMap(([character, metrics]) =>
    metrics && metrics.top > metrics.bottom ? [{ character, metrics }] : [],
  );
  const short = inked.filter(({ character, metrics }) => X_HEIGHT_LETTER.test(character.text) && metrics.bottom < 0.15);
  const xHeight = Math.min(...short.map(({ metrics }) => metrics.top));
  const hasTallLetters =
    inked.some(
      ({ character, metrics }) =>
        TALL_OR_DESCENDING.test(character.text) && metrics.top - metrics.bottom > xHeight + 0.15,
    ) && short.length > 0;
  // A font without a mapping may name its glyphs A, B, C and so on, in the order of their first use.
  const capitals = font.dict.has('ToUnicode') ? [] : inked.filter(({ character }) => CAPITAL.test(character.text));
  const capitalHeight = Math.max(...capitals.map(({ metrics }) => metrics.top));
  const lowCapitals = capitals.filter(({ metrics }) => metrics.top < 0.82 * capitalHeight);
  const claims = new Map<string, number>();
  for (const { character } of inked) claims.set(character.text, (claims.get(character.text) ?? 0) + 1);
  const wrong = inked.filter(({ character, metrics }) => {
    const isSharedByMany = (claims.get(character.text) ?? 0) > 4 && /^[ -~]$/.test(character.text);
    const isTooShort =
      TALL_OR_DESCENDING.test(character.text) &&
      hasTallLetters &&
      metrics.bottom > -0.05 &&
      metrics.top < xHeight + 0.025;
    return isSharedByMany || isTooShort || contradicts(character, metrics, xHeight);
  });
  // Many punctuation marks that stand on the baseline and are as large as letters are in fact letters.
  const standing = inked.filter(({ metrics }) => isLetterSized(metrics) && Math.abs(metrics.bottom) < 0.02);
  const signs = standing.filter(({ character }) => !character.unmapped && !/[\p{L}\p{N}]/u.test(character.text));
  const scrambled =
    lowCapitals.length >= 3 ||
    (wrong.length >= (font.named ? 2 : 3) && wrong.length * 8 >= inked.length) ||
    (signs.length >= 8 && signs.length * 2 > inked.length);
  // Guessed letters are accepted only if their heights confirm them, which takes several lower-case letters.
  const guesses = inked.filter(({ character }) => character.guessed).map(({ character }) => character.text);
  const count = (letters: RegExp): number => guesses.filter((text) => letters.test(text)).length;
  const areGuessesConfirmed =
    wrong.length === 0 && hasTallLetters && count(X_HEIGHT_LETTER) >= 5 && count(TALL_OR_DESCENDING) >= 3;
  for (const character of measured.keys())
    character.suspect =
      character.unmapped || (character.guessed && !areGuessesConfirmed) || scrambled || isMisnamed(character, font);
  for (const { character } of font.named ? [] : wrong) character.suspect = true;
  return [...measured.keys()].some(({ suspect }) => suspect);
}

function isMisnamed(character: Character, font: Font): boolean {
  const name = font.glyphName(character) ?? '';
  return /^[a-z]$/i.test(name) && name.toLowerCase() !== character.text.normalize('NFKC').toLowerCase();
}

function contradicts({ text }: Character, metrics: Metrics, xHeight: number): boolean {
  const { top, bottom, advance, contours } = metrics;
  if (advance > WORD_WIDTH && isLetterSized(metrics)) return text.length < 3;
  if (ON_THE_BASELINE.test(text) && bottom < -0.15) return true;
  if (HAS_HOLE.test(text) && contours === 1) return true;
  if (X_HEIGHT_LETTER.test(text)) return bottom < 0.15 && top > xHeight + 0.16;
  if (LOW_PUNCTUATION.test(text)) return isLetterSized(metrics) && top - bottom > 0.42;
  if (FULL_WIDTH.test(text)) return advance < 0.7;
  return ACCENT_ABOVE.test(text.normalize('NFD')) && top < 0.55;
}
