import { crc32, type InflateRaw, inflateRawSync } from 'node:zlib';
import { ByteReader, damage } from '../../bytes/byte-reader.ts';
import { inflate } from '../../bytes/compression/inflate.ts';
import { readTrailing } from '../../bytes/compression/streams.ts';
import type { Header } from '../../bytes/zip-records.ts';
import { MEGABYTE } from '../../limits.ts';
import type { ExtractContext, GapPiece, Piece } from '../../types.ts';

const STORED = 0;
const DEFLATED = 8;

type Expander = (reader: ByteReader, header: Header, context: ExtractContext) => AsyncIterable<Buffer>;

const METHODS: Record<number, Expander> = {
  [STORED]: (reader) => reader.until(),
  [DEFLATED]: (reader) => inflate(reader, 'deflate'),
  9: async function* (reader, header) {
    yield* (await import('./deflate64.ts')).expandDeflate64(await reader.take(header.storedSize), header);
  },
  12: async function* (reader, _header, context) {
    yield* (await import('../../bytes/compression/bzip2.ts')).BZIP2.expand(reader, [], context);
  },
  93: async function* (reader) {
    yield* (await import('../../bytes/compression/zstd.ts')).expandFrame(reader);
  },
  95: async function* (reader, _header, context) {
    yield* (await import('../../bytes/compression/xz.ts')).XZ.expand(reader, [], context);
  },
};

/** The content of one entry, and any bytes that hide between the end of its compressed stream and the next record. */
export async function* readData(
  header: Header,
  stored: Buffer,
  name: string,
  context: ExtractContext,
): AsyncIterable<Piece> {
  const expand = METHODS[header.method];
  if (header.flags & 1) {
    const remedy = 'Pack it again without a password, or leave it out.';
    return yield* unread(name, { kind: 'gap', reason: 'encrypted', detail: 'the entry has a password', remedy });
  }
  if (stored.length === 0 && header.size === 0) return yield nameOnly(name);
  if (!expand) {
    const detail = `zip compression method ${header.method} is not read`;
    return yield* unread(name, { kind: 'gap', reason: 'unsupported', detail, remedy: 'Pack it again with Deflate.' });
  }

  const whole = expandAtOnce(header, stored);
  if (whole) return yield { kind: 'child', name, content: whole };

  const reader = new ByteReader(stored);
  let isWhole = false;
  async function* checked(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    let crc = 0;
    for await (const chunk of chunks) {
      // Node 20 starts again from zero when it is given an empty buffer.
      if (chunk.length > 0) crc = crc32(chunk, crc);
      yield chunk;
    }
    isWhole = true;
    if (crc !== header.crc) throw damage('its checksum is wrong');
  }
  yield { kind: 'child', name, content: checked(expand(reader, header, context)) };
  if (isWhole) yield* readTrailing(reader, `bytes after ${name}`);
}

function nameOnly(name: string): Piece {
  return name.endsWith('/')
    ? { kind: 'text', text: name, place: `${name} > its name` }
    : { kind: 'child', name, content: Buffer.alloc(0) };
}

export function* unread(name: string, gap: GapPiece): Iterable<Piece> {
  yield { kind: 'text', text: name, place: `${name} > its name` };
  yield { ...gap, place: name };
}

/** The quick way for a small, sound entry. Anything else is streamed, which also reports what is wrong with it. */
function expandAtOnce({ method, size, crc }: Header, stored: Buffer): Buffer | undefined {
  if (method === STORED) return crc32(stored) === crc ? stored : undefined;
  if (method !== DEFLATED || size > 4 * MEGABYTE) return undefined;
  try {
    const options = { info: true, chunkSize: size + 64, maxOutputLength: size + 1 };
    const { buffer, engine } = inflateRawSync(stored, options) as unknown as { buffer: Buffer; engine: InflateRaw };
    return engine.bytesWritten === stored.length && crc32(buffer) === crc ? buffer : undefined;
  } catch {
    return undefined;
  }
}
