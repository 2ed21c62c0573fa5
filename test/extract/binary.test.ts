import { readdirSync, readFileSync } from 'node:fs';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readStrings } from '../../src/extract/bytes/strings.ts';
import { extracted } from '../support/extract.ts';
import { fixture } from '../support/files.ts';
import { join, LEAK, latin1, NAME, noise, uint, zip } from './archive-builders.ts';

const read = (name) => readFileSync(fixture(`binary/${name}`));
const ELF = Buffer.concat([latin1('\x7fELF\x02\x01\x01')], 64);
const WHOLE_WORD = /(?<![\p{L}\d])orvo(?![\p{L}\d])/iu;
const utf32 = (text) => join(...[...text].map((letter) => uint(4, letter.codePointAt(0))));

describe('strings', () => {
  test.each([
    ['UTF-8', 'Østrøm Fjällbryggeri', (text) => Buffer.from(text)],
    ['Latin-1', 'Østrøm Fjällbryggeri', latin1],
    ['UTF-16LE', 'Тихоречье Логистик', (text) => Buffer.from(text, 'utf16le')],
    ['UTF-16BE', '蒼嶺精密工業', (text) => Buffer.from(text, 'utf16le').swap16()],
    ['UTF-32', NAME, utf32],
  ])('%s is found at any offset among random bytes', (_, name, encode) => {
    fc.assert(
      fc.property(fc.nat(100), fc.string(), (offset, seed) => {
        const bytes = join(noise(offset, seed), encode(name), noise(50, `${seed}+`));
        expect(readStrings(bytes, ['Latin', 'Cyrillic', 'Han']).text).toContain(name);
      }),
    );
  });

  test('a short word counts in a record, and not in noise', () => {
    expect(readStrings(join(noise(99), '\0Orvo\0', noise(99, 'b'))).text).toMatch(WHOLE_WORD);
    expect(readStrings(join(Buffer.alloc(99, 1), 'Orvo', Buffer.alloc(99, 2))).text).toMatch(WHOLE_WORD);
    expect(readStrings(join(noise(99), '\x01Orvo\x01', noise(99, 'b'))).text).not.toMatch(WHOLE_WORD);
  });

  test('random bytes spell next to none of the four-letter words', () => {
    const words = readStrings(noise(2 << 20)).text.match(/\b[a-z]{4}\b/gi) ?? [];
    expect(words.length).toBeLessThan(20);
  });

  test.each([-530, -512, -9, 0])('a name is whole %i bytes from the end of a window', async (offset) => {
    const bytes = Buffer.concat([ELF], 2 << 20);
    bytes.write(NAME, (1 << 20) + offset);
    expect((await extracted(bytes)).where(NAME)).toContain(`string at byte ${(1 << 20) + offset}`);
  });

  test('a catalogue is read in the code pages of the registry', async () => {
    const { text, gaps } = await extracted(read('koi8.mo'), { scripts: ['Cyrillic'] });
    expect(text).toContain('Тихоречье Логистик');
    expect(gaps).toEqual([]);
  });

  test('unknown bytes stay a gap, and what is in them is still found', async () => {
    for (const bytes of [
      join(noise(500), gzipSync(LEAK)),
      join('plain words\n'.repeat(200), gzipSync(LEAK + noise(300).toString('hex'))),
      brotliCompressSync(noise(600).toString('hex') + LEAK),
    ]) {
      const { text, gaps } = await extracted(bytes);
      expect(text).toContain(NAME);
      expect(gaps).toMatchObject([{ reason: 'unsupported' }]);
    }
  });

  test.each([
    ['\0\0\0\x20ftypisom', 'unsupported', 'video'],
    ['ID3\x04\0', 'unsupported', 'audio'],
    ['Rar!\x1a\x07\x01\0', 'unsupported', 'RAR'],
    ['age-encryption.org/v1\n', 'encrypted', 'age'],
    ['-----BEGIN PGP MESSAGE-----\n', 'encrypted', 'PGP'],
  ])('%j is a gap that says what it is', async (start, reason, what) => {
    const { text, gaps } = await extracted(join(latin1(start), LEAK));
    expect(gaps).toMatchObject([{ reason, detail: expect.stringContaining(what) }]);
    expect(text).toContain(NAME);
  });
});

