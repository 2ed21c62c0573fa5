import { isKnownEmpty, rememberEmpty } from './empty-run-cache.ts';
import { type Decoded, decodeRun } from './encoded.ts';
import { type EscapeMap, RUN_SIGNS } from './find-escapes.ts';
import { byteTable } from './layer.ts';

/** The characters of base64, in either alphabet, and so of hex. */
export const IN_RUN = byteTable(/[\w+/-]/);

const SHORTEST = 6;
/** The widths at which encoders wrap. */
const NARROWEST_LINE = 40;
const WIDEST_LINE = 1024;

function lineEnd(text: Buffer, from: number): number {
  let end = from;
  while (end < text.length && IN_RUN[text[end] as number] === 1) end++;
  return end;
}

/** What may stand between two lines of a run: indentation, comment marks, and the quotes of a list of strings. */
const BETWEEN_LINES = byteTable(/[\s"',#*>]/);

function nextLine(text: Buffer, from: number): number {
  let offset = from;
  let breaks = 0;
  for (; offset < from + 100 && BETWEEN_LINES[text[offset] ?? 0] === 1; offset++) if (text[offset] === 0x0a) breaks++;
  const isBroken = breaks === 1 || breaks === 2 || (offset === from + 1 && text[from] === 0x20);
  return isBroken && IN_RUN[text[offset] ?? 0] === 1 ? offset : 0;
}

function tryRun(text: Buffer, start: number, end: number, out: Decoded): boolean {
  if (end - start < SHORTEST || isKnownEmpty(text, start, end)) return false;
  const { asked } = out;
  const isWhole = decodeRun(text, start, end, out);
  if (out.asked === asked) rememberEmpty(text, start, end);
  return isWhole;
}

/**
 * Decodes the stretches of text that may be base64 or hex. Lines that may be one wrapped run are tried together, and
 * then one by one unless they made one whole.
 */
export function decodeRuns(escapeMap: EscapeMap, out: Decoded): void {
  const { text } = escapeMap;
  for (let from = 0, sign = escapeMap.next(RUN_SIGNS, 0); sign >= 0; sign = escapeMap.next(RUN_SIGNS, from)) {
    let start = sign - 2;
    const firstEnd = lineEnd(text, start);
    while (start > from && IN_RUN[text[start - 1] as number] === 1) start--;
    const end = wrappedEnd(text, start, firstEnd);
    if (!tryRun(text, start, end, out) && end > firstEnd) {
      for (let stop = firstEnd; ; stop = lineEnd(text, start)) {
        tryRun(text, start, stop, out);
        if (stop === end) break;
        start = nextLine(text, stop);
      }
    }
    from = Math.max(end, sign + 1);
  }
}

/** Wrapped lines are alike in length, but for the first, which may share its line, and the last. */
function wrappedEnd(text: Buffer, start: number, firstEnd: number): number {
  let end = firstEnd;
  for (let width = end - start; width >= NARROWEST_LINE && width <= WIDEST_LINE; ) {
    const next = nextLine(text, end);
    const nextWidth = next && lineEnd(text, next) - next;
    if (next === 0 || nextWidth > (end === firstEnd ? WIDEST_LINE : width)) break;
    end = next + nextWidth;
    width = nextWidth < width ? 0 : nextWidth;
  }
  return end;
}
