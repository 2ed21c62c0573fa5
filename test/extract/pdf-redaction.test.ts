import { expect, test } from 'vitest';
import { extracted } from '../support/extract.ts';
import { fixture } from '../support/files.ts';
import { NAME, pdf, saved, shown, stream } from './pdf-builder.ts';

const TEXT = shown(NAME);
const AREA = '18 296 110 16 re';
const BOX = `q 0 g ${AREA} f Q\n`;
const annotated = (entries) => pdf(TEXT, { page: `/Annots[<<${entries}/Rect[18 296 128 312]>>]` });
const white = (content) => `q 1 g ${content} Q\n`;
const BLACK_PIXEL = 'q 110 0 0 16 18 296 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 00> EI Q\n';

const findingsIn = async (file) => {
  const { findings, gaps } = await extracted(file, { ocr: false });
  expect(gaps).toEqual([]);
  return findings;
};

test.each([
  ['a box above', pdf(TEXT + BOX)],
  ['a box behind', pdf(BOX + TEXT)],
  ['a box on a turned page', pdf(TEXT + BOX, { page: '/Rotate 90' })],
  ['a box with a label', pdf(TEXT + BOX + white(shown('Exemption 4', 40)))],
  ['a box in a named colour space', pdf(`${TEXT}/DeviceGray cs .1 sc ${AREA} f`)],
  ['a thick line', pdf(`${TEXT}16 w 18 304 m 128 304 l S`)],
  ['a black picture', pdf(TEXT + BLACK_PIXEL)],
  ['the text layer of a blackened scan', pdf(`${BLACK_PIXEL}3 Tr ${TEXT}`)],
  ['a filled annotation with no appearance', annotated('/Subtype/Square/IC[0 0 0]')],
  ['a Redact annotation', annotated('/Subtype/Redact')],
])('%s fails to redact', async (_, file) => {
  expect(await findingsIn(file)).toEqual([{ rule: 'failed-redaction', text: NAME, location: 'page 1' }]);
});

test.each(['black-highlight', 'highlight-annotation'])('%s fails to redact', async (name) => {
  expect(await findingsIn(fixture(`pdf/${name}.pdf`))).toMatchObject([{ text: 'Edda Winterbourne' }]);
});

test('a redaction that was saved incrementally leaves the text in the file', async () => {
  const file = saved({ 201: stream(BOX) }, pdf(TEXT));
  expect(await findingsIn(file)).toMatchObject([{ text: NAME, location: 'revision 1, page 1' }]);
});

test.each([
  ['white text on a box', pdf(BOX + white(TEXT))],
  ['blue text on a box', pdf(`${BOX}0 0 .93 rg ${TEXT}`)],
  ['black text on a white card on a dark page', pdf(`0 0 400 400 re f ${white(`${AREA} f`)}${TEXT}`)],
  ['text drawn again on a box', pdf(TEXT + BOX + white(TEXT))],
  ['a shadow under white text', pdf(BOX + shown(NAME, 21, 299) + white(TEXT))],
  ['a hollow box', pdf(`${TEXT}3 w 10 288 126 32 re S`)],
  ['a frame made by filling', pdf(`${TEXT}10 288 126 32 re ${AREA} f*`)],
  ['a box that is clipped away', pdf(`${TEXT}0 0 9 9 re W n ${BOX}`)],
  ['a faint box', pdf(`${TEXT}/G gs ${BOX}`, { resources: '/ExtGState<</G<</ca .3>>>>' })],
  ['a line through the text', pdf(`${TEXT}18 304 m 128 304 l S`)],
  ['filler under a box', pdf(shown('XXXX [REDACTED]') + BOX)],
  [
    'a heading changed by an incremental save',
    saved({ 201: stream(BOX + white(shown('New title'))) }, pdf(BOX + white(TEXT))),
  ],
])('%s is no redaction', async (_, file) => {
  expect(await findingsIn(file)).toEqual([]);
});
