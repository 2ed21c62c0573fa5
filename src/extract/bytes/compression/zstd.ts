// RFC 8878, expanded by the reference decoder, which also checks a frame's checksum and stated size.
import { ZSTDDecoder } from 'zstddec/stream';
import { GapError, MEGABYTE } from '../../limits.ts';
import { type ByteReader, CUT_OFF, damage } from '../byte-reader.ts';
import { readStrings } from '../strings.ts';
import { isSkippableFrame, isZstd } from './signatures.ts';
import type { Codec } from './streams.ts';

/** The zstd command has the same default limit. */
const LARGEST_WINDOW = 128 * MEGABYTE;
const LARGEST_SKIPPABLE = 16 * MEGABYTE;
const CHUNK_BYTES = 256 * 1024;

export const ZSTD: Codec = {
  continues: isZstd,
  async *expand(reader, notes, { scripts }) {
    if (!isSkippableFrame(await reader.peek(4))) return yield* expandFrame(reader);
    const length = (await reader.take(8)).readUInt32LE(4);
    if (length > LARGEST_SKIPPABLE) throw damage('it has a skippable frame of more than 16 MB');
    const { text } = readStrings(await reader.take(length), scripts);
    if (text) notes.push({ kind: 'text', text, place: 'skippable zstd frame' });
  },
};

/** The functions of zstd.h that the WebAssembly module exports. */
interface Library {
  memory: { buffer: ArrayBuffer };
  malloc(size: number): number;
  free(address: number): void;
  ZSTD_createDCtx(): number;
  ZSTD_freeDCtx(context: number): void;
  /** Gives 0 at the end of the frame, and a negative number for an error. */
  ZSTD_decompressStream(context: number, output: number, input: number): number;
}

let library: Promise<Library> | undefined;

/** The package's own wrapper ignores the decoder's errors and cannot wait for input, so only its module is used. */
function loadLibrary(): Promise<Library> {
  library ??= new Promise((resolve, reject) => {
    const decoder = new ZSTDDecoder();
    const start = decoder._init;
    decoder._init = (result) => {
      start(result);
      resolve(result.instance.exports as unknown as Library);
    };
    decoder.init().catch(reject);
  });
  return library;
}

async function* expandFrame(reader: ByteReader): AsyncIterable<Buffer> {
  let room = await limitWindow(reader);
  const zstd = await loadLibrary();
  const context = zstd.ZSTD_createDCtx();
  // A ZSTD_inBuffer and a ZSTD_outBuffer, each an address, a size and a position, and then their bytes.
  const structs = zstd.malloc(24 + 2 * CHUNK_BYTES);
  const [input, output] = [structs + 24, structs + 24 + CHUNK_BYTES];
  // The memory is replaced whenever it grows.
  const fields = (): Uint32Array => new Uint32Array(zstd.memory.buffer, structs, 6);
  try {
    if (!context || !structs) throw new RangeError('the decoder is out of memory');
    for (let isDone = false; !isDone; ) {
      const chunk = (await reader.next(CHUNK_BYTES)) ?? Buffer.alloc(0);
      new Uint8Array(zstd.memory.buffer).set(chunk, input);
      fields().set([input, chunk.length, 0, output, CHUNK_BYTES, 0]);
      const status = zstd.ZSTD_decompressStream(context, structs + 12, structs);
      const [, , read = 0, , , written = 0] = fields();
      if (status < 0) throw damage('it is damaged, or its checksum is wrong');
      isDone = status === 0;
      if (!isDone && read === 0 && written === 0) throw CUT_OFF;
      reader.unread(chunk.subarray(read));
      room -= written;
      if (room < 0) throw WINDOW_TOO_LARGE;
      if (written > 0) yield Buffer.from(zstd.memory.buffer.slice(output, output + written));
    }
  } finally {
    zstd.ZSTD_freeDCtx(context);
    zstd.free(structs);
  }
}

const WINDOW_TOO_LARGE = unsupported('it needs a window of more than 128 MB');
const SINGLE_SEGMENT = 0x20;
/** The window descriptor of `LARGEST_WINDOW`. */
const LARGEST_DESCRIPTOR = 17 << 3;

/**
 * Gives how much of the next frame can be expanded. `zstd --long` states its window even for a small input, so a larger
 * one than the decoder allows is lowered, which is sound until the content outgrows it.
 */
async function limitWindow(reader: ByteReader): Promise<number> {
  const header = Buffer.from(await reader.upTo(14));
  const flags = header.readUInt8(4);
  if (flags & 3) throw unsupported('it was compressed with a dictionary');
  const isSingleSegment = (flags & SINGLE_SEGMENT) > 0;
  // A frame in a single segment has its whole content for a window.
  if (isSingleSegment && header.readUIntLE(5, Math.min(1 << (flags >> 6), 6)) > LARGEST_WINDOW) throw WINDOW_TOO_LARGE;
  const isLowered = !isSingleSegment && header.readUInt8(5) > LARGEST_DESCRIPTOR;
  if (isLowered) header[5] = LARGEST_DESCRIPTOR;
  reader.unread(header);
  return isLowered ? LARGEST_WINDOW : Number.POSITIVE_INFINITY;
}

function unsupported(detail: string): GapError {
  const remedy = "Compress it again with zstd's defaults.";
  return new GapError({ kind: 'gap', reason: 'unsupported', detail, remedy });
}
