import iconv from 'iconv-lite';

export const WESTERN = 1252;
export const UTF16 = 1200;

const NAMES: Record<number, string> = {
  [UTF16]: 'utf-16le',
  10000: 'macintosh',
  10007: 'maccyrillic',
  10029: 'maccenteuro',
  20866: 'koi8-r',
  21866: 'koi8-u',
  51932: 'euc-jp',
  51949: 'euc-kr',
  54936: 'gb18030',
  65001: 'utf-8',
};

/** The code page of a font's character set, as RTF and metafiles number them. */
export const CHARSET_PAGES: Record<number, number> = {
  77: 10000,
  128: 932,
  129: 949,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  163: 1258,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
};

/** Decodes text in a Windows code page. Text in a page that is not known is read as Western. */
export function decodePage(bytes: Buffer, page: number): string {
  const name = NAMES[page] ?? `cp${page}`;
  return iconv.decode(bytes, iconv.encodingExists(name) ? name : `cp${WESTERN}`);
}
