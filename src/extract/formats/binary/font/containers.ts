// The wrappers around a font's tables: OpenType and its collections, WOFF, WOFF2 and Embedded OpenType.
import { brotliDecompressSync, inflateSync } from 'node:zlib';
import { CUT_OFF, damage, isZeros } from '../../../bytes/byte-reader.ts';
import { Coverage, type Span } from '../../../bytes/ranges.ts';
import { hasSignature } from '../../../bytes/signature.ts';
import { readStrings } from '../../../bytes/strings.ts';
import { byteRange } from '../../../input-account.ts';
import { GapError, limitGap, MEGABYTE } from '../../../limits.ts';
import type { ExtractContext, Piece } from '../../../types.ts';
import { readTable } from './tables.ts';

export async function* readSfnt(bytes: Buffer, context: ExtractContext): AsyncIterable<Piece> {
  const spans: Span[] = [];
  const fonts: number[] = [];
  if (hasSignature(bytes, 'ttcf')) {
    for (let index = 0; index < bytes.readUInt32BE(8); index++) fonts.push(bytes.readUInt32BE(12 + 4 * index));
    spans.push([0, 12 + 4 * fonts.length]);
  } else fonts.push(0);

  yield account(...spans);

  const seen = new Set<string>();
  let room = 4 * bytes.length;
  for (const font of new Set(fonts)) {
    const end = font + 12 + 16 * bytes.readUInt16BE(font + 4);
    spans.push([font, end]);
    yield account([font, end]);
    for (let at = font + 12; at < end; at += 16) {
      const span = spanAt(bytes, at + 8);
      if (span[0] === span[1] || seen.has(span.join())) continue;
      seen.add(span.join());
      room -= bytes.subarray(...span).length;
      if (room < 0) throw damage('its tables overlap');
      spans.push(span);
      yield* readTable(bytes.toString('latin1', at, at + 4), bytes.subarray(...span), context);
      yield account(span);
      if (span[1] > bytes.length + 3) yield CUT_OFF.gap;
    }
  }
  yield* readOutside(bytes, spans);
}

export async function* readWoff(bytes: Buffer, context: ExtractContext): AsyncIterable<Piece> {
  const end = 44 + 20 * bytes.readUInt16BE(12);
  const metadata = spanAt(bytes, 24);
  const spans: Span[] = [[0, end], metadata];
  let room = context.limits.fileMegabytes * MEGABYTE;
  for (let at = 44; at < end; at += 20) {
    const span = spanAt(bytes, at + 4);
    const size = bytes.readUInt32BE(at + 12);
    const stored = bytes.subarray(...span);
    spans.push(span);
    room -= size;
    if (room < 0) throw new GapError(limitGap('fileMegabytes', context.limits));
    const table = stored.length < size ? inflateSync(stored, { maxOutputLength: size }) : stored;
    if (size > 0) yield* readTable(bytes.toString('latin1', at, at + 4), table, context);
    yield account(span);
  }
  yield account([0, end]);
  if (metadata[1] > 0) yield metadataOf(bytes.subarray(...metadata), metadata);
  yield* readOutside(bytes, spans);
}

/** WOFF2 writes the commonest tags as their index in this list. */
const KNOWN_TAGS =
  'cmapheadhheahmtxmaxpnameOS/2postcvt fpgmglyflocaprepCFF VORGEBDTEBLCgasphdmxkernLTSHPCLTVDMXvheavmtxBASEGDEFGPOSGSUB' +
  'EBSCJSTFMATHCBDTCBLCCOLRCPALSVG sbixacntavarbdatblocbslncvarfdscfeatfmtxfvargvarhstyjustlcarmortmorxopbdproptrakZapf' +
  'SilfGlatGlocFeatSill';

