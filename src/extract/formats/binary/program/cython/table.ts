// Since 3.2, Cython joins all of a module's strings into one table, and by default compresses it: with zlib, and since
// 3.3 with an LZSS of its own that has no header.
import { ByteReader } from '../../../../bytes/byte-reader.ts';
import { candidatesIn } from '../../../../bytes/embedded.ts';
import { readOpaque } from '../../../../bytes/opaque.ts';
import type { Span } from '../../../../bytes/ranges.ts';
import { byteRange } from '../../../../input-account.ts';
import { MEGABYTE } from '../../../../limits.ts';
import { BARRIER } from '../../../../text-builder.ts';
import type { ExtractContext, GapPiece, Piece } from '../../../../types.ts';
import { anchorIn, cutsOf } from './cuts.ts';
import { expandLzss } from './lzss.ts';

const LARGEST_TABLE = 32 * MEGABYTE;
/** The largest table that is read without the lengths of its strings. */
const LARGEST_UNCUT = 32 * 1024;
const PLACE = 'Cython string table';

const NOT_READ: GapPiece = {
  kind: 'gap',
  reason: 'unsupported',
  detail: 'the string table of a Cython module could not be read',
  remedy: 'Check the source of the module, then waive it (--suggest-waivers).',
};

interface Table {
  /** It starts with the first string, and may run on past the last. */
  bytes: Buffer;
  /** Only a stream shows where the table ends. */
  size?: number;
  anchor: number;
  /** Where it is compressed in the file, given the size of its strings. */
  storedAt?(size: number): Span;
}

export function hasStringTable(program: Buffer): boolean {
  for (let at = program.indexOf('_cython_'); at >= 0; at = program.indexOf('_cython_', at + 1)) {
    const [, major, minor] = /^_cython_(\d+)_(\d+)_/.exec(program.toString('latin1', at, at + 20)) ?? [];
    if (major) return Number(major) * 100 + Number(minor) >= 302 && program.includes('PyUnicode_DecodeUTF8');
  }
  return false;
}

/** Reads a module's table, and returns the compressed bytes that it has accounted for. */
export async function* readStringTable(program: Buffer, context: ExtractContext): AsyncGenerator<Piece, Span[]> {
  const table = (await tableInStream(program, context)) ?? tableInLzss(program) ?? plainTable(program);
  if (!table) {
    yield NOT_READ;
    return [];
  }
  const { bytes, anchor, storedAt } = table;
  const cuts = cutsOf(bytes, anchor, program);
  if (cuts) yield* placed(readOpaque(setApart(bytes, cuts), context));
  // Byte strings follow the identifiers.
  const from = cuts?.at(-1) ?? anchor;
  const size = table.size ?? endOfText(bytes, from);
  const uncut = bytes.subarray(cuts ? from : 0, size);
  if (!cuts && size >= LARGEST_UNCUT) yield NOT_READ;
  else yield { kind: 'text', text: shortWordsIn(uncut.toString(), !cuts), place: PLACE, secondaryReading: true };
  if (!storedAt) return [];

  // Long names are found in the text as it stands. What follows may run on into bytes that are no part of the table.
  yield* placed(readOpaque(uncut, context, { secondaryReading: true }));
  for await (const piece of placed(readOpaque(bytes.subarray(size), context, { among: 'numbers' })))
    yield piece.kind === 'text' ? { ...piece, isRawBytes: true } : piece;
  const stored = storedAt(size);
  yield { kind: 'account', covers: byteRange(...stored) };
  return [stored];
}

/** Byte strings are sorted, so those that are text come before the tables of line numbers. */
function endOfText(bytes: Buffer, from: number): number {
  const [text = ''] = bytes.toString('utf8', from, from + LARGEST_UNCUT).split('\ufffd', 1);
  return from + Buffer.byteLength(text);
}

