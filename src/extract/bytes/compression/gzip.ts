// RFC 1952.
import { crc32 } from 'node:zlib';
import { piecesOfUndeclared } from '../../charsets.ts';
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
    let headerCrc = 0;
    async function takeHeader(length: number): Promise<Buffer> {
      const bytes = await reader.take(length);
      if (length > 0) headerCrc = crc32(bytes, headerCrc);
      return bytes;
    }
    const flags = (await takeHeader(10)).readUInt8(3);
    if (flags & HAS_EXTRA) {
      const { text } = readStrings(await takeHeader((await takeHeader(2)).readUInt16LE()), scripts);
      if (text) notes.push({ kind: 'text', text, place: 'extra field in the gzip header' });
    }
    for (const [flag, place] of TEXT_FIELDS) {
      if (!(flags & flag)) continue;
      const field = await takeHeader(await fieldLength(reader));
      notes.push(...piecesOfUndeclared(field.subarray(0, -1), scripts, { place }));
    }
    const isHeaderSound = !(flags & HAS_HEADER_CRC) || (await reader.take(2)).readUInt16LE() === headerCrc % 0x10000;

    let crc = 0;
    let size = 0;
    const chunks = inflate(reader, 'deflate');
    let next = await chunks.next();
    for (; !next.done; next = await chunks.next()) {
      crc = crc32(next.value, crc);
      size += next.value.length;
      yield next.value;
    }
    // A stream that was flushed and never finished has no trailer.
    if (!next.value && isHeaderSound) return;
    const trailer = await reader.take(8);
    if (!isHeaderSound || trailer.readUInt32LE() !== crc || trailer.readUInt32LE(4) !== size % 2 ** 32)
      throw damage('its checksum is wrong');
  },
};

/** The length of the next text field, with the zero that ends it. */
async function fieldLength(reader: ByteReader): Promise<number> {
  for (const most of [256, 1 << 20]) {
    const length = (await reader.peek(most)).indexOf(0);
    if (length >= 0) return length + 1;
  }
  throw CUT_OFF;
}
