// Text as it is rendered: without HTML and XML tags, comments, Markdown link targets and terminal control sequences,
// and with entities and percent escapes decoded. It applies to any text, since markup also stands in JSON, scripts and
// feeds. It need not agree with a browser on what is a tag: whatever it drops has been searched in the source.
import { ALPHANUMERIC, fillTable, firstBytes, hashOfBytes, is, isDigit, isIn, isLetter, splat } from '../bytes';
import { percentEscapes } from './escapes';
import { readEscape } from './host';
import { byteAt, length, resize, standsAt, text } from './memory';
import { replace, replacement, setAside } from './view';

const LESS = 0x3c;
const GREATER = 0x3e;
const AMPERSAND = 0x26;
const PERCENT = 0x25;
const CLOSE_BRACKET = 0x5d;
const BACKTICK = 0x60;
const ASTERISK = 0x2a;
const ESCAPE = 0x1b;
const LINE_FEED = 0x0a;

/** Elements that leave a word whole. Any other becomes a line break. */
const INLINE =
  'a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark nobr q s samp small span strike strong sub sup time tspan tt u var wbr textpath text:span w:r w:t w:rpr a:r a:t a:rpr ';

const NAME_HASHES = 0x3fff;
const IS_INLINE = memory.data(NAME_HASHES + 1);

function hashStep(hash: i32, byte: i32): i32 {
  return (hash * 37 + (byte | 0x20)) & NAME_HASHES;
}

for (let index = 0, hash = 0; index < INLINE.length; index++) {
  const byte = INLINE.charCodeAt(index);
  if (byte === 0x20) store<u8>(IS_INLINE + hash, 1);
  hash = byte === 0x20 ? 0 : hashStep(hash, byte);
}

const TAG_NAME = memory.data(256);
fillTable(TAG_NAME, ALPHANUMERIC);
fillTable(TAG_NAME, '_:.!?-');

/** Whether the text that the last escape drops holds escapes of its own. */
let hasEscapes = false;
/** What failed searches have shown, so that no stretch of the text is searched again and again. */
let hasCommentEnd = true;
let noTagBefore = 0;

export function beginMarkup(): void {
  hasCommentEnd = true;
  noTagBefore = 0;
}

function indexOf(word: string, from: i32, to: i32): i32 {
  const first = word.charCodeAt(0);
  for (let offset = from; offset < to; offset++) if (byteAt(offset) === first && standsAt(offset, word)) return offset;
  return -1;
}

function noteEscapes(from: i32, to: i32): void {
  for (let offset = from; offset < to && !hasEscapes; offset++) {
    const byte = byteAt(offset);
    hasEscapes = byte === LESS || byte === AMPERSAND || byte === PERCENT;
  }
}

/** A comment, the opening of a CDATA section, or the reading that stands above Japanese or Chinese letters; else -1. */
function specialTag(at: i32): i32 {
  if (standsAt(at, '<![CDATA[')) return at + 9;
  if (standsAt(at, '<!--')) {
    const close = hasCommentEnd ? indexOf('-->', at + 2, length) : -1;
    hasCommentEnd = close >= 0;
    noteEscapes(at + 1, close);
    return hasCommentEnd ? close + 3 : 0;
  }
  const close = standsAt(at, '<rt>') ? indexOf('</rt>', at, min(length, at + 200)) : -1;
  noteEscapes(at + 1, close);
  return close < 0 ? -1 : close + 5;
}

function tag(at: i32): i32 {
  let offset = byteAt(at + 1) === 0x2f ? at + 2 : at + 1;
  const first = byteAt(offset);
  if (!(isLetter(first) || first === 0x21 || first === 0x3f) || at < noTagBefore) return 0;
  const end = first === 0x21 || first === 0x72 ? specialTag(at) : -1;
  if (end >= 0) return end;
  let hash = 0;
  while (isIn(TAG_NAME, byteAt(offset))) hash = hashStep(hash, byteAt(offset++));
  for (let quote = 0; offset < length; offset += 16) {
    const bytes = v128.load(text + offset);
    // Pairs of these characters differ in one bit: < and >, & and '.
    const brackets = is(v128.or(bytes, splat(2)), GREATER);
    const others = v128.or(is(v128.or(bytes, splat(1)), 0x27), v128.or(is(bytes, 0x22), is(bytes, PERCENT)));
    for (let bits = i8x16.bitmask(v128.or(brackets, others)); bits !== 0; bits &= bits - 1) {
      const place = offset + ctz(bits);
      const byte = byteAt(place);
      if (byte === quote) quote = 0;
      else if (byte === GREATER) {
        if (quote !== 0) continue;
        if (!isIn(IS_INLINE, hash)) replacement.pushByte(LINE_FEED);
        return place + 1;
      } else if (byte === LESS && quote === 0) {
        if (place - at > 4096) noTagBefore = place;
        return 0;
      } else if (byte === LESS || byte === AMPERSAND || byte === PERCENT) hasEscapes = true;
      else if (quote === 0 && byteAt(place - 1) === 0x3d) quote = byte;
    }
  }
  noTagBefore = length;
  return 0;
}

