import { decodeAs, decoderFor } from '../../charsets.ts';
import { BARRIER, lastAtMost } from '../../text-builder.ts';
import type { TextPiece } from '../../types.ts';
import { sliced } from './windows.ts';

/** Each chunk is read again with this much of the one before it, so that a name across the two is whole. */
const OVERLAP_BYTES = 1024;

/** Text of one byte a letter. Wide characters look like it by chance, so it must be long or end a line. */
const NARROW_TEXT = /(?:[^\p{C}\ufffd]|[\t\r\n]){12,}|[ -~]{4,}\r?\n/gu;

/** A file in UTF-16 or UTF-32. */
export class WideText {
  readonly #source: AsyncIterable<Buffer>;
  readonly #encoding: string;
  /** Where each chunk ends, in the UTF-8 and in the file. */
  readonly #utf8Ends = [0];
  readonly #fileEnds = [0];
  #chunks: Buffer[] = [];

  constructor(source: AsyncIterable<Buffer>, encoding: string) {
    this.#source = source;
    this.#encoding = encoding;
  }

  async *asUtf8(): AsyncIterable<Buffer> {
    const decoder = decoderFor(this.#encoding);
    let before: Buffer = Buffer.alloc(0);
    for await (const chunk of sliced(this.#source)) {
      const text = decoder.write(chunk);
      const overlapping = Buffer.concat([before, chunk]);
      // Text that is out of step, or not wide, decodes to characters above U+00FF.
      if (/[\u0100-\uffff]/.test(text)) this.#chunks.push(overlapping);
      // Whole multiples of four bytes are dropped, which keeps the alignment.
      before = overlapping.subarray(Math.max(0, overlapping.length - OVERLAP_BYTES) & ~3);
      yield this.#counted(text, chunk.length);
    }
    yield this.#counted(decoder.end() ?? '', 0);
  }

  #counted(text: string, fileBytes: number): Buffer {
    const utf8 = Buffer.from(text);
    this.#utf8Ends.push((this.#utf8Ends.at(-1) ?? 0) + utf8.length);
    this.#fileEnds.push((this.#fileEnds.at(-1) ?? 0) + fileBytes);
    return utf8;
  }

  /** Where an offset of the UTF-8 lies in the file: exact at the ends of chunks, and in proportion between them. */
  offsetInFile(offset: number): number {
    const index = lastAtMost(this.#utf8Ends, offset);
    const [utf8Start = 0, utf8End = Number.POSITIVE_INFINITY] = this.#utf8Ends.slice(index, index + 2);
    const [fileStart = 0, fileEnd = fileStart] = this.#fileEnds.slice(index, index + 2);
    return fileStart + Math.floor(((offset - utf8Start) / (utf8End - utf8Start)) * (fileEnd - fileStart));
  }

  /** The chunks since the last call that need `otherReadings`. */
  takeChunks(): Buffer[] {
    return this.#chunks.splice(0);
  }

  /**
   * What one pass in the file's encoding turns into nonsense. Programs append text of their own encoding to a log,
   * and an odd number of such bytes, or a changed line ending, puts all the wide text after them out of step.
   */
  *otherReadings(chunk: Buffer): Iterable<TextPiece> {
    const encoding = this.#encoding;
    const shifts = encoding.startsWith('utf-32') ? [1, 2, 3] : [1];
    const readings = shifts.map((shift) => decodeAs(chunk.subarray(shift), encoding));
    const [swappedMark, swapped] = encoding.endsWith('le') ? ['feff', 'utf-16be'] : ['fffe', 'utf-16le'];
    const mark = chunk.indexOf(swappedMark, 0, 'hex');
    if (mark >= 0) readings.push(...[mark, mark + 1].map((start) => decodeAs(chunk.subarray(start), swapped)));
    readings.push(chunk.toString().match(NARROW_TEXT)?.join(BARRIER) ?? '');
    for (const text of readings.filter(Boolean)) {
      yield { kind: 'text', text, place: 'text in another encoding or out of step', secondaryReading: true };
    }
  }
}