describe('programs', () => {
  test.each([
    ['gzip data', gzipSync(LEAK)],
    ['zlib data', deflateSync(LEAK)],
    ['xz data', readFileSync(fixture('archive/blocks.xz'))],
    ['zip file', zip([{ name: 'leak.txt', content: LEAK }])],
    ['font', read('metadata.woff2')],
    ['SQLite database', read('rows.sqlite')],
  ])('embedded %s is read, and so is what follows', async (what, embedded) => {
    const { where, gaps } = await extracted(join(ELF, embedded, 'Afterwards\0'));
    expect(where(NAME)).toContainEqual(expect.stringContaining(`${what} at byte 64`));
    expect(where('Afterwards')).toHaveLength(1);
    expect(gaps).toEqual([]);
  });

  test('signatures kept as constants are no files', async () => {
    const constants = [
      '\x1f\x8b\x08',
      'PK\x03\x04',
      'PK\x05\x06',
      '%PDF-1.7',
      '\xff\xd8\xff',
      'GIF89a',
      'BZh91AY&SY',
      '\xfd7zXZ',
      'SQLite format 3',
    ];
    const { used, gaps } = await extracted(join(ELF, latin1(constants.join('\0')), Buffer.alloc(64)));
    expect({ used, gaps }).toEqual({ used: ['executable'], gaps: [] });
  });

  test('numbers that follow a zlib header by chance are no stream', async () => {
    const endless = deflateSync(noise(9000).toString('hex')).subarray(0, 5000);
    expect((await extracted(join(ELF, endless))).gaps).toEqual([]);
  });

  test('a long stretch of noise is a gap, and a table of constants is not', async () => {
    expect((await extracted(join(ELF, noise(300_000)))).gaps).toMatchObject([
      { detail: expect.stringContaining('compressed') },
    ]);
    expect((await extracted(join(ELF, noise(150_000)))).gaps).toEqual([]);
  });

  test('a packed program is a gap', async () => {
    expect((await extracted(join(ELF, 'UPX!'))).gaps).toMatchObject([{ detail: expect.stringContaining('UPX') }]);
  });
});

test.each([
  'module.pyc',
  'A.class',
  'list.plist',
  'protocol-2.pkl',
  'certificate.der',
  'plain.otf',
  'plain.cff',
  'rows.sqlite',
  'utf-16.sqlite',
  'deleted.sqlite',
  'dropped.sqlite',
  'terminfo',
  'notation.sig',
  'strings.npy',
])('a short name keeps its edges in %s', async (name) => {
  const { text, gaps } = await extracted(fixture(`binary/${name}`));
  expect(text).toMatch(WHOLE_WORD);
  expect(gaps).toEqual([]);
});

describe('a string that follows its length keeps its edges', () => {
  const counted = (offset, text) => String.fromCharCode(offset + text.length) + text;
  test.each([
    ['CBOR', (word) => `\xa2fclient${counted(0x60, word)}dcityfbergen`],
    ['MessagePack', (word) => `\x94${counted(0xa0, word)}efg`],
    ['Protocol Buffers', (word) => `\x12${counted(0, `\n${counted(0, word)}b\tsomethingpe`)}`],
    ['a 32-bit length', (word) => `\xff\x01\x02${String.fromCharCode(word.length)}\0\0\0${word}e\x01\x80`],
    ['a series', (word) => `\xff\x01${counted(0, word)}${counted(0, 'some words '.repeat(9))}\x01\x80`],
  ])('in %s', async (_, record) => {
    expect((await extracted(latin1(record('orvo')))).text).toMatch(WHOLE_WORD);
    expect((await extracted(latin1(record('orvorant')))).text).not.toMatch(WHOLE_WORD);
  });
});

test('a compiled locale is read', async () => {
  const { text, gaps } = await extracted(join(uint(4, 0x20031119), uint(4, 1), uint(4, 12), 'Orvo\0'));
  expect(text).toMatch(WHOLE_WORD);
  expect(gaps).toEqual([]);
});

describe('a public keyring', () => {
  const packet = (type, body) => join([0xc0 + type, body.length], body);
  const key = join(packet(6, join([4], noise(50))), packet(13, `orvo ${'keys '.repeat(20)}`));

  test('gives its user IDs', async () => {
    const { where, gaps } = await extracted(key);
    expect([where('orvo'), gaps]).toEqual([['user ID at byte 55'], []]);
  });

  test('is a gap from a packet that no keyring holds', async () => {
    const { gaps } = await extracted(join(key, packet(18, noise(150))));
    expect(gaps).toMatchObject([{ reason: 'unsupported', location: `from byte ${key.length}` }]);
  });
});

test('a small payload in a shell script is read', async () => {
  const { where } = await extracted(join('# words\n'.repeat(300), gzipSync(LEAK)));
  expect(where(NAME)).toContainEqual(expect.stringContaining('gzip data'));
});

