import { GapError } from '../../limits.ts';
import { asBuffer } from '../../source.ts';
import { bytesOf, core, dictOf, isStream, nameOf, watchForLoss } from './core.ts';
import type { PdfStream, XRef } from './core-types.ts';
import { CommentLexer } from './syntax.ts';

/** A range of the file. Objects are found by scanning its bytes, which includes replaced, freed and unlisted ones. */
export type Part =
  | { kind: 'object'; num: number; offset: number; values: unknown[]; comments: string[] }
  | { kind: 'between'; offset: number; bytes: Buffer }
  | { kind: 'damaged'; num: number };

const OBJECT_HEADER = /(?<!\d)(\d{1,10})[\0\s]+(\d{1,5})[\0\s]+$/;
const LONGEST_HEADER = 40;

/** Every byte of the file, once. `xref` resolves lengths and decrypts. */
export function* partsOf(file: Uint8Array, start: number, xref: XRef | undefined): Iterable<Part> {
  const bytes = asBuffer(file);
  let done = start;
  for (let at = bytes.indexOf('obj', done); at >= 0; at = bytes.indexOf('obj', Math.max(done, at + 1))) {
    const header = OBJECT_HEADER.exec(bytes.toString('latin1', Math.max(done, at - LONGEST_HEADER), at));
    if (!header) continue;
    const [num, gen, offset] = [Number(header[1]), Number(header[2]), at - header[0].length];
    if (isInComment(bytes, done, offset)) continue;
    yield { kind: 'between', offset: done, bytes: bytes.subarray(done, offset) };
    done = offset;
    const lost = watchForLoss();
    try {
      const lexer = new ObjectLexer(new core.Stream(file, at + 'obj'.length));
      const parser = new core.Parser({ lexer, xref, allowStreams: true });
      const values = valuesOf(
        parser,
        isUnencrypted(bytes, at, xref) ? undefined : xref?.encrypt?.createCipherTransform(num, gen),
      );
      done = Math.max(at, lexer.stream.pos - (lexer.currentChar < 0 ? 0 : 1));
      const [first] = values;
      if (lost() || !lexer.ended) yield { kind: 'damaged', num };
      yield { kind: 'object', num, offset, values, comments: lexer.comments };
      if (isStream(first) && nameOf(first.dict.get('Type')) === 'ObjStm') yield* packedIn(first, num, offset, xref);
    } catch (error) {
      if (error instanceof GapError) throw error;
      yield { kind: 'damaged', num };
    }
  }
  yield { kind: 'between', offset: done, bytes: bytes.subarray(done) };
}

/** ISO 32000, section 7.6.1: cross-reference streams are never encrypted, and metadata need not be. */
function isUnencrypted(bytes: Buffer, at: number, xref: XRef | undefined): boolean {
  if (!xref?.encrypt) return true;
  const [dictionary = ''] = bytes.toString('latin1', at, at + 1024).split(/stream|endobj/, 1);
  return (
    xref.encrypt.encryptMetadata
      ? /\/Type\s*\/XRef\b|\/Filter\s*\/Standard\b/
      : /\/Type\s*\/(XRef|Metadata)\b|\/Filter\s*\/Standard\b/
  ).test(dictionary);
}

/** Whether what looks like an object's header is only part of a comment. */
function isInComment(bytes: Buffer, from: number, offset: number): boolean {
  return /%[^\r\n]*$/.test(bytes.toString('latin1', Math.max(from, offset - 256), offset).replaceAll('%%EOF', ''));
}

/** The parser looks two tokens ahead, which would take it into whatever follows the object. */
class ObjectLexer extends CommentLexer {
  ended = false;
  #starts: [number, number, number] = [0, 0, 0];

  /** The parser calls this to go on after a stream, and again when it has tried a wrong length first. */
  override nextChar(): number {
    if (this.ended) this.ended = false;
    return super.nextChar();
  }

  override getObj(): unknown {
    if (this.ended) return core.EOF;
    this.#starts = [this.#starts[1], this.#starts[2], this.stream.pos];
    const token = super.getObj();
    if (!(token instanceof core.Cmd) || !/^(endobj|obj$)/.test(token.cmd)) return token;
    this.ended = true;
    // Some producers leave out `endobj`; the next header is then left for the next round.
    if (token.cmd === 'obj') this.stream.pos = this.#starts[0];
    else this.stream.pos -= token.cmd.length - 'endobj'.length;
    return core.EOF;
  }
}

function valuesOf(parser: { getObj(cipher?: unknown): unknown }, cipher?: unknown): unknown[] {
  const values: unknown[] = [];
  for (let value = parser.getObj(cipher); value !== core.EOF; value = parser.getObj(cipher)) values.push(value);
  return values;
}

/** The objects of an object stream. Whatever stands between them is read with the one before. */
function* packedIn(stream: PdfStream, ownNum: number, offset: number, xref: XRef | undefined): Iterable<Part> {
  const lost = watchForLoss();
  const bytes = new Uint8Array(bytesOf(stream));
  const read = (start: number, end: number): { values: unknown[]; comments: string[] } => {
    // pdf.js does not check a stream's bounds, and would loop forever outside its bytes.
    const [from, to] = [Math.max(0, Math.floor(start)), Math.min(bytes.length, Math.floor(end))];
    if (!(from < to)) return { values: [], comments: [] };
    const lexer = new CommentLexer(new core.Stream(bytes, from, to - from));
    return { values: valuesOf(new core.Parser({ lexer, xref })), comments: lexer.comments };
  };
  const first = Number(dictOf(stream).get('First'));
  const index = read(0, first);
  const numbers = index.values.filter((value) => typeof value === 'number');
  const starts = numbers.flatMap((num, at) => (at % 2 ? [] : [{ num, from: first + (numbers[at + 1] ?? 0) }]));
  starts.sort((a, b) => a.from - b.from).unshift({ num: ownNum, from: first });
  yield { kind: 'object', num: ownNum, offset, ...index };
  for (const [at, { num, from }] of starts.entries()) {
    yield { kind: 'object', num, offset, ...read(from, starts[at + 1]?.from ?? Infinity) };
  }
  if (lost() || !(first >= 0 && first <= bytes.length)) yield { kind: 'damaged', num: ownNum };
}
