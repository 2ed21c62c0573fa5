// Formats that store a string as a tag, a length and its bytes. Tags and lengths are often letters, so read as plain
// strings their words would lose their edges.
import { BUILT_IN_NOISE, readOpaqueFile } from '../../bytes/opaque.ts';
import { piecesOf } from '../../bytes/strings.ts';
import type { TextRun } from '../../bytes/text-runs.ts';
import type { ExtractContext, InputFile, Piece } from '../../types.ts';
import { fixedWidthStrings } from './numpy.ts';
import { isText } from './records/items.ts';
import { type Dialect, dialectOf } from './signatures.ts';

/** If the byte at an offset is a string's tag: the size of tag and length together, and that length. */
type LengthReader = (bytes: Buffer, at: number, tag: number) => [header: number, length: number] | undefined;

const oneOf = (tags: string): ((tag: number) => boolean) => {
  const codes = new Set(Buffer.from(tags, 'latin1'));
  return (tag) => codes.has(tag);
};
const isMarshalShort = oneOf('zZ\xfa\xda');
const isMarshalLong = oneOf('aAut\xe1\xc1\xf5\xf4s\xf3');
const isPickleShort = oneOf('\x8cUC');
const isPickleLong = oneOf('XTB');
const isDerString = oneOf('\x0c\x13\x14\x16\x1a\x81\x82\x86');

const LENGTH_READERS: Record<Exclude<Dialect, 'npy'>, LengthReader> = {
  marshal(bytes, at, tag) {
    if (isMarshalShort(tag)) return [2, bytes.readUInt8(at + 1)];
    return isMarshalLong(tag) ? [5, bytes.readUInt32LE(at + 1)] : undefined;
  },
  pickle(bytes, at, tag) {
    if (isPickleShort(tag)) return [2, bytes.readUInt8(at + 1)];
    return isPickleLong(tag) ? [5, bytes.readUInt32LE(at + 1)] : undefined;
  },
  'pickle-lines': (bytes, at, tag) => (tag === 0x56 ? [1, bytes.subarray(at + 1, at + 4096).indexOf(0x0a)] : undefined),
  // A class's constant, or a string in a serialised object.
  java: (bytes, at, tag) => (tag === 1 || tag === 0x74 ? [3, bytes.readUInt16BE(at + 1)] : undefined),
  der: (bytes, at, tag) =>
    isDerString(tag) && bytes.readUInt8(at + 1) < 0x80 ? [2, bytes.readUInt8(at + 1)] : undefined,
  plist(bytes, at, tag) {
    if (tag >> 4 !== 5) return undefined;
    if (tag !== 0x5f) return [1, tag & 15];
    return bytes[at + 1] === 0x10 ? [3, bytes.readUInt8(at + 2)] : undefined;
  },
};

/** The object identifiers of PBES2, PKCS #12's own ciphers and CMS enveloped data. */
const ENCRYPTION_OIDS = ['2a864886f70d01050d', '2a864886f70d010c01', '2a864886f70d010703'];

export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const dialect = dialectOf(source.head, source.name);
  const bytes = await source.bytes();
  if (dialect === 'der' && ENCRYPTION_OIDS.some((oid) => bytes.includes(oid, 0, 'hex')))
    yield { kind: 'gap', reason: 'encrypted', detail: 'it holds an encrypted key or message' };
  if (dialect)
    yield* piecesOf(dialect === 'npy' ? fixedWidthStrings(bytes) : countedRuns(bytes, LENGTH_READERS[dialect]));
  // An array of random numbers is not compressed data.
  const refuseNoise = dialect === 'npy' ? undefined : BUILT_IN_NOISE;
  yield* readOpaqueFile(bytes, context, { secondaryReading: true, refuseNoise });
}

/** Looks for tags at every offset, so that it needs no grammar and survives any version of the format. */
function* countedRuns(bytes: Buffer, readLength: LengthReader): Iterable<TextRun> {
  const padded = Buffer.concat([bytes, Buffer.alloc(4)]);
  for (let at = 0; at < bytes.length; at++) {
    const counted = readLength(padded, at, bytes[at] as number);
    if (!counted) continue;
    const start = at + counted[0];
    const end = start + counted[1];
    if (end - start < 2 || end > bytes.length || !isText(bytes.subarray(start, end))) continue;
    yield { text: bytes.toString('utf8', start, end), start, end };
    at = end - 1;
  }
}
