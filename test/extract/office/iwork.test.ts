import { compress } from 'snappyjs';
import { expect, test } from 'vitest';
import { bytes, hasWord, read, u16, zip } from './build.ts';

const field = (number, content) => bytes([(number << 3) | 2, Buffer.byteLength(content)], Buffer.from(content));
/** One object of type 2001, which holds text. */
function object(message) {
  const header = field(2, bytes([8, 0xd1, 0x0f, 0x18, message.length]));
  return bytes([header.length], header, message);
}
const block = (data) => bytes('\0', u16(compress(data).length), '\0', compress(data));
const TEXT = object(bytes(field(3, 'Quill Quillfinch Тихо'), field(5, field(1, 'Orvo')), 'h\x01'));

test('reads the text of a Pages document, across blocks and with its exact bounds', async () => {
  const result = await read(
    zip({ 'Index/Document.iwa': bytes(block(TEXT.subarray(0, 20)), block(TEXT.subarray(20))) }),
  );
  expect(result.where('Quillfinch Тихо')).toContain('Index/Document.iwa > text');
  expect([hasWord(result, 'Orvo'), result.gaps]).toEqual([true, []]);
});

test('a block that is cut off is a gap', async () => {
  const { gaps } = await read(zip({ 'Index/Document.iwa': block(TEXT).subarray(0, -3) }));
  expect(gaps).toMatchObject([{ reason: 'malformed' }]);
});