describe('SQLite', () => {
  test('a contentless full-text index is a gap', async () => {
    const { gaps } = await extracted(read('contentless.sqlite'));
    expect(gaps).toMatchObject([{ detail: expect.stringContaining('contentless') }]);
  });

  test('gives table, row and column, follows overflow pages and opens blobs', async () => {
    const { text, where } = await extracted(read('rows.sqlite'));
    expect(where(NAME)).toEqual(['table t, row 61, column a']);
    expect(text).toContain(' overflowing'.repeat(120));
    expect(where('Quillfinch')).toContainEqual(expect.stringContaining('table t, row 62, column c'));
  });

  test('cuts no name out of a longer deleted word', async () => {
    const { text } = await extracted(read('deleted-near-miss.sqlite'));
    expect(text).toMatch(/\bcorvorant\b/);
    expect(text).not.toMatch(WHOLE_WORD);
  });

  test('a missing page is a gap', async () => {
    expect((await extracted(read('rows.sqlite').subarray(0, -512))).gaps).toMatchObject([{ reason: 'malformed' }]);
  });

  test('a page that no table owns and that holds compressed data is a gap', async () => {
    const { gaps } = await extracted(join(read('rows.sqlite'), noise(8192)));
    expect(gaps).toMatchObject([{ location: expect.stringContaining('deleted data') }]);
  });
});

describe('fonts', () => {
  const otf = read('plain.otf');
  const eot = (flags, font) =>
    Buffer.concat([
      join(
        uint(4, 100 + font.length),
        uint(4, font.length),
        uint(4, 0x20001),
        uint(4, flags),
        Buffer.alloc(18),
        'LP',
        Buffer.alloc(64),
      ),
      font,
    ]);

  function scrambled(text) {
    let key = 55665;
    return Buffer.from(text).map((byte) => {
      const cipher = byte ^ (key >> 8);
      key = ((cipher + key) * 52845 + 22719) % 65536;
      return cipher;
    });
  }
  const TYPE_1 = '%!PS-AdobeFont-1.0: Plain 1.0\ncurrentfile eexec\n';

  test.each([
    ['WOFF2', read('licence.woff2'), NAME, 'font licence'],
    ['OpenType', otf, 'Quillfinch', 'font designer'],
    [
      'masked EOT',
      eot(
        0x10000000,
        otf.map((byte) => byte ^ 0x50),
      ),
      'Quillfinch',
      'font designer',
    ],
    ['WOFF metadata', read('metadata.woff'), NAME, 'font metadata'],
    ['WOFF2 metadata', read('metadata.woff2'), NAME, 'font metadata'],
    ['bytes after a font', join(otf, gzipSync(LEAK)), NAME, "outside the font's tables"],
    ['binary Type 1', join(TYPE_1, scrambled(`\0\0\0\0% ${NAME}`)), NAME, 'string'],
    ['hexadecimal Type 1', join(TYPE_1, scrambled(`\0\0\0\0% ${NAME}`).toString('hex')), NAME, 'string'],
  ])('finds a name in %s', async (_, bytes, name, place) => {
    const { where, gaps } = await extracted(bytes);
    expect(where(name)).toContainEqual(expect.stringContaining(place));
    expect(gaps).toEqual([]);
  });

  test('a compressed EOT font is a gap', async () => {
    expect((await extracted(eot(4, noise(99)))).gaps).toMatchObject([{ detail: expect.stringContaining('EOT') }]);
  });
});

test('a name added to the end of any file is found, however the file is corrupted', () => {
  const files = ['archive', 'binary'].flatMap((group) => readdirSync(fixture(group)).map((name) => `${group}/${name}`));
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 0x7f, 0x80, 0xff)), { maxLength: 3 });
  return fc.assert(
    fc.asyncProperty(fc.constantFrom(...files), edits, async (file, changes) => {
      const bytes = readFileSync(fixture(file));
      for (const [offset, byte] of changes) bytes[offset % bytes.length] = byte;
      const { text, gaps } = await extracted(join(bytes, LEAK), { ocr: false });
      expect(text.includes(NAME) || gaps.length > 0).toBe(true);
    }),
  );
});

test.each(['78-H', '78-V', 'Adobe-GB1-UCS2'])('the character map %s of pdf.js is read', async (name) => {
  const { text, gaps } = await extracted(fixture(`../node_modules/pdfjs-dist/cmaps/${name}.bcmap`));
  expect(text).toContain('Adobe Systems');
  expect(gaps).toEqual([]);
});
