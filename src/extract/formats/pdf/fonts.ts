import { GapError } from '../../limits.ts';
import { type Contour, lineTo, type Matrix, matrixOf, median } from '../geometry.ts';
import { assetHandler, bytesOf, core, dictOf, isDict, isStream, nameOf } from './core.ts';
import type { Dict, Evaluator, FontEncoding, FontGlyph, ParsedFont, PdfStream, XRef } from './core-types.ts';
import { ACCENTS, RIGHT_TO_LEFT } from './letters.ts';

/** One code of a font. */
export interface Character {
  /** What the font says that it means. */
  text: string;
  /** The font maps it to no usable text. */
  unmapped: boolean;
  /** `text` is only its code read as a letter: the font has no mapping for it, and its glyph has a made-up name. */
  guessed: boolean;
  /** In text space, along the direction of writing. */
  advance: number;
  source: FontGlyph;
  /** Set by `MappingCheck` when its shape does not match `text`. */
  suspect: boolean;
}

/** Characters that are placed as one. A blank, an accent and a right-to-left letter each stand alone. */
export interface Word {
  text: string;
  characters: Character[];
  advance: number;
  /** It is mapped to white space, and draws nothing. */
  blank: boolean;
  /** Word spacing applies. */
  isSpace: boolean;
  alone: boolean;
}

const MEANINGLESS = /[\p{Cc}\p{Co}\p{Cs}\p{Cn}\ufffd]/u;
const SPACE = 32;
/** The longest string whose words are cached. Longer ones seldom recur, and V8 would keep the whole content stream alive for each. */
const LONGEST_KEPT = 12;
const DEFAULT_MATRIX = [0.001, 0, 0, 0.001, 0, 0];
const [MOVE, LINE, CURVE, QUADRATIC] = [0, 1, 2, 3];

function hashOf(codes: string): number {
  let hash = 0;
  for (let at = 0; at < codes.length; at++) hash = (Math.imul(hash, 257) + codes.charCodeAt(at)) & 0x3fffffff;
  return hash;
}

export class Font {
  readonly dict: Dict;
  readonly vertical: boolean;
  readonly matrix: Matrix;
  /** The size of an em in text space. It is 1 but for Type 3 fonts, which choose their own units. */
  readonly em: number = 1;
  /** Its codes choose glyphs by name, and the names are evidence of what the glyphs are. */
  readonly named: boolean;
  /** It is used in the place of a font that the file does not list. */
  readonly isSubstitute: boolean;
  /** Characters that `MappingCheck` has not checked yet. */
  readonly unchecked: Character[] = [];
  readonly #parsed: ParsedFont;
  readonly #encoding: FontEncoding | undefined;
  readonly #singles = new Map<number, Word>();
  /** By `hashOf`, since V8 is slow to hash a new string. */
  readonly #strings = new Map<number, { codes: string; words: Word[] }>();

  constructor(dict: Dict, parsed: ParsedFont, encoding?: FontEncoding) {
    this.#encoding = encoding;
    this.dict = dict;
    this.#parsed = parsed;
    this.vertical = Boolean(parsed.vertical);
    this.matrix = matrixOf(parsed.fontMatrix ?? DEFAULT_MATRIX);
    this.isSubstitute = dict === core.PartialEvaluator.fallbackFontDict;
    this.named = nameOf(dict.get('Subtype')) === 'Type1';
    if (parsed.isType3Font) {
      const usual = Math.abs(median(Object.values(parsed.widths).filter(Boolean)) * this.matrix[0]);
      if (usual > 1.4 || (usual > 0 && usual < 0.2)) this.em = 2 * usual;
    }
  }

  /** One word for each character. */
  spell(codes: string): Word[] {
    const words: Word[] = [];
    const next = { charcode: 0, length: 1 };
    for (let at = 0; at < codes.length; at += next.length) {
      next.charcode = codes.charCodeAt(at);
      this.#parsed.cMap?.readCharCode(codes, at, next);
      const { charcode, length } = next;
      words.push(
        this.#singles.get(charcode) ??
          this.#learn(this.#parsed._charToGlyph(charcode, length === 1 && charcode === SPACE)),
      );
    }
    return words;
  }

