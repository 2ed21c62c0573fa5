import { hasSignature } from '../../../bytes/signature.ts';
import { decodePage, WESTERN } from '../../../charsets.ts';
import type { ExtractContext, Piece } from '../../../types.ts';
import { within } from '../place.ts';
import { joinSeparated, readRecords } from './records.ts';

const SMALLEST_FILE = 64;

/**
 * An object's own data. The Packager, which wraps any file that is dragged into a document, writes a label, the
 * file's path, a temporary path and the file, and then the paths again in UTF-16.
 */
export async function* readNativeData(bytes: Buffer, place: string, context: ExtractContext): AsyncIterable<Piece> {
  const labelEnd = bytes.indexOf(0, 2);
  const pathEnd = bytes.indexOf(0, labelEnd + 1);
  if (!hasSignature(bytes, '\x02\0') || !hasSignature(bytes, '\0\0\0\x03\0', pathEnd)) {
    // The first Equation Editor wrote a few bytes of records here.
    const fallback = bytes.length < SMALLEST_FILE ? 'strings' : undefined;
    yield { kind: 'child', place, placeKind: 'attachment', content: bytes, fallback };
    return;
  }
  const start = pathEnd + 9 + bytes.readUInt32LE(pathEnd + 5) + 4;
  const end = start + bytes.readUInt32LE(start - 4);
  const name = decodePage(bytes.subarray(2, labelEnd), WESTERN);
  yield {
    kind: 'child',
    name,
    place: within(place, name),
    placeKind: 'attachment',
    content: bytes.subarray(start, end),
  };
  yield* readRecords(
    joinSeparated([bytes.subarray(0, start - 4), bytes.subarray(end)]),
    within(place, 'path'),
    context,
    {
      kind: 'property',
    },
  );
}

const EMBEDDED = 2;

/** [MS-OLEDS] 2.2: an object as RTF holds it. Three names come first, and a preview follows its data. */
export async function* readOle1Object(bytes: Buffer, place: string, context: ExtractContext): AsyncIterable<Piece> {
  if (bytes.readUInt32LE(4) !== EMBEDDED) return yield* readRecords(bytes, place, context);
  let at = 8;
  for (let name = 0; name < 3; name++) at += 4 + bytes.readUInt32LE(at);
  const end = at + 4 + bytes.readUInt32LE(at);
  yield* readNativeData(bytes.subarray(at + 4, end), place, context);
  yield* readRecords(joinSeparated([bytes.subarray(0, at), bytes.subarray(end)]), place, context);
}
