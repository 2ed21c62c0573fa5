import type { PlaceKind } from '../extract/places.ts';
import type { TextPiece } from '../extract/types.ts';

interface Range {
  from: number;
  to: number;
  kind?: PlaceKind;
}

function* rangesOf({ sections = [], placeKind }: TextPiece, size: number): Iterable<Range> {
  let done = 0;
  for (const section of sections) {
    if (section.from > done) yield { from: done, to: section.from, kind: placeKind };
    yield section;
    done = section.to;
  }
  if (done < size) yield { from: done, to: size, kind: placeKind };
}

/** The lines of a piece that stand in certain kinds of place. A line ends where the kind changes. */
export function* linesOf(piece: TextPiece, text: Buffer, takes: (kind?: PlaceKind) => boolean): Iterable<Range> {
  for (const range of rangesOf(piece, text.length)) {
    if (!takes(range.kind)) continue;
    const upToEnd = text.subarray(0, range.to);
    for (let from = range.from, to = from; from < range.to; from = to + 1) {
      to = upToEnd.indexOf(0x0a, from);
      if (to < 0) to = range.to;
      if (to > from) yield { from, to, kind: range.kind };
    }
  }
}
