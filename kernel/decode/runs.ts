// Finds the runs of characters that may be base64, hex or the like, and hands each to the host to decode.
import { ALPHANUMERIC, fillTable, isIn } from '../bytes';
import { decodeRun } from './host';
import { byteAt, text } from './memory';
import { nextSign } from './signs';

/** What the host says of a run, besides that it held something. */
const IS_EMPTY = 0;
const IS_WHOLE = 2;

const SHORTEST = 6;
/** The widths at which encoders wrap. */
const NARROWEST_LINE = 40;
const WIDEST_LINE = 1024;

/** The characters of base64, in either alphabet, and so of base32 and hex. */
const IN_RUN = memory.data(256);
fillTable(IN_RUN, ALPHANUMERIC);
fillTable(IN_RUN, '_+/-');

/** What may stand between two lines of a run: indentation, comment marks, and the quotes of a list of strings. */
const BETWEEN_LINES = memory.data(256);
fillTable(BETWEEN_LINES, ' \t\n\v\f\r"\',#*>');

function lineEnd(from: i32): i32 {
  let end = from;
  while (isIn(IN_RUN, byteAt(end))) end++;
  return end;
}

/** Where the run may go on after a line that ends at `from`, or 0. */
function nextLine(from: i32): i32 {
  let offset = from;
  let breaks = 0;
  for (; offset < from + 100 && isIn(BETWEEN_LINES, byteAt(offset)); offset++) if (byteAt(offset) === 0x0a) breaks++;
  const isBroken = breaks === 1 || breaks === 2 || (offset === from + 1 && byteAt(from) === 0x20);
  return isBroken && isIn(IN_RUN, byteAt(offset)) ? offset : 0;
}

/** Wrapped lines are alike in length, but for the first, which may share its line, and the last. */
function wrappedEnd(start: i32, firstEnd: i32): i32 {
  let end = firstEnd;
  for (let width = end - start; width >= NARROWEST_LINE && width <= WIDEST_LINE; ) {
    const next = nextLine(end);
    if (next === 0) break;
    const nextWidth = lineEnd(next) - next;
    if (nextWidth > (end === firstEnd ? WIDEST_LINE : width)) break;
    end = next + nextWidth;
    width = nextWidth < width ? 0 : nextWidth;
  }
  return end;
}

/**
 * Short runs that held nothing. Most runs are identifiers in mixed case, which a text repeats again and again. Each is
 * kept whole, after its length and in the slot of its hash, so that no other run is ever taken for it.
 */
const SLOT_BYTES = 64;
const SLOT_BITS = 15;
const EMPTY_RUNS = memory.data(SLOT_BYTES << SLOT_BITS);

/** The slot for a run, or 0 if it is too long, or is judged by the `;base64,` or `?B?` before it too. */
function slotOf(start: i32, end: i32): usize {
  if (end - start >= SLOT_BYTES || byteAt(start - 1) === 0x2c || byteAt(start - 1) === 0x3f) return 0;
  let hash: u32 = 0;
  for (let offset = start; offset < end; offset++) hash = (hash ^ byteAt(offset)) * 0x9e3779b1;
  return EMPTY_RUNS + (hash >>> (32 - SLOT_BITS)) * SLOT_BYTES;
}

/** Whether the run is one whole encoded text or file. */
function tryRun(start: i32, end: i32): bool {
  const size = end - start;
  if (size < SHORTEST) return false;
  const slot = slotOf(start, end);
  if (slot !== 0 && load<u8>(slot) === size && memory.compare(slot + 1, text + start, size) === 0) return false;
  const outcome = decodeRun(start, end);
  if (outcome === IS_EMPTY && slot !== 0) {
    store<u8>(slot, size);
    memory.copy(slot + 1, text + start, size);
  }
  return outcome === IS_WHOLE;
}

/** Lines that may be one wrapped run are tried together, and then one by one unless they made one whole. */
export function decodeRuns(signKind: i32): void {
  for (let from = 0, sign = nextSign(signKind, 0); sign >= 0; sign = nextSign(signKind, from)) {
    let start = sign;
    const firstEnd = lineEnd(start);
    while (start > from && isIn(IN_RUN, byteAt(start - 1))) start--;
    const end = wrappedEnd(start, firstEnd);
    if (!tryRun(start, end) && end > firstEnd) {
      for (let stop = firstEnd; ; stop = lineEnd(start)) {
        tryRun(start, stop);
        if (stop === end) break;
        start = nextLine(stop);
      }
    }
    from = max(end, sign + 1);
  }
}