async function tableInStream(program: Buffer, context: ExtractContext): Promise<Table | undefined> {
  for (const found of candidatesIn(program, () => 0)) {
    if (!('codec' in found)) continue;
    const reader = new ByteReader(program.subarray(found.start), found.start);
    const expanded = new ByteReader((await found.codec()).expand(reader, [], context));
    // Bytes that only look like a stream fail here.
    const bytes = await expanded.upTo(LARGEST_TABLE).catch(() => undefined);
    const anchor = bytes && bytes.length < LARGEST_TABLE ? anchorIn(bytes) : undefined;
    if (bytes && anchor !== undefined)
      return { bytes, anchor, size: bytes.length, storedAt: () => [found.start, reader.position] };
  }
  return undefined;
}

/** A start in the bytes before the data can fall into step with it, so the start that gives the soundest text wins. */
function tableInLzss(program: Buffer): Table | undefined {
  const room = Buffer.allocUnsafe(LARGEST_TABLE);
  let best: (Table & { faults: number }) | undefined;
  for (let start = 0; start < program.length; start++) {
    const expanded = expandLzss(program, start, room);
    const bytes = expanded && room.subarray(0, expanded.size);
    const anchor = bytes && anchorIn(bytes);
    if (!bytes || anchor === undefined) continue;
    const faults = bytes.toString('utf8', 0, anchor).match(/[^\P{Cc}\s]|\ufffd/gu)?.length ?? 0;
    const storedAt = (size: number): Span => [
      start,
      expandLzss(program, start, Buffer.allocUnsafe(size))?.end ?? start,
    ];
    if (!best || faults < best.faults) best = { bytes: Buffer.from(bytes), anchor, storedAt, faults };
  }
  return best;
}

function plainTable(program: Buffer): Table | undefined {
  const at = anchorIn(program);
  if (at === undefined) return undefined;
  const start = program.lastIndexOf(0, at) + 1;
  return { bytes: program.subarray(start, start + LARGEST_TABLE), anchor: at - start };
}

/** More zeros than a name is followed across, since neighbours in a sorted table are no phrase. */
const SEPARATOR = Buffer.alloc(16);

function setApart(table: Buffer, cuts: number[]): Buffer {
  return Buffer.concat(cuts.slice(1).flatMap((end, index) => [table.subarray(cuts[index], end), SEPARATOR]));
}

/** The words of every module, and the names that it exports, which have zeros between them. */
const NOT_FLUSH = /__[a-z]+__|_is_coroutine|asyncio\.coroutines|cline_in_traceback|setdefault|Py[A-Z][a-z]+|\0.*\0/s;
/** A name of ten letters is found without its edges. */
const LONGEST_SHORT_NAME = 10;
/** Three letters are too often part of a word, unless they are capitals. */
const SHORT_NAME = /^(?:\p{L}\p{Ll}{3,}|\p{Lu}{3,}|\p{Lo}{3,}|\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)+)$/u;

/**
 * Without the lengths, a string may start and end at any letter, so every short stretch is given as a word. Since the
 * strings are sorted, one in lower case is not followed by an earlier letter.
 */
function shortWordsIn(text: string, inLowerCaseToo: boolean): string {
  const words = new Set<string>();
  for (const part of text.split(NOT_FLUSH))
    for (let start = 0; start < part.length; start++)
      for (let end = start + 3; end <= Math.min(part.length, start + LONGEST_SHORT_NAME); end++) {
        const [word, next] = [part.slice(start, end), part.charAt(end)];
        const isOutOfOrder = /^[a-z]{2}$/.test(word[0] + next) && next < word.charAt(0);
        if (SHORT_NAME.test(word) && (inLowerCaseToo ? !isOutOfOrder : !/^[a-z]/.test(word))) words.add(word);
      }
  return [...words].join(BARRIER);
}

/** An offset in the table would mean nothing in the file. */
async function* placed(pieces: AsyncIterable<Piece>): AsyncIterable<Piece> {
  for await (const piece of pieces)
    yield piece.kind === 'text' ? { ...piece, place: PLACE, locate: undefined } : { ...piece, place: PLACE };
}
