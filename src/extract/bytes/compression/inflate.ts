import { createBrotliDecompress, createInflate, createInflateRaw } from 'node:zlib';
import type { ByteReader } from '../byte-reader.ts';

const ENGINES = { deflate: createInflateRaw, zlib: createInflate, brotli: createBrotliDecompress };

/** Each chunk costs a trip to the thread pool, so Node's 16 KiB is too few. */
const CHUNK_BYTES = 256 * 1024;

/** The empty block that a sync flush writes. All before it can be expanded, and some writers never write more. */
const SYNC_FLUSH = Buffer.from([0, 0, 0xff, 0xff]);

/**
 * Expands one compressed stream as it is pulled, and leaves the reader at the first byte after it. Returns whether the
 * stream was finished. One that was not must end in a sync flush, with no bytes after it.
 */
export async function* inflate(reader: ByteReader, kind: keyof typeof ENGINES): AsyncGenerator<Buffer, boolean> {
  const engine = ENGINES[kind]({ chunkSize: CHUNK_BYTES });
  let isFlushed = false;

  async function feed(): Promise<void> {
    let tail = Buffer.alloc(0);
    for await (const chunk of reader.until()) {
      const before = engine.bytesWritten;
      await new Promise((written) => engine.write(chunk, written));
      if (engine.destroyed && !engine.readableEnded) return;
      const unused = chunk.subarray(engine.bytesWritten - before);
      if (unused.length > 0) return reader.unread(unused);
      tail = Buffer.concat([tail, chunk.subarray(-SYNC_FLUSH.length)]).subarray(-SYNC_FLUSH.length);
    }
    isFlushed = kind !== 'brotli' && tail.equals(SYNC_FLUSH);
    engine.end();
  }

  const fed = feed().catch((error) => void engine.destroy(error));
  try {
    yield* engine;
    await fed;
    return true;
  } catch (error) {
    // A failed stream drops what it still holds, and that is the last of what a recipient can recover.
    for (let held = engine.read(); held; held = engine.read()) yield held;
    if (isFlushed && (error as NodeJS.ErrnoException).code === 'Z_BUF_ERROR') return false;
    throw error;
  }
}
