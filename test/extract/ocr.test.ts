import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decode } from '../../src/extract/formats/image/pictures.ts';
import { otherSpellings } from '../../src/extract/ocr/codes.ts';
import { heightOf, overlapAcross, overlapAlong } from '../../src/extract/ocr/geometry.ts';
import { checkLanguages, scriptsReadBy } from '../../src/extract/ocr/languages.ts';
import { forNeighbours } from '../../src/extract/ocr/neighbours.ts';
import { piecesOf } from '../../src/extract/ocr/pieces.ts';
import { recognise } from '../../src/extract/ocr/recognise.ts';
import { tokensOf } from '../../src/extract/ocr/tokens.ts';
import { bitmapOf, canvasOf, loadCanvas } from '../../src/extract/pixels/canvas.ts';
import { packagePath } from '../../src/package.ts';
import { extracted } from '../support/extract.ts';
import { fixture } from '../support/files.ts';
import { scanned } from '../support/scan.ts';

const NAME = 'Halvorsen Maritime';
const { createCanvas, GlobalFonts } = await loadCanvas();
GlobalFonts.registerFromPath(packagePath('node_modules/pdfjs-dist/standard_fonts/LiberationSans-Regular.ttf'), 'Sans');

function drawn(draw, { width = 420, height = 300, ground = 'white', ink = 'black', size = 15 } = {}) {
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext('2d');
  pen.fillStyle = ground;
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = ink;
  pen.font = `${size}px Sans`;
  draw(pen);
  return bitmapOf(canvas);
}

async function read(bitmap, hiddenAreas = []) {
  const pieces = piecesOf(await recognise(bitmap, ['eng']), bitmap, hiddenAreas);
  return { pieces, text: pieces.map(({ text }) => text).join('\n') };
}

const write = (pen) => pen.fillText(NAME, 30, 200);

/** Blotches of every colour, as in a photograph. */
function grain(pen) {
  let state = 1;
  const next = (most) => {
    state = (state * 48271) % 2147483647;
    return state % most;
  };
  for (let count = 0; count < 6000; count++) {
    pen.fillStyle = `rgb(${next(170)} ${next(170)} ${next(170)} / 0.5)`;
    pen.beginPath();
    pen.arc(next(420), next(300), 2 + next(9), 0, 7);
    pen.fill();
  }
}

