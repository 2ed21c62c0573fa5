// RFC 1952.
import { crc32 } from 'node:zlib';
import { readUndeclared } from '../../charsets.ts';
import { type ByteReader, CUT_OFF, damage } from '../byte-reader.ts';
import { readStrings } from '../strings.ts';
import { inflate } from './inflate.ts';
import { isGzip } from './signatures.ts';
import type { Codec } from './streams.ts';

const HAS_HEADER_CRC = 2;
const HAS_EXTRA = 4;
const TEXT_FIELDS = [
  [8, 'file name in the gzip header'],
  [16, 'comment in the gzip header'],
] as const;

export const GZIP: Codec = {
  continues: isGzip,
  async *expand(reader, notes, { scripts }) {
    const flags = (await reader.take(10)).readUInt8(3);
    if (flags & HAS_EXTRA) {
      const { text } = readStrings(await reader.take((await reader.take(2)).readUInt16LE()), scripts);
      if (text) notes.push({ kind: 'text', text, place: 'extra field in the gzip header' });
    }
    for (const [flag, place] of TEXT_FIELDS) {
      if (flags & flag) notes.push({ kind: 'text', text: readUndeclared(await takeField(reader), scripts), place });
    }
    if (flags & HAS_HEADER_CRC) await reader.take(2);

    let crc = 0;
    for await (const chunk of inflate(reader, 'deflate')) {
      crc = crc32(chunk, crc);
      yield chunk;
    }
    if ((await reader.take(8)).readUInt32LE() !== crc) throw damage('its checksum is wrong');
  },
};

async function takeField(reader: ByteReader): Promise<Buffer> {
  for (const most of [256, 1 << 20]) {
    const length = (await reader.peek(most)).indexOf(0);
    if (length >= 0) return (await reader.take(length + 1)).subarray(0, length);
  }
  throw CUT_OFF;
}
