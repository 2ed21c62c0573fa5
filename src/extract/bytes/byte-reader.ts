import { GapError } from '../limits.ts';
import { joinBuffers } from '../source.ts';

export const damage = (detail: string): GapError => new GapError({ kind: 'gap', reason: 'malformed', detail });

export const CUT_OFF = damage('it is cut off');

/** Reads a stream by lengths, holding no more of it than was asked for. */
export class ByteReader {
  readonly #stream: AsyncIterator<Buffer> | Iterator<Buffer>;
  readonly #waiting: Buffer[] = [];
  #position: number;

  /** `position` is that of the first byte. */
  constructor(content: Buffer | AsyncIterable<Buffer>, position = 0) {
    this.#position = position;
    this.#stream = content instanceof Uint8Array ? [content].values() : content[Symbol.asyncIterator]();
  }

  get position(): number {
    return this.#position;
  }

  /** Between one and `most` bytes, or nothing at the end. */
  async next(most = Number.POSITIVE_INFINITY): Promise<Buffer | undefined> {
    let chunk = this.#waiting.pop();
    while (!chunk?.length) {
      const { done, value } = await this.#stream.next();
      if (done) return undefined;
      chunk = value;
    }
    if (chunk.length > most) {
      this.#waiting.push(chunk.subarray(most));
      chunk = chunk.subarray(0, most);
    }
    this.#position += chunk.length;
    return chunk;
  }

  unread(chunk: Buffer): void {
    if (chunk.length > 0) this.#waiting.push(chunk);
    this.#position -= chunk.length;
  }

  /** The next bytes, left in place. There are fewer at the end. */
  async peek(length: number): Promise<Buffer> {
    const bytes = await this.upTo(length);
    this.unread(bytes);
    return bytes;
  }

  async take(length: number): Promise<Buffer> {
    const bytes = await this.upTo(length);
    if (bytes.length === length) return bytes;
    this.unread(bytes);
    throw CUT_OFF;
  }

  /** The bytes from here up to a position, or to the end. */
  async *until(position = Number.POSITIVE_INFINITY): AsyncIterable<Buffer> {
    while (this.#position < position) {
      const chunk = await this.next(position - this.#position);
      if (chunk) yield chunk;
      else if (Number.isFinite(position)) throw CUT_OFF;
      else return;
    }
  }

  /** Passes over padding, and says whether anything follows it. */
  async skipZeros(): Promise<boolean> {
    for await (const chunk of this.until()) {
      if (isZeros(chunk)) continue;
      this.unread(chunk.subarray(chunk.findIndex((byte) => byte !== 0)));
      return true;
    }
    return false;
  }

  /** The next bytes. There are fewer at the end. */
  async upTo(length: number): Promise<Buffer> {
    const parts: Buffer[] = [];
    for (const end = this.#position + length; this.#position < end; ) {
      const chunk = await this.next(end - this.#position);
      if (!chunk) break;
      parts.push(chunk);
    }
    return joinBuffers(parts);
  }
}

export function isZeros(bytes: Buffer): boolean {
  return !bytes[0] && bytes.subarray(1).equals(bytes.subarray(0, -1));
}
