export interface Chunk {
  type: string;
  body: Buffer;
  /** With its length, type and checksum. */
  whole: Buffer;
  end: number;
}

/** The chunks of a PNG up to IEND, or as far as they are whole. */
export function* chunksOf(bytes: Buffer): Iterable<Chunk> {
  for (let at = 8; at + 12 <= bytes.length; ) {
    const type = bytes.toString('latin1', at + 4, at + 8);
    const end = at + 12 + bytes.readUInt32BE(at);
    if (end > bytes.length || !/^[A-Za-z]{4}$/.test(type)) return;
    yield { type, body: bytes.subarray(at + 8, end - 4), whole: bytes.subarray(at, end), end };
    if (type === 'IEND') return;
    at = end;
  }
}

/** The length of the PNG with which some bytes begin, if they hold a whole one. */
export function pngLength(bytes: Buffer): number | undefined {
  for (const { type, end } of chunksOf(bytes)) if (type === 'IEND') return end;
  return undefined;
}
