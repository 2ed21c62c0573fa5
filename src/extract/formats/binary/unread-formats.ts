import type { GapPiece } from '../../types.ts';

export interface UnreadKind {
  /** Matched against the first bytes, as Latin-1 text. */
  signature: RegExp;
  gap: GapPiece;
  /** Often very large, and never a holder of whole files. */
  isMedia?: boolean;
}

function kind(reason: GapPiece['reason'], detail: string, remedy: string, signature: string): UnreadKind {
  return { signature: new RegExp(`^(?:${signature})`, 's'), gap: { kind: 'gap', reason, detail, remedy } };
}

const archive = (what: string, signature: string): UnreadKind =>
  kind(
    'unsupported',
    `${what} is not read`,
    'Pack it again as zip or tar.gz, or publish its files unpacked.',
    signature,
  );

const media = (what: string, verb: string, signature: string): UnreadKind => ({
  ...kind('unsupported', `${what} is not read`, `${verb} all of it, then waive it (--suggest-waivers).`, signature),
  isMedia: true,
});

const locked = (what: string, signature: string): UnreadKind =>
  kind(
    'encrypted',
    `it is ${what}`,
    'Leave it out, or check its plain content and waive it (--suggest-waivers).',
    signature,
  );

const data = (what: string, signature: string): UnreadKind =>
  kind(
    'unsupported',
    `${what} is not read`,
    'Publish it as CSV, or check such an export and waive it (--suggest-waivers).',
    signature,
  );

const KINDS: readonly UnreadKind[] = [
  archive('a 7z archive', "7z\xbc\xaf'\x1c"),
  archive('a RAR archive', 'Rar!\x1a\x07'),
  archive('a cabinet archive', 'MSCF\0\0\0\0'),
  archive('an RPM package', '\xed\xab\xee\xdb[\x03\x04]'),
  archive('a cpio archive', '07070[12][0-9A-Fa-f]{104}'),
  archive('a macOS installer package', 'xar!\0\x1c'),
  archive('a SquashFS image', 'hsqs.{24}\x04\0'),
  archive('compiled HTML help', 'ITSF\x03\0\0\0'),
  archive('LZ4 data', '\x04"M\x18[@-\x7f]|mozLz40\0'),
  archive('LZMA data', '\\]\0\0..(?:\xff{8}|.{4}\0{4})\0|LZIP\x01'),
  archive('a git pack', 'PACK\0\0\0[\x02\x03]|# v[23] git bundle\n'),
  media(
    'audio',
    'Listen to',
    'ID3[\x02-\x04]\0|fLaC[\0\x80]|RIFF.{4}WAVE|FORM.{4}AIF[FC]|.{4}ftypM4[AB] |MThd\0\0\0\x06',
  ),
  media('Ogg audio or video', 'Play', 'OggS\0'),
  media(
    'video',
    'Watch',
    '\0.{3}(?:ftyp(?!avi[fs]|hei[cx]|m[is]f1)|moov)|\x1aE\xdf\xa3|RIFF.{4}AVI |FLV\x01|\0\0\x01\xba[!D]|0&\xb2u\x8ef',
  ),
  locked('encrypted with age', 'age-encryption\\.org/v1\n|-----BEGIN AGE ENCRYPTED FILE-----'),
  locked(
    'a PGP message',
    '-----BEGIN PGP MESSAGE-----|\x8c\r\x04[\x02-\r]\x03[\x02\x08-\x0b]|(?:\x84.|\x85[\x01\x02][\x0c\x0e\x8c])\x03.{8}[\x01\x10\x12][\0-\x10]',
  ),
  locked('encrypted with OpenSSL', 'Salted__'),
  locked('encrypted with git-crypt', '\0GITCRYPT\0'),
  locked('an Ansible vault', '\\$ANSIBLE_VAULT;'),
  locked('a KeePass database', '\x03\xd9\xa2\x9a[eg]\xfbK\xb5'),
  // A program that draws: it cuts words up for kerning, renumbers letters and packs pictures. Fonts and CMaps do not.
  kind(
    'unsupported',
    'what PostScript draws is not read',
    'Publish it as PDF or SVG, or check such a copy and waive it (--suggest-waivers).',
    '%!(?:PS)?[\r\n]|%!PS-Adobe-\\d\\.\\d(?! Resource)|\xc5\xd0\xd3\xc6',
  ),
  data('a Parquet file', 'PAR1\x15'),
  data('an Arrow file', 'ARROW1\0\0'),
  data('an Avro file', 'Obj\x01.{1,2}avro\\.'),
  data('an HDF5 file', '\x89HDF\r\n'),
];

let anyKind: RegExp | undefined;

/** Formats that are known and not read. Each is a gap that says what the file is. */
export function unreadKindOf(head: Buffer): UnreadKind | undefined {
  const start = head.toString('latin1', 0, 112);
  anyKind ??= new RegExp(KINDS.map(({ signature }) => signature.source).join('|'), 's');
  return anyKind.test(start) ? KINDS.find(({ signature }) => signature.test(start)) : undefined;
}
