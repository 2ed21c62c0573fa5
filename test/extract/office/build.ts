import { crc32, deflateRawSync } from 'node:zlib';
import CFB from 'cfb';
import { extracted } from '../../support/extract.ts';

export const read = (input, options = {}) => extracted(input, { ocr: false, scripts: ['Cyrillic', 'Han'], ...options });

/** Whether these words were extracted with a word's edge on both sides. */
export const hasWord = ({ text }, word) => new RegExp(`(?<![\\p{L}\\d])${word}(?![\\p{L}\\d])`, 'u').test(text);

export const bytes = (...parts) =>
  Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part, 'latin1') : Buffer.from(part))));

const numbers =
  (size) =>
  (...values) => {
    const written = Buffer.alloc(size * values.length);
    for (const [index, value] of values.entries()) written.writeUIntLE(value, size * index, size);
    return written;
  };
export const u16 = numbers(2);
export const u32 = numbers(4);
export const wide = (text) => Buffer.from(text, 'utf16le');

export function compound(streams) {
  const file = CFB.utils.cfb_new();
  for (const [path, content] of Object.entries(streams)) CFB.utils.cfb_add(file, `/${path}`, Buffer.from(content));
  return Buffer.from(CFB.write(file, { type: 'buffer' }));
}

export function zip(parts) {
  let [entries, directory] = [bytes(), bytes()];
  for (const [name, content] of Object.entries(parts)) {
    const data = Buffer.from(content);
    const stored = deflateRawSync(data);
    const header = bytes(u16(20, 0, 8, 0, 33), u32(crc32(data), stored.length, data.length), u16(name.length, 0));
    directory = bytes(directory, 'PK\x01\x02', u16(20), header, u16(0, 0, 0), u32(0, entries.length), name);
    entries = bytes(entries, 'PK\x03\x04', header, name, stored);
  }
  const count = Object.keys(parts).length;
  return bytes(
    entries,
    directory,
    'PK\x05\x06',
    u16(0, 0, count, count),
    u32(directory.length, entries.length),
    u16(0),
  );
}

export const wordXml = (body) =>
  `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`;
export const run = (text, properties = '') => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
export const docx = (body, parts = {}) => zip({ 'word/document.xml': wordXml(body), ...parts });

/** A file as the Packager wraps it. */
export const packaged = (name, content) =>
  bytes('\x02\0', name, '\0C:\\Clients\\Orvo\\', name, '\0\0\0\x03\0', u32(2), 'x\0', u32(content.length), content);
