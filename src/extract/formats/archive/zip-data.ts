import { crc32, type InflateRaw, inflateRawSync } from 'node:zlib';
import { ByteReader, damage } from '../../bytes/byte-reader.ts';
import { CODECS } from '../../bytes/compression/codecs.ts';
import { inflate } from '../../bytes/compression/inflate.ts';
import type { Header } from '../../bytes/zip-records.ts';
import { GapError, MEGABYTE } from '../../limits.ts';
import type { ChildPiece, ExtractContext, Piece } from '../../types.ts';

const STORED = 0;
const DEFLATED = 8;

type Expander = (reader: ByteReader, header: Header, notes: Piece[], context: ExtractContext) => AsyncIterable<Buffer>;

function expanderOf(codec: keyof typeof CODECS): Expander {
  return async function* (reader, _header, notes, context) {
    yield* (await CODECS[codec]()).expand(reader, notes, context);
  };
}

const METHODS: Record<number, Expander> = {
  [STORED]: (reader) => reader.until(),
  [DEFLATED]: (reader) => inflate(reader, 'deflate'),
  9: async function* (reader, header) {
    yield* (await import('./deflate64.ts')).expandDeflate64(await reader.take(header.storedSize), header);
  },
  12: expanderOf('bzip2'),
  93: expanderOf('zstd'),
  95: expanderOf('xz'),
};

type Entry = Pick<ChildPiece, 'name' | 'place' | 'covers'>;

const HAS_PASSWORD = new GapError({
  kind: 'gap',
  reason: 'encrypted',
  detail: 'the entry has a password',
  remedy: 'Pack it again without a password, or leave it out.',
});

/** The content of one entry, and any bytes that hide between the end of its compressed stream and the next record. */
export async function* readData(
  header: Header,
  stored: Buffer,
  entry: Entry,
  context: ExtractContext,
): AsyncIterable<Piece> {
  const expand = METHODS[header.method];
  if (header.flags & 1) return yield unreadEntry(entry, HAS_PASSWORD);
  const whole = stored.length === 0 && header.size === 0 ? stored : expandAtOnce(header, stored);
  if (whole) return yield { kind: 'child', ...entry, content: whole };
  if (!expand) {
    const detail = `zip compression method ${header.method} is not read`;
    const remedy = 'Pack it again with Deflate.';
    return yield unreadEntry(entry, new GapError({ kind: 'gap', reason: 'unsupported', detail, remedy }));
  }

  const reader = new ByteReader(stored);
  const notes: Piece[] = [];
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
  yield { kind: 'child', ...entry, content: checked(expand(reader, header, notes, context)) };
  yield* notes;
  if (isWhole && (await reader.skipZeros()))
    yield { kind: 'child', place: `bytes after ${entry.name}`, content: reader.until() };
}

/** An entry whose content is a gap. It is still a child, so that its name is searched and it can be excluded. */
export function unreadEntry(entry: Entry, error: GapError): ChildPiece {
  return {
    kind: 'child',
    ...entry,
    content: { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(error) }) },
  };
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
