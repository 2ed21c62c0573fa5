// RFC 8878. Frames are walked here, so that the library expands one block at a time and skips nothing.
import { Decompress } from 'fzstd';
import { GapError, MEGABYTE } from '../../limits.ts';
import { asBuffer } from '../../source.ts';
import { type ByteReader, damage } from '../byte-reader.ts';
import { readStrings } from '../strings.ts';
import { isSkippableFrame, isZstd } from './signatures.ts';
import type { Codec } from './streams.ts';

/** As for the zstd command. */
const LARGEST_WINDOW = 128 * MEGABYTE;
const LARGEST_SKIPPABLE = 16 * MEGABYTE;
const RUN_LENGTH_BLOCK = 1;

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

export async function* expandFrame(reader: ByteReader): AsyncIterable<Buffer> {
  const blocks: Buffer[] = [];
  const decoder = new Decompress((block) => blocks.push(asBuffer(block)));
  const { header, hasChecksum } = await takeHeader(reader);
  for (let prefix = [header], isLast = false; !isLast; prefix = []) {
    const blockHeader = await reader.take(3);
    const fields = blockHeader.readUIntLE(0, 3);
    isLast = (fields & 1) === 1;
    const length = ((fields >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : fields >> 3;
    const block = await reader.take(length + (isLast && hasChecksum ? 4 : 0));
    decoder.push(Buffer.concat([...prefix, blockHeader, block]), isLast);
    yield* blocks.splice(0);
  }
}

async function takeHeader(reader: ByteReader): Promise<{ header: Buffer; hasChecksum: boolean }> {
  const flags = (await reader.peek(5)).readUInt8(4);
  const isSingle = (flags >> 5) & 1;
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : isSingle;
  const header = await reader.take(6 - isSingle + sizeBytes);
  if (flags & 3) throw unsupported('it was compressed with a dictionary');
  const descriptor = header.readUInt8(5);
  const window = isSingle
    ? header.readUIntLE(5, Math.min(sizeBytes, 6))
    : 2 ** (7 + (descriptor >> 3)) * (8 + (descriptor & 7));
  if (window > LARGEST_WINDOW) throw unsupported('it needs a window of more than 128 MB');
  return { header, hasChecksum: (flags & 4) !== 0 };
}

function unsupported(detail: string): GapError {
  return new GapError({
    kind: 'gap',
    reason: 'unsupported',
    detail,
    remedy: "Compress it again with zstd's defaults.",
  });
}
