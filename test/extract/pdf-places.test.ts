import { describe, expect, test } from 'vitest';
import { assertPatchable } from '../../scripts/pdfjs-core.js';
import { core } from '../../src/extract/formats/pdf/core.ts';
import { scanned } from '../support/scan.ts';
import { placesOf } from './document-places.ts';
import { form, KERNED, NAME, pdf, saved, shown, stream } from './pdf-builder.ts';

const BOX = '10 290 200 30 re f ';
const LAYER = {
  catalog: '/OCProperties<</OCGs[4 0 R]/D<</OFF[4 0 R]>>>>',
  resources: '/Properties<</L 4 0 R>>',
  objects: { 4: '<</Type/OCG/Name(Draft)>>' },
};
const PICTURE = {
  resources: '/XObject<</I 4 0 R>>',
  objects: {
    4: stream('\x80'.repeat(400), '/Subtype/Image/Width 20/Height 20/BitsPerComponent 8/ColorSpace/DeviceGray'),
  },
};
const annotated = (entries) => pdf('', { page: `/Annots[<</Subtype/Text/Rect[0 0 9 9]${entries}>>]` });

describe('the kind of place', () => {
  test.each([
    ['plain text', 'body', pdf(KERNED)],
    ['white on a dark box', 'body', pdf(`${BOX} 1 g ${KERNED}`)],
    ['on a light box', 'body', pdf(`.9 g ${BOX} 0 g ${KERNED}`)],
    ['the text layer of a scan', 'body', pdf(`q 400 0 0 400 0 0 cm /I Do Q 3 Tr ${KERNED}`, PICTURE)],
    ['after a hidden layer', 'body', pdf(`/OC /L BDC ${shown('x', 20, 20)} EMC ${KERNED}`, LAYER)],
    ['invisible', 'hidden-text', pdf(`3 Tr ${KERNED}`)],
    ['white on white', 'hidden-text', pdf(`1 g ${KERNED}`)],
    ['off the page', 'hidden-text', pdf(shown(NAME, 500))],
    ['clipped', 'hidden-text', pdf(`0 0 9 9 re W n ${KERNED}`)],
    ['in a hidden layer', 'hidden-text', pdf(`/OC /L BDC ${KERNED} EMC`, LAYER)],
    ['under a white box', 'covered-text', pdf(`${KERNED} 1 g ${BOX}`)],
    ['under a picture', 'covered-text', pdf(`${KERNED} 200 0 0 30 10 290 cm /I Do`, PICTURE)],
    ['a comment', 'comment', annotated(`/Contents(${NAME})`)],
    ["a comment's author", 'reviewer', annotated(`/T(${NAME})`)],
    ['a property', 'property', pdf('', { objects: { 4: `<</Author(${NAME})>>` } })],
    ['the producer', 'markup', pdf('', { objects: { 4: `<</Producer(${NAME})>>` } })],
    ['an unused form', 'leftover', pdf('', { resources: '/XObject<</X 4 0 R>>', objects: { 4: form(KERNED) } })],
    [
      'a replaced property',
      'earlier-revision',
      saved({ 4: '<</Author(A)>>' }, pdf('', { objects: { 4: `<</Author(${NAME})>>` } })),
    ],
  ])('%s is %s', async (_, kind, file) => {
    expect((await placesOf(file)).kindsOf(NAME)).toEqual([kind]);
  });

  test('an earlier revision gives only what the last no longer says', async () => {
    const kept = shown('Kept words', 20, 100);
    const { kindsOf } = await placesOf(saved({ 201: stream(kept) }, pdf(KERNED + kept)));
    expect([kindsOf(NAME), kindsOf('Kept words')]).toEqual([['earlier-revision'], ['body']]);
  });

  test('a clipped picture tells which part is cropped off', async () => {
    const { hiddenAreas } = await placesOf(pdf('0 0 100 75 re W n 100 0 0 100 0 0 cm /I Do', PICTURE));
    expect(hiddenAreas).toEqual([{ left: 0, top: 0, right: 1, bottom: 0.25, kind: 'cropped-picture' }]);
  });
});

test('a comment is placed by its page', async () => {
  expect((await placesOf(annotated(`/Contents(${NAME})`))).labelsOf(NAME)).toEqual(['page 1, comment 1']);
});

test('every page is accounted for', async () => {
  expect((await placesOf(pdf(['', KERNED, '']))).accounts).toContainEqual({ unit: 'pages', total: 3, shortfall: 0 });
});

test('the build refuses a pdf.js that lacks a method which we patch', () => {
  expect(() => assertPatchable(core)).not.toThrow();
  expect(() => assertPatchable({ ...core, FlateStream: class {} })).toThrow('FlateStream.prototype.asyncGetBytes');
});

test.each([201, 202])('a name runs over the break between an unchanged page and earlier content %i', async (num) => {
  const file = saved({ [num]: stream(shown('a client')) }, pdf([shown('Halvorsen'), shown('Maritime')]));
  const rules = { text: 'rules: [{ name: Halvorsen Maritime, match: full }]' };
  const { findings } = await scanned({ file }, { rules, ocr: false });
  expect(findings).toMatchObject([{ place: 'earlier-revision' }]);
});

test('a PDF is read after more text than its format is told from', async () => {
  const file = Buffer.concat([Buffer.from('Warning: no index\n'.repeat(4000)), pdf(KERNED)]);
  expect((await placesOf(file, 'report.pdf')).labelsOf(NAME)).toContain('page 1');
});

test('an object that follows the end marker on its line is no appended file', async () => {
  const file = `${pdf('').toString('latin1')}%%EOF4 0 obj\n<</Author(Orvo)>>\nendobj\n%%EOF\n`;
  expect((await placesOf(Buffer.from(file, 'latin1'))).kindsOf('Orvo')).toEqual(['property']);
});
