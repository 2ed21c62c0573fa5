import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

/** The code pages in which DOS, Windows and older Unix systems write each script. */
const CODE_PAGES: Record<string, readonly string[]> = {
  Latin: ['cp850', 'cp852', 'windows-1250', 'windows-1254', 'windows-1257', 'macintosh'],
  Cyrillic: ['cp866', 'windows-1251', 'koi8-r'],
  Greek: ['cp737', 'windows-1253'],
  Hebrew: ['cp862', 'windows-1255'],
  Arabic: ['cp720', 'windows-1256'],
  Thai: ['windows-874'],
  Han: ['gbk', 'big5', 'shift_jis', 'euc-jp'],
  Hiragana: ['shift_jis', 'euc-jp'],
  Katakana: ['shift_jis', 'euc-jp'],
  Hangul: ['cp949'],
};

export function codePagesOf(scripts: readonly string[]): string[] {
  return ['windows-1252', 'cp437', ...scripts.flatMap((script) => CODE_PAGES[script] ?? [])];
}

/** Every reading of a name or comment whose container does not say how it is encoded, the likeliest first. */
export function readingsOf(bytes: Buffer, scripts: readonly string[]): string[] {
  if (isUtf8(bytes)) return [bytes.toString()];
  return [...new Set(codePagesOf(scripts).map((page) => iconv.decode(bytes, page)))];
}

export function readUndeclared(bytes: Buffer, scripts: readonly string[]): string {
  return readingsOf(bytes, scripts).join('\n');
}