describe('finds', () => {
  test.each([
    ['tiny text', { size: 10 }],
    ['a huge heading', { size: 170, width: 1600 }],
    ['a dark theme', { ground: '#1e1e1e', ink: '#9a9a9a' }],
    ['faint text', { ink: '#f0f0f0' }],
    ['red on green', { ground: '#080', ink: '#f22' }],
    ['dark text on nothing', { ground: 'transparent' }],
    ['light text on nothing', { ground: 'transparent', ink: 'white' }],
  ])('%s', async (_, style) => {
    expect((await read(drawn(write, style))).text).toContain(NAME);
  });

  test.each([3, -30, -45, 60, 90, -90, 180])('text turned by %i degrees', async (degrees) => {
    const bitmap = drawn((pen) => {
      pen.translate(200, 150);
      pen.rotate((degrees * Math.PI) / 180);
      pen.fillText(NAME, 0, 0);
    });
    expect((await read(bitmap)).text).toContain(NAME);
  });

  test.each([
    ['from left to right', -1, 1],
    ['from top to bottom', 1, -1],
  ])('text that is mirrored %s, beside text that is not', async (_, x, y) => {
    const bitmap = drawn((pen) => {
      pen.fillText('Weekly meeting', 20, 40);
      pen.translate(200, 150);
      pen.scale(x, y);
      pen.fillText(NAME, 0, 0);
    });
    const { pieces, text } = await read(bitmap);
    expect(pieces.find((piece) => piece.text.includes(NAME))?.place).toBe('mirrored');
    expect(text).toContain('Weekly meeting');
  });

  test('a slanted label that stands the other way up from its neighbours', async () => {
    const bitmap = drawn((pen) => {
      pen.translate(200, 150);
      pen.rotate(1);
      pen.fillText('Denwon Foods', -50, 60);
      pen.rotate(Math.PI);
      pen.fillText('Quarterly shipments', -60, 60);
    });
    expect((await read(bitmap)).text).toContain('Denwon Foods');
  });

  test('a caption on a photograph', async () => {
    const caption = (pen) => {
      grain(pen);
      pen.fillStyle = 'white';
      write(pen);
    };
    expect((await read(drawn(caption, { size: 30, ground: '#555' }))).text).toContain(NAME);
  });

  test('a link that touches the borders of its cell', async () => {
    const bitmap = drawn((pen) => {
      write(pen);
      pen.fillRect(30, 201, 130, 1);
      pen.strokeRect(29.5, 186.5, 132, 18);
    });
    expect((await read(bitmap)).text).toContain(NAME);
  });

  test('a dark search hit in a line of light text', async () => {
    const line = (pen) => {
      pen.fillText('paid to', 20, 200);
      pen.fillText('on Monday', 208, 200);
      pen.fillStyle = '#dd0';
      pen.fillRect(72, 187, 130, 17);
      pen.fillStyle = 'black';
      pen.fillText(NAME, 73, 200);
    };
    expect((await read(drawn(line, { ground: '#1e1e1e', ink: '#ccc' }))).text).toContain(NAME);
  });

  test('a name that wraps within a column', async () => {
    const bitmap = drawn((pen) => {
      pen.fillText('Signed by Halvorsen', 20, 40);
      pen.fillText('Maritime last week', 20, 60);
      pen.fillText('Second column', 260, 40);
    });
    expect((await read(bitmap)).text).toContain('Halvorsen\nMaritime');
  });

  test('white text on a button in a screenshot', async () => {
    expect((await read(await decode(readFileSync(fixture('image/screenshot-button.png'))))).text).toContain(
      'Quillfinch',
    );
  });

  test('the foot of a very tall screenshot, with its place and a small preview', async () => {
    const [piece] = (await read(drawn((pen) => pen.fillText(NAME, 20, 19_950), { height: 20_000 }))).pieces;
    expect(piece).toMatchObject({ text: `${NAME}\n`, ocr: true });
    expect(piece.locate(0)).toBe('text in the picture, bottom left');
    expect((await decode(Buffer.from(await piece.preview(0, NAME.length)))).height).toBeLessThan(300);
  });
});

test('words in the part that a document crops away are placed there', async () => {
  const bitmap = drawn((pen) => {
    pen.fillText('Summary', 30, 40);
    write(pen);
  });
  const [{ text, sections }] = (
    await read(bitmap, [{ left: 0, top: 0.5, right: 1, bottom: 1, kind: 'cropped-picture' }])
  ).pieces;
  expect(text).toBe(`Summary\n${NAME}\n`);
  expect(sections).toEqual([{ from: 8, to: text.length, kind: 'cropped-picture' }]);
});

test('a name that is read twice is in no piece twice', async () => {
  const { pieces } = await read(
    drawn(
      (pen) => {
        grain(pen);
        pen.fillStyle = 'white';
        write(pen);
      },
      { size: 30 },
    ),
  );
  expect(pieces.length).toBeGreaterThan(1);
  for (const { text } of pieces) expect(text.split('Halvorsen').length).toBeLessThan(3);
});

test('a word that was read in one line is given its own place in another', async () => {
  const bitmap = drawn((pen) => {
    pen.fillText('Quayside', 20, 40);
    pen.fillText('Quayside', 300, 280);
  });
  const [{ text, locate }] = (await read(bitmap)).pieces;
  expect([text, locate(0), locate(9)]).toEqual([
    'Quayside\nQuayside\n',
    'text in the picture, top left',
    'text in the picture, bottom right',
  ]);
});

