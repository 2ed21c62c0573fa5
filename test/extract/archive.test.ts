import { readdirSync, readFileSync } from 'node:fs';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isZlib } from '../../src/extract/bytes/compression/signatures.ts';
import { extracted } from '../support/extract.ts';
import { fixture } from '../support/files.ts';
import { join, LEAK, latin1, NAME, noise, tar, uint, zip } from './archive-builders.ts';

const read = (name) => readFileSync(fixture(`archive/${name}`));
const plain = { name: 'plain.txt', content: 'nothing here' };
const leaking = { name: 'leak.txt', content: LEAK };
const gzipWith = (flags, fields) =>
  join([0x1f, 0x8b, 8, flags, 0, 0, 0, 0, 0, 3], fields, gzipSync('plain').subarray(10));
const zstdRaw = (text) => join(latin1('\x28\xb5\x2f\xfd\0\0'), uint(3, text.length * 8 + 1), text);

async function* inChunks(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

test.each([
  ['a zip entry', zip([plain, leaking]), 'leak.txt'],
  ['the first of two entries with one name', zip([leaking, { ...plain, name: 'leak.txt' }]), 'leak.txt'],
  ['the name of a folder', zip([{ name: `${NAME}/` }]), 'its name'],
  ['a local name that differs', zip([{ ...plain, localName: NAME }]), 'local header'],
  ['an entry that the directory omits', zip([{ ...leaking, unlisted: true }, plain]), 'not in the directory'],
  ['an entry comment', zip([{ ...plain, note: NAME }]), 'its comment'],
  ['an archive comment', zip([plain], { comment: NAME }), 'archive comment'],
  ['an extra field', zip([{ ...plain, extra: join('XX', uint(2, NAME.length), NAME) }]), 'extra field'],
  ['bytes after a deflate stream', zip([{ ...plain, slack: NAME }]), 'bytes after plain.txt'],
  ['a script before a zip', join(`#!/bin/sh\n# ${NAME}\n`, zip([plain])), 'outside the entries'],
  ['a zip after a script', join('#!/bin/sh\n', zip([leaking])), 'leak.txt'],
  ['gzip data after a zip', join(zip([plain]), gzipSync(LEAK)), 'outside the entries'],
  ['the first of two joined zips', join(zip([leaking]), zip([plain])), 'leak.txt'],
  ...['deflate64', 'bzip2', 'xz', 'zip64'].map((kind) => [`a ${kind} entry`, read(`${kind}.zip`), 'n.txt']),
  ['a streamed entry', read('streamed.zip'), '-'],
  ['a tar entry', tar([plain, leaking]), 'leak.txt'],
  ['an owner', tar([plain, { ...plain, owner: NAME }]), 'its owner'],
  ['a link', tar([{ name: 'link', type: '2', link: NAME }]), 'its link target'],
  ['what follows the terminator of a name', tar([{ ...plain, name: `a\0${NAME}` }]), 'in the header'],
  ['a pax record', tar([{ name: 'x', type: 'g', content: `30 comment=${NAME}\n` }]), 'extended header'],
  ['padding', tar([{ ...plain, padding: NAME }]), 'padding after plain.txt'],
  ['the second of two joined tars', join(tar([plain]), tar([leaking])), 'leak.txt'],
  ['bytes after a tar', join(tar([plain]), NAME), 'after the last entry'],
  ['a long GNU name', read('long-name-gnu.tar.gz'), 'its name'],
  ['a long pax name', read('long-name-pax.tar.gz'), 'its name'],
  ['a long link', read('long-link.tar.gz'), 'its link target'],
  ['a gzip file name', gzipWith(8, `${NAME}\0`), 'file name in the gzip header'],
  ["a later member's comment", join(gzipSync('a'), gzipWith(16, `${NAME}\0`)), 'comment in the gzip header'],
  ['a gzip extra field', gzipWith(4, join(uint(2, NAME.length), NAME)), 'extra field'],
  ['two gzip members, half in each', join(gzipSync('Halvor'), gzipSync('sen Maritime')), ''],
  ['a zip after gzip data', join(gzipSync('a'), zip([leaking])), 'after the compressed data > leak.txt'],
  ['zlib data', deflateSync(LEAK), ''],
  ['xz inside xz', read('xz-in-xz.tar.xz'), 'in.tar.xz > n.txt'],
  ['xz in many blocks', read('blocks.xz'), ''],
  ['a second bzip2 stream', read('two-streams.bz2'), ''],
  ['zstd after a skippable frame', read('pzstd.zst'), ''],
  ['a skippable frame', join(zstdRaw('plain'), 'P*M\x18', uint(4, NAME.length), NAME), 'skippable'],
])('finds a name in %s', async (_, bytes, place) => {
  const { where, gaps } = await extracted(bytes);
  expect(where(NAME)).toContainEqual(expect.stringContaining(place));
  expect(gaps).toEqual([]);
});

test.each(['blocks.xz', 'two-streams.bz2', 'pzstd.zst'])('reads bytes after %s', async (name) => {
  const { where } = await extracted(join(read(name), 'Quillfinch'));
  expect(where('Quillfinch')).toContainEqual(expect.stringContaining('after the compressed data'));
});

test.each([
  ['a password', read('encrypted.zip'), 'encrypted', 'password'],
  ['an unknown method', zip([{ ...plain, method: 14 }]), 'unsupported', 'method 14'],
  ['a wrong zip checksum', zip([{ ...plain, crc: 1 }]), 'malformed', 'checksum'],
  ['a wrong gzip checksum', join(gzipSync(LEAK).subarray(0, -8), Buffer.alloc(8)), 'malformed', 'checksum'],
  ['a zip that is only a signature', latin1('PK\x03\x04\0'), 'malformed', 'cut off'],
  ['unknown bytes after a zip', join(zip([plain]), noise(300)), 'unsupported', 'no format'],
  ['unknown bytes after gzip data', join(gzipSync('a'), noise(300)), 'unsupported', 'no format'],
  ['a filtered xz file', read('filtered.xz'), 'unsupported', 'filter'],
  [
    'a zstd segment of 1 GB',
    join([0x28, 0xb5, 0x2f, 0xfd, 0xa0], uint(4, 2 ** 30), Buffer.alloc(9)),
    'unsupported',
    'window',
  ],
  ['7z', read('member-text.7z'), 'unsupported', '7z archive'],
])('%s is a gap', async (_, bytes, reason, detail) => {
  expect((await extracted(bytes)).gaps[0]).toMatchObject({ reason, detail: expect.stringContaining(detail) });
});

test.each([
  ['zip', zip([leaking, plain])],
  ['tar.gz', gzipSync(tar([leaking, { name: 'long.txt', content: noise(3000).toString('hex') }]))],
])('a cut %s gives both what is left and a gap', async (_, bytes) => {
  const { where, gaps } = await extracted(bytes.subarray(0, -60));
  expect(where(NAME)).toContainEqual(expect.stringContaining('leak.txt'));
  expect(gaps[0].reason).toBe('malformed');
});

test('reads a zip name in the code pages of the registry', async () => {
  const { text } = await extracted(zip([{ ...plain, name: latin1('\x92\xa8\xe5\xae.txt') }]), {
    scripts: ['Cyrillic'],
  });
  expect(text).toContain('Тихо.txt');
});

test('gives the members of a static library their long names', async () => {
  const { where, gaps } = await extracted(read('library.a'));
  expect(where('Orvo')).toContainEqual(expect.stringContaining('a_very_long_member_name_here.o'));
  expect(gaps).toEqual([]);
});

describe('brotli', () => {
  test('is read by its name', async () => {
    const { text, gaps } = await extracted(brotliCompressSync(LEAK), { name: 'index.html.br' });
    expect(text).toContain(NAME);
    expect(gaps).toEqual([]);
  });

  test('has its comment read', async () => {
    const commented = join(uint(2, (0b0110 << 1) | (1 << 5) | ((NAME.length - 1) << 7)), NAME, [3]);
    expect((await extracted(commented, { name: 'a.br' })).where(NAME)).toEqual(['brotli comment']);
  });

  test('never takes text that merely has the name', () =>
    fc.assert(
      fc.asyncProperty(fc.string({ maxLength: 3 }), async (start) => {
        expect((await extracted(join(start, LEAK), { name: 'example.com.br' })).used).toEqual(['text']);
      }),
    ));
});

test('a zlib header before random bytes is not zlib data', () => {
  const accepted = Array.from({ length: 2000 }, (_, seed) => join([0x78, 0x9c], noise(8 + seed * 2, `${seed}`))).filter(
    isZlib,
  );
  expect(accepted).toEqual([]);
});

describe('bombs', () => {
  const limits = { expandedMegabytes: 4 };

  test('a stream is not searched far past the limit', async () => {
    const members = Array(200).fill(gzipSync('all work and no play\n'.repeat(50_000)));
    const { gaps, text } = await extracted(join(...members), { limits });
    expect(gaps).toMatchObject([{ reason: 'limit-reached' }]);
    expect(text.length).toBeLessThan(5 << 20);
  });

  test('a bomb is refused before it is searched, and what shrinks as well but fits is read', async () => {
    const repeated = (megabytes) => gzipSync('word '.repeat((megabytes << 20) / 5) + LEAK);
    const bomb = await extracted(repeated(5), { limits });
    expect(bomb.gaps).toMatchObject([{ reason: 'limit-reached' }]);
    expect(bomb.text.length).toBeLessThan(1 << 20);
    const fitting = await extracted(repeated(3), { limits });
    expect(fitting.gaps).toEqual([]);
    expect(fitting.where(NAME)).not.toEqual([]);
  });

  test.each([
    ['states', undefined],
    ['hides', 10],
  ])('a zip entry that %s its size', async (_, size) => {
    const bomb = zip([{ name: 'bomb.txt', content: 'word '.repeat(2 << 20), size }]);
    expect((await extracted(bomb, { limits })).gaps).toMatchObject([{ reason: 'limit-reached' }]);
  });
});

test('finds a name in any stack of containers, however the bytes arrive', () => {
  const wrappers = [
    (content) => zip([plain, { name: 'inner', content }]),
    (content) => tar([plain, { name: 'inner', content }]),
    (content) => join(gzipSync(content.subarray(0, 7)), gzipSync(content.subarray(7))),
    (content) => deflateSync(content),
  ];
  return fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...wrappers), { maxLength: 5 }),
      fc.nat(70_000),
      fc.integer({ min: 100, max: 70_000 }),
      async (stack, offset, size) => {
        const bytes = stack.reduce((content, wrap) => wrap(content), join(' '.repeat(offset), LEAK));
        const { text, gaps } = await extracted(inChunks(bytes, size));
        expect(text).toContain(NAME);
        expect(gaps).toEqual([]);
      },
    ),
  );
});

test('a cut archive is never read without a gap', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...readdirSync(fixture('archive')).filter((name) => !/two-streams|library/.test(name))),
      fc.nat(),
      async (name, cut) => {
        const bytes = read(name);
        const { gaps } = await extracted(bytes.subarray(0, 20 + (cut % (bytes.length - 20))));
        expect(gaps).not.toEqual([]);
      },
    ),
  ));

describe('what site builders emit', () => {
  test.each(['objects.inv', 'en.pf_fragment'])('%s is read', async (name) => {
    const { text, gaps } = await extracted(fixture(`web/${name}`));
    expect(text).toContain(NAME);
    expect(gaps).toEqual([]);
  });

  test("Pagefind's words have edges, and neighbours make no phrase", async () => {
    const { text, gaps } = await extracted(fixture('web/en.pf_index'));
    expect(text).toMatch(/\borvo\b/);
    expect(text).toMatch(/arch\s\p{L}\scapit/u);
    expect(gaps).toEqual([]);
  });
});
