import { afterEach, expect, test, vi } from 'vitest';
import { OFFICE_FORMATS } from '../../../src/extract/formats/office/index.ts';
import { PDF_FORMAT } from '../../../src/extract/formats/pdf/index.ts';
import { scanned } from '../../support/scan.ts';
import { pdf, shown } from '../pdf-builder.ts';
import { bytes, compound, docx, wordXml } from './build.ts';

const MAIL = `From: a@example.org\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nHello\n--b\nContent-Disposition: attachment\n\nMore\n--b--\n`;
const FILES = [
  ['pdf', 'pages', pdf([shown('One'), shown('Two')])],
  ['office-package', 'bytes', docx('', { 'word/footer1.xml': wordXml('') })],
  ['office-compound', 'parts', compound({ Data: 'one', Pictures: 'two' })],
  ['mail', 'parts', bytes(MAIL)],
];

afterEach(() => vi.restoreAllMocks());

test.each(FILES)('a sound %s file is accounted for in full', async (_id, _unit, file) => {
  expect(await scanned({ file })).toMatchObject({ verdict: 'clean', controls: { missing: [] } });
});

test('a PDF with fewer pages than threads is accounted for in full', async () => {
  const file = pdf(shown('One'), { objects: { 4: `(${' '.repeat(800_000)})` } });
  expect(await scanned({ file }, { threads: 2 })).toMatchObject({ verdict: 'clean', controls: { missing: [] } });
});

test.each(FILES)('a %s reader that loses one of its %s gives unavailable', async (id, unit, file) => {
  const format = [PDF_FORMAT, ...OFFICE_FORMATS].find((each) => each.id === id);
  const { extract } = await format.load();
  vi.spyOn(format, 'load').mockResolvedValue({
    async *extract(source, ...rest) {
      let covering = 0;
      for await (const piece of extract(source, ...rest)) {
        if (source.name !== 'file' || !piece.covers || covering++ !== 1) yield piece;
      }
    },
  });
  expect(await scanned({ file })).toMatchObject({
    verdict: 'unavailable',
    controls: { missing: [expect.stringMatching(`${unit} of file were neither searched nor reported`)] },
  });
});
