import { GapError } from '../../limits.ts';
import { assetHandler, bytesOf, core, dictOf, isDict, isStream } from './core.ts';
import type { Dict, Evaluator, FontGlyph, ParsedFont, PdfStream, XRef } from './core-types.ts';
import { type Matrix, matrixOf, median } from './geometry.ts';
import { type Contour, lineTo } from './marks.ts';

/** One code of a font. */
export interface Character {
  /** What the font says that it means. */
  text: string;
  /** The font says nothing of use. */
  unmapped: boolean;
  /** It is said to be white space, and draws nothing. */
  blank: boolean;
  /** In text space, along the direction of writing. */
  advance: number;
  source: FontGlyph;
  /** Kept by `Trust`: its shape has been looked at, and does not bear out `text`. */
  met: boolean;
  doubted: boolean;
}

const MEANINGLESS = /[\p{Cc}\p{Co}\p{Cs}\p{Cn}\ufffd]/u;
const DEFAULT_MATRIX = [0.001, 0, 0, 0.001, 0, 0];
const [MOVE, LINE, CURVE, QUADRATIC] = [0, 1, 2, 3];

export class Font {
  readonly dict: Dict;
  readonly vertical: boolean;
  readonly matrix: Matrix;
  /** The size of an em in text space. It is 1 but for Type 3 fonts, which choose their own units. */
  readonly em: number = 1;
  /** The file carries the shapes, so they need not agree with the codes. */
  readonly embedded: boolean;
  readonly #parsed: ParsedFont;
  readonly #characters = new Map<FontGlyph, Character>();
  readonly #strings = new Map<string, Character[]>();

  constructor(dict: Dict, parsed: ParsedFont, descriptor: Dict) {
    this.dict = dict;
    this.#parsed = parsed;
    this.vertical = Boolean(parsed.vertical);
    this.matrix = matrixOf(parsed.fontMatrix ?? DEFAULT_MATRIX);
    this.embedded = parsed.isType3Font || ['FontFile', 'FontFile2', 'FontFile3'].some((key) => descriptor.has(key));
    if (parsed.isType3Font) {
      const usual = Math.abs(median(Object.values(parsed.widths).filter(Boolean)) * this.matrix[0]);
      if (usual > 1.4 || (usual > 0 && usual < 0.2)) this.em = 2 * usual;
    }
  }

  decode(codes: string): Character[] {
    let characters = this.#strings.get(codes);
    if (!characters) {
      characters = this.#parsed.charsToGlyphs(codes).map((glyph) => this.#characters.get(glyph) ?? this.#learn(glyph));
      this.#strings.set(codes, characters);
    }
    return characters;
  }

  #learn(source: FontGlyph): Character {
    const { composite, toUnicode } = this.#parsed;
    const { unicode, width, vmetric } = source;
    const white = !unicode.trim();
    const blank = white && !this.#isInked(source);
    const meaningless = white ? !blank : MEANINGLESS.test(unicode);
    const unmapped = meaningless || (composite && toUnicode instanceof core.IdentityToUnicodeMap);
    const advance = (this.vertical ? (vmetric?.[0] ?? -width) : width) * this.matrix[0] || 0;
    const text = meaningless ? '·' : unicode;
    const character = { text, unmapped, blank, advance, source, met: false, doubted: false };
    this.#characters.set(source, character);
    return character;
  }

  #isInked(source: FontGlyph): boolean {
    const procedure = this.procedure({ source });
    if (procedure) return /\s(f\*?|BI|Do)\s/.test(`${bytesOf(procedure).toString('latin1')} `);
    return this.embedded && Boolean(this.outline({ source })?.some((contour) => contour.length > 2));
  }

  /** The name that the encoding gives to a character's glyph. */
  glyphName({ source }: Character): string | undefined {
    return this.#parsed.differences.get(source.originalCharCode);
  }

  /** The content stream that draws a character of a Type 3 font. */
  procedure({ source }: Pick<Character, 'source'>): PdfStream | undefined {
    const stream = source.operatorListId && dictOf(this.dict.get('CharProcs')).get(source.operatorListId);
    return isStream(stream) ? stream : undefined;
  }

  /** A character's outline in text space, unless the font program is missing or broken. */
  outline({ source }: Pick<Character, 'source'>): Contour[] | undefined {
    if (this.#parsed.isType3Font) return [];
    if (this.#parsed.missingFile) return undefined;
    try {
      const { renderer } = this.#parsed;
      const { glyphId } = core.lookupCmap(renderer.cmap, source.fontChar);
      // Glyph 0 is the box that stands for a missing one.
      if (glyphId === 0) return [];
      return contoursOf(renderer.compileGlyph(renderer.glyphs[glyphId], glyphId));
    } catch {
      return undefined;
    }
  }
}

function contoursOf(commands: Float32Array): Contour[] {
  const contours: Contour[] = [];
  let contour: Contour = [];
  let at = 0;
  const take = (): number => commands[at++] ?? 0;
  while (at < commands.length) {
    const command = take();
    if (command === MOVE) {
      contour = [take(), take()];
      contours.push(contour);
    } else if (command === LINE) lineTo(contour, take(), take());
    else if (command === CURVE) contour.push(take(), take(), take(), take(), take(), take());
    else if (command === QUADRATIC) {
      const [fromX = 0, fromY = 0] = contour.slice(-2);
      const [viaX, viaY, x, y] = [2 * take(), 2 * take(), take(), take()];
      contour.push((fromX + viaX) / 3, (fromY + viaY) / 3, (x + viaX) / 3, (y + viaY) / 3, x, y);
    }
  }
  return contours;
}

/** The fonts of one revision, each parsed once. */
export class Fonts {
  readonly #evaluator: Evaluator;
  readonly #loaded = new Map<Dict, Font | undefined>();

  constructor(xref: XRef) {
    this.#evaluator = new core.PartialEvaluator({
      xref,
      handler: assetHandler,
      builtInCMapCache: new Map(),
      standardFontDataCache: new Map(),
      options: { ignoreErrors: true, disableFontFace: true, fontExtraProperties: true, cMapPacked: true },
    });
  }

  known(dict: unknown): Font | undefined {
    return this.#loaded.get(dict as Dict);
  }

  /** The shapes of a standard font are slow to load, and are needed only to check a mapping against. */
  #evaluatorFor(dict: Dict): Evaluator {
    if (dict.has('ToUnicode') || dict.has('DescendantFonts')) return this.#evaluator;
    return Object.assign(Object.create(this.#evaluator), { fetchStandardFontData: async () => null });
  }

  /** Nothing comes back for a font that cannot be parsed; text shown in it then counts as damage. */
  async load(dict: unknown): Promise<Font | undefined> {
    if (!isDict(dict)) return undefined;
    if (!this.#loaded.has(dict)) {
      this.#loaded.set(dict, undefined);
      try {
        const prepared = this.#evaluator.preEvaluateFont(dict) as { descriptor: unknown };
        const parsed = await this.#evaluatorFor(dict).translateFont(prepared);
        this.#loaded.set(dict, new Font(dict, parsed, dictOf(prepared.descriptor)));
      } catch (error) {
        if (error instanceof GapError) throw error;
      }
    }
    return this.known(dict);
  }
}
