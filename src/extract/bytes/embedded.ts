// Finds whole files and compressed streams inside other bytes. Programs hold signatures as constants, so a signature
// alone is never enough.

import { MEGABYTE } from '../limits.ts';
import type { ExtractContext } from '../types.ts';
import { ByteReader } from './byte-reader.ts';
import { CODECS } from './compression/codecs.ts';
import { isBzip2, isGzip, isXz, isZlib, isZstdFrame } from './compression/signatures.ts';
import type { Codec } from './compression/streams.ts';
import { hasSignature } from './signature.ts';
import { directoryEndingAt, END, LOCAL } from './zip-records.ts';

export type Embedded = { start: number; what: string } & ({ end: number } | { codec: () => Promise<Codec> });

const STREAMS = [
  { what: 'gzip data', marks: ['\x1f\x8b\x08'], starts: isGzip, codec: CODECS.gzip },
  { what: 'xz data', marks: ['\xfd7zXZ'], starts: isXz, codec: CODECS.xz },
  { what: 'zstd data', marks: ['\x28\xb5\x2f\xfd'], starts: isZstdFrame, codec: CODECS.zstd },
  { what: 'bzip2 data', marks: ['BZh'], starts: isBzip2, codec: CODECS.bzip2 },
  { what: 'zlib data', marks: ['x\x01', 'x^', 'x\x9c', 'x\xda'], starts: isZlib, codec: CODECS.zlib },
];

/** Each `endOf` gives the offset after a sound file that starts here, or 0. */
const FILES = [
  { what: 'PNG image', mark: '\x89PNG\r\n\x1a\n\0\0\0\rIHDR', endOf: endOfPng },
  { what: 'JPEG image', mark: '\xff\xd8\xff', endOf: endOfJpeg },
  { what: 'GIF image', mark: 'GIF8', endOf: endOfGif },
  { what: 'WebP image', mark: 'RIFF', endOf: endOfWebp },
  { what: 'PDF', mark: '%PDF-', endOf: endOfPdf },
  { what: 'font', mark: 'wOF2', endOf: endOfWoff },
  { what: 'SQLite database', mark: 'SQLite format 3\0', endOf: endOfSqlite },
];

/** The end of each zip file, by its start. A zip file is recognised by its directory, which comes last. */
function zipEnds(bytes: Buffer): Map<number, number> {
  const ends = new Map<number, number>();
  for (let at = bytes.indexOf(END); at >= 0 && at + 22 <= bytes.length; at = bytes.indexOf(END, at + 1)) {
    const directory = directoryEndingAt(bytes, at);
    if (!directory?.entries.length) continue;
    const start = directory.entries.reduce((least, { offset }) => Math.min(least, offset), at);
    ends.set(start, directory.end[1]);
  }
  return ends;
}

/**
 * The places where a file or stream may be embedded, in order. Places before `readUpTo()`, which the caller advances,
 * are skipped. A stream has still to pass `expandsSoundly`.
 */
export function* candidatesIn(bytes: Buffer, readUpTo: () => number): Iterable<Embedded> {
  let zips: Map<number, number> | undefined;
  function endOfZip(_: Buffer, start: number): number {
    zips ??= zipEnds(bytes);
    return zips.get(start) ?? 0;
  }
  const kinds = [
    ...STREAMS.flatMap(({ marks, ...stream }) => marks.map((mark) => ({ mark, ...stream }))),
    ...FILES,
    { what: 'zip file', mark: LOCAL, endOf: endOfZip },
  ];
  const searches = kinds.map((kind) => ({ kind, start: bytes.indexOf(kind.mark, 0, 'latin1') }));
  for (;;) {
    const open = searches.filter(({ start }) => start >= 0);
    if (open.length === 0) return;
    const search = open.reduce((first, other) => (other.start < first.start ? other : first));
    const { kind, start } = search;
    if (start >= readUpTo() && 'codec' in kind && kind.starts(bytes.subarray(start)))
      yield { start, what: kind.what, codec: kind.codec };
    if (start >= readUpTo() && 'endOf' in kind && start + 32 <= bytes.length) {
      const end = kind.endOf(bytes, start);
      if (end > start && end <= bytes.length) yield { start, what: kind.what, end };
    }
    search.start = bytes.indexOf(kind.mark, Math.max(start + 1, readUpTo()), 'latin1');
  }
}

