import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import type { TextPiece } from './types.ts';

/** The code pages in which DOS, Windows and older Unix systems write each script. */
const CODE_PAGES: Record<string, readonly string[]> = {
  Latin: ['cp850', 'cp852', 'windows-1250', 'windows-1254', 'windows-1257', 'macintosh', 'iso-8859-2'],
  Cyrillic: ['cp866', 'windows-1251', 'koi8-r', 'iso-8859-5'],
  Greek: ['cp737', 'windows-1253', 'iso-8859-7'],
  Hebrew: ['cp862', 'windows-1255'],
  Arabic: ['cp720', 'windows-1256', 'iso-8859-6'],
  Thai: ['windows-874'],
  Han: ['gbk', 'big5', 'shift_jis', 'euc-jp'],
  Hiragana: ['shift_jis', 'euc-jp'],
  Katakana: ['shift_jis', 'euc-jp'],
  Hangul: ['cp949'],
};

/** Decodes bytes in a named encoding. `TextDecoder` knows the few that iconv-lite does not, such as ISO-2022-JP. */
export function decodeAs(bytes: Buffer, encoding: string): string {
  return iconv.encodingExists(encoding) ? iconv.decode(bytes, encoding) : new TextDecoder(encoding).decode(bytes);
}

/** A character that the encoding lacks becomes a question mark. */
export function encodeAs(text: string, encoding: string): Buffer {
  return Buffer.from(iconv.encode(text, encoding));
}

/** For text that comes in chunks, which may end inside a character. */
export function decoderFor(encoding: string): { write(chunk: Buffer): string; end(): string | undefined } {
  return iconv.getDecoder(encoding);
}

/** The legacy code pages in which a name in one of these scripts could be written. */
export function codePagesOf(scripts: readonly string[]): string[] {
  return ['windows-1252', 'cp437', ...scripts.flatMap((script) => CODE_PAGES[script] ?? [])];
}

/** Every reading of a name or comment whose container does not say how it is encoded, the likeliest first. */
export function readingsOf(bytes: Buffer, scripts: readonly string[]): string[] {
  if (isUtf8(bytes)) return [bytes.toString()];
  return [...new Set(codePagesOf(scripts).map((page) => iconv.decode(bytes, page)))];
}

/** The same as pieces, so that a name that every code page spells alike is one finding. */
export function piecesOfUndeclared(bytes: Buffer, scripts: readonly string[], placed: Partial<TextPiece>): TextPiece[] {
  return readingsOf(bytes, scripts).map((text, index) => ({
    kind: 'text',
    text,
    secondaryReading: index > 0,
    ...placed,
  }));
}

/** The same as one text, for a value among others in a longer piece. */
export function readUndeclared(bytes: Buffer, scripts: readonly string[]): string {
  return readingsOf(bytes, scripts).join('\n');
}

/** The readings of a path whose bytes `pathOfBytes` percent-encoded, since they are in some legacy code page. */
export function readingsOfPath(path: string, scripts: readonly string[]): string[] {
  const unescaped = (part: string): Buffer =>
    Buffer.from(
      part.replace(/%([\dA-F]{2})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
      'latin1',
    );
  // A part that was encoded is ASCII, and the parts beside it may be UTF-8.
  const readAs = (page: string): string => path.replace(/[ -~]+/g, (part) => decodeAs(unescaped(part), page));
  // A name that is listed without its accents can have them in a path.
  return [...new Set(codePagesOf([...scripts, 'Latin']).map(readAs))];
}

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
