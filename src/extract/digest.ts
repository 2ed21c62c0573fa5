import { createHash, hash } from 'node:crypto';
import type { ChildPiece } from './types.ts';

type Content = ChildPiece['content'];

/**
 * Some content, to be read in its place, and its SHA-256. Bytes in memory are hashed only if the digest is asked for.
 * A stream is hashed as it passes, and has no digest unless it was read to its end.
 */
export function withDigest(content: Content): { content: Content; digest(): string | undefined } {
  if (content instanceof Uint8Array) return { content, digest: () => hash('sha256', content) };
  let digest: string | undefined;
  async function* hashed(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    const sha256 = createHash('sha256');
    for await (const chunk of chunks) {
      sha256.update(chunk);
      yield chunk;
    }
    digest = sha256.digest('hex');
  }
  return { content: hashed(content), digest: () => digest };
}
