/** The parts of pdf.js's parser that we use. scripts/pdfjs-core.js exports them; they are not its public API. */

export interface Name {
  name: string;
}

export interface Command {
  cmd: string;
}

export interface Ref {
  num: number;
  gen: number;
}

export interface Dict {
  /** The number and generation of the object that it is. */
  objId: string | null;
  /** Follows a reference. The second key is tried when the first is missing. */
  get(key: string, otherKey?: string): unknown;
  /** Follows references within an array too. */
  getArray(key: string): unknown;
  getRaw(key: string): unknown;
  getRawEntries(): Iterable<[string, unknown]>;
  has(key: string): boolean;
}

/** Bytes of the file, or a filter over another stream. */
export interface PdfStream {
  dict: Dict;
  pos: number;
  start: number;
  end: number;
  /** What a filter reads from. */
  stream?: PdfStream;
  /** Set by our Flate filter: what follows the end of the compressed data. */
  slack?: Uint8Array;
  getBytes(): Uint8Array;
  getOriginalStream(): PdfStream;
  reset(): void;
}

export interface FilterStream extends PdfStream {
  stream: PdfStream;
  buffer: Uint8Array;
  bufferLength: number;
  eof: boolean;
  ensureBuffer(size: number): Uint8Array;
  readBlock(): void;
  asyncGetBytes(): Promise<Uint8Array | null>;
}

export interface XRef {
  trailer: Dict;
  encrypt?: { encryptMetadata: boolean; createCipherTransform(num: number, gen: number): unknown };
  parse(recover: boolean): void;
  fetchIfRef(value: unknown): unknown;
  /** For an object inside an object stream, `offset` is that stream's number. */
  getEntry(num: number): { offset: number; gen: number; uncompressed?: boolean } | null;
}

export interface Lexer {
  stream: PdfStream;
  currentChar: number;
  nextChar(): number;
  getObj(): unknown;
}

export interface Parser {
  /** The next token. */
  buf1: unknown;
  getObj(cipher?: unknown): unknown;
}

export interface FontGlyph {
  originalCharCode: number;
  unicode: string;
  fontChar: string;
  width: number;
  vmetric?: number[];
  /** The name of a Type 3 glyph's procedure. */
  operatorListId?: string;
  /** Word spacing applies. */
  isSpace: boolean;
}

export interface ParsedFont {
  composite: boolean;
  vertical?: boolean;
  isType3Font: boolean;
  missingFile: boolean;
  fontMatrix?: number[];
  toUnicode: { has(code: number): boolean };
  widths: Record<number, number>;
  differences: { get(code: number): string | undefined };
  renderer: { cmap: unknown; glyphs: unknown[]; compileGlyph(program: unknown, id: number): Float32Array };
  cMap?: { readCharCode(codes: string, at: number, into: { charcode: number; length: number }): void };
  _charToGlyph(code: number, isSpace: boolean): FontGlyph;
}

/** Where the meanings of a font's codes come from. The encodings give a glyph's name by its code. */
export interface FontEncoding {
  hasIncludedToUnicodeMap: boolean;
  baseEncodingName?: string;
  defaultEncoding: readonly string[];
  builtInEncoding?: readonly string[];
}

export interface Evaluator {
  fetchStandardFontData(name: string): Promise<unknown>;
  extractDataStructures(dict: Dict, properties: unknown): Promise<FontEncoding>;
  preEvaluateFont(font: Dict): unknown;
  translateFont(prepared: unknown): Promise<ParsedFont>;
}

export interface DecodedImage {
  width: number;
  height: number;
  data?: Uint8Array;
}

type Class<Instance, Args extends unknown[] = never[]> = { new (...args: Args): Instance; prototype: Instance };

export interface Core {
  hooks: { warn(message: unknown): void };
  EOF: symbol;
  Name: Class<Name> & { get(name: string): Name };
  Cmd: Class<Command>;
  Ref: Class<Ref>;
  Dict: Class<Dict> & { empty: Dict };
  BaseStream: Class<PdfStream>;
  Stream: Class<PdfStream, [bytes: Uint8Array, start?: number, length?: number]>;
  DecodeStream: Class<FilterStream>;
  FlateStream: Class<FilterStream>;
  Lexer: Class<Lexer, [stream: PdfStream, operators?: unknown]>;
  Parser: Class<Parser, [{ lexer: Lexer; xref?: XRef; allowStreams?: boolean }]>;
  PDFDocument: Class<{ xref: XRef; parseStartXRef(): void }, [manager: object, stream: PdfStream]>;
  EvaluatorPreprocessor: { opMap: Record<string, unknown> };
  PartialEvaluator: Class<Evaluator, [object]> & { fallbackFontDict: Dict };
  IdentityToUnicodeMap: Class<object>;
  PDFImage: Class<{ createImageData(forceRgba: true): Promise<DecodedImage> }, [object]> & {
    createMask(options: { image: PdfStream }): Promise<DecodedImage>;
  };
  PDFFunctionFactory: Class<object, [{ xref?: XRef }]>;
  GlobalColorSpaceCache: Class<object>;
  LocalColorSpaceCache: Class<object>;
  WasmImage: { setOptions(options: object): void };
  getGlyphsUnicode(): object;
  /** -1 for a name that means nothing. */
  getUnicodeForGlyph(name: string, known: object): number;
  lookupCmap(cmap: unknown, character: string): { glyphId: number };
  stringToPDFString(bytes: string, keepEscapes: boolean): string;
}
