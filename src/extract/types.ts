import type { BufferPool } from '../io/buffer-pool.ts';
import type { Covers, Unit } from './input-account.ts';
import type { PictureText } from './ocr/words.ts';
import type { HiddenArea, Place, PlaceKind, TagSides } from './places.ts';

/** Why some bytes were not examined. */
export type GapReason = 'encrypted' | 'malformed' | 'unsupported' | 'limit-reached';

export interface Limits {
  /** Files within files. */
  depth: number;
  /** The size of a file that has to be held whole. Text and streamed containers can be larger. */
  fileMegabytes: number;
  /** All that one file on disk expands to. */
  expandedMegabytes: number;
  /** The pixels of one picture. */
  megapixels: number;
  secondsPerFile: number;
}

/** Four bytes a pixel, red, green, blue and alpha, row by row. */
export interface Bitmap {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

/** Draws the page or image as a PNG with a box around the text between two UTF-8 offsets. */
export type Preview = (start: number, end: number) => Promise<Uint8Array | undefined>;

interface Placed {
  /** Where this stands in its file, in an editor's words: "slide 3, speaker notes". It is masked before it is shown. */
  place?: string;
  /** What kind of place that is. Without one, the places around it decide, and otherwise it is body text. */
  placeKind?: PlaceKind;
  /** The part of the file that this piece was made from. It counts as read once the driver has consumed the piece. */
  covers?: Covers;
  /**
   * Repeats content that another piece of the same file gives with a more exact place, as raw XML repeats paragraphs.
   * It is searched like any other. When both pieces find the same occurrence, the report keeps the other one's.
   */
  secondaryReading?: boolean;
}

/** A UTF-8 range of a text that stands in another kind of place than the rest, such as a tracked deletion. */
export interface Section {
  from: number;
  to: number;
  kind: PlaceKind;
  tagSides?: TagSides;
}

/** Text to be scanned. The driver also reads it behind markup, escapes and encoded runs. */
export interface TextPiece extends Placed {
  kind: 'text';
  /** A string, or valid UTF-8. */
  text: string | Uint8Array;
  /** The place of the text at a UTF-8 offset, where one piece has many. See `TextBuilder`. */
  locate?: (offset: number) => string;
  /** In ascending order, and not overlapping. */
  sections?: readonly Section[];
  /** The line in the file at a UTF-8 offset. */
  lineAt?: (offset: number) => number;
  /** Set on a window into longer text: the offsets whose matches it reports. The rest overlaps its neighbours. */
  own?: { from: number; to: number };
  /** Read from pixels, so that names are matched with tolerance for misread letters. */
  ocr?: boolean;
  /** Raw bytes: only a long match counts, and only if its rule has no other finding in the file on disk. */
  isRawBytes?: boolean;
  preview?: Preview;
}

/** A file inside this one. The driver scans its name, finds its format and recurses. */
export interface ChildPiece extends Placed {
  kind: 'child';
  /** Its own name, if it has one. It serves as the place unless `place` is given. */
  name?: string;
  /** Give a stream for whatever is decompressed: the driver stops pulling at its limits. An error in it is a gap. */
  content: Uint8Array | AsyncIterable<Uint8Array>;
  /**
   * The id of the format that reads it when none recognises it. Without one, unknown bytes are a gap; so name one only
   * for bytes whose role the parent knows, such as a colour profile.
   */
  fallback?: string;
  hiddenAreas?: readonly HiddenArea[];
  /** Its step on the trail, for an extractor that completes the label later, as an image's manifest follows its layers. */
  step?: Place;
}

/** Pixels that may show text. Nothing is loaded when OCR is off. */
export interface PicturePiece extends Placed {
  kind: 'picture';
  load: () => Promise<Bitmap>;
  hiddenAreas?: readonly HiddenArea[];
}

/** A finding that needs no registry entry. */
export interface FindingPiece extends Placed {
  kind: 'finding';
  rule: 'failed-redaction' | 'hidden-content';
  /** The text concerned. It is shown only when revealing, and identifies the finding to a waiver. */
  text: string;
  preview?: () => Promise<Uint8Array | undefined>;
}

export interface GapPiece extends Placed {
  kind: 'gap';
  reason: GapReason;
  /** What was not read, in fixed words of ours, never a library's message: "a 7z archive is not read". */
  detail: string;
  /** The step that mends it, where there is a better one than the reason's usual. */
  remedy?: string;
}

/**
 * Bookkeeping with no content. `totals` says how many pages, parts or frames the other pieces must cover, counted
 * apart from the loop that reads them. `covers` is for what holds nothing to read: a blank page, a checksum, padding.
 */
export interface AccountPiece extends Placed {
  kind: 'account';
  totals?: Partial<Record<Exclude<Unit, 'bytes'>, number>>;
}

export type Piece = TextPiece | ChildPiece | PicturePiece | FindingPiece | GapPiece | AccountPiece;

/** A file to extract. `chunks` can be read once, unless `bytes` was called first. */
export interface InputFile {
  /** The last part of its name, or an empty string. A hint for formats that have no signature. */
  name: string;
  /** Its first 64 KiB, or all of it if it is shorter. */
  head: Buffer;
  /** All of it. Past `limits.fileMegabytes` this throws, and the driver reports the gap. */
  bytes(): Promise<Buffer>;
  chunks(): AsyncIterable<Buffer>;
}

export interface OcrSettings {
  languages: readonly string[];
  /** Hands a picture to an idle thread, if there is one. The promise gives nothing if that thread failed. */
  offer?: (bitmap: Bitmap) => Promise<PictureText | undefined> | undefined;
  /** Told before each picture how many of the pages or frames of the file on disk are done, from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

export interface ExtractSettings {
  limits: Limits;
  /** Absent when OCR is off. */
  ocr?: OcrSettings;
  /** The Unicode scripts of the non-ASCII letters in the registry, which decide the legacy code pages worth reading. */
  scripts: readonly string[];
}

export interface ExtractContext extends ExtractSettings {
  /** For a divisible format: this call does part `index` of `count`, and other threads do the rest. */
  share: { index: number; count: number };
  /** Gives the glob that leaves a path out. An entry's path starts with its archive's: `dist/app.tgz/package/a.js`. */
  excludedBy?: (path: string) => string | undefined;
  /** With one, the memory of a text and of its views is used again once the sink has had them. */
  pool?: BufferPool;
}

/** Counts what an extractor expands for its own use against `limits.expandedMegabytes`. The driver counts children. */
export type Meter = (content: ChildPiece['content']) => AsyncIterable<Uint8Array>;

/**
 * Whatever cannot be read is yielded as a gap, so that silence never passes for clean. An error that escapes becomes
 * a `malformed` gap, and what was yielded before it stands. Each piece is fully consumed before the next is asked for.
 */
export type Extractor = (source: InputFile, context: ExtractContext, meter: Meter) => AsyncIterable<Piece>;

/** A real document in controls/canaries that holds `CANARY_PHRASE`. */
export interface Canary {
  file: string;
  /** One control each: the phrase must be found at a location that contains these words. */
  at: readonly string[];
}

/** What is known of a format before its extractor, and the libraries behind that, are loaded. */
export interface Format {
  id: string;
  /**
   * What its pieces must cover in full. The driver counts a file's bytes itself; for another unit the extractor yields
   * the total.
   */
  accountsFor?: readonly Unit[];
  /** Decides by content. It runs on every file and on decoded runs, so it is quick and rarely true by chance. */
  accepts(head: Buffer, name: string): boolean;
  /**
   * Whether text or unknown bytes may be this format all the same, as with a header that is late or damaged. They are
   * then read both ways, and failing to parse them as this format is no gap.
   */
  resembles?(head: Buffer, name: string): boolean;
  /** Its named children are files in folders, which exclusions apply to. The parts of a document are not. */
  isArchive?: boolean;
  load(): Promise<{ extract: Extractor }>;
  canary: Canary;
  /** The extractor honours `context.share`, and a file of at least this many bytes is worth sharing between threads. */
  divisibleFrom?: number;
}
