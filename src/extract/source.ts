import { GapError, limitGap, MEGABYTE } from './limits.ts';
import type { Limits, Source } from './types.ts';

export const HEAD_BYTES = 64 * 1024;

/** The same memory as a Buffer. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function joinBuffers(parts: Buffer[]): Buffer {
  return parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts);
}

export interface OpenSource extends Source {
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
): Promise<OpenSource> {
  const stream = content instanceof Uint8Array ? [content].values() : content[Symbol.asyncIterator]();
  let failure: unknown;
  async function pull(): Promise<Buffer | undefined> {
    try {
      const next = await stream.next();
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

  async function* chunks(): AsyncIterable<Buffer> {
    for (let chunk: Buffer | undefined = start; chunk; chunk = await pull()) yield chunk;
  }

  async function collect(): Promise<Buffer> {
    const parts: Buffer[] = [];
    let size = 0;
    for await (const chunk of chunks()) {
      size += chunk.length;
      if (size > limits.fileMegabytes * MEGABYTE) {
        failure ??= new GapError(limitGap('fileMegabytes', limits));
        throw failure;
      }
      parts.push(chunk);
    }
    return joinBuffers(parts);
  }

  let whole: Promise<Buffer> | undefined;
  return {
    name,
    head: start.subarray(0, HEAD_BYTES),
    chunks,
    bytes: () => (whole ??= collect()),
    async close() {
      await stream.return?.();
      return failure;
    },
  };
}
