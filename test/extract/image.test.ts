import { readFileSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decode } from '../../src/extract/formats/image/pictures.ts';
import { oriented } from '../../src/extract/pixels/orientation.ts';
import { extracted } from '../support/extract.ts';
import { fixture, ROOT } from '../support/files.ts';

const NAME = 'Halvorsen Maritime';
const image = (name) => readFileSync(fixture(`image/${name}`));
const canary = (name) => readFileSync(`${ROOT}controls/canaries/${name}`);
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')));
const bigEndian = (value, size) => Buffer.from(value.toString(16).padStart(2 * size, '0'), 'hex');
const noise = Buffer.from(fc.sample(fc.nat(255), 600).map((byte, index) => (byte * 31 + index * index) % 256));

const pngWith = (...parts) => withChunk(canary('png.png'), ...parts);

function withChunk(png, type, ...parts) {
  const body = join(type, ...parts);
  return join(png.subarray(0, 33), bigEndian(body.length - 4, 4), body, bigEndian(crc32(body), 4), png.subarray(33));
}

/** Each segment is its marker and then its parts. */
function jpegWith(...segments) {
  const framed = segments.map(([marker, ...parts]) =>
    join([0xff, marker], bigEndian(join(...parts).length + 2, 2), ...parts),
  );
  return join('\xff\xd8', ...framed, canary('jpeg.jpg').subarray(2));
}

function exifWith(tag, type, value, { count = value.length, after = '' } = {}) {
  const entry = [bigEndian(tag, 2), bigEndian(type, 2), bigEndian(count, 4), bigEndian(26, 4)];
  return join('Exif\0\0MM\0*\0\0\0\x08\0\x01', ...entry, '\0\0\0\0', value, after);
}

const extendedXmp = (offset, text) => [
  0xe1,
  'http://ns.adobe.com/xmp/extension/\0',
  'A'.repeat(32),
  bigEndian(25, 4),
  bigEndian(offset, 4),
  text,
];
const rawProfile = (bytes) => `\nexif\n${bytes.length}\n${bytes.toString('hex').replace(/.{8}/g, '$&\n')}\n`;
const keywords = join('\x1c\x02\x19', bigEndian(NAME.length, 2), NAME);
const littleEndian = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
const icnsElement = (type, ...parts) => join(type, bigEndian(8 + join(...parts).length, 4), ...parts);
const wide = Buffer.from(NAME, 'utf16le');

describe('metadata', () => {
  test.each([
    ['tEXt chunk "Title"', pngWith('tEXt', 'Title\0', NAME)],
    ['zTXt chunk "Title"', pngWith('zTXt', 'Title\0\0', deflateSync(NAME))],
    ['iTXt chunk "Title"', pngWith('iTXt', 'Title\0\x01\0en\0Titel\0', deflateSync(NAME))],
    ['iTXt chunk "Author"', pngWith('iTXt', 'Author\0\0\0en\0', NAME, '\0nobody')],
    ['colour profile', pngWith('iCCP', 'icc\0\0', deflateSync(join('\0\x01\x02\xfe', NAME, '\0')))],
    ['prVt chunk', pngWith('prVt', '\0\x01\xfe', NAME)],
    ['pHYs chunk', pngWith('pHYs', NAME)],
    ['EXIF Artist', pngWith('zTXt', 'Raw profile type exif\0\0', deflateSync(rawProfile(exifWith(315, 2, NAME))))],
    ['data after the image', join(canary('png.png'), NAME)],
    ['comment', jpegWith([0xfe, 'Halvor'], [0xfe, 'sen Maritime'])],
    ['EXIF XPTitle', jpegWith([0xe1, exifWith(40091, 1, join(wide, '\0\0'))])],
    ['EXIF UserComment', jpegWith([0xe1, exifWith(37510, 7, join('UNICODE\0', Buffer.from(wide).swap16()))])],
    ['EXIF, unused bytes', jpegWith([0xe1, exifWith(315, 2, 'nobody\0', { after: NAME })])],
    ['EXIF, unused bytes', jpegWith([0xe1, exifWith(315, 2, NAME, { count: 9999 })])],
    ['extended XMP', jpegWith(extendedXmp(9, 'sen Maritime</a>'), extendedXmp(0, '<a>Halvor'))],
    ['IPTC Keywords', jpegWith([0xed, 'Photoshop 3.0\x008BIM\x04\x04\0\0', bigEndian(keywords.length, 4), keywords])],
    ['icon 2', icnsElement('icns', icnsElement('s8mk', Buffer.alloc(256)), icnsElement('name', NAME))],
    ['APP5 segment', jpegWith([0xe5, '\0\x01\xfe', NAME])],
    ['data between segments', join(jpegWith([0xfe, 'x']).subarray(0, 7), NAME, canary('jpeg.jpg').subarray(2))],
    ['application data', join(canary('gif.gif').subarray(0, -1), '\x21\xff\x07Halvors\x0ben Maritime\0;')],
    ...['gif.gif', 'webp.webp', 'tiff.tif', 'ico.ico', 'icns.icns', 'xcursor.cur', 'heif.avif'].map((file) => [
      'data after the image',
      join(canary(file), '\0', NAME),
    ]),
  ])('finds a name in %s (%#)', async (place, bytes) => {
    const { where, gaps } = await extracted(bytes, { ocr: false });
    expect(where(NAME)).toContainEqual(expect.stringContaining(place));
    expect(gaps).toEqual([]);
  });

  test('reads once a block whose tag points back at its header', async () => {
    const block = exifWith(59932, 7, NAME, { count: 26 + NAME.length }).fill(0, 24, 28);
    const { where, gaps } = await extracted(jpegWith([0xe1, block]), { ocr: false });
    expect([where(NAME), gaps]).toEqual([[expect.stringContaining('EXIF, unused bytes')], []]);
  });

  test('reads an undeclared field in the code pages of the registry', async () => {
    const bytes = jpegWith([0xe1, exifWith(315, 2, '\xd2\xe8\xf5\xee\xf0\xe5\xf7\xfc\xe5\0')]);
    expect((await extracted(bytes, { scripts: ['Cyrillic'] })).where('Тихоречье')).toContain('EXIF Artist');
  });
});

