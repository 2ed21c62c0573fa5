import { hasSignature } from '../../bytes/signature.ts';

const startsWithAny = (head: Buffer, signatures: readonly string[]): boolean =>
  signatures.some((signature) => hasSignature(head, signature));

const PROGRAMS = ['\x7fELF', '\0asm', '\xcf\xfa\xed\xfe', '\xce\xfa\xed\xfe', '\xfe\xed\xfa', 'dex\n0'];
const COFF_MACHINES = ['\x64\x86', '\x4c\x01', '\x64\xaa'];

export function isExecutable(head: Buffer): boolean {
  if (head.length < 8) return false;
  if (startsWithAny(head, PROGRAMS)) return head.subarray(0, 16).includes(0, 4);
  // A universal Mach-O file counts its architectures where a Java class has its version, 45 or more.
  if (hasSignature(head, '\xca\xfe\xba')) return head.readUInt32BE(4) < 45;
  if (hasSignature(head, 'MZ')) return head.length > 64 && hasSignature(head, 'PE\0\0', head.readUInt32LE(60));
  if (hasSignature(head, '\0\0\xff\xff')) return startsWithAny(head.subarray(6), COFF_MACHINES);
  return startsWithAny(head, COFF_MACHINES) && hasSignature(head, '\0\0', 16) && hasSignature(head, '.', 20);
}

/** Formats that keep their text as plain strings, so that reading those reads the file. */
const PLAIN = [
  '\xde\x12\x04\x95', // gettext catalogue
  '\x95\x04\x12\xde',
  '\0\0\0\x01Bud1', // .DS_Store
  '\0\x05\x16\x07\0\x02', // AppleDouble, the ._ files of macOS
  'TZif2\0',
  'TZif3\0',
  'TZif4\0',
  'TZif\0',
  'DIRC\0\0\0\x02', // git index
  'b0VIM ',
  'L\0\0\0\x01\x14\x02\0', // Windows shortcut
  'Microsoft C/C++ MSF 7.00', // .pdb
  '<\xb8d\x18\xca\xef', // Qt translations
  '\x03\0\x08\0', // Android binary XML
  '\x02\0\x0c\0', // Android resources
  '\x09\x01\x02\xde', // glibc's locale archive
  '$\x03\x01 ', // glibc's cache of character sets
  'glibc-ld.so.cache',
  'ld.so-1.7.0\0',
  'GVariant\0', // GLib's compiled schemas and resources
  'GOBJ\nMETADATA', // GObject typelib
  '\0\x01\0\0\0\0\0\x0c', // GTK's icon cache
  '\x04\xfc\x02\xfc', // fontconfig's cache
  '\0\0\0 \x01\x01', // GnuPG keybox
];

export function isPlainBinary(head: Buffer): boolean {
  const isColourProfile = !head[0] && hasSignature(head, 'acsp', 36);
  // A character map of pdf.js: its type in three bits, and then a comment.
  const isCharacterMap = (head[0] ?? 8) < 8 && hasSignature(head, '\xe0RCopyright', 1);
  if (isColourProfile || isCharacterMap || isTerminfo(head) || isCompiledLocale(head)) return true;
  return startsWithAny(head, PLAIN) && head.includes(0);
}

/** The terminal's names follow a header of 12 bytes, which gives their length. See term(5). */
function isTerminfo(head: Buffer): boolean {
  if (head.length < 14 || !startsWithAny(head, ['\x1a\x01', '\x1e\x02'])) return false;
  return head.indexOf(0, 12) === 11 + head.readUInt16LE(2);
}

/** The dates that glibc takes for magic numbers. The low four bits are mixed with the category, such as LC_TIME. */
const LOCALE_MAGICS = [0x2003111, 0x2005101, 0x2009072];

/** After the magic number come a count and that many offsets, of which the first is the end of the list. */
function isCompiledLocale(head: Buffer): boolean {
  if (head.length < 12 || !LOCALE_MAGICS.includes(head.readUInt32LE() >>> 4)) return false;
  return head.readUInt32LE(8) === 8 + 4 * head.readUInt32LE(4);
}

export type Dialect = 'marshal' | 'pickle' | 'pickle-lines' | 'java' | 'der' | 'plist' | 'npy';

