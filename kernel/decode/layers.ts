// Takes one layer of escapes off the loaded text, and builds the view of the result.
import { backslashEscape, backspaces, cssEscape, erasedStart, quotedPrintable } from './escapes';
import { readEscape } from './host';
import { beginMarkup, readMarkup, replaceMarkup } from './markup';
import { byteAt, length, listAt } from './memory';
import { nextSign } from './signs';
import { beginView, endView, MARGIN, replace, replacement } from './view';

/** The readers, as src/extract/decode/layer.ts numbers them. Any other layer is read by the host. */
const MARKUP = 1;
const QUOTED_PRINTABLE = 2;
const BACKSLASHES = 3;
const CSS_ESCAPES = 4;
const BACKSPACES = 5;

/** The offsets of the characters that the layer before brought to light. The host writes them. */
export const seeds = listAt(memory.data(16, 4));

let reader = 0;
let signKind = 0;

function read(at: i32): i32 {
  replacement.size = 0;
  if (reader === MARKUP) return readMarkup(at);
  if (reader === QUOTED_PRINTABLE) return quotedPrintable(at);
  if (reader === BACKSLASHES) return backslashEscape(at);
  if (reader === CSS_ESCAPES) return cssEscape(at);
  return reader === BACKSPACES ? backspaces(at) : readEscape(at);
}

/** The next offset at which an escape may start, or -1. Markup is too dense for signs, and has a loop of its own. */
function find(from: i32): i32 {
  return reader === MARKUP ? from : nextSign(signKind, from);
}

/** Replaces the escapes that start from `first`, which `find` gave, up to `to`. Returns the next place, or -1. */
function replaceEscapes(first: i32, to: i32): i32 {
  if (reader === MARKUP) return replaceMarkup(first, min(to, length));
  let at = first;
  for (let from = 0; at >= 0 && at < to; at = find(from)) {
    const end = read(at);
    if (end > 0) replace(reader === BACKSPACES ? erasedStart(at, from) : at, end);
    from = max(end, at + 1);
  }
  return at;
}

/** Keeps the seeds at which an escape starts, and returns their number. Markup has several triggers, which it knows. */
function keepEscapesAmongSeeds(trigger: i32): i32 {
  let count = 0;
  beginMarkup();
  // An escape can run over many of the seeds, and reading on from each of them would take quadratic time.
  for (let index = 0, end = 0; index < seeds.size >> 2; index++) {
    const at = seeds.at(index);
    if (at < end || (reader !== MARKUP && byteAt(at) !== trigger)) continue;
    end = read(at);
    if (end > 0) store<i32>(seeds.data + (count++ << 2), at);
  }
  return count;
}

/** With `isNearSeeds`, only the escapes that start at a seed count, and their neighbours. */
export function decodeLayer(layerReader: i32, layerSign: i32, trigger: i32, isNearSeeds: bool): void {
  reader = layerReader;
  signKind = layerSign;
  beginView();
  let at = find(0);
  if (at < 0) return;
  const count = isNearSeeds ? keepEscapesAmongSeeds(trigger) : 0;
  beginMarkup();
  if (!isNearSeeds) replaceEscapes(at, length);
  for (let index = 0; index < count && at >= 0; index++) {
    const seed = seeds.at(index);
    at = replaceEscapes(at < seed - MARGIN ? find(seed - MARGIN) : at, seed + MARGIN);
  }
  endView();
}
