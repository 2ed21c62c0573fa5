// Builds a view of the loaded text: the surroundings of its escapes, with each escape replaced by what it means.
import { fillTable, isIn } from '../bytes';
import { byteAt, length, listAt, text } from './memory';

/** How much unchanged text is kept on either side of a change. The rest has been read in the text itself. */
export const MARGIN = 300;

/** The view's text. */
export const viewBytes = listAt(memory.data(16, 4));
/** For each part of the view, its offset there, and the offset in the text that it comes from. */
export const partStarts = listAt(memory.data(16, 4));
export const partOrigins = listAt(memory.data(16, 4));
/** The offsets in the view of characters that came out of a replacement and may start an escape themselves. */
export const revealed = listAt(memory.data(16, 4));
/** What the next escape is replaced by. */
export const replacement = listAt(memory.data(16, 4));
/** The start and end of each dropped text that holds escapes of its own, as an attribute may. */
const asides = listAt(memory.data(16, 4));

/** The end of the last escape. */
let done = 0;
let hasRevealedQuote = false;

const STARTS_ESCAPE = memory.data(256);
// The last two are a terminal's escape character, and the first byte of mis-decoded UTF-8.
fillTable(STARTS_ESCAPE, '<&%=\\\x1b\xc3');

export const LINE_FEED = memory.data<u8>([0x0a]);
/** `BARRIER` of src/extract/text-builder.ts: no name is followed across it. */
const BARRIER = memory.data<u8>([0x0a, 0xe1, 0x9b, 0x9c, 0x0a]);

export function beginView(): void {
  viewBytes.clear();
  partStarts.clear();
  partOrigins.clear();
  revealed.clear();
  replacement.clear();
  asides.clear();
  done = 0;
  hasRevealedQuote = false;
}

/** Adds the bytes at an address, which stand for the text at `origin`. */
export function add(source: usize, count: i32, origin: i32): void {
  if (count <= 0) return;
  partStarts.push(viewBytes.size);
  partOrigins.push(origin);
  const target = viewBytes.extend(count);
  for (let offset = 0; offset < count; offset += 16) v128.store(target + offset, v128.load(source + offset));
}

export function addBarrier(origin: i32): void {
  add(BARRIER, 5, origin);
}

function reveal(source: usize, count: i32, origin: i32): void {
  for (let index = 0; index < count; index++) {
    const byte = load<u8>(source + index);
    if (isIn(STARTS_ESCAPE, byte)) revealed.push(viewBytes.size + index);
    if (byte === 0x22) hasRevealedQuote = true;
  }
  add(source, count, origin);
}

/** How much further than the margin the end of a line is sought. */
const LINE_REACH = 120;

/**
 * Where to cut, going from an offset towards a limit. The end of a line is best, since the words beside a name say whose
 * it is. Otherwise it is white space or a comma, so that the cut makes no word edge and splits no encoded run.
 */
function cutPlace(from: i32, limit: i32, step: i32): i32 {
  for (let offset = from, left = LINE_REACH; offset !== limit && left > 0; offset += step, left--) {
    if (byteAt(offset) === 0x0a) return offset;
  }
  let offset = from;
  while (offset !== limit && byteAt(offset) > 0x20 && byteAt(offset) !== 0x2c) offset += step;
  return offset;
}

/** Adds unchanged text, less the part that lies far from both its ends. An end of the whole text needs no margin. */
export function keep(from: i32, to: i32): void {
  if (to - from > 3 * MARGIN) keepMargins(from, to);
  else add(text + from, to - from, from);
}

function keepMargins(from: i32, to: i32): void {
  const stop = from === 0 ? 0 : cutPlace(from + MARGIN, to, 1);
  let resume = to === length ? to : cutPlace(max(stop, to - MARGIN), stop, -1);
  if (resume > stop) {
    add(text + from, stop - from, from);
    if (from > 0 && to < length) addBarrier(stop);
  } else resume = from;
  add(text + resume, to - resume, resume);
}

/** Puts the replacement in place of an escape. Escapes come in order and do not overlap. */
export function replace(start: i32, end: i32): void {
  if (start > done) keep(done, start);
  if (replacement.size > 0) reveal(replacement.data, replacement.size, start);
  done = end;
}

/** Keeps a dropped text for the end of the view, where its own escapes can be read. */
export function setAside(start: i32, end: i32): void {
  asides.push(start);
  asides.push(end);
}

/** Adds what follows the last escape, if there was one. */
export function endView(): void {
  if (done === 0) return;
  keep(done, length);
  for (let index = 0; index < asides.size >> 2; index += 2) {
    const from = asides.at(index);
    add(LINE_FEED, 1, from);
    reveal(text + from, asides.at(index + 1) - from, from);
  }
}

export function revealsQuotes(): bool {
  return hasRevealedQuote;
}