/** Whether a stream gives some output and reaches its end, or gives more than chance would before any fault. */
export async function expandsSoundly(codec: Codec, bytes: Buffer, context: ExtractContext): Promise<boolean> {
  // A zlib header is only two bytes, and a table of similar numbers after it can decode for a long way.
  const enough = isZlib(bytes) ? 16 * MEGABYTE : 1024;
  let size = 0;
  try {
    for await (const chunk of codec.expand(new ByteReader(bytes), [], context)) {
      size += chunk.length;
      if (size > enough) break;
    }
    return size > 0;
  } catch {
    return false;
  }
}

function endOfPng(bytes: Buffer, start: number): number {
  for (let at = start + 8; at + 12 <= bytes.length; at += 12 + bytes.readUInt32BE(at)) {
    const type = bytes.toString('latin1', at + 4, at + 8);
    if (type === 'IEND') return at + 12;
    if (!/^[A-Za-z]{4}$/.test(type)) break;
  }
  return 0;
}

function endOfJpeg(bytes: Buffer, start: number): number {
  let hasFrame = false;
  let hasScan = false;
  for (let at = start + 2; bytes[at] === 0xff; ) {
    const marker = bytes[at + 1] ?? 0;
    if (marker === 0xd9) return hasFrame && hasScan ? at + 2 : 0;
    if (marker < 0xc0 || at + 4 > bytes.length) break;
    hasFrame ||= marker <= 0xc2;
    at += 2 + bytes.readUInt16BE(at + 2);
    if (marker !== 0xda) continue;
    hasScan = true;
    // In a scan, 0xff is followed by a zero or a restart marker.
    for (at = bytes.indexOf(0xff, at); at >= 0 && (bytes[at + 1] === 0 || (bytes[at + 1] ?? 0) >> 3 === 0x1a); )
      at = bytes.indexOf(0xff, at + 2);
  }
  return 0;
}

function endOfGif(bytes: Buffer, start: number): number {
  if (!hasSignature(bytes, '9a', start + 4) && !hasSignature(bytes, '7a', start + 4)) return 0;
  const paletteAfter = (flags = 0): number => (flags & 0x80 ? 6 << (flags & 7) : 0);
  let hasFrame = false;
  let at = start + 13 + paletteAfter(bytes[start + 10]);
  for (; bytes[at] === 0x21 || bytes[at] === 0x2c; at++) {
    hasFrame ||= bytes[at] === 0x2c;
    at += bytes[at] === 0x21 ? 2 : 11 + paletteAfter(bytes[at + 9]);
    while (bytes[at]) at += 1 + (bytes[at] ?? 0);
  }
  return hasFrame && bytes[at] === 0x3b ? at + 1 : 0;
}

function endOfWebp(bytes: Buffer, start: number): number {
  const size = bytes.readUInt32LE(start + 4);
  return hasSignature(bytes, 'WEBPVP8', start + 8) && bytes.readUInt32LE(start + 16) < size ? start + 8 + size : 0;
}

function endOfPdf(bytes: Buffer, start: number): number {
  if (!/^%PDF-\d\.\d[^\0]{1,200}?\d+ 0 obj/.test(bytes.toString('latin1', start, start + 256))) return 0;
  let end = 0;
  // Each revision has an end mark of its own, and the next one follows at once.
  do {
    const mark = bytes.indexOf('%%EOF', end || start);
    if (mark < 0) break;
    end = mark + 5;
  } while (/^\s*(?:%[^\n]*\s+)?(?:\d+ \d+ obj|xref)/.test(bytes.toString('latin1', end, end + 256)));
  return end;
}

function endOfWoff(bytes: Buffer, start: number): number {
  const isFont = ['\0\x01\0\0', 'OTTO', 'true', 'ttcf'].some((flavour) => hasSignature(bytes, flavour, start + 4));
  return isFont && bytes.readUInt16BE(start + 14) === 0 ? start + bytes.readUInt32BE(start + 8) : 0;
}

function endOfSqlite(bytes: Buffer, start: number): number {
  const size = bytes.readUInt16BE(start + 16);
  return hasSignature(bytes, '@  ', start + 21)
    ? start + (size === 1 ? 65536 : size) * bytes.readUInt32BE(start + 28)
    : 0;
}
