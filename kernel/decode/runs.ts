// Finds the runs of characters that may be base64, hex or the like, and hands each to the host to decode.
import { ALPHANUMERIC, fillTable, isIn, MIXER } from '../bytes';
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

/** The hashes of runs that held nothing. Most runs are identifiers and paths, which a text repeats again and again. */
const SLOT_BITS = 16;
const EMPTY_RUNS = memory.data(8 << SLOT_BITS, 8);

let seed: u64 = 0;

/** For when the host changes what it looks for in a run. With a random seed, no text can be made to collide either. */
export function forgetEmptyRuns(newSeed: u32): void {
  seed = newSeed;
}

function mix(hash: u64, bytes: u64): u64 {
  const product = (hash ^ bytes) * MIXER;
  return (product ^ (product >>> 32)) * MIXER;
}

function hashOf(start: i32, end: i32): u64 {
  let hash = mix(seed, u64(end - start) << 32);
  let offset = start;
  for (; offset + 8 < end; offset += 8) hash = rotl(mix(hash, load<u64>(text + offset)), 29);
  return mix(hash, load<u64>(text + offset) << (64 - 8 * (end - offset)));
}

/** Whether the run is one whole encoded text or file. */
function tryRun(start: i32, end: i32): bool {
  if (end - start < SHORTEST) return false;
  // What stands before a run can say what it is: `;base64,`, `?B?` or PlantUML's `~`.
  const before = byteAt(start - 1);
  const hash = hashOf(before === 0x2c || before === 0x3f || before === 0x7e ? start - 8 : start, end);
  const slot = EMPTY_RUNS + (usize(hash >>> (64 - SLOT_BITS)) << 3);
  if (load<u64>(slot) === hash) return false;
  const outcome = decodeRun(start, end);
  if (outcome === IS_EMPTY) store<u64>(slot, hash);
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