test('neighbours are the areas side by side and within reach, each pair once', () => {
  const area = fc
    .record({
      left: fc.nat(200),
      top: fc.nat(60),
      length: fc.integer({ min: 1, max: 30 }),
      height: fc.integer({ min: 5, max: 20 }),
    })
    .map(({ left, top, length, height }) => ({ angle: 0, left, top, right: left + length, bottom: top + height }));
  fc.assert(
    fc.property(fc.array(area, { maxLength: 40, size: 'max' }), (areas) => {
      const found = [];
      forNeighbours(areas, 1.5, (one, other) => found.push(`${Math.min(one, other)} ${Math.max(one, other)}`));
      const isNeighbour = (a, b) =>
        -overlapAlong(a, b) <= 1.5 * Math.max(heightOf(a), heightOf(b)) &&
        overlapAcross(a, b) > Math.min(heightOf(a), heightOf(b)) / 2;
      const expected = areas.flatMap((a, one) =>
        areas.flatMap((b, other) => (one < other && isNeighbour(a, b) ? `${one} ${other}` : [])),
      );
      expect(found.sort()).toEqual(expected.sort());
    }),
  );
});

test.each([
  ['characters whose codes begin alike, and a stray code', [4, 3, 3, 4, 0, 5], ['艸蒼', 'l']],
  ['a doubled letter', [5, 5], ['ll']],
  ['a script that runs from right to left, with a number', [8, 9, 6, 7], ['בא12']],
])('codes become words: %s', (_, codes, words) => {
  const characters = new Map(Object.entries({ 0: ' ', 3: '艸', '3,4': '蒼', 5: 'l', 6: 'א', 7: 'ב', 8: '1', 9: '2' }));
  const outputs = Float32Array.from(codes.flatMap((code) => [code, 0.9, 0.1, code, 0.1, 0.9]));
  const strip = { width: 6 * codes.length, height: 1, grey: new Uint8Array(6 * codes.length) };
  expect(tokensOf(outputs, { characters }, strip).map(({ text }) => text)).toEqual(words);
});

test('the shorter forms of a name are found in pixels, misread or not', async () => {
  const { findings } = await scanned(
    Object.fromEntries(
      await Promise.all(
        ['Invoice for Halvorsen', 'Invoice for Halvorscn Maritime', 'Invoice for Maritime'].map(async (text, index) => [
          `${index}.png`,
          await (await canvasOf(drawn((pen) => pen.fillText(text, 20, 40)))).encode('png'),
        ]),
      ),
    ),
  );
  expect(findings.map(({ path }) => path)).toEqual(['0.png', '1.png']);
});

test('a photograph yields no text', async () => {
  expect((await read(drawn(grain))).pieces).toEqual([]);
});

test('text in a script that is not read still counts as text', async () => {
  expect((await read(drawn((pen) => pen.fillText('Жёлтый филин Шлюз', 30, 200)))).pieces).not.toEqual([]);
});

test('a picture without text still calls for the canary', async () => {
  expect((await extracted(fixture('corpus/image/clean-photo.jpg'))).used).toContain('ocr');
});

test('codes are also read with their look-alikes mended', () => {
  expect(otherSpellings('INV—2O4l7')).toEqual(['INV-20417', 'JNV-20417']);
  expect(otherSpellings('PR]-48213')).toEqual(['PRJ-48213']);
  expect([otherSpellings('PRJ-48213'), otherSpellings('Oslo')]).toEqual([[], []]);
});

test('languages give scripts, and one that is not installed is refused', () => {
  expect([...scriptsReadBy(['eng', 'rus', 'jpn'])]).toEqual(['Latin', 'Cyrillic', 'Han', 'Hiragana', 'Katakana']);
  expect(() => checkLanguages(['eng'])).not.toThrow();
  expect(() => checkLanguages(['eng', 'dzo'])).toThrow(
    expect.objectContaining({ reason: 'ocr-language', remedy: expect.stringContaining('@tesseract.js-data/dzo') }),
  );
  expect(() => checkLanguages(['../eng'])).toThrow('not a language code');
});
