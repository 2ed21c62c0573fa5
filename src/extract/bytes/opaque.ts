import { byteRange } from '../input-account.ts';
import type { ExtractContext, Piece } from '../types.ts';
import { ByteReader } from './byte-reader.ts';
import { readStreams } from './compression/streams.ts';
import { candidatesIn, expandsSoundly } from './embedded.ts';
import type { Span } from './ranges.ts';
import { stringsOf } from './strings.ts';
import type { RunOptions } from './text-runs.ts';

export interface OpaqueOptions extends Pick<RunOptions, 'among'> {
  /** The offset of these bytes in their file. */
  base?: number;
  /** The strings repeat what another piece gives with its exact bounds. */
  secondaryReading?: boolean;
  /** Report a gap for a long stretch of random-looking bytes that is not part of a known stream or file. */
  refuseNoise?: NoiseRule;
}

export interface NoiseRule {
  /** How many blocks of 4 KiB make a long stretch. */
  blocks: number;
  remedy: string;
}

export const BUILT_IN_NOISE: NoiseRule = {
  // More than the largest tables of constants in cryptographic libraries.
  blocks: 64,
  remedy: 'Check the files that were built into it, then waive it (--suggest-waivers).',
};

/** As `readOpaqueFile`, for bytes that are not the file's own, or that the caller accounts for. */
export async function* readOpaque(
  bytes: Buffer,
  context: ExtractContext,
  options?: OpaqueOptions,
): AsyncIterable<Piece> {
  for await (const { covers, ...piece } of readOpaqueFile(bytes, context, options))
    if (piece.kind !== 'account') yield piece;
}

/**
 * Reads bytes whose structure is not parsed: the files and compressed streams in them, and the strings between. The
 * pieces cover those bytes.
 */
export async function* readOpaqueFile(
  bytes: Buffer,
  context: ExtractContext,
  { base = 0, among, secondaryReading, refuseNoise }: OpaqueOptions = {},
): AsyncIterable<Piece> {
  async function* readStrings([start, end]: Span): AsyncIterable<Piece> {
    const between = bytes.subarray(start, end);
    for await (const piece of stringsOf(between, { scripts: context.scripts, among }, base + start))
      yield { ...piece, secondaryReading };
    const noise = refuseNoise && noiseIn(between, refuseNoise.blocks);
    if (noise === undefined) return;
    const detail = 'it holds data that is encrypted, or compressed in a way that is not read';
    const remedy = refuseNoise?.remedy;
    yield { kind: 'gap', reason: 'unsupported', detail, remedy, place: `from byte ${base + start + noise}` };
  }
  yield* readEmbedded(bytes, context, base, readStrings);
}

/** Reads the files and compressed streams in some bytes. `readBetween` is given all the rest, in order. */
export async function* readEmbedded(
  bytes: Buffer,
  context: ExtractContext,
  base = 0,
  readBetween: (span: Span) => AsyncIterable<Piece> | Iterable<Piece> = () => [],
): AsyncIterable<Piece> {
  let at = 0;
  for (const found of candidatesIn(bytes, () => at)) {
    const rest = bytes.subarray(found.start);
    const place = `${found.what} at byte ${base + found.start}`;
    if ('end' in found) {
      yield* readBetween([at, found.start]);
      const covers = byteRange(base + found.start, base + found.end);
      yield { kind: 'child', place, content: bytes.subarray(found.start, found.end), covers };
      at = found.end;
      continue;
    }
    const codec = await found.codec();
    if (!(await expandsSoundly(codec, rest, context))) continue;
    yield* readBetween([at, found.start]);
    const reader = new ByteReader(rest, base + found.start);
    // One stream at a time: its neighbour in a program is another file, and may be no stream at all.
    yield* readStreams({ expand: codec.expand }, reader, { place, fallback: 'strings' }, context);
    // The reader has not moved if the driver refused the stream, as it does at the depth limit.
    at = Math.max(reader.position - base, found.start + 1);
    // Zeros after the stream were passed over, and the last can be half of a UTF-16 letter.
    if (bytes[at - 1] === 0) at--;
  }
  yield* readBetween([at, bytes.length]);
}

const BLOCK_BYTES = 4096;

/** The offset of so many blocks that each have all byte values about equally often. */
function noiseIn(bytes: Buffer, blocks: number): number | undefined {
  const counts = new Uint16Array(256);
  function isNoise(block: number): boolean {
    counts.fill(0);
    for (const byte of bytes.subarray(block * BLOCK_BYTES, (block + 1) * BLOCK_BYTES))
      counts[byte] = (counts[byte] ?? 0) + 1;
    // Chi-squared is about 255 for random bytes, some hundreds for compressed ones, and many thousands for code.
    return counts.reduce((sum, count) => sum + (count - 16) ** 2 / 16, 0) < 1500;
  }
  for (let first = 0; (first + blocks) * BLOCK_BYTES <= bytes.length; ) {
    let block = first + blocks - 1;
    while (block >= first && isNoise(block)) block--;
    if (block < first) return first * BLOCK_BYTES;
    first = block + 1;
  }
  return undefined;
}
