import xz from 'xz-decompress';
import { GapError } from '../../limits.ts';
import { asBuffer } from '../../source.ts';
import type { ByteReader } from '../byte-reader.ts';
import { isXz } from './signatures.ts';
import type { Codec } from './streams.ts';

const CRC64 = 4;
const UNSUPPORTED = new GapError({
  kind: 'gap',
  reason: 'unsupported',
  detail: 'xz data with a filter or a SHA-256 check is not read',
  remedy: "Compress it again with xz's defaults.",
});

export const XZ: Codec = {
  continues: isXz,
  async *expand(reader) {
    // The library lets one stream run at a time in one shared memory, so an xz file inside another would wait for ever.
    // With its state cleared, each stream gets a memory of its own.
    Object.assign(xz.XzReadableStream, {
      _contextMutex: { acquire() {}, release() {} },
      _moduleInstance: undefined,
      _moduleInstancePromise: undefined,
    });
    const input = (ReadableStream as unknown as StreamFactory).from(oneStream(reader));
    for await (const chunk of new xz.XzReadableStream(input)) yield asBuffer(chunk);
  },
};

interface StreamFactory {
  from(chunks: AsyncIterable<Uint8Array>): ReadableStream<Uint8Array>;
}

/** The library does not say where a stream ended, so it is given exactly one, found by the lengths in its framing. */
async function* oneStream(reader: ByteReader): AsyncIterable<Buffer> {
  const start = reader.position;
  const padding = (): number => (start - reader.position) & 3;
  const header = await reader.take(12);
  const check = header.readUInt8(7) & 15;
  if (check > CRC64) throw UNSUPPORTED;
  yield header;

  for (let [words] = await reader.peek(1); words; [words] = await reader.peek(1)) {
    const blockHeader = await reader.take((words + 1) * 4);
    if (blockHeader.readUInt8(1) & 3) throw UNSUPPORTED;
    yield blockHeader;
    for (let head = await reader.peek(5); head[0]; head = await reader.peek(5))
      yield* reader.until(reader.position + chunkLength(head));
    yield await reader.take(1);
    yield* reader.until(reader.position + padding() + (check === CRC64 ? 8 : check && 4));
  }

  const index = [...(await reader.take(1))];
  async function readNumber(): Promise<number> {
    const byte = (await reader.take(1)).readUInt8();
    index.push(byte);
    return byte < 0x80 ? byte : byte - 0x80 + 0x80 * (await readNumber());
  }
  for (let left = 2 * (await readNumber()); left > 0; left--) await readNumber();
  yield Buffer.concat([Buffer.from(index), await reader.take(padding() + 4 + 12)]);
}

/** The length of an LZMA2 chunk, with its header. */
function chunkLength(head: Buffer): number {
  const control = head.readUInt8();
  if (control < 0x80) return 3 + head.readUInt16BE(1) + 1;
  return (control < 0xc0 ? 5 : 6) + head.readUInt16BE(3) + 1;
}
