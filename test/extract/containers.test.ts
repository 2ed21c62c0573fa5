import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { constants, crc32, deflateSync, gzipSync } from 'node:zlib';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { ByteReader } from '../../src/extract/bytes/byte-reader.ts';
import { ZSTD } from '../../src/extract/bytes/compression/zstd.ts';
import { FORMATS } from '../../src/extract/formats/index.ts';
import { extracted } from '../support/extract.ts';
import { fixture, folder } from '../support/files.ts';
import { places, scanned } from '../support/scan.ts';
import { join, LEAK, latin1, NAME, noise, tar, uint, zip } from './archive-builders.ts';

afterEach(() => vi.restoreAllMocks());

const read = (name) => readFileSync(fixture(`archive/${name}`));
const sha256 = (bytes) => hash('sha256', bytes);
const plain = { name: 'plain.txt', content: 'nothing here' };
const last = { name: 'last.txt', content: Buffer.from(LEAK).toString('base64') };

describe('a reader that drops a piece is a missing control', () => {
  const member = ({ name, content }) => `${name.padEnd(48)}${`${content.length}`.padEnd(10)}\`\n${content}`;
  test.each([
    ['tar', tar([plain, last])],
    ['zip', zip([plain, last])],
    ['ar', `!<arch>\n${member(plain)}${member(last)}`],
    ['gzip', gzipSync(LEAK)],
    ['executable', join(Buffer.concat([latin1('\x7fELF\x02\x01\x01')], 64), gzipSync(LEAK))],
  ])('%s', async (id, bytes) => {
    const format = FORMATS.find((format) => format.id === id);
    const { extract } = await format.load();
    async function* dropping(source, ...rest) {
      for await (const piece of extract(source, ...rest)) {
        const isLast = source.name === 'subject' && piece.kind === 'child' && piece.name !== plain.name;
        if (!isLast) yield piece;
      }
    }
    expect((await scanned({ subject: bytes })).verdict).toBe('findings');
    vi.spyOn(format, 'load').mockResolvedValue({ extract: dropping });
    const { verdict, controls } = await scanned({ subject: bytes });
    expect(verdict).toBe('unavailable');
    expect(controls.missing).toEqual([expect.stringMatching(/bytes of subject were neither searched/)]);
  });
});

test.each([
  ['tar', tar([plain, plain])],
  ['zip', zip([plain, plain])],
])('a sound %s file is clean', async (_, subject) => {
  expect((await scanned({ subject })).verdict).toBe('clean');
});

describe('checksums', () => {
  const content = noise(60).toString('hex');
  const header = join([0x1f, 0x8b, 8, 10, 0, 0, 0, 0, 0, 3], 'a.txt\0');
  test.each([
    ['gzip', join(header, uint(2, crc32(header) % 0x10000), gzipSync(content).subarray(10)), 4],
    ['zlib', deflateSync(content), 2],
    ['xz', read('checked.xz'), 6],
    ['bzip2', read('checked.bz2'), 10],
    ['zstd', read('checked.zst'), 4],
  ])('no changed byte of %s data goes unnoticed', async (_, sound, signatureBytes) => {
    const expected = await extracted(sound);
    expect(expected.gaps).toEqual([]);
    for (let at = signatureBytes; at < sound.length; at++) {
      const bytes = Buffer.from(sound);
      bytes[at] ^= 0x80 >> (at % 7);
      const { text, gaps } = await extracted(bytes);
      // Padding bits and the size of the window say nothing of the content.
      if (gaps.length === 0) expect(text, `byte ${at}`).toBe(expected.text);
    }
  });

  test('a wrong zstd checksum is a gap', async () => {
    const { gaps } = await extracted(join(read('checked.zst').subarray(0, -4), Buffer.alloc(4)));
    expect(gaps).toMatchObject([{ detail: expect.stringContaining('checksum') }]);
  });

  test('zstd data is read where it repeats what stood 70 MB before', async () => {
    const holding = [];
    for await (const chunk of ZSTD.expand(new ByteReader(readFileSync(fixture('large/long-window.zst'))), [], {
      scripts: [],
    }))
      if (chunk.includes(NAME)) holding.push(chunk);
    expect(holding).toHaveLength(2);
  });

  test('a stated window of 1 GB is no gap while the content is small', async () => {
    expect(await extracted(read('stated-window.zst'))).toMatchObject({ text: 'for orvo only\n', gaps: [] });
  });

  test('such a window is a gap once the content passes 128 MB', async () => {
    const repeated128KiB = join(uint(3, (1 << 20) + 2), 'a');
    const frame = join([0x28, 0xb5, 0x2f, 0xfd, 0, 20 << 3], ...Array(1025).fill(repeated128KiB), uint(3, 1));
    const expand = async () => {
      for await (const _ of ZSTD.expand(new ByteReader(frame), [], { scripts: [] }));
    };
    await expect(expand()).rejects.toThrow('window of more than 128 MB');
  });

  test.each([
    ['zlib', deflateSync],
    ['gzip', gzipSync],
  ])('%s data may end in a sync flush, but not before it', async (_, compress) => {
    const flushed = compress(noise(3000).toString('hex') + LEAK, { finishFlush: constants.Z_SYNC_FLUSH });
    expect(await extracted(flushed)).toMatchObject({ text: expect.stringContaining(NAME), gaps: [] });
    expect((await extracted(flushed.subarray(0, -9))).gaps).toMatchObject([{ reason: 'malformed' }]);
  });

  test("gzip's length is checked", async () => {
    const { gaps } = await extracted(join(gzipSync(content).subarray(0, -4), uint(4, 1)));
    expect(gaps).toMatchObject([{ detail: 'its checksum is wrong' }]);
  });

  test('a stream is checked to its end, although its reader needs only the start', async () => {
    const format = FORMATS.find(({ id }) => id === 'rtf');
    vi.spyOn(format, 'load').mockResolvedValue({ extract: async function* () {} });
    const { gaps } = await extracted(zip([{ name: 'a.rtf', content: `{\\rtf1${' '.repeat(1 << 20)}}`, crc: 1 }]));
    expect(gaps).toMatchObject([{ detail: 'its checksum is wrong' }]);
  });
});

