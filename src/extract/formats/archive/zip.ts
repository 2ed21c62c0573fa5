import { isUtf8 } from 'node:buffer';
import { CUT_OFF, isZeros } from '../../bytes/byte-reader.ts';
import { isZip } from '../../bytes/compression/signatures.ts';
import { Coverage } from '../../bytes/ranges.ts';
import { hasSignature } from '../../bytes/signature.ts';
import { readStrings, stringsOf } from '../../bytes/strings.ts';
import {
  DESCRIPTOR,
  descriptorLength,
  extraFields,
  type Header,
  type Listed,
  LOCAL,
  readDirectory,
  readLocal,
} from '../../bytes/zip-records.ts';
import { decodeAs, readUndeclared } from '../../charsets.ts';
import { limitGap, MEGABYTE } from '../../limits.ts';
import type { ExtractContext, InputFile, Piece } from '../../types.ts';
import { readData, unread } from './zip-data.ts';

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
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  const directory = readDirectory(bytes);
  const listed = new Coverage(directory?.spans);
  if (!directory) yield { kind: 'gap', reason: 'malformed', detail: 'the zip file is cut off before its directory' };
  else if (directory.comment.length > 0)
    yield { kind: 'text', text: readUndeclared(directory.comment, context.scripts), place: 'archive comment' };

  const entries = directory?.entries ?? [];
  if (entries.reduce((sum, { size }) => sum + size, 0) > context.limits.expandedMegabytes * MEGABYTE)
    return yield limitGap('expandedMegabytes', context.limits);
  for (const entry of entries) {
    const name = nameOf(entry);
    const local = readLocal(bytes, entry.offset);
    yield* readLabels(entry, local, name, context);
    if (!local) {
      yield* unread(name, { kind: 'gap', reason: 'malformed', detail: 'the entry is not where the directory says' });
      continue;
    }
    const end = local.end + entry.storedSize;
    yield* readData(entry, bytes.subarray(local.end, end), name, context);
    listed.add(entry.offset, end + (local.flags & HAS_DESCRIPTOR ? descriptorLength(bytes, end, entry.storedSize) : 0));
  }

  for (const [start, end] of listed.uncovered(bytes.length))
    yield* readUnlisted(bytes.subarray(0, end), start, context);
}

function nameOf({ name }: Header): string {
  return isUtf8(name) ? name.toString() : decodeAs(name, 'cp437');
}

/** All that the headers say of an entry, but for the name that its child carries. */
function* readLabels(
  entry: Header & Partial<Listed>,
  local: Header | undefined,
  name: string,
  { scripts }: ExtractContext,
): Iterable<Piece> {
  const label = (bytes: Buffer, what: string): Piece => ({
    kind: 'text',
    text: readUndeclared(bytes, scripts),
    place: `${name} > ${what}`,
  });
  if (!isUtf8(entry.name)) yield { ...label(entry.name, 'its name'), secondaryReading: true };
  if (local && !local.name.equals(entry.name)) yield label(local.name, 'its name in the local header');
  if (entry.comment?.length) yield label(entry.comment, 'its comment');
  for (const extra of !local || local.extra.equals(entry.extra) ? [entry.extra] : [entry.extra, local.extra]) {
    for (const { id, data } of extraFields(extra)) {
      if (data.length <= (NUMERIC_FIELDS.get(id) ?? 0) || isZeros(data)) continue;
      // Info-ZIP's Unicode name and comment follow a version and a checksum.
      if (id === 0x7075 || id === 0x6375) yield label(data.subarray(5), 'its extra field');
      else yield { kind: 'text', text: readStrings(data, scripts).text, place: `${name} > its extra field` };
    }
  }
}

/** Reads from an offset to the end of `bytes`, which no directory entry covers: deleted entries, stubs, other files. */
async function* readUnlisted(bytes: Buffer, from: number, context: ExtractContext): AsyncIterable<Piece> {
  let at = hasSignature(bytes, DESCRIPTOR + LOCAL, from) ? from + 4 : from;
  // Another whole archive is a child, so that its own directory is read.
  const isArchive = readDirectory(bytes.subarray(at)) !== undefined;
  for (let local = isArchive ? undefined : readLocal(bytes, at); local; local = readLocal(bytes, at)) {
    const name = nameOf(local);
    const header = local.flags & HAS_DESCRIPTOR ? measured(bytes, local) : local;
    at = header.end + header.storedSize;
    yield* readLabels(header, undefined, name, context);
    for await (const piece of readData(header, bytes.subarray(header.end, at), name, context))
      yield piece.kind === 'child' && piece.name ? { ...piece, place: `${name} (not in the directory)` } : piece;
    if (at > bytes.length) yield { ...CUT_OFF.gap, place: name };
    if (local.flags & HAS_DESCRIPTOR) at += descriptorLength(bytes, at, header.storedSize);
  }
  const rest = bytes.subarray(at);
  if (isZeros(rest)) return;
  // As a child, a whole file without one sound record would come straight back here.
  if (at === 0 && !isArchive && isZip(rest)) return yield* stringsOf(rest, context);
  // An Android package keeps its signatures between the entries and the directory.
  const isSignatures = hasSignature(rest, 'APK Sig Block 42', rest.length - 16);
  const place = `bytes outside the entries, from byte ${at}`;
  yield { kind: 'child', place, content: rest, fallback: isSignatures ? 'strings' : undefined };
}

/** An entry written as a stream gives its size and checksum only after its data. */
function measured(bytes: Buffer, local: Header): Header {
  for (let at = bytes.indexOf(DESCRIPTOR, local.end); at >= 0; at = bytes.indexOf(DESCRIPTOR, at + 4)) {
    const storedSize = at - local.end;
    if (descriptorLength(bytes, at, storedSize) > 0) return { ...local, storedSize, crc: bytes.readUInt32LE(at + 4) };
  }
  return { ...local, storedSize: bytes.length - local.end };
}