describe('pixels', () => {
  test.each([
    ...['png', 'avif', 'bmp'].map((type) => [`name.${type}`, '']),
    ...['gif', 'png', 'webp'].map((type) => [`frames.${type}`, 'frame 3 > ']),
    ...['tiled', 'cmyk', 'jpeg'].map((kind) => [`${kind}.tif`, 'page 1 > ']),
    ['pages.tif', 'page 3 > '],
    ['flipped.tif', 'page 1 > '],
    ['flipped.webp', ''],
    ['name.ico', 'icon 1 > '],
    ['two.jpg', 'image 2 > '],
    ['exif-thumbnail.jpg', 'EXIF thumbnail > '],
    ['mirrored.jpg', ''],
    ['alpha.webp', ''],
    ['outlines.svg', ''],
    ['erased.png', 'under transparent pixels, '],
  ])('reads %s', async (file, place) => {
    const { where, gaps } = await extracted(image(file));
    expect(where(NAME).join()).toMatch(new RegExp(`^${place}text in the picture`));
    expect(gaps).toEqual([]);
    const without = await extracted(image(file), { ocr: false });
    expect([without.where(NAME), without.gaps]).toEqual([[], []]);
  });

  test('reads an X cursor', async () => {
    const { width, height, data } = await decode(image('name.png'));
    const type = 0xfffd0002;
    const cursor = join(
      'Xcur',
      littleEndian(16, 1 << 16, 1, type, 1, 28, 36, type, 1, 1, width, height, 0, 0, 0),
      data,
    );
    const { where, gaps } = await extracted(cursor);
    expect([where(NAME)[0], gaps]).toEqual([expect.stringMatching(/^image 1 > text in the picture/), []]);
  });

  test('reads an Apple icon that is packed in runs', async () => {
    const { width, height, data } = await decode(image('name.png'), () => ({ width: 128, height: 32 }));
    const rows = Array.from({ length: 128 }, (_, y) =>
      y < height ? [127, ...Array.from({ length: width }, (_, x) => data[4 * (y * width + x)])] : [253, 255],
    ).flat();
    const { where, gaps } = await extracted(icnsElement('icns', icnsElement('it32', '\0\0\0\0', rows, rows, rows)));
    expect([where(NAME)[0], gaps]).toEqual([expect.stringMatching(/^icon 1 > text in the picture/), []]);
  });

  test('turns pixels as each orientation tag asks', () => {
    const pixels = {
      width: 3,
      height: 2,
      data: Uint8Array.from('abcdef'.replace(/./g, '$&$&$&$&'), (letter) => letter.charCodeAt(0)),
    };
    const rowsOf = ({ width, data }) =>
      Buffer.from(data.filter((_, at) => at % 4 === 0))
        .toString()
        .match(new RegExp(`.{${width}}`, 'g'))
        .join(' ');
    expect([1, 2, 3, 4, 5, 6, 7, 8].map((tag) => rowsOf(oriented(pixels, tag)))).toEqual([
      'abc def',
      'cba fed',
      'fed cba',
      'def abc',
      'ad be cf',
      'da eb fc',
      'fc eb da',
      'cf be ad',
    ]);
  });

  test('reads a PNG that its orientation tag mirrors', async () => {
    const tag = join('MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x02\0\0\0\0\0\0');
    const { where } = await extracted(withChunk(image('name.png'), 'eXIf', tag));
    expect(where(NAME)[0]).toMatch(/^mirrored, text in the picture/);
  });

  test("reads a preview inside a maker's block", async () => {
    const { where } = await extracted(jpegWith([0xe1, exifWith(37500, 7, join('Maker\0', image('mirrored.jpg')))]));
    expect(where(NAME)[0]).toContain('EXIF MakerNote, embedded image');
  });

  test('reads outlines in a hidden layer of an SVG', async () => {
    const svg = image('outlines.svg').toString().replace('id="text_1"', 'style="display:none"');
    expect((await extracted(Buffer.from(svg))).where(NAME)[0]).toContain('with hidden layers shown');
  });

  test('reads letters that an SVG defines as symbols', async () => {
    const svg = image('outlines.svg')
      .toString()
      .replace(/<path id="([^"]+)"([^>]*)\/>/g, '<symbol overflow="visible" id="$1"><path$2/></symbol>');
    expect(svg).toContain('<symbol');
    expect((await extracted(Buffer.from(svg))).where(NAME)).not.toEqual([]);
  });

  test('draws nothing that an SVG only refers to', async () => {
    const reference = `<image width="144" height="36" xlink:href="${fixture('image/name.png')}"/>`;
    const svg = image('outlines.svg').toString().replace('<g id="text_1"', `${reference}<g opacity="0"`);
    const { where, gaps } = await extracted(Buffer.from(svg));
    expect([where(NAME), gaps]).toEqual([[], []]);
  });
});