describe('a waiver for an inner file', () => {
  const vendored = { name: 'vendor/blob.bin', content: Buffer.concat([noise(2000)], 1_100_000) };
  const layer = (...entries) => ({ name: 'layer.tar', content: tar(entries) });
  const waiving = (bytes) => ({ config: { waivers: [{ sha256: sha256(bytes), reason: 'Checked' }] } });

  test.each([
    ['the file', vendored.content],
    ['its layer', layer(vendored).content],
  ])('names %s, holds while the rest changes, and covers nothing else', async (_, bytes) => {
    const beside = (entry) =>
      scanned({ 'a.tgz': gzipSync(tar([layer(vendored), entry]), { level: 0 }) }, waiving(bytes));
    expect((await beside(plain)).verdict).toBe('clean');
    const { gaps } = await beside({ name: 'ours.bin', content: noise(999, 'ours') });
    expect(gaps).toMatchObject([{ location: 'ours.bin' }]);
  });

  test('does not cover an entry that could not be read whole', async () => {
    const { gaps } = await scanned({ 'a.zip': read('encrypted.zip') }, waiving(''));
    expect(gaps[0]).toMatchObject({ reason: 'encrypted' });
  });

  test('does not cover what a spent budget left unread after it', async () => {
    const big = { name: 'big.gz', content: gzipSync(noise(1 << 20).toString('hex'), { level: 1 }) };
    const { waivers } = waiving(big.content).config;
    const config = { waivers, limits: { expandedMegabytes: 2 } };
    const { gaps } = await scanned(
      { 'a.zip': zip([{ ...plain, content: ' '.repeat(9999) }, { ...big, method: 0 }, last]) },
      { config },
    );
    expect(gaps).toMatchObject([{ reason: 'limit-reached' }]);
  });
});

describe('--exclude', () => {
  const entries = [plain, { name: './pkg/vendor/', content: '' }, { name: './pkg/vendor/a.txt', content: LEAK }];
  test.each([
    ['vendor', 'a.tgz', gzipSync(tar(entries))],
    ['a.tgz/pkg/vendor', 'a.tgz', gzipSync(tar(entries))],
    ['**/vendor/**', 'a.zip', zip(entries.map((entry) => ({ ...entry, method: 0 })))],
    ['vendor', 'a.zip', zip([{ name: 'inner.tar', content: tar(entries) }])],
  ])('%s reaches into %s, and is a narrowing', async (glob, name, bytes) => {
    const { verdict, narrowings } = await scanned({ [name]: bytes }, { exclude: [glob] });
    expect(verdict).toBe('clean');
    expect(narrowings).toEqual([expect.stringContaining('2 files in archives')]);
  });

  test('a glob with a slash starts at the root, not at the archive', async () => {
    expect((await scanned({ 'a.tar': tar(entries) }, { exclude: ['pkg/vendor'] })).verdict).toBe('findings');
  });

  test('does not reach the parts of a document', async () => {
    const parts = [
      { name: '[Content_Types].xml', content: '<Types/>' },
      { name: 'word/media/a.txt', content: LEAK },
    ];
    expect((await scanned({ 'a.docx': zip(parts) }, { exclude: ['media'] })).verdict).toBe('findings');
  });
});

