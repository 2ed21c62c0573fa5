import { readFileSync } from 'node:fs';
import { inflateRawSync } from 'node:zlib';
import { codeCacheOf, runScript } from '../../../io/code-cache.ts';
import { packagePath } from '../../../package.ts';
import { DEFAULT_LIMITS, GapError, limitGap, MEGABYTE } from '../../limits.ts';
import { asBuffer } from '../../source.ts';
import type { Limits } from '../../types.ts';
import type { Core, Dict, FilterStream, PdfStream } from './core-types.ts';

/** The folders of pdf.js's data, under the names of its options. It wants a forward slash at the end. */
export const ASSET_FOLDERS = {
  cMapUrl: `${packagePath('dist/assets/pdfjs/cmaps')}/`,
  standardFontDataUrl: `${packagePath('dist/assets/pdfjs/standard_fonts')}/`,
  wasmUrl: `${packagePath('dist/assets/pdfjs/wasm')}/`,
};

/** Answers pdf.js's requests for its data. */
export const assetHandler = {
  sendWithPromise: async (
    _action: string,
    { kind, filename }: { kind: keyof typeof ASSET_FOLDERS; filename: string },
  ) => new Uint8Array(readFileSync(ASSET_FOLDERS[kind] + filename)),
};

// Node 20 lacks these two, and without the second pdf.js draws no text.
function supply(owner: object, name: string, value: unknown): void {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}
supply(Promise, 'withResolvers', () => {
  const settlers = {};
  const promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }));
  return { promise, ...settlers };
});
supply(ArrayBuffer.prototype, 'transferToFixedLength', function (this: ArrayBuffer, length = this.byteLength) {
  const copy = new Uint8Array(length);
  copy.set(new Uint8Array(this, 0, Math.min(length, this.byteLength)));
  return copy.buffer;
});

/** Loads the bundle, with its code cache if the build made one for this V8 and its present flags. */
function loadCore(): Core {
  const filename = packagePath('dist/assets/pdfjs/core.js');
  return runScript(filename, readFileSync(filename, 'utf8'), codeCacheOf(filename)) as Core;
}

export const core = loadCore();

/** Warnings after which everything was still read. Any other counts as a loss. */
const HARMLESS =
  /^(Empty "|\/DecodeParms should|Badly formatted number|Name token is longer|Lexer_getName|getHexString|stringToPDFString|No ICC color|ICCBased color|CMYK fallback|Inconsistent generation|OpenJPEG: Non conformant codestream TPsot)/;
let losses = 0;
core.hooks.warn = (message) => {
  if (!HARMLESS.test(String(message))) losses++;
};

/** Returns a function that tells whether pdf.js has since passed over something that it could not read. */
export function watchForLoss(): () => boolean {
  const before = losses;
  return () => losses > before;
}

let limits = DEFAULT_LIMITS;

/** Sets the size that one stream may expand to, since each is held whole. */
export function limitStreams(to: Limits): void {
  limits = to;
}

const tooLarge = (): GapError => new GapError(limitGap('fileMegabytes', limits));

const { ensureBuffer } = core.DecodeStream.prototype;
core.DecodeStream.prototype.ensureBuffer = function (this: FilterStream, size) {
  if (size > limits.fileMegabytes * MEGABYTE) throw tooLarge();
  return ensureBuffer.call(this, size);
};

// zlib is several times faster than pdf.js's inflater, and tells of damage that pdf.js passes over in silence. The
// checksum is not held against a stream: some producers get it wrong, and viewers show the same bytes that we read.
const { readBlock } = core.FlateStream.prototype;
core.FlateStream.prototype.asyncGetBytes = async () => null;
core.FlateStream.prototype.readBlock = function (this: FilterStream) {
  const { pos } = this.stream;
  const packed = this.stream.getBytes();
  try {
    const options = { info: true, maxOutputLength: Math.ceil(limits.fileMegabytes * MEGABYTE) };
    const { buffer, engine } = inflateRawSync(packed, options) as unknown as Inflated;
    // pdf.js takes a stream's bytes to begin at the start of their ArrayBuffer.
    this.buffer = new Uint8Array(buffer);
    this.bufferLength = buffer.length;
    const slack = packed.subarray(engine.bytesWritten + ADLER_BYTES);
    if (slack.length > '\r\n'.length) this.slack = slack;
    this.eof = true;
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge();
    losses++;
    this.stream.pos = pos;
    this.readBlock = () => salvage(this);
  }
};
const ADLER_BYTES = 4;
type Inflated = { buffer: Buffer; engine: { bytesWritten: number } };

/** Keeps what stands before the damage. The loss is already counted. */
function salvage(stream: FilterStream): void {
  try {
    readBlock.call(stream);
  } catch (error) {
    if (error instanceof GapError) throw error;
    stream.eof = true;
  }
}

export const isDict = (value: unknown): value is Dict => value instanceof core.Dict;
export const isStream = (value: unknown): value is PdfStream => value instanceof core.BaseStream;
export const nameOf = (value: unknown): string | undefined => (value instanceof core.Name ? value.name : undefined);
export const dictOf = (value: unknown): Dict =>
  isDict(value) ? value : isStream(value) ? value.dict : core.Dict.empty;

/** An array of at least so many numbers. */
export function numbersAt(dict: Dict, key: string, count: number): number[] | undefined {
  const value = dict.getArray(key);
  return Array.isArray(value) && value.length >= count && value.every(Number.isFinite) ? value : undefined;
}

/** Where a stream's bytes stand in the file, which identifies it across revisions. */
export const offsetOf = (stream: PdfStream): number => stream.getOriginalStream().start;

export function bytesOf(stream: PdfStream): Buffer {
  stream.reset();
  const bytes = asBuffer(stream.getBytes());
  // A filter over this stream may yet read it.
  stream.reset();
  return bytes;
}