export async function* readWoff2(bytes: Buffer, context: ExtractContext): AsyncIterable<Piece> {
  let at = 48;
  const byte = (): number => bytes.readUInt8(at++);
  function base128(): number {
    for (let value = 0; ; ) {
      const next = byte();
      value = value * 128 + (next & 0x7f);
      if (next < 0x80) return value;
    }
  }
  function shortNumber(): number {
    const code = byte();
    if (code === 253) return byte() * 256 + byte();
    return code < 253 ? code : byte() + 253 * (256 - code);
  }

  const tables = Array.from({ length: bytes.readUInt16BE(12) }, () => {
    const flags = byte();
    const index = flags & 63;
    const tag =
      index === 63 ? String.fromCharCode(byte(), byte(), byte(), byte()) : KNOWN_TAGS.slice(4 * index, 4 * index + 4);
    const size = base128();
    const isTransformed = flags >> 6 !== (tag === 'glyf' || tag === 'loca' ? 3 : 0);
    return { tag, size: isTransformed ? base128() : size };
  });
  if (hasSignature(bytes, 'ttcf', 4)) {
    at += 4;
    for (let fonts = shortNumber(); fonts > 0; fonts--) {
      const count = shortNumber();
      at += 4;
      for (let table = 0; table < count; table++) shortNumber();
    }
  }

  const end = at + bytes.readUInt32BE(20);
  const total = tables.reduce((sum, { size }) => sum + size, 0);
  const expand = (span: Span, size: number): Buffer => {
    if (size > context.limits.fileMegabytes * MEGABYTE) throw new GapError(limitGap('fileMegabytes', context.limits));
    return brotliDecompressSync(bytes.subarray(...span), { maxOutputLength: size });
  };
  let rest = expand([at, end], total);
  for (const { tag, size } of tables) {
    if (size > 0) yield* readTable(tag, rest.subarray(0, size), context);
    rest = rest.subarray(size);
  }
  yield account([0, end]);
  const metadata = spanAt(bytes, 28);
  if (metadata[1] > 0) yield metadataOf(expand(metadata, bytes.readUInt32BE(36)), metadata);
  yield* readOutside(bytes, [[0, end], metadata]);
}

const EOT_COMPRESSED = 0x4;
const EOT_MASKED = 0x10000000;

export async function* readEot(bytes: Buffer, context: ExtractContext): AsyncIterable<Piece> {
  const start = bytes.readUInt32LE(0) - bytes.readUInt32LE(4);
  const flags = bytes.readUInt32LE(12);
  yield {
    ...readStrings(bytes.subarray(0, start), context.scripts),
    place: 'font header',
    covers: byteRange(0, start),
  };
  const covers = byteRange(start);
  if (flags & EOT_COMPRESSED) {
    const remedy = 'Remove it, since only Internet Explorer reads EOT; or publish the font as WOFF2.';
    return yield { kind: 'gap', reason: 'unsupported', detail: 'a compressed EOT font is not read', remedy, covers };
  }
  const font = bytes.subarray(start);
  yield { kind: 'child', content: flags & EOT_MASKED ? font.map((byte) => byte ^ 0x50) : font, covers };
}

const account = (...spans: Span[]): Piece => ({ kind: 'account', covers: { bytes: spans } });

function metadataOf(content: Buffer, stored: Span): Piece {
  return { kind: 'child', place: 'font metadata', content, covers: byteRange(...stored) };
}

/** An offset and a length, one after the other. */
function spanAt(bytes: Buffer, at: number): Span {
  const start = bytes.readUInt32BE(at);
  return [start, start + bytes.readUInt32BE(at + 4)];
}

/** Private data, signatures, and what a subsetter left behind. */
function* readOutside(bytes: Buffer, spans: Span[]): Iterable<Piece> {
  for (const span of new Coverage(spans).uncovered(bytes.length)) {
    const content = bytes.subarray(...span);
    const place = `bytes outside the font's tables, from byte ${span[0]}`;
    yield isZeros(content)
      ? account(span)
      : { kind: 'child', place, content, fallback: 'strings', covers: byteRange(...span) };
  }
}
