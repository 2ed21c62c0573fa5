import type { ExtractContext, Piece } from '../../../types.ts';
import { joinSeparated, readRecords } from '../binary/records.ts';
import { within } from '../place.ts';
import type { Stream } from './stream.ts';

const VERSION = 0x1a;
const VISIO_2000 = 6;
const FIRST_POINTER = 0x24;
const POINTER_BYTES = 18;
const IS_COMPRESSED = 2;
/** The upper half of a block's format says what it holds: this, for pointers to further blocks. */
const POINTER_LIST = 5;
/** The type of the block that lists the pages. The others hold stencils, styles and macros. */
const PAGES = 0x27;
const WINDOW_BYTES = 4096;
/** Where the first byte stands in the window. */
const WINDOW_START = WINDOW_BYTES - 18;

/** LZSS: after each byte of flags, eight items, each a byte or a copy from the window. It grows ninefold at most. */
function expand(packed: Buffer): Buffer {
  const output = Buffer.alloc(9 * packed.length);
  let size = 0;
  for (let at = 0, flags = 1; at < packed.length; ) {
    if (flags === 1) {
      flags = 0x100 | packed.readUInt8(at++);
      continue;
    }
    if (flags & 1) output[size++] = packed.readUInt8(at++);
    else {
      const [low = 0, high = 0] = packed.subarray(at, at + 2);
      const distance = ((size + WINDOW_START - (low | ((high & 0xf0) << 4)) - 1) & (WINDOW_BYTES - 1)) + 1;
      for (let left = 3 + (high & 0xf); left > 0; left--, size++) output[size] = output[size - distance] ?? 0;
      at += 2;
    }
    flags >>= 1;
  }
  return output.subarray(0, size);
}

/** The pointers that a block lists. Its first number says where their count stands. */
function pointersIn(block: Buffer): Buffer[] {
  const countAt = block.readUInt32LE();
  const first = countAt + 8;
  const count = block.readUInt32LE(countAt);
  if (first + count * POINTER_BYTES > block.length) throw new RangeError('a list of pointers is cut off');
  return Array.from({ length: count }, (_, index) => block.subarray(first + index * POINTER_BYTES));
}

/** A .vsd is a tree of compressed blocks. Their text, names and pictures are read without following their layout. */
export async function* readVisio({ bytes, folder, place }: Stream, context: ExtractContext): AsyncIterable<Piece> {
  if ((bytes[VERSION] ?? 0) < VISIO_2000) return yield { kind: 'child', content: bytes, place };
  const rest = Buffer.from(bytes);
  const offsets = new Set<number>();
  const [pages, others]: [Buffer[], Buffer[]] = [[], []];
  const pointers = [{ pointer: bytes.subarray(FIRST_POINTER), blocks: others }];
  let taken = 0;
  for (const { pointer, blocks } of pointers) {
    const [offset, length, format] = [pointer.readUInt32LE(8), pointer.readUInt32LE(12), pointer.readUInt16LE(16)];
    if (pointer.readUInt32LE() === 0 || length === 0 || offsets.has(offset)) continue;
    taken += length;
    if (offset + length > bytes.length || taken > bytes.length) throw new RangeError('blocks overlap or are cut off');
    const stored = bytes.subarray(offset, offset + length);
    // A compressed block begins with its own size.
    const block = format & IS_COMPRESSED ? expand(stored).subarray(4) : stored;
    offsets.add(offset);
    blocks.push(block);
    rest.fill(0, offset, offset + length);
    for (const inner of format >> 4 === POINTER_LIST ? pointersIn(block) : [])
      pointers.push({ pointer: inner, blocks: inner.readUInt32LE() === PAGES ? pages : blocks });
  }
  yield* readRecords(joinSeparated(pages), within(folder.label, 'pages'), context, { kind: 'body' });
  yield* readRecords(joinSeparated([...others, rest]), place, context);
  if (rest.reduce((count, byte) => count + Number(byte !== 0), 0) > LARGEST_HEADER) {
    const detail = 'it holds compressed data that the drawing no longer uses';
    yield { kind: 'gap', reason: 'unsupported', detail, remedy: 'Save it as .vsdx, and scan that.', place };
  }
}

/** All that no pointer leads to in a sound file is its header. */
const LARGEST_HEADER = 256;
