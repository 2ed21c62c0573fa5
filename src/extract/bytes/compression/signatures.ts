import { isUtf8 } from 'node:buffer';
import zlib from 'node:zlib';
import { hasSignature } from '../signature.ts';

export const isGzip = (head: Buffer): boolean => hasSignature(head, '\x1f\x8b\x08') && (head[3] ?? 0xff) < 0x20;

export const isXz = (head: Buffer): boolean => hasSignature(head, '\xfd7zXZ\0');

export const isBzip2 = (head: Buffer): boolean =>
  hasSignature(head, 'BZh') && (hasSignature(head, '1AY&SY', 4) || hasSignature(head, '\x17rE8P\x90', 4));

export const isZstdFrame = (head: Buffer): boolean => hasSignature(head, '\x28\xb5\x2f\xfd');

/** A frame that decoders pass over, and that can hold anything. */
export const isSkippableFrame = (head: Buffer): boolean => (head[0] ?? 0) >> 4 === 5 && hasSignature(head, '*M\x18', 1);

export const isZstd = (head: Buffer): boolean => isZstdFrame(head) || isSkippableFrame(head);

const TRIAL_INPUT = 2048;
const TRIAL_OUTPUT = 1 << 20;

/** What a decoder makes of the start of a stream, or nothing if it objects. */
function trial(
  decoder: 'inflateSync' | 'brotliDecompressSync',
  input: Buffer,
  isWhole: boolean,
): { read: number; written: number } | undefined {
  const options = { info: true, maxOutputLength: TRIAL_OUTPUT, finishFlush: isWhole ? undefined : 0 };
  try {
    const result = zlib[decoder](input, options) as unknown as { buffer: Buffer; engine: { bytesWritten: number } };
    return { read: result.engine.bytesWritten, written: result.buffer.length };
  } catch (error) {
    const isLong = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    return isLong ? { read: input.length, written: TRIAL_OUTPUT } : undefined;
  }
}

/** One pair of bytes in two thousand is a zlib header, so the stream must end in its checksum or run on soundly. */
export function isZlib(head: Buffer): boolean {
  const [method = 0, flags = 0] = head;
  if ((method & 0x8f) !== 8 || flags & 0x20 || (method * 256 + flags) % 31 !== 0) return false;
  const isWhole = head.length <= TRIAL_INPUT && !hasSignature(head, '\0\0\xff\xff', head.length - 4);
  return trial('inflateSync', head.subarray(0, TRIAL_INPUT), isWhole) !== undefined;
}

/** Brotli has no signature and no checksum, and many short texts are valid streams. */
export function isBrotli(head: Buffer, name: string): boolean {
  if (!/\.br(otli)?$/i.test(name)) return false;
  const isText = isUtf8(head);
  const result = trial('brotliDecompressSync', head, isText && head.length < 64 * 1024);
  return result !== undefined && (result.read === head.length || (!isText && result.written > 0));
}

/** Without the name as a hint, all the bytes must decode, and to more than they were. */
export function isUnnamedBrotli(head: Buffer): boolean {
  if (head.length <= 32) return false;
  const result = trial('brotliDecompressSync', head, head.length < 64 * 1024);
  return result?.read === head.length && result.written > head.length;
}
