import type { Transform } from 'node:stream';
import { createBrotliDecompress, createInflate, createInflateRaw, type Zlib } from 'node:zlib';
import type { ByteReader } from '../byte-reader.ts';

const ENGINES = { deflate: createInflateRaw, zlib: createInflate, brotli: createBrotliDecompress };

/** Each chunk costs a trip to the thread pool, so Node's 16 KiB is too few. */
const CHUNK_BYTES = 256 * 1024;

/** Expands one compressed stream as it is pulled, and leaves the reader at the first byte after it. */
export async function* inflate(reader: ByteReader, kind: keyof typeof ENGINES): AsyncIterable<Buffer> {
  const engine = ENGINES[kind]({ chunkSize: CHUNK_BYTES });
  const fed = feed(reader, engine).catch((error) => void engine.destroy(error));
  try {
    yield* engine;
    await fed;
  } catch (error) {
    // A failed stream drops what it still holds, and that is the last of what a recipient can recover.
    for (let held = engine.read(); held; held = engine.read()) yield held;
    throw error;
  }
}

async function feed(reader: ByteReader, engine: Transform & Zlib): Promise<void> {
  for await (const chunk of reader.until()) {
    const before = engine.bytesWritten;
    await new Promise((written) => engine.write(chunk, written));
    if (engine.destroyed && !engine.readableEnded) return;
    const unused = chunk.subarray(engine.bytesWritten - before);
    if (unused.length > 0) return reader.unread(unused);
  }
  engine.end();
}
