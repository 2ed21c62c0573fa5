import { GapError, limitGap, MEGABYTE } from './limits.ts';
import type { InputFile, Limits } from './types.ts';

export const HEAD_BYTES = 64 * 1024;
const GROWTH = 8;

/** The same memory as a Buffer. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function joinBuffers(parts: Buffer[]): Buffer {
  return parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts);
}

export interface OpenFile extends InputFile {
  /** All its bytes, if the extractor asked for them. */
  held(): Buffer | undefined;
  /** Reads on to the end, whatever the extractor left unread, and gives the number of bytes. */
  size(): Promise<number>;
  hasFailed(): boolean;
  /** Ends the stream, and returns the error that cut it short, if one did. */
  close(): Promise<unknown>;
}

/**
 * Reads enough of a file to tell its format. A stream that fails simply ends, so that all before the fault is still
 * extracted; the fault is kept for `close`, where no extractor can swallow it.
 */
export async function openSource(
  name: string,
  content: Uint8Array | AsyncIterable<Uint8Array>,
  limits: Limits,
): Promise<OpenFile> {
  const stream = content instanceof Uint8Array ? [content].values() : content[Symbol.asyncIterator]();
  let failure: unknown;
  let tooLarge: GapError | undefined;
  let pulled = 0;
  async function pull(): Promise<Buffer | undefined> {
    try {
      const next = await stream.next();
      if (!next.done) pulled += next.value.length;
      return next.done ? undefined : asBuffer(next.value);
    } catch (error) {
      failure ??= error;
      return undefined;
    }
  }

  const first: Buffer[] = [];
  for (let size = 0; size < HEAD_BYTES; ) {
    const chunk = await pull();
    if (!chunk) break;
    first.push(chunk);
    size += chunk.length;
  }
  const start = joinBuffers(first);

  let held: Buffer | undefined;
  async function* chunks(): AsyncIterable<Buffer> {
    if (held) return yield held;
    for (let chunk: Buffer | undefined = start; chunk; chunk = await pull()) yield chunk;
  }

  /** Copies into one growing buffer, since joining chunks would hold the file twice. Unwritten pages use no memory. */
  async function collect(): Promise<Buffer> {
    const maxSize = Math.floor(limits.fileMegabytes * MEGABYTE);
    let buffer = start;
    let size = 0;
    for await (const chunk of chunks()) {
      const end = size + chunk.length;
      if (end > maxSize) {
        tooLarge = new GapError(limitGap('fileMegabytes', limits));
        throw tooLarge;
      }
      if (end > buffer.length) {
        const larger = Buffer.allocUnsafeSlow(Math.min(end * GROWTH, maxSize));
        buffer.copy(larger, 0, 0, size);
        buffer = larger;
      }
      if (buffer !== start) chunk.copy(buffer, size);
      size = end;
    }
    held = buffer.subarray(0, size);
    return held;
  }

  let whole: Promise<Buffer> | undefined;
  return {
    name,
    head: start.subarray(0, HEAD_BYTES),
    chunks,
    hasFailed: () => Boolean(failure ?? tooLarge),
    held: () => held,
    bytes: () => (whole ??= collect()),
    async size() {
      while (await pull());
      return pulled;
    },
    async close() {
      await stream.return?.();
      return failure ?? tooLarge;
    },
  };
}
