export interface Segment {
  marker: number;
  /** What follows the length field. */
  body: Buffer;
  /** Bytes between the last segment and this one, which decoders skip. */
  stray: Buffer;
  end: number;
}

export const END_OF_IMAGE = 0xd9;
const START_OF_SCAN = 0xda;

export const isFrameHeader = (marker: number): boolean => marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);

/** The segments of a JPEG up to its end marker, or as far as they are whole (ITU T.81, annex B). */
export function* segmentsOf(bytes: Buffer): Iterable<Segment> {
  let isInScan = false;
  for (let from = 2, at = bytes.indexOf(0xff, from); at >= 0; at = bytes.indexOf(0xff, at)) {
    const marker = bytes[at + 1] ?? 0;
    // Stuffing, fill, and markers that have no length.
    if (marker < 0xc0 || marker === 0xff || (marker >= 0xd0 && marker <= 0xd8)) {
      at++;
      continue;
    }
    if (marker !== END_OF_IMAGE && at + 4 > bytes.length) return;
    const end = at + 2 + (marker === END_OF_IMAGE ? 0 : bytes.readUInt16BE(at + 2));
    if (end > bytes.length) return;
    yield { marker, body: bytes.subarray(at + 4, end), stray: bytes.subarray(isInScan ? at : from, at), end };
    if (marker === END_OF_IMAGE) return;
    isInScan = marker === START_OF_SCAN;
    from = at = end;
  }
}

/** The length of the JPEG with which some bytes begin, if they hold a whole one. */
export function jpegLength(bytes: Buffer): number | undefined {
  let hasFrame = false;
  for (const { marker, stray, end } of segmentsOf(bytes)) {
    if (stray.length > 0 && !hasFrame) return undefined;
    if (marker === END_OF_IMAGE) return hasFrame ? end : undefined;
    hasFrame ||= isFrameHeader(marker);
  }
  return undefined;
}
