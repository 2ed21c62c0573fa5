// POSIX ustar and pax, with GNU's long names, large sizes and sparse files.

import { ByteReader, damage, isZeros } from '../../bytes/byte-reader.ts';
import { readTrailing } from '../../bytes/compression/streams.ts';
import { readStrings } from '../../bytes/strings.ts';
import { piecesOfUndeclared } from '../../charsets.ts';
import { pathOfBytes } from '../../file-names.ts';
import { byteRange } from '../../input-account.ts';
import { MEGABYTE } from '../../limits.ts';
import type { ExtractContext, InputFile, Piece, TextPiece } from '../../types.ts';
import { ImageLayers } from './container-image.ts';
import { isTar } from './signatures.ts';

const BLOCK = 512;
const LARGEST_EXTENSION = 16 * MEGABYTE;

/** Pax records that only repeat a number of the header more exactly. */
const NUMERIC_RECORD = /^(?:[acm]time|size|[ug]id|LIBARCHIVE\.creationtime|SCHILY\.(?:dev|ino|nlink))=[\d.-]*$/;

/** What pax and GNU entries say of the entry that follows them. */
interface Extension {
  name?: Buffer;
  size?: number;
}

export async function* extract(source: InputFile, { scripts }: ExtractContext): AsyncIterable<Piece> {
  const reader = new ByteReader(source.chunks());
  let extension: Extension = {};
  /** What the headers have said of the next entry, whose name is not yet known. */
  const labels: TextPiece[] = [];
  let lastOwners = '';
  const label = (what: string, bytes: Buffer): void => {
    if (!isZeros(bytes)) labels.push(...piecesOfUndeclared(zerosAsLineEnds(bytes), scripts, { place: what }));
  };
  const takeLabels = (name: string): Piece[] =>
    labels.splice(0).map((piece) => ({ ...piece, place: `${name} > ${piece.place}` }));

  const layers = new ImageLayers();

  for (;;) {
    // Reading goes on past the end marker, since archives are joined end to end.
    const zerosAt = reader.position;
    await reader.skipZeros();
    const start = reader.position;
    if (start > zerosAt) yield { kind: 'account', covers: byteRange(zerosAt, start) };
    if (!isTar(await reader.peek(BLOCK))) break;
    const header = await reader.take(BLOCK);
    const type = header.toString('latin1', 156, 157);
    const isExtension = 'xXgLK'.includes(type);
    const size = (isExtension ? undefined : extension.size) ?? sizeOf(header);
    const ownName = nameOf(header);
    const rawName = isExtension ? ownName : (extension.name ?? ownName);
    const name = pathOfBytes(rawName);

    // Fields are read whole, with whatever was left after their terminators.
    if (isExtension || !rawName.includes(ownName)) label('its name in the header', ownName);
    label('its name in the header', header.subarray(field(header, 0, 100).length, 100));
    label('its link target', header.subarray(157, 257));
    const owners = header.toString('latin1', 265, 329);
    if (owners !== lastOwners) label('its owner', header.subarray(265, 329));
    lastOwners = owners;
    const spare = header.subarray(345 + (isPosix(header) ? field(header, 345, 500).length : 0));
    if (!isZeros(spare)) labels.push({ kind: 'text', text: readStrings(spare, scripts).text, place: 'its header' });
    if (type === 'S') await skipSparseMap(header, reader);

    const end = reader.position + size;
    const covers = byteRange(start, end + (-size & (BLOCK - 1)));
    if (isExtension) {
      if (size > LARGEST_EXTENSION) throw damage('it has an extended header of more than 16 MB');
      const data = await reader.take(size);
      if (type === 'L') extension.name = field(data, 0, size);
      if (type === 'K') label('its link target', data);
      for (const record of 'xXg'.includes(type) ? paxRecords(data) : []) {
        const text = record.toString('latin1');
        if (type !== 'g' && text.startsWith('size=')) extension.size = Number(text.slice(5));
        if (type !== 'g' && text.startsWith('path=') && !extension.name) extension.name = record.subarray(5);
        else if (!NUMERIC_RECORD.test(text)) label('its extended header', record);
      }
      yield { kind: 'account', covers };
    } else {
      yield* takeLabels(name);
      extension = {};
      const small = size <= MEGABYTE ? await reader.upTo(size) : undefined;
      yield { kind: 'child', name, content: small ?? reader.until(end), step: layers.add(name, small), covers };
    }
    for await (const _unread of reader.until(end));
    const padding = await reader.upTo(-size & (BLOCK - 1));
    if (!isZeros(padding))
      yield { kind: 'child', place: `padding after ${name}`, content: padding, fallback: 'strings' };
  }
  layers.labelLayers();
  if (extension.name) label('its name', extension.name);
  yield* takeLabels('last header');
  yield* readTrailing(reader, 'bytes after the last entry');
}

function zerosAsLineEnds(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString('latin1').replace(/\0+/g, '\n'), 'latin1');
}

function field(bytes: Buffer, start: number, end: number): Buffer {
  const whole = bytes.subarray(start, end);
  const length = whole.indexOf(0);
  return length < 0 ? whole : whole.subarray(0, length);
}

/** GNU's older header keeps times and a sparse map where POSIX has the first part of the name. */
const isPosix = (header: Buffer): boolean => header.toString('latin1', 257, 263) === 'ustar\0';

function nameOf(header: Buffer): Buffer {
  const name = field(header, 0, 100);
  return isPosix(header) && header[345] ? Buffer.concat([field(header, 345, 500), Buffer.from('/'), name]) : name;
}

function sizeOf(header: Buffer): number {
  if (header.readUInt8(124) & 0x80) return header.readUIntBE(130, 6);
  const digits = field(header, 124, 136).toString().trim();
  if (!/^[0-7]*$/.test(digits)) throw damage('an entry has no valid size');
  return Number.parseInt(`0${digits}`, 8);
}

/** A sparse file is stored without its holes, which loses no text. */
async function skipSparseMap(header: Buffer, reader: ByteReader): Promise<void> {
  for (let goesOn = header[482]; goesOn; ) goesOn = (await reader.take(BLOCK))[504];
}

/** Each record is "LENGTH KEY=VALUE\n". What does not parse is given as one last record. */
function* paxRecords(data: Buffer): Iterable<Buffer> {
  for (let at = 0; at < data.length; ) {
    const [prefix, digits] = /^(\d+) /.exec(data.toString('latin1', at, at + 12)) ?? [];
    const end = at + Number(digits);
    if (!prefix || end <= at + prefix.length || data[end - 1] !== 0x0a) return yield data.subarray(at);
    yield data.subarray(at + prefix.length, end - 1);
    at = end;
  }
}
