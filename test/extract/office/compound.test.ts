import { readFileSync } from 'node:fs';
import { constants, deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { fixture } from '../../support/files.ts';
import { bytes, compound, docx, hasWord, packaged, read, run, u16, u32, wide } from './build.ts';

const INNER = docx(`<w:p>${run('Quill')}${run('finch')}</w:p>`);
const record = (type, ...data) => bytes(u16(type, bytes(...data).length), ...data);
const workbook = (...records) => compound({ Workbook: bytes(record(0x809, u16(0x600, 5)), ...records) });

test('opens a packaged file, and reads the path that it came from', async () => {
  const native = packaged('offer.docx', INNER);
  const result = await read(compound({ '\x01Ole10Native': bytes(u32(native.length), native) }));
  expect(result.where('Quillfinch')).toContain('offer.docx > paragraph 1');
  expect(hasWord(result, 'Orvo')).toBe(true);
  expect(result.gaps).toEqual([]);
});

test('inflates the embedded objects of a presentation', async () => {
  const object = bytes(u32(0), deflateSync(compound({ Package: INNER })));
  const { where } = await read(compound({ 'PowerPoint Document': bytes(u16(0x10, 4113), u32(object.length), object) }));
  expect(where('Quillfinch')).toContain('embedded object 1 > stream Package > paragraph 1');
});

test('an embedded object may end in a mere flush, but not in the middle of a block', async () => {
  const stored = deflateSync(compound({ Package: INNER }), { finishFlush: constants.Z_SYNC_FLUSH });
  const deck = (data) => compound({ 'PowerPoint Document': bytes(u16(0x10, 4113), u32(4 + data.length, 0), data) });
  const { where, gaps } = await read(deck(stored));
  expect([where('Quillfinch').length > 0, gaps]).toEqual([true, []]);
  expect((await read(deck(stored.subarray(0, -20)))).gaps).toContainEqual(
    expect.objectContaining({ reason: 'malformed' }),
  );
});

test("Outlook's hash buckets are not taken for the bodies whose numbers they share", async () => {
  const bucket = bytes(u32(0x8580, 0x2000b));
  expect((await read(compound({ '__nameid_version1.0/__substg1.0_10130102': bucket }))).gaps).toEqual([]);
  expect((await read(compound({ '__substg1.0_10130102': bucket }))).gaps).toMatchObject([{ reason: 'unsupported' }]);
});

test('inflates a metafile among the pictures', async () => {
  const stored = deflateSync(readFileSync(fixture('office/label.emf')));
  const picture = bytes(u16(0x3d40, 0xf01a), u32(50 + stored.length), Buffer.alloc(48), '\0\xfe', stored);
  const { where } = await read(compound({ Pictures: picture }));
  expect(where('Halvorsen Maritime')).toContain('stream Pictures, picture 1 > drawn text');
});

test('follows a string into a record where it goes on in UTF-16', async () => {
  const file = workbook(record(0xfc, u32(1, 1), u16(10), '\0Quill'), record(0x3c, '\x01', wide('finch')));
  expect((await read(file)).where('Quillfinch')).toEqual(['shared strings']);
});

test('reads the code pages of Word 95 and Excel 95', async () => {
  const word = compound({
    WordDocument: bytes(u16(0xa5dc, 101), Buffer.alloc(20), u32(32, 39), 'a \xd2\xe8\xf5\xee\r'),
  });
  const excel = compound({
    Book: bytes(record(0x809, u16(0x500, 5)), record(0x204, u16(3, 1, 0, 4), '\xd2\xe8\xf5\xee')),
  });
  expect((await read(word)).where('Тихо')).toContain('text');
  expect((await read(excel)).where('Тихо')).toContain('cell B4');
});

test('decompresses the source of a macro in its code page', async () => {
  // The last token copies "Quill" from 14 bytes back.
  const source = bytes("\0Attribut\0e Quill \0\xd2\xe8\xf5\xee 'a \x01", u16(((14 - 1) << 11) | 2), 'finch');
  const compressed = (data) => bytes('\x01', u16(0xb000 | (data.length - 1)), data);
  const literal = (data) =>
    bytes(
      ...data
        .toString('latin1')
        .match(/.{1,8}/gs)
        .flatMap((part) => ['\0', part]),
    );
  const directory = compressed(literal(bytes(u16(3), u32(2), u16(1251, 0x31), u32(4, 3))));
  const module = bytes('\x07\x07\x07', compressed(source));
  const { where, gaps } = await read(compound({ 'VBA/dir': directory, 'VBA/Main': module }));
  expect([where('Тихо'), where('Quillfinch'), gaps]).toEqual([
    ['VBA, macro module Main'],
    ['VBA, macro module Main'],
    [],
  ]);
});

test('reads an Outlook message: properties, compressed body and attachments', async () => {
  // It opens with the first 12 bytes of the dictionary, "{\rtf1\ansi\".
  const body = bytes(u32(0, 0), 'LZFu', u32(0), '\x01\0\x0apar Or{\0}vo}');
  const result = await read(
    compound({
      '__substg1.0_0037001F': wide('蒼嶺精密工業'),
      '__substg1.0_1000001E': bytes('\xd2\xe8\xf5\xee'),
      '__substg1.0_10090102': body,
      '__attach_version1.0_#00000000/__substg1.0_37010102': INNER,
    }),
  );
  expect(result.where('蒼嶺精密工業')).toEqual(['subject']);
  expect(result.where('Тихо')).toContain('body');
  expect(result.where('Orvo')).toEqual(['formatted body > paragraph 2']);
  expect(result.where('Quillfinch')).toContain('attachment 1, contents > paragraph 1');
  expect(result.gaps).toEqual([]);
});

test('reads what was deleted but not wiped', async () => {
  const file = compound({ Data: bytes('\0\0\0\0Quillfinch\0\0') });
  file.writeUInt32LE(2, file.indexOf(wide('Data')) + 120);
  const { where } = await read(bytes(file, wide('Halvorsen')));
  expect(where('Quillfinch')).toContain('stream names and unused space');
  expect(where('Halvorsen')).toContain('stream names and unused space');
});

test.each([
  ['Word', compound({ WordDocument: bytes(u16(0xa5ec, 0xc1, 0, 0, 0, 0x100)) })],
  ['Excel', workbook(record(0x2f, u16(1)))],
  ['PowerPoint', compound({ 'Current User': bytes(u32(0, 0, 20, 0xf3d1c4df)), Pictures: 'x' })],
])('a %s file with a password is an encrypted gap', async (_, file) => {
  expect((await read(file)).gaps).toMatchObject([{ reason: 'encrypted' }]);
});

test('a stream of unknown role and format is a gap', async () => {
  const { gaps } = await read(compound({ VisioDocument: bytes('\0\x01\x02\xfe\0\x07') }));
  expect(gaps).toMatchObject([{ reason: 'unsupported', location: 'stream VisioDocument' }]);
});

test('a chain of sectors that loops is a gap, and the strings are still read', async () => {
  const file = compound({ Data: bytes('\0Quillfinch', Buffer.alloc(5000)) });
  const directory = file.readUInt32LE(48);
  file.writeUInt32LE(directory, 512 * (file.readUInt32LE(76) + 1) + 4 * directory);
  const result = await read(file);
  expect(result.gaps).toMatchObject([{ reason: 'malformed' }]);
  expect(hasWord(result, 'Quillfinch')).toBe(true);
});