describe("a finding in a container image names its layer's build step", () => {
  const layers = [tar([plain]), gzipSync(tar([{ ...last, name: 'app/a.txt' }]))];
  const configOf = (step) =>
    JSON.stringify({
      history: [{ created_by: 'ADD base /' }, { created_by: 'ENV A=1', empty_layer: true }, { created_by: step }],
    });
  const blob = (content) => ({ name: `blobs/sha256/${sha256(content)}`, content });
  const digest = (content) => ({ digest: `sha256:${sha256(content)}` });
  const oci = (config) =>
    tar([...layers, config, JSON.stringify({ config: digest(config), layers: layers.map(digest) })].map(blob));

  test('docker save', async () => {
    const config = { name: `${'c'.repeat(64)}.json`, content: configOf('COPY . /app # buildkit') };
    const files = layers.map((content, index) => ({ name: `${`${index}`.repeat(64)}/layer.tar`, content }));
    const manifest = JSON.stringify([{ Config: config.name, Layers: files.map(({ name }) => name) }]);
    const report = await scanned({
      'image.tar': tar([...files, config, { name: 'manifest.json', content: manifest }]),
    });
    expect(places(report)).toEqual([
      expect.stringContaining('layer.tar (layer 2, build step 3: COPY . /app) > app/a.txt'),
    ]);
  });

  test.each([
    [`/bin/sh -c #(nop) COPY dir:${'a'.repeat(64)} in /app `, ': COPY dir:… in /app'],
    ['RUN |1 TOKEN=hunter2 /bin/sh -c pip install --token hunter2 x # buildkit', ': RUN pip install …'],
    ['/bin/sh -c TOKEN=hunter2 make', ': RUN'],
    ['ADD https://me:hunter2@example.org/a /a # buildkit', ': ADD'],
    ['bazel build hunter2', ''],
  ])('OCI, and shows no argument of %s', async (step, shown) => {
    const report = await scanned({ 'image.tar': oci(configOf(step)) });
    expect(places(report)).toEqual([expect.stringContaining(`(layer 2, build step 3${shown}) > app/a.txt`)]);
  });
});

describe('a file name in a legacy code page is found and masked', () => {
  const names = [
    ['Windows-1252', 'c2', latin1('\xd8str\xf8m Fj\xe4llbryggeri.txt')],
    ['cp850', 'c2', latin1('\x9dstr\x9bm Fj\x84llbryggeri.txt')],
    ['cp866', 'c5', latin1('\x92\xa8\xe5\xae\xe0\xa5\xe7\xec\xa5 \x8b\xae\xa3\xa8\xe1\xe2\xa8\xaa.txt')],
  ];
  function expectMasked(report, rule) {
    expect(new Set(report.findings.map((finding) => finding.rule))).toEqual(new Set([rule]));
    expect(JSON.stringify(report)).not.toMatch(/llbryggeri|%A8/);
  }

  test.each(names)('%s in a zip', async (_, rule, name) => {
    expectMasked(await scanned({ 'a.zip': zip([{ name, content: 'x' }]) }), rule);
  });

  test('although it is listed without its accents', async () => {
    const files = { 'a.zip': zip([{ name: latin1('\xbd\xa2\x88wik.txt'), content: 'x' }]) };
    const { findings } = await scanned(files, { rules: { text: 'Zolwik' } });
    expect(findings).toMatchObject([{ location: expect.not.stringContaining('wik') }]);
  });

  test.runIf(process.platform === 'linux').each(names)('%s on disk', async (_, rule, name) => {
    const root = folder({});
    writeFileSync(join(`${root}/`, name), 'x');
    expectMasked(await scanned(root), rule);
  });
});

test('a comment in a legacy code page gives one finding for a name that every page spells alike', async () => {
  const { findings } = await scanned({ 'a.zip': zip([plain], { comment: latin1(`Caf\xe9 menu for ${NAME}`) }) });
  expect(findings).toMatchObject([{ location: 'archive comment' }]);
});

test('a Git LFS pointer on disk is a gap, and a page about one is not', async () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${sha256(NAME)}\nsize 12345\n`;
  const { gaps } = await scanned({ 'data.csv': pointer, 'lfs.md': `A pointer reads:\n\n${pointer}` });
  expect(gaps).toMatchObject([{ path: 'data.csv', reason: 'lfs-pointer' }]);
});

test('text that resembles another format is read as both, and failing as the other is no gap', async () => {
  const format = FORMATS.find(({ id }) => id === 'rtf');
  async function* extract(source) {
    yield { kind: 'text', text: (await source.bytes()).reverse().toString(), place: 'backwards' };
    throw new SyntaxError();
  }
  vi.spyOn(format, 'load').mockResolvedValue({ extract });
  vi.spyOn(format, 'resembles').mockReturnValue(true);
  const { where, gaps } = await extracted(Buffer.from('Orvo'));
  expect([where('Orvo'), where('ovrO'), gaps]).toEqual([['line 1'], ['backwards'], []]);
});