  decode(codes: string): Word[] {
    const hash = hashOf(codes);
    const known = this.#strings.get(hash);
    if (known?.codes === codes) return known.words;
    const words = this.#split(codes);
    if (codes.length <= LONGEST_KEPT) this.#strings.set(hash, { codes, words });
    return words;
  }

  #split(codes: string): Word[] {
    const words: Word[] = [];
    let open: Word | undefined;
    for (const single of this.spell(codes)) {
      const { text, characters, advance, blank, isSpace, alone } = single;
      if (alone) {
        words.push(single);
        open = undefined;
      } else if (open) {
        open.text += text;
        open.characters.push(characters[0] as Character);
        open.advance += advance;
      } else {
        open = { text, characters: [characters[0] as Character], advance, blank, isSpace, alone };
        words.push(open);
      }
    }
    return words;
  }

  #learn(source: FontGlyph): Word {
    const { composite, toUnicode } = this.#parsed;
    const { unicode, width, vmetric } = source;
    const white = !unicode.trim();
    const blank = white && !this.#isInked(source);
    const meaningless = white ? !blank : MEANINGLESS.test(unicode);
    const unmapped = meaningless || (composite && toUnicode instanceof core.IdentityToUnicodeMap);
    const advance = (this.vertical ? (vmetric?.[0] ?? -width) : width) * this.matrix[0] || 0;
    const text = meaningless ? '·' : unicode;
    const character = {
      text,
      unmapped,
      guessed: this.#isGuessed(source.originalCharCode),
      advance,
      source,
      suspect: false,
    };
    const { isSpace } = source;
    const alone = blank || isSpace || ACCENTS.has(text) || RIGHT_TO_LEFT.test(text);
    const word = { text, characters: [character], advance, blank, isSpace, alone };
    this.#singles.set(source.originalCharCode, word);
    if (!blank) this.unchecked.push(character);
    return word;
  }

  #isGuessed(code: number): boolean {
    const { composite, missingFile, isType3Font, differences, toUnicode } = this.#parsed;
    if (!this.#encoding || composite || (missingFile && !isType3Font)) return false;
    const { hasIncludedToUnicodeMap, baseEncodingName, builtInEncoding, defaultEncoding } = this.#encoding;
    if (hasIncludedToUnicodeMap && toUnicode.has(code)) return false;
    const ownNames = this.named ? (builtInEncoding ?? defaultEncoding) : [];
    const name = differences.get(code) ?? (baseEncodingName ? defaultEncoding : ownNames)[code] ?? '';
    // The glyph list maps names such as `a1` to Zapf Dingbats, but producers also use them to number any glyph.
    return /^a\d+$/.test(name) || core.getUnicodeForGlyph(name, core.getGlyphsUnicode()) < 0;
  }

  #isInked(source: FontGlyph): boolean {
    const procedure = this.procedure({ source });
    if (procedure) return /\s(f\*?|BI|Do)\s/.test(`${bytesOf(procedure).toString('latin1')} `);
    return Boolean(this.outline({ source })?.some((contour) => contour.length > 2));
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

  async #parse(dict: Dict): Promise<Font> {
    const evaluator: Evaluator = Object.create(this.#evaluator);
    // The shapes of a standard font are slow to load, and are needed only to check a mapping against.
    if (!dict.has('ToUnicode') && !dict.has('DescendantFonts')) evaluator.fetchStandardFontData = async () => null;
    // The parsed font does not keep where its mapping came from.
    let encoding: FontEncoding | undefined;
    evaluator.extractDataStructures = async (...given) => {
      encoding = await this.#evaluator.extractDataStructures(...given);
      return encoding;
    };
    const parsed = await evaluator.translateFont(evaluator.preEvaluateFont(dict));
    return new Font(dict, parsed, encoding);
  }

  /** Returns undefined for a font that cannot be parsed; text shown in it then counts as damage. */
  async load(dict: unknown): Promise<Font | undefined> {
    if (!isDict(dict)) return undefined;
    if (!this.#loaded.has(dict)) {
      this.#loaded.set(dict, undefined);
      try {
        this.#loaded.set(dict, await this.#parse(dict));
      } catch (error) {
        if (error instanceof GapError) throw error;
      }
    }
    return this.known(dict);
  }
}