describe('gaps', () => {
  test.each(['name.heic', 'zstd.tif', 'frames.avif'])('%s is a gap only when pixels are read', async (file) => {
    expect((await extracted(image(file))).gaps).toMatchObject([{ reason: 'unsupported' }]);
    expect((await extracted(image(file), { ocr: false })).gaps).toEqual([]);
  });

  const files = [
    'name.png',
    'mirrored.jpg',
    'frames.gif',
    'frames.webp',
    'tiled.tif',
    'name.bmp',
    'name.ico',
    'name.avif',
  ];

  test.each(files)('%s is held to the limit on pixels', async (file) => {
    const { gaps, where } = await extracted(image(file), { limits: { megapixels: 0.005 } });
    expect([gaps[0].reason, where(NAME)]).toEqual(['limit-reached', []]);
  });

  test.each(files)('%s is a gap when cut off', async (file) => {
    const bytes = image(file);
    const { gaps } = await extracted(bytes.subarray(0, bytes.length * 0.7), { ocr: false });
    expect(gaps.map(({ reason }) => reason)).toContain('malformed');
  });

  test('unknown bytes after an image are a gap, and padding is not', async () => {
    expect((await extracted(join(canary('png.png'), noise))).gaps).toMatchObject([
      { reason: 'unsupported', location: 'data after the image' },
    ]);
    const table = littleEndian(...Array.from({ length: 160 }, (_, index) => 0x32003000 + index * 0x3d003a));
    for (const padding of [Buffer.alloc(500), join(noise.subarray(0, 14), Buffer.alloc(500)), table])
      expect((await extracted(join(canary('png.png'), padding))).gaps).toEqual([]);
  });

  test('a name after a corrupted image is found, or there is a gap', async () => {
    const cases = fc.tuple(fc.constantFrom(...files), fc.integer({ min: 40, max: 500 }), fc.nat(255));
    await fc.assert(
      fc.asyncProperty(cases, async ([file, at, byte]) => {
        const { where, gaps } = await extracted(join(image(file).fill(byte, at, at + 1), '\0', NAME), { ocr: false });
        expect(where(NAME).length + gaps.length).toBeGreaterThan(0);
      }),
    );
  });
});
