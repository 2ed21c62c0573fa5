import { createHash } from 'node:crypto';
import { crc32, deflateRawSync } from 'node:zlib';

export const NAME = 'Halvorsen Maritime';
export const LEAK = `${'filler '.repeat(20)}for ${NAME} only\n`;

export const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
export const latin1 = (text) => Buffer.from(text, 'latin1');

export function uint(size, value) {
  const bytes = Buffer.alloc(size);
  bytes.writeUIntLE(value, 0, size);
  return bytes;
}

/** A zip file with every liberty that the format allows. */
export function zip(entries, { comment = '' } = {}) {
  const body = [];
  let size = 0;
  const listed = [];
  for (const entry of entries) {
    const { name, localName = name, content = '', slack = '', extra = '', note = '', method = 8, unlisted } = entry;
    const data = join(method === 0 ? content : deflateRawSync(content), slack);
    const sizes = [entry.crc ?? crc32(content), data.length, entry.size ?? Buffer.byteLength(content)];
    const fields = (label) =>
      join(
        uint(4, 20),
        uint(6, method),
        ...sizes.map((size) => uint(4, size)),
        uint(2, Buffer.byteLength(label)),
        uint(2, extra.length),
      );
    if (!unlisted)
      listed.push(
        join('PK\x01\x02\x14\0', fields(name), uint(6, note.length), uint(4, 0), uint(4, size), name, extra, note),
      );
    body.push(join('PK\x03\x04', fields(localName), localName, extra, data));
    size += body.at(-1).length;
  }
  const directory = join(...listed);
  const count = uint(2, listed.length);
  const end = join(
    'PK\x05\x06\0\0\0\0',
    count,
    count,
    uint(4, directory.length),
    uint(4, size),
    uint(2, comment.length),
  );
  return join(...body, directory, end, comment);
}

export function tar(entries) {
  const blocks = entries.map(({ name, content = '', type = '0', link = '', owner = '', padding = '' }) => {
    const size = Buffer.byteLength(content);
    const header = Buffer.alloc(512);
    const fields = {
      0: name,
      124: size.toString(8).padStart(11, '0'),
      148: ' '.repeat(8),
      156: type,
      157: link,
      257: 'ustar\x0000',
      265: owner,
    };
    for (const [offset, text] of Object.entries(fields)) header.write(text, Number(offset));
    header.write(
      `${header
        .reduce((sum, byte) => sum + byte)
        .toString(8)
        .padStart(6, '0')}\0`,
      148,
    );
    return join(header, Buffer.concat([join(content, padding)], Math.ceil(size / 512) * 512));
  });
  return join(...blocks, Buffer.alloc(1024));
}

/** The same random-looking bytes on every run. */
export function noise(length, seed = 'noise') {
  return createHash('shake256', { outputLength: length }).update(seed).digest();
}
