import type { Occurrence } from './adapter.ts';
import type { Piece, Segment } from './scan-tree/pieces.ts';

/** A range of the text with this key. */
export interface Located {
  key: string;
  start: number;
  end: number;
  /** What stands there. */
  text: string;
  /** The engine decoded or rewrote what it matched, so this is only near it. */
  isNear: boolean;
}

type Range = [start: number, end: number];

function occurrences(bytes: Buffer, text: string): Range[] {
  const needle = Buffer.from(text);
  const found: Range[] = [];
  for (let at = text ? bytes.indexOf(needle) : -1; at >= 0; at = bytes.indexOf(needle, at + needle.length))
    found.push([at, at + needle.length]);
  return found;
}

function lineRange(bytes: Buffer, line: number): Range {
  let start = 0;
  for (let passed = 1; passed < line && start < bytes.length; passed++)
    start = bytes.indexOf('\n', start) + 1 || bytes.length;
  return [start, Math.max(start, bytes.indexOf('\n', start))];
}

/** A match at a piece's edge may be part of something longer. It is dropped if the next piece holds that text too. */
function isCutOff([start, end]: Range, { at, length, shared: [before, after] }: Segment): boolean {
  return (start <= at && end < at + before) || (end >= at + length && start > at + length - after);
}

/**
 * Finds an occurrence in its piece. Engines' columns are unreliable and they merge or cap equal hits, so the text is
 * searched for, and every place where it stands counts. Only a match in our own markers and padding gets no place.
 */
export function locate(occurrence: Occurrence, isSecret: boolean, piece: Piece, bytes: Buffer): Located[] {
  const { match, values, line } = occurrence;
  const segmentOf = ([start, end]: Range): Segment | undefined =>
    piece.segments.find(({ at, length }) => start < at + length && end > at);
  const place = (range: Range, { key, at, from, length }: Segment, isNear: boolean): Located => {
    const [start, end] = [Math.max(range[0], at), Math.min(range[1], at + length)];
    return { key, start: from + start - at, end: from + end - at, text: bytes.toString('utf8', start, end), isNear };
  };

  const value = (isSecret && values[0]) || match;
  const exact = occurrences(bytes, match);
  if (exact.length > 0) {
    const inset = Buffer.from(match).lastIndexOf(value);
    return exact.flatMap((whole) => {
      const range: Range = inset < 0 ? whole : [whole[0] + inset, whole[0] + inset + Buffer.byteLength(value)];
      const segment = segmentOf(range);
      return segment && !isCutOff(whole, segment) ? [place(range, segment, false)] : [];
    });
  }

  const words = isSecret ? (value.match(/[\w+/-]{12,}/g) ?? []).sort((a, b) => b.length - a.length).slice(0, 3) : [];
  for (const range of [...words.flatMap((word) => occurrences(bytes, word)), lineRange(bytes, line)]) {
    const segment = segmentOf(range);
    if (segment) return [place(range, segment, true)];
  }
  const [first] = piece.segments;
  return isSecret && first ? [place([first.at, first.at + first.length], first, true)] : [];
}
