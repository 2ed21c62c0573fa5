import type { TextPiece } from '../types.ts';
import { byteClass } from './byte-class.ts';
import type { Span } from './ranges.ts';

const IS_PLAIN = byteClass(/[ -~]/);
const SHORTEST = 10;
/** Pixels and coordinates are often printable, but do not fall into long words, or into words with spaces between. */
const PHRASE = /(?<![A-Za-z])(?:[A-Za-z][a-z]{2,40}(?: [A-Za-z][a-z]{1,40}){1,20}|[A-Za-z][a-z]{9,40})(?![A-Za-z])/g;
const PHRASES_PER_PIECE = 10_000;
const LONGEST = 1 << 16;

/**
 * The plain words in some spans of a file's raw bytes. A reader passes over what its format says are pixels or numbers, but in a
 * damaged or partly overwritten file anything can stand there, and `strings` would show it.
 */
export function* phrasesIn(bytes: Buffer, spans: Iterable<Span>): Iterable<TextPiece> {
  const phrases: string[] = [];
  const takePiece = (): TextPiece => ({
    kind: 'text',
    text: phrases.splice(0).join('\n0\n'),
    place: 'raw bytes',
    placeKind: 'markup',
    isRawBytes: true,
  });
  for (const span of spans)
    for (const stretch of plainStretches(bytes.subarray(...span))) {
      for (const [phrase] of stretch.matchAll(PHRASE)) phrases.push(phrase);
      if (phrases.length >= PHRASES_PER_PIECE) yield takePiece();
    }
  if (phrases.length > 0) yield takePiece();
}

/** Every tenth byte is probed, since no stretch of ten can fall between two probes. */
function* plainStretches(bytes: Buffer): Iterable<string> {
  for (let end = SHORTEST - 1, read = 0; end < bytes.length; end += SHORTEST) {
    let start = end + 1;
    while (start > read && IS_PLAIN[bytes[start - 1] as number] === 1) start--;
    if (start > end) continue;
    while (end < bytes.length && end - start < LONGEST && IS_PLAIN[bytes[end] as number] === 1) end++;
    // A long stretch is read in overlapping parts.
    read = end - start >= LONGEST ? end - 1000 : end;
    if (end - start >= SHORTEST) yield bytes.toString('latin1', start, end);
  }
}
