import { deflateSync } from 'node:zlib';

const latin1 = (content) => (typeof content === 'string' ? content : content.toString('latin1'));

export function stream(content, entries = '') {
  const packed = deflateSync(Buffer.from(latin1(content), 'latin1')).toString('latin1');
  return `<<${entries}/Filter/FlateDecode/Length ${packed.length}>>\nstream\n${packed}\nendstream`;
}

/** Appends objects, given by number, and a table that lists them: a whole file, or an incremental save. */
export function saved(objects, before = Buffer.from('%PDF-1.7\n')) {
  let file = latin1(before);
  const previous = /startxref\n(\d+)\n%%EOF\n$/.exec(file)?.[1];
  let table = 'xref\n0 1\n0000000000 65535 f \n';
  for (const [num, body] of Object.entries(objects)) {
    table += `${num} 1\n${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${num} 0 obj\n${body}\nendobj\n`;
  }
  const trailer = `trailer\n<</Size 999/Root 1 0 R${previous ? `/Prev ${previous}` : ''}>>`;
  return Buffer.from(`${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF\n`, 'latin1');
}

export const FONTS = '/Font<</F 3 0 R>>';

/** Page n is object 100 + n and its content object 200 + n. Objects 4 to 99 are free for use. */
export function pdf(contents, { objects = {}, resources = '', page = '', catalog = '' } = {}) {
  const pages = [contents].flat();
  const all = {
    1: `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    2: `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${101 + at} 0 R`).join(' ')}]>>`,
    3: '<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>',
  };
  pages.forEach((content, at) => {
    const entries = `/MediaBox[0 0 400 400]/Resources<<${FONTS}${resources}>>/Contents ${201 + at} 0 R${page}`;
    all[101 + at] = `<</Type/Page/Parent 2 0 R${entries}>>`;
    all[201 + at] = stream(content);
  });
  return saved({ ...all, ...objects });
}

export const shown = (words, x = 20, y = 300, size = 12) => `BT /F ${size} Tf ${x} ${y} Td (${words}) Tj ET\n`;

/** The name cut up by kerning, so that only following the operators finds it. */
export const KERNED = 'BT /F 12 Tf 20 300 Td [(Halv)9(orsen)-280(Mari)8(time)] TJ ET\n';
export const NAME = 'Halvorsen Maritime';

export const form = (content) => stream(content, `/Subtype/Form/BBox[0 0 400 400]/Resources<<${FONTS}>>`);