export function dialectOf(head: Buffer, name: string): Dialect | undefined {
  if (head.length < 8) return undefined;
  if (startsWithAny(head, ['\xca\xfe\xba\xbe', '\xac\xed\0\x05'])) return 'java';
  if (hasSignature(head, 'bplist0')) return 'plist';
  if (hasSignature(head, '\x93NUMPY')) return 'npy';
  if (isCompiledPython(head)) return 'marshal';
  if (isPickle(head, name)) return 'pickle';
  if (isLinePickle(head)) return 'pickle-lines';
  return isDer(head) ? 'der' : undefined;
}

/** The code object follows a header of 8, 12 or 16 bytes, and a module takes no arguments. */
function isCompiledPython(head: Buffer): boolean {
  if (!hasSignature(head, '\r\n', 2)) return false;
  return [8, 12, 16].some((at) => ((head[at] ?? 0) & 0x7f) === 0x63 && hasSignature(head, '\0\0\0\0', at + 1));
}

function isPickle(head: Buffer, name: string): boolean {
  const protocol = head[0] === 0x80 ? (head[1] ?? 0) : 0;
  if (protocol < 2 || protocol > 5) return false;
  if (head[2] === 0x95) return hasSignature(head, '\0\0\0\0', 7);
  const opening = head.toString('latin1', 2, 200);
  return (
    /\.(pkl|pickle|doctree|p)$/i.test(name) ||
    /^(?:[}\]]q\p{Cc}\(|c[\w.]+\n\w+\nq\p{Cc})/u.test(opening) ||
    (head.at(-1) === 0x2e && /^(?:[}\]]q\0|c\w+[.\n])/.test(opening))
  );
}

/** Protocol 0 is lines of text. It opens with a container, a string or a class, which is then numbered. */
function isLinePickle(head: Buffer): boolean {
  const opening = /^(?:\(+[dl]|\(*V.*\n|c[\w.]+\n\w+\n)p[01]\n/;
  return '(Vc'.includes(String.fromCharCode(head[0] ?? 0)) && opening.test(head.toString('latin1', 0, 200));
}

/** One sequence that fills the file and opens with another, a version number or an object identifier. */
function isDer(head: Buffer): boolean {
  const width = (head[1] ?? 0) - 0x80;
  if (head[0] !== 0x30 || width < 1 || width > 3) return false;
  const length = 2 + width + head.readUIntBE(2, width);
  return Math.min(length, 64 * 1024) === head.length && [0x30, 0x02, 0x06].includes(head[2 + width] ?? 0);
}

export type FontKind = 'sfnt' | 'woff' | 'woff2' | 'eot' | 'type1' | 'cff';

export function fontKindOf(head: Buffer): FontKind | undefined {
  if (head.length < 40) return undefined;
  if (hasSignature(head, 'wOFF') && !head[12]) return 'woff';
  if (hasSignature(head, 'wOF2') && !head[14]) return 'woff2';
  if (hasSignature(head, 'ttcf\0')) return 'sfnt';
  if (startsWithAny(head, ['\0\x01\0\0\0', 'OTTO\0', 'true\0']))
    return /^[\w/ ]{4}$/.test(head.toString('latin1', 12, 16)) ? 'sfnt' : undefined;
  if (hasSignature(head, 'LP', 34) && !head[9] && !head[11] && (head[10] === 1 || head[10] === 2)) return 'eot';
  const clear = hasSignature(head, '\x80\x01') ? head.subarray(6) : head;
  if (startsWithAny(clear, ['%!PS-AdobeFont', '%!FontType1', '%!PS-Adobe-3.0 Resource-Font'])) return 'type1';
  // A header, then an index of one name whose first offset is 1.
  const isCff =
    hasSignature(head, '\x01\0\x04') &&
    startsWithAny(head.subarray(4), ['\0\x01\x01\x01', '\0\x01\x02\0\x01', '\0\x01\x04\0\0\0\x01']);
  return isCff ? 'cff' : undefined;
}

export function isSqlite(head: Buffer): boolean {
  return startsWithAny(head, ['SQLite format 3\0', '7\x7f\x06\x82\0', '7\x7f\x06\x83\0', '\xd9\xd5\x05\xf9 \xa1c\xd7']);
}
