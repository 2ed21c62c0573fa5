import { hasSignature } from '../../../bytes/signature.ts';
import { decodePage, WESTERN } from '../../../charsets.ts';
import type { ExtractContext, Piece } from '../../../types.ts';
import { readRecords } from '../binary/records.ts';
import { within } from '../place.ts';
import type { Stream } from './stream.ts';

const CHUNK_BYTES = 4096;
/** No real source shrinks this far; a stream that claims to is refused before it fills the memory. */
const GREATEST_RATIO = 100;

/** [MS-OVBA] 2.4.1. */
function decompress(bytes: Buffer): Buffer {
  const chunks: Buffer[] = [];
  for (let at = 1; at + 2 < bytes.length; ) {
    const header = bytes.readUInt16LE(at);
    const data = bytes.subarray(at + 2, at + 3 + (header & 0xfff));
    chunks.push(header & 0x8000 ? expandChunk(data) : data);
    at += 2 + data.length;
    if (chunks.length > 1 + (GREATEST_RATIO * bytes.length) / CHUNK_BYTES) throw new RangeError('too many chunks');
  }
  return Buffer.concat(chunks);
}

function expandChunk(data: Buffer): Buffer {
  const chunk = Buffer.alloc(CHUNK_BYTES);
  let size = 0;
  for (let at = 0, flags = 1; at < data.length; ) {
    if (flags === 1) {
      flags = 0x100 | data.readUInt8(at++);
      continue;
    }
    if (flags & 1) {
      const token = data.readUInt16LE(at);
      const lengthBits = 16 - Math.max(4, 32 - Math.clz32(size - 1));
      const distance = 1 + (token >> lengthBits);
      for (let left = 3 + (token & ((1 << lengthBits) - 1)); left > 0; left--) {
        size = chunk.writeUInt8(chunk.readUInt8(size - distance), size);
      }
      at += 2;
    } else size = chunk.writeUInt8(data.readUInt8(at++), size);
    flags >>= 1;
  }
  return chunk.subarray(0, size);
}

/** The project's directory, with the paths of what it refers to. */
export function readMacroDirectory({ bytes, place }: Stream, context: ExtractContext): AsyncIterable<Piece> {
  return readRecords(decompress(bytes), place, context);
}

const DIRECTORIES = new WeakMap<Buffer, { page: number; starts: number[] }>();

/** The code page, and each offset at which the source of some module begins ([MS-OVBA] 2.3.4.2). */
function directoryOf(stream: Buffer): { page: number; starts: number[] } {
  const known = DIRECTORIES.get(stream);
  if (known) return known;
  const records = decompress(stream);
  const pageAt = records.indexOf('\x03\0\x02\0\0\0', 0, 'latin1');
  const starts: number[] = [];
  const nextStart = (from: number): number => records.indexOf('\x31\0\x04\0\0\0', from, 'latin1');
  for (let at = nextStart(0); at >= 0; at = nextStart(at + 1)) starts.push(records.readUInt32LE(at + 6));
  const directory = { page: pageAt < 0 ? WESTERN : records.readUInt16LE(pageAt + 6), starts };
  DIRECTORIES.set(stream, directory);
  return directory;
}

/** A module holds compiled code, which keeps strings that have left the source, and then the compressed source. */
export async function* readMacroModule(stream: Stream, context: ExtractContext): AsyncIterable<Piece> {
  const { bytes, name } = stream;
  const { page, starts } = directoryOf(stream.sibling('dir') ?? Buffer.alloc(0));
  const start = starts.find((at) => bytes[at] === 1 && hasSignature(bytes, '\0Attribut', at + 3));
  if (start === undefined) {
    yield { kind: 'gap', reason: 'malformed', detail: 'the source of a macro was not found', place: stream.place };
  } else {
    const text = decodePage(decompress(bytes.subarray(start)), page);
    yield { kind: 'text', text, place: within(stream.folder.label, `macro module ${name}`), placeKind: 'attachment' };
  }
  yield* readRecords(bytes.subarray(0, start), stream.place, context);
}
