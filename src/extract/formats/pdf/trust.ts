import type { Character, Font } from './fonts.ts';
import type { Scope } from './interpret.ts';
import type { Line } from './lines.ts';
import { type Glyph, type GlyphRun, glyphsOf, type Marks, type Style } from './marks.ts';
import { shapeOf } from './shapes.ts';

/** How a character looks, in ems. */
interface Look {
  top: number;
  bottom: number;
  advance: number;
  /** Unknown for a bitmap. */
  contours?: number;
}

/** The characters of one font that have been met. */
type Looks = Map<Character, Look | undefined>;

const TELLING = /^[\p{L}.,_-]$/u;
/** So many shapes are looked at in a font whose glyphs have names. */
const SAMPLE = 14;
const sampled = (looks: Looks): boolean => [...looks.values()].filter(Boolean).length >= SAMPLE;

/** In ems. One glyph this wide can be a whole word or a logo. */
const WORD_WIDTH = 2.2;
const SHORT = /^[acemnorsuvwxzаеимнопстхαεκνο]$/;
const ON_THE_BASELINE = /^[abcdehiklmnorstuvwA-IK-PR-Z]$/;
/** They reach above or below the short ones, unless the whole face is small capitals. */
const REACHING = /^[bdfghjklpqy]$/;
const RINGS = /^[oO]$/;
const LOW = /^[.,_-]$/;
const SQUARE = /^[\p{sc=Han}\p{sc=Hangul}]$/u;
const ACCENT_ABOVE = /^[a-z][\u0300-\u030c]$/i;

/**
 * Tells text whose font says one thing and draws another. A viewer shows the shapes, while extraction believes the
 * mapping; comparing heights catches a scrambled mapping without the cost of OCR. Only what no ordinary typeface
 * does counts, so small capitals and all-capital faces pass. A swap between letters of like shape passes too.
 */
export class Trust {
  readonly #looks = new Map<Font, Looks>();
  readonly #doubted = new Set<Font>();
  readonly #scope: Scope;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** The lines that must be read from their shapes. */
  async review(marks: Marks, lines: readonly Line[]): Promise<Line[]> {
    let hasDoubts = false;
    for (const [font, style] of marks.fonts) {
      const looks = this.#looksOf(font);
      const fresh = font.fresh.splice(0);
      for (const character of fresh) {
        // Names that have been borne out so far are believed, and `judge` holds the mapping to them.
        const isSettled =
          font.named && !character.unmapped && !character.guessed && (!TELLING.test(character.text) || sampled(looks));
        looks.set(character, isSettled ? undefined : await this.#lookAt(character, style));
      }
      if (fresh.length && judge(font, looks)) this.#doubted.add(font);
      hasDoubts ||= this.#doubted.has(font);
    }
    const isDoubted = ({ style, characters }: GlyphRun): boolean =>
      this.#doubted.has(style.font) && characters.some(({ doubted }) => doubted);
    return hasDoubts
      ? lines.filter(({ runs }) => runs.some(isDoubted) && this.#hidesWords(runs.flatMap(glyphsOf)))
      : [];
  }

  #looksOf(font: Font): Looks {
    const looks = this.#looks.get(font) ?? new Map();
    this.#looks.set(font, looks);
    return looks;
  }

  async #lookAt(character: Character, { font, matrix }: Style): Promise<Look | undefined> {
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

  /** Lone symbols, such as bullets and the large signs of mathematics, spell nothing. */
  #hidesWords(glyphs: readonly Glyph[]): boolean {
    const run = new Set<Character>();
    let weight = 0;
    return glyphs.some((glyph, index) => {
      const { character, style } = glyph;
      const look = this.#looksOf(style.font).get(character);
      // The text layer of a scan has no shapes to speak of, and ActualText stands in for a mapping.
      const isMoot = (style.invisible && !character.unmapped) || glyph.text !== character.text;
      if (!character.doubted || isMoot) {
        run.clear();
        weight = 0;
        return false;
      }
      if (look && look.advance > WORD_WIDTH) return true;
      if (look && !isLetterSized(look)) return false;
      if (!run.has(character)) weight += look && look.advance > 0.95 ? 1.5 : 1;
      run.add(character);
      const inWord = [glyphs[index - 1], glyphs[index + 1]].some(
        (other) => other?.style.font === style.font && !other.character.doubted && /\p{L}/u.test(other.text),
      );
      return inWord || weight >= 3;
    });
  }
}

