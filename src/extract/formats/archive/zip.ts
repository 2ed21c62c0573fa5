import { CUT_OFF, damage, isZeros } from '../../bytes/byte-reader.ts';
import { Coverage } from '../../bytes/ranges.ts';
import { hasSignature } from '../../bytes/signature.ts';
import { readStrings, stringsOf } from '../../bytes/strings.ts';
import {
  DESCRIPTOR,
  type Directory,
  descriptorLength,
  extraFields,
  type Header,
  type Listed,
  LOCAL,
  readDirectory,
  readLocal,
} from '../../bytes/zip-records.ts';
import { piecesOfUndeclared } from '../../charsets.ts';
import { pathOfBytes } from '../../file-names.ts';
import { byteRange } from '../../input-account.ts';
import { limitGap, MEGABYTE } from '../../limits.ts';
import type { ExtractContext, InputFile, Piece } from '../../types.ts';
import { isZip } from './signatures.ts';
import { readData, unreadEntry } from './zip-data.ts';

const HAS_DESCRIPTOR = 8;

/** Extra fields of sizes, times and numeric owners, with the most bytes that each has room for. */
const NUMERIC_FIELDS = new Map([
  [0x0001, 28],
  [0x000a, 32],
  [0x5455, 13],
  [0x5855, 12],
  [0x7855, 4],
  [0x7875, 11],
]);

/** Yields a child for each entry, and accounts for every other byte: unzip tools show only what the directory lists. */
export function extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  return readEntries(source, context, () => true);
}

/** Reads only the entries whose names are wanted. The empty name stands for all bytes outside the listed entries. */
export async function* readEntries(
  source: InputFile,
  context: ExtractContext,
  wants: (name: string) => boolean,
): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  const directory = readDirectory(bytes);
  const listed = new Coverage(directory && [directory.end]);
  if (wants('')) yield* readEnd(directory, context);

  const entries = directory?.entries ?? [];
  if (entries.reduce((sum, { size }) => sum + size, 0) > context.limits.expandedMegabytes * MEGABYTE)
    return yield { ...limitGap('expandedMegabytes', context.limits), covers: byteRange(0) };
  for (const entry of entries) {
    const name = pathOfBytes(entry.name);
    const local = readLocal(bytes, entry.offset);
    // An entry also covers its own record in the directory.
    const spans = [entry.record];
    if (local) spans.push([entry.offset, endOfEntry(bytes, local, entry.storedSize)]);
    for (const span of spans) listed.add(...span);
    if (!wants(name)) continue;
    const child = { name, covers: { bytes: spans } };
    yield* readLabels(entry, local, name, context);
    if (local) yield* readData(entry, bytes.subarray(local.end, local.end + entry.storedSize), child, context);
    else yield unreadEntry(child, damage('the entry is not where the directory says'));
  }

  if (!wants('')) return;
  for (const [start, end] of listed.uncovered(bytes.length))
    yield* readUnlisted(bytes.subarray(0, end), start, context);
}

function readEnd(directory: Directory | undefined, { scripts }: ExtractContext): Piece[] {
  if (!directory) return [{ kind: 'gap', reason: 'malformed', detail: 'the zip file is cut off before its directory' }];
  const covers = byteRange(...directory.end);
  if (directory.comment.length === 0) return [{ kind: 'account', covers }];
  return piecesOfUndeclared(directory.comment, scripts, { place: 'archive comment', covers });
}

function endOfEntry(bytes: Buffer, local: Header, storedSize: number): number {
  const end = local.end + storedSize;
  return end + (local.flags & HAS_DESCRIPTOR ? descriptorLength(bytes, end, storedSize) : 0);
}

/** All that the headers say of an entry, but for the name that its child carries. */
function* readLabels(
  entry: Header & Partial<Listed>,
  local: Header | undefined,
  name: string,
  { scripts }: ExtractContext,
): Iterable<Piece> {
  const label = (bytes: Buffer, what: string): Piece[] =>
    piecesOfUndeclared(bytes, scripts, { place: `${name} > ${what}` });
  if (local && !local.name.equals(entry.name)) yield* label(local.name, 'its name in the local header');
  if (entry.comment?.length) yield* label(entry.comment, 'its comment');
  for (const extra of !local || local.extra.equals(entry.extra) ? [entry.extra] : [entry.extra, local.extra]) {
    for (const { id, data } of extraFields(extra)) {
      if (data.length <= (NUMERIC_FIELDS.get(id) ?? 0) || isZeros(data)) continue;
      // Info-ZIP's Unicode name and comment follow a version and a checksum.
      if (id === 0x7075 || id === 0x6375) yield* label(data.subarray(5), 'its extra field');
      else yield { kind: 'text', text: readStrings(data, scripts).text, place: `${name} > its extra field` };
    }
  }
}

/** Reads from an offset to the end of `bytes`, which no directory entry covers: deleted entries, stubs, other files. */
async function* readUnlisted(bytes: Buffer, from: number, context: ExtractContext): AsyncIterable<Piece> {
  let at = hasSignature(bytes, DESCRIPTOR + LOCAL, from) ? from + 4 : from;
  if (at > from) yield { kind: 'account', covers: byteRange(from, at) };
  // Another whole archive is a child, so that its own directory is read.
  const isArchive = readDirectory(bytes.subarray(at)) !== undefined;
  for (let local = isArchive ? undefined : readLocal(bytes, at); local; local = readLocal(bytes, at)) {
    const name = pathOfBytes(local.name);
    const header = local.flags & HAS_DESCRIPTOR ? measured(bytes, local) : local;
    const dataEnd = header.end + header.storedSize;
    const end = endOfEntry(bytes, local, header.storedSize);
    const entry = { name, place: `${name} (not in the directory)`, covers: byteRange(at, Math.min(end, bytes.length)) };
    yield* readLabels(header, undefined, name, context);
    yield* readData(header, bytes.subarray(header.end, dataEnd), entry, context);
    if (dataEnd > bytes.length) yield { ...CUT_OFF.gap, place: name };
    at = end;
  }
  const rest = bytes.subarray(at);
  const covers = byteRange(Math.min(at, bytes.length), bytes.length);
  if (isZeros(rest)) return yield { kind: 'account', covers };
  // These bytes open as a zip file does, so as a child they would come straight back here.
  if (at === 0 && !isArchive && isZip(rest)) return yield* stringsOf(rest, context);
  // An Android package keeps its signatures between the entries and the directory.
  const isSignatures = hasSignature(rest, 'APK Sig Block 42', rest.length - 16);
  const place = `bytes outside the entries, from byte ${at}`;
  yield { kind: 'child', place, content: rest, fallback: isSignatures ? 'strings' : undefined, covers };
}

/** An entry written as a stream gives its size and checksum only after its data. */
function measured(bytes: Buffer, local: Header): Header {
  for (let at = bytes.indexOf(DESCRIPTOR, local.end); at >= 0; at = bytes.indexOf(DESCRIPTOR, at + 4)) {
    const storedSize = at - local.end;
    if (descriptorLength(bytes, at, storedSize) > 0) return { ...local, storedSize, crc: bytes.readUInt32LE(at + 4) };
  }
  return { ...local, storedSize: bytes.length - local.end };
}