/** The `](target)` or `][label]` of a Markdown link. */
function linkTarget(at: i32): i32 {
  const opening = byteAt(at + 1);
  if (opening !== 0x28 && opening !== 0x5b) return 0;
  const closing = opening === 0x28 ? 0x29 : CLOSE_BRACKET;
  for (let offset = at + 2; offset < length; offset++) {
    const byte = byteAt(offset);
    if (byte === closing) {
      replacement.pushByte(CLOSE_BRACKET);
      noteEscapes(at, offset);
      return offset + 1;
    }
    if (byte === LINE_FEED || byte === CLOSE_BRACKET) break;
  }
  return 0;
}

function isInWord(byte: i32): bool {
  return isLetter(byte) || isDigit(byte) || byte === 0x2d;
}

/** `**` or a backtick within a word. */
function emphasis(at: i32): i32 {
  const end = byteAt(at) === BACKTICK ? at + 1 : byteAt(at + 1) === ASTERISK ? at + 2 : 0;
  return end > 0 && isInWord(byteAt(at - 1)) && isInWord(byteAt(end)) ? end : 0;
}

/** ECMA-48, 5.4. Colours, erasing and modes leave a word whole; whatever may move the cursor parts it. */
function controlSequence(at: i32): i32 {
  if (byteAt(at + 1) !== 0x5b) return 0;
  let offset = at + 2;
  while (offset < at + 40 && byteAt(offset) >> 4 === 3) offset++;
  const final = byteAt(offset);
  if (!isLetter(final)) return 0;
  if (final !== 0x6d && final !== 0x4b && final !== 0x68 && final !== 0x6c) replacement.pushByte(LINE_FEED);
  return offset + 1;
}

/** What the host has said of entities of up to sixteen bytes: the entity, its meaning, and the size of that or -1. */
const ENTITY_BITS = 10;
const KNOWN_ENTITIES = memory.data(64 << ENTITY_BITS, 16);
const LONGEST_ENTITY = 40;

function entity(at: i32): i32 {
  let end = at + 1;
  while (end < at + LONGEST_ENTITY && (isLetter(byteAt(end)) || isDigit(byteAt(end)) || byteAt(end) === 0x23)) end++;
  if (end < at + 3) return 0;
  if (byteAt(end) === 0x3b) end++;
  if (end > at + 16) return readEscape(at);
  const written = firstBytes(v128.load(text + at), end - at);
  const slot = KNOWN_ENTITIES + (hashOfBytes(written, ENTITY_BITS) << 6);
  if (v128.any_true(v128.xor(written, v128.load(slot)))) {
    store<i32>(slot, readEscape(at) > 0 ? replacement.size : -1, 32);
    v128.store(slot, written);
    v128.store(slot, v128.load(replacement.data), 16);
  }
  const size = load<i32>(slot, 32);
  if (size < 0) return 0;
  v128.store(resize(replacement, size), v128.load(slot, 16));
  return end;
}

/** Reads the markup that starts at an offset into the replacement, and returns its end; or 0 if there is none. */
export function readMarkup(at: i32): i32 {
  hasEscapes = false;
  replacement.size = 0;
  const byte = byteAt(at);
  if (byte === LESS) return tag(at);
  if (byte === AMPERSAND) return entity(at);
  if (byte === PERCENT) return percentEscapes(at);
  if (byte === CLOSE_BRACKET) return linkTarget(at);
  if (byte === ESCAPE) return controlSequence(at);
  return byte === BACKTICK || byte === ASTERISK ? emphasis(at) : 0;
}

/** Which of sixteen bytes may be in a word. Backticks are left out, since code stands between pairs of them. */
function mayBeInWord(bytes: v128): v128 {
  return v128.andnot(i8x16.gt_s(bytes, splat(0x2c)), is(bytes, BACKTICK));
}

/** No two of these five characters have the same low four bits, so those choose the one to compare with. */
const STARTS_BY_LOW_BITS = memory.data<u8>([1, 0, 0, 0, 0, 0x25, 0x26, 0, 0, 0, 0, 0x1b, 0x3c, 0x5d, 0, 0]);

/** At which of sixteen bytes markup may start: < & % ] or the escape character, and * or ` within a word. */
function startsMarkup(address: usize): i32 {
  const bytes = v128.load(address);
  const after = v128.load(address + 1);
  const starts = i8x16.eq(bytes, i8x16.swizzle(v128.load(STARTS_BY_LOW_BITS), v128.and(bytes, splat(15))));
  const marks = v128.or(
    v128.and(is(bytes, BACKTICK), mayBeInWord(after)),
    v128.and(is(bytes, ASTERISK), is(after, ASTERISK)),
  );
  return i8x16.bitmask(v128.or(starts, v128.and(marks, mayBeInWord(v128.load(address - 1)))));
}

/** Replaces the markup that starts between two offsets. Returns the offset from which to go on. */
export function replaceMarkup(from: i32, to: i32): i32 {
  let at = from;
  while (at < to) {
    const starts = startsMarkup(text + at);
    at += starts === 0 ? 16 : ctz(starts);
    if (starts === 0 || at >= to) continue;
    const end = readMarkup(at);
    if (end > 0) {
      replace(at, end);
      if (hasEscapes) setAside(at + 1, end);
    }
    at = max(end, at + 1);
  }
  return at;
}