const isLetterSized = ({ top, bottom }: Look): boolean =>
  top - bottom > 0.3 && top > 0.3 && top < 1.1 && bottom > -0.35 && bottom < 0.2;

/** Marks the characters that are in doubt, and tells whether there are any. */
function judge(font: Font, looks: Looks): boolean {
  const inked = [...looks].flatMap(([character, look]) =>
    look && look.top > look.bottom ? [{ character, look }] : [],
  );
  const short = inked.filter(({ character, look }) => SHORT.test(character.text) && look.bottom < 0.15);
  const xHeight = Math.min(...short.map(({ look }) => look.top));
  const hasReach =
    inked.some(({ character, look }) => REACHING.test(character.text) && look.top - look.bottom > xHeight + 0.15) &&
    short.length > 0;
  const claims = new Map<string, number>();
  for (const { character } of inked) claims.set(character.text, (claims.get(character.text) ?? 0) + 1);
  const wrong = inked.filter(({ character, look }) => {
    const crowded = (claims.get(character.text) ?? 0) > 4 && /^[ -~]$/.test(character.text);
    const isStub = REACHING.test(character.text) && hasReach && look.bottom > -0.05 && look.top < xHeight + 0.025;
    return crowded || isStub || contradicts(character, look, xHeight);
  });
  // Signs float about the line, while letters stand on it.
  const standing = inked.filter(({ look }) => isLetterSized(look) && Math.abs(look.bottom) < 0.02);
  const signs = standing.filter(({ character }) => !character.unmapped && !/[\p{L}\p{N}]/u.test(character.text));
  const scrambled =
    (wrong.length >= (font.named ? 2 : 3) && wrong.length * 8 >= inked.length) ||
    (signs.length >= 8 && signs.length * 2 > inked.length);
  // A guess needs evidence for it, and only small letters differ enough in height to give any.
  const guesses = inked.filter(({ character }) => character.guessed).map(({ character }) => character.text);
  const count = (letters: RegExp): number => guesses.filter((text) => letters.test(text)).length;
  const isBorneOut = wrong.length === 0 && hasReach && count(SHORT) >= 5 && count(REACHING) >= 3;
  for (const character of looks.keys())
    character.doubted =
      character.unmapped || (character.guessed && !isBorneOut) || scrambled || isMisnamed(character, font);
  for (const { character } of font.named ? [] : wrong) character.doubted = true;
  return [...looks.keys()].some(({ doubted }) => doubted);
}

function isMisnamed(character: Character, font: Font): boolean {
  const name = font.glyphName(character) ?? '';
  return /^[a-z]$/i.test(name) && name.toLowerCase() !== character.text.normalize('NFKC').toLowerCase();
}

function contradicts({ text }: Character, look: Look, xHeight: number): boolean {
  const { top, bottom, advance, contours } = look;
  if (advance > WORD_WIDTH && isLetterSized(look)) return text.length < 3;
  if (ON_THE_BASELINE.test(text) && bottom < -0.15) return true;
  if (RINGS.test(text) && contours === 1) return true;
  if (SHORT.test(text)) return bottom < 0.15 && top > xHeight + 0.16;
  if (LOW.test(text)) return isLetterSized(look) && top - bottom > 0.42;
  if (SQUARE.test(text)) return advance < 0.7;
  return ACCENT_ABOVE.test(text.normalize('NFD')) && top < 0.55;
}
