import { readFileSync } from 'node:fs';
import { brotliCompressSync, deflateRawSync, deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { extracted } from '../support/extract.ts';
import { fixture } from '../support/files.ts';
import { join, latin1, NAME, noise, uint } from './archive-builders.ts';

const read = (name) => readFileSync(fixture(`programs/program.${name}`));
const wordsOf = ({ text }) => text.split(/[^\p{L}\d]+/u);
const u32s = (...numbers) => join(...numbers.map((number) => uint(4, number)));
const u64s = (...numbers) => u32s(...numbers.flatMap((number) => [number, 0]));

/** An x86-64 ELF file with one section of code and one of data, which opens with a pointer to what follows. */
function elf({ code = '', data = '' }) {
  const ADDRESS = 0x400000;
  const header = Buffer.concat([latin1('\x7fELF\x02\x01\x01')], 64);
  const dataAt = 64 + 128;
  const sections = [
    [2, dataAt, 8 + data.length],
    [6, dataAt + 8 + data.length, code.length],
  ].map(([flags, offset, size]) => join(u32s(0, 1), u64s(flags, ADDRESS + offset, offset, size, 0, 0, 0)));
  header.set([2, 0, 62], 16);
  header.set([64], 40);
  header.set([2], 60);
  return join(header, ...sections, u64s(ADDRESS + dataAt + 8), data, code);
}

describe.each(['x64', 'arm64', 'exe', 'x86.exe', 'macho', 'wasm'])('%s', (target) => {
  test('strings that stand end to end are cut where the program points, and nowhere else', async () => {
    const result = await extracted(read(target));
    expect(wordsOf(result)).toEqual(expect.arrayContaining(['quillfa', 'zubra']));
    expect(wordsOf(result).filter((word) => /^(?:orvo|nuga)$/i.test(word))).toEqual([]);
    expect(result.gaps).toEqual([]);
  });

  test('strings in instructions are put together', async () => {
    expect(wordsOf(await extracted(read(target)))).toEqual(expect.arrayContaining(['Vexo', 'Drovanimos']));
  });
});

test('each architecture of a universal program is read by its own sections', async () => {
  const program = read('macho');
  const header = u32s(0xcafebabe, 1, 0, 0, 64, program.length, 0).swap32();
  const { where, gaps } = await extracted(join(Buffer.concat([header], 64), program));
  expect(where('\nzubra\n')).toEqual([expect.stringContaining('architecture 1')]);
  expect(gaps).toEqual([]);
});

describe('chance', () => {
  const padding = Buffer.alloc(40, 0x90);
  test.each([
    ['a word', '\x90Nuga\x90', 'Nuga'],
    ['an accented word', '\0N\xdaG\xc0\0', 'NÚGÀ'],
    ['saved registers', '\x90AWAVAUATUS\x90', 'AWAV'],
  ])('%s among instructions is no string', async (_, bytes, word) => {
    expect((await extracted(elf({ code: join(padding, latin1(bytes), padding) }))).text).not.toContain(word);
  });

  test.each(['\0Nuga\0', '\x04Nuga\x90', '\x90made for Nuga\x90'])('%j is a string even in code', async (bytes) => {
    expect(wordsOf(await extracted(elf({ code: join(padding, latin1(bytes), padding) })))).toContain('Nuga');
  });

  test.each([
    ['16-bit numbers', '\x01a[aNuga^a_a`aba\x01'],
    ['printable pairs', '\0K1a2wSR@u]_sQg4}Nuga{Rs$tB?j_:iW~yM|q^zE\0'],
    ['high bytes', '\0\xd0\xb3\xc5\xb0i\xd4k\xd4\xb0N\xfag\xe0\xb3\xcf\xb3\xd0\xb6\xc7\xdc\xc6\xdc\xc8\xdc\0'],
  ])('a table of %s spells no word', async (_, table) => {
    const { text } = await extracted(elf({ data: latin1(table) }), { scripts: ['Latin'] });
    expect(text).not.toMatch(/N[uú]g[aà]/);
  });
});

describe('data with no signature, at an address that the program takes', () => {
  const text = `${noise(90).toString('base64')} for ${NAME} only`;
  test.each([
    ['Deflate', deflateRawSync(text)],
    ['Brotli', brotliCompressSync(text)],
  ])('%s is read', async (what, data) => {
    const { where, gaps } = await extracted(elf({ data }));
    expect(where(NAME)).toEqual([expect.stringContaining(`${what} data at byte 200`)]);
    expect(gaps).toEqual([]);
  });

  test('a 7z archive is a gap, and its signature alone is not', async () => {
    const signature = latin1("7z\xbc\xaf'\x1c");
    const gapsAfter = async (rest) => (await extracted(elf({ data: join(signature, rest) }))).gaps;
    expect(await gapsAfter(noise(999))).toMatchObject([{ detail: expect.stringContaining('7z') }]);
    expect(await gapsAfter(Buffer.alloc(999))).toEqual([]);
  });
});

describe("Cython's string table", () => {
  const strings = [
    'words '.repeat(40),
    'Halvorsen Mari',
    'corvorant',
    '__main__',
    '__name__',
    '__test__',
    'f[int, int]',
    'kelvu',
    'zubra',
  ];
  const plain = Buffer.from(strings.join(''));
  const lengths = u32s(...strings.map(({ length }) => length), 0);
  /** Plain bytes in groups of eight, but for the second "words ", which copies the first. */
  const groups = plain
    .subarray(13)
    .toString('latin1')
    .replace(/.{1,8}/gs, '\xff$&');
  const lzss = latin1(`\xbfwords \0\x03w${groups}`);
  const module = (...parts) =>
    elf({
      data: join('_cython_3_3_0\0PyUnicode_DecodeUTF8\0\0', ...parts.flatMap((part) => [part, Buffer.alloc(32)])),
    });

  test.each([
    ['plain', plain],
    ['zlib', deflateSync(plain)],
    ['LZSS', lzss],
  ])('is cut by its lengths: %s', async (_, table) => {
    const result = await extracted(module(lengths, table));
    expect(wordsOf(result)).toEqual(expect.arrayContaining(['kelvu', 'zubra', 'Mari', 'corvorant']));
    expect(wordsOf(result)).not.toContain('orvo');
    expect(result.gaps).toEqual([]);
  });

  test('gives its short words even without its lengths', async () => {
    expect(wordsOf(await extracted(module(lzss)))).toEqual(expect.arrayContaining(['kelvu', 'zubra']));
  });

  test('is a gap if it cannot be found', async () => {
    const { gaps } = await extracted(module(lengths, noise(300)));
    expect(gaps).toMatchObject([{ detail: expect.stringContaining('Cython') }]);
  });
});
