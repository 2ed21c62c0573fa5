import { ByteReader } from '../../bytes/byte-reader.ts';
import { type Codec, expandAll, readStreams, readTrailing } from '../../bytes/compression/streams.ts';
import { GapError, limitGap, MEGABYTE } from '../../limits.ts';
import type { ExtractContext, Extractor } from '../../types.ts';

/** Ordinary data seldom shrinks a hundredfold. */
const BOMB_RATIO = 100;
const SLICE_BYTES = 1 << 16;

/** So that a reader's position shows how much a decoder has used. */
async function* inSlices(bytes: Buffer): AsyncIterable<Buffer> {
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) yield bytes.subarray(at, at + SLICE_BYTES);
}

/**
 * Refuses a decompression bomb early. Expanding is much quicker than searching, so once a file has given a hundredth of
 * the limit, its start is expanded without being searched, to see whether it passes the limit.
 */
function watchingForBombs(codec: Codec, start: Buffer, context: ExtractContext): Codec {
  const limit = context.limits.expandedMegabytes * MEGABYTE;
  let isChecked = false;
  let written = 0;
  async function passesLimit(): Promise<boolean> {
    let size = 0;
    try {
      const reader = new ByteReader(inSlices(start));
      for await (const chunk of expandAll(codec, reader, [], context)) {
        size += chunk.length;
        if (size > limit || reader.position > SLICE_BYTES * 4 + size / BOMB_RATIO) break;
      }
    } catch {
      // The start of a long file is cut off, and real damage is met again by the real reading.
    }
    return size > limit;
  }
  return {
    continues: codec.continues,
    async *expand(reader, notes) {
      for await (const chunk of codec.expand(reader, notes, context)) {
        yield chunk;
        written += chunk.length;
        if (isChecked || written < limit / BOMB_RATIO) continue;
        isChecked = true;
        if (await passesLimit()) throw new GapError(limitGap('expandedMegabytes', context.limits));
      }
    },
  };
}

/** The extractor of a compressed file. Its content adds no step to a location, so `a.txt.gz` reads as `a.txt` would. */
export function extractorOf(codec: Codec): Extractor {
  return async function* extract(source, context) {
    const reader = new ByteReader(source.chunks());
    const name = source.name.replace(/\.(gz|xz|bz2|zst|br|brotli|zz|zlib)$|(?<=\.svg)z$/i, '');
    const start = await reader.peek(Math.ceil((context.limits.expandedMegabytes * MEGABYTE) / BOMB_RATIO));
    const isWhole = yield* readStreams(watchingForBombs(codec, start, context), reader, { name, place: '' }, context);
    if (isWhole) yield* readTrailing(reader, 'bytes after the compressed data');
  };
}
