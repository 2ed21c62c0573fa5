import { describe, expect, test } from 'vitest';
import { bytes, compound, docx, hasWord, read, run, u16, u32, wide, zip } from './build.ts';

const hex = (digits) => Buffer.from(digits, 'hex');

describe('OneNote', () => {
  const section = (...content) => bytes(hex('e4525c7b8cd8a74d'), Buffer.alloc(56), ...content, Buffer.alloc(8));
  const stored = (file) => bytes(hex('e716e3bd65261145a4c48d4d0b7a9eac'), u32(file.length, 0, 0, 0, 0), file);

  test('text and attached files are read', async () => {
    const { where, gaps } = await read(section(wide('Тихоречье'), u32(0), stored(docx(`<w:p>${run('Orvo')}</w:p>`))));
    expect(where('Тихоречье')).toContain('notes');
    expect([where('Orvo'), gaps]).toEqual([['embedded file 1 > paragraph 1'], []]);
  });

  test.each([
    ['a password', hex('67a0d1da85a36bfb'), 'encrypted'],
    ['handwriting', u32(0x1c00340b), 'unsupported'],
    ['an attached file of no known format', stored(bytes('\0\x01\x02\xfe\0\x07')), 'unsupported'],
  ])('%s is a gap', async (_, content, reason) => {
    expect((await read(section(content))).gaps).toMatchObject([{ reason }]);
  });
});

describe('Visio', () => {
  const pointer = (offset, length, format) => bytes(u32(1, 0, offset, length), u16(format));
  // The block's size and `xx Or!`, and then a copy of ` Or` before `vo `.
  const PACKED = bytes('\xff', u32(0), 'xx O', '\x3br!', '\xf4\xf0', 'vo ');
  const drawing = (unused = '') => {
    const list = bytes(u32(4, 1, 0), pointer(84, PACKED.length, 2));
    const header = bytes(Buffer.alloc(26), u16(11), Buffer.alloc(8), pointer(54, list.length, 0x50));
    return compound({ VisioDocument: bytes(header, list, PACKED, unused) });
  };

  test('text in a compressed block is read', async () => {
    const result = await read(drawing());
    expect([hasWord(result, 'Orvo'), result.gaps]).toEqual([true, []]);
  });

  test('data that no pointer leads to is a gap', async () => {
    expect((await read(drawing('\x01'.repeat(400)))).gaps).toMatchObject([{ reason: 'unsupported' }]);
  });
});

test.each([
  ['Publisher', { Contents: '\xe8\xac', 'Quill/QuillSub/CONTENTS': bytes('CHNKINK \0\0', wide('Orvo')) }],
  [
    'Project',
    { Props14: hex('01000000000040350000000000'), '   114/TBkndTask/Var2Data': bytes(u32(10), wide('Orvo')) },
  ],
])('the text of %s is read', async (_, streams) => {
  const file = compound(Object.fromEntries(Object.entries(streams).map(([name, data]) => [name, bytes(data, u32(0))])));
  const result = await read(file);
  expect([hasWord(result, 'Orvo'), result.gaps]).toEqual([true, []]);
});

test('a Project file with a password is an encrypted gap', async () => {
  const { gaps } = await read(compound({ Props14: hex('01000000000040350000000001') }));
  expect(gaps).toMatchObject([{ reason: 'encrypted' }]);
});

test('the pieces of a line in XPS are read joined and apart', async () => {
  const glyphs = ['Or', 'vo', 'Labs'].map((text) => `<Glyphs Fill="#000" UnicodeString="${text}"/>`).join('');
  const page = `<FixedPage xmlns="http://schemas.microsoft.com/xps/2005/06">${glyphs}</FixedPage>`;
  const result = await read(zip({ 'Documents/1/Pages/1.fpage': page }), { name: 'a.xps' });
  expect([hasWord(result, 'OrvoLabs'), hasWord(result, 'Labs')]).toEqual([true, true]);
});
