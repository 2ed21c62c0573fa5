import { decodeHTML } from 'entities/decode';
import { hasSignature } from '../bytes/signature.ts';
import { type EscapeMap, MARKUP_SIGNS } from './find-escapes.ts';
import { byteTable, digitsAt, type Layer, NEWLINE, NOTHING, type Pass, textOfBytes, utf8Of } from './layer.ts';

const LESS = 0x3c;
const GREATER = 0x3e;
const AMPERSAND = 0x26;
const PERCENT = 0x25;
const SLASH = 0x2f;
const EQUALS = 0x3d;
const SEMICOLON = 0x3b;
const CLOSE_BRACKET = 0x5d;
const ESCAPE = 0x1b;

/**
 * Text as it is rendered: without HTML and XML tags, comments, Markdown link targets and terminal colours, and with
 * entities and percent escapes decoded. It applies to any text, since markup also stands in JSON, scripts and feeds.
 * It need not agree with a browser on what is a tag: whatever it drops has been read in the source.
 */
export const MARKUP: Layer = { name: 'markup', triggers: '<&%]*`\x1b', find, read };

/** Elements that leave a word whole. Any other becomes a line break. */
const INLINE =
  'a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark nobr q s samp small span strike strong sub sup ' +
  'time tspan tt u var wbr textpath text:span w:r w:t w:rpr a:r a:t a:rpr';

const NAME_HASHES = 0x3fff;
const hashStep = (hash: number, byte: number): number => (hash * 37 + (byte | 0x20)) & NAME_HASHES;
const IS_INLINE = new Uint8Array(NAME_HASHES + 1);
for (const name of INLINE.split(' ')) IS_INLINE[Buffer.from(name).reduce(hashStep, 0)] = 1;

const TAG_START = byteTable(/[A-Za-z!?]/);
const TAG_NAME = byteTable(/[\w:.!?-]/);
const TAG_SIGN = byteTable(/[<>"'&%]/);
const ESCAPE_SIGN = byteTable(/[<&%]/);
const ENTITY = byteTable(/[A-Za-z\d#]/);
const WORDLIKE = byteTable(/[A-Za-z\d-]/);
const BRACKET = utf8Of(0x5d);

const TRIGGER = new Uint8Array(256);
for (const byte of Buffer.from(MARKUP.triggers)) TRIGGER[byte] = 1;

function firstOf(table: Uint8Array, text: Buffer, from: number): number {
  for (let offset = from; offset < text.length; offset++) if (table[text[offset] as number] === 1) return offset;
  return -1;
}

/** In a page the next tag is near. In other text, the escape map knows where to go on. */
function find(escapeMap: EscapeMap, from: number): number {
  const { text } = escapeMap;
  for (let offset = from; offset < text.length; offset = escapeMap.skip(MARKUP_SIGNS, offset)) {
    for (const end = Math.min(text.length, offset + 48); offset < end; offset++) {
      if (TRIGGER[text[offset] as number] === 1) return offset;
    }
  }
  return -1;
}

function read(text: Buffer, at: number, pass: Pass): number {
  const byte = text[at];
  if (byte === LESS) return tag(text, at, pass);
  return (OTHER_READERS[byte as number] ?? emphasis)(text, at, pass);
}

const OTHER_READERS: Record<number, Layer['read']> = {
  [AMPERSAND]: entity,
  [PERCENT]: percent,
  [CLOSE_BRACKET]: linkTarget,
  [ESCAPE]: colour,
};

function hasEscapes(text: Buffer, from: number, to: number): boolean {
  for (let offset = from; offset < to; offset++) if (ESCAPE_SIGN[text[offset] as number] === 1) return true;
  return false;
}

function comment(text: Buffer, at: number, pass: Pass): number {
  const close = pass.hasCommentEnd ? text.indexOf('-->', at + 2) : -1;
  pass.hasCommentEnd = close >= 0;
  pass.replacement = NOTHING;
  pass.hasEscapes = hasEscapes(text, at + 1, close);
  return pass.hasCommentEnd ? close + 3 : 0;
}

/** A comment, the opening of a CDATA section, or the reading that stands above Japanese or Chinese letters; else -1. */
function specialTag(text: Buffer, at: number, pass: Pass): number {
  if (hasSignature(text, '<!--', at)) return comment(text, at, pass);
  pass.replacement = NOTHING;
  if (hasSignature(text, '<![CDATA[', at)) return at + 9;
  const close = hasSignature(text, '<rt>', at) ? text.subarray(at, at + 200).indexOf('</rt>') : -1;
  if (close < 0) return -1;
  pass.hasEscapes = hasEscapes(text, at + 1, at + close);
  return at + close + 5;
}

function tag(text: Buffer, at: number, pass: Pass): number {
  const { length } = text;
  let offset = text[at + 1] === SLASH ? at + 2 : at + 1;
  if (offset >= length || TAG_START[text[offset] as number] === 0 || at < pass.noTagBefore) return 0;
  const end = text[offset] === 0x21 || text[offset] === 0x72 ? specialTag(text, at, pass) : -1;
  if (end >= 0) return end;
  let hash = 0;
  while (offset < length && TAG_NAME[text[offset] as number] === 1) hash = hashStep(hash, text[offset++] as number);
  let quote = 0;
  for (; offset < length; offset++) {
    offset = firstOf(TAG_SIGN, text, offset);
    if (offset < 0) break;
    const byte = text[offset] as number;
    if (byte === quote) quote = 0;
    else if (byte === GREATER) {
      if (quote !== 0) continue;
      pass.replacement = IS_INLINE[hash] === 1 ? NOTHING : NEWLINE;
      return offset + 1;
    } else if (byte === LESS && quote === 0) break;
    else if (ESCAPE_SIGN[byte] === 1) pass.hasEscapes = true;
    else if (quote === 0 && text[offset - 1] === EQUALS) quote = byte;
  }
  if (offset < 0 || offset - at > 4096) pass.noTagBefore = offset < 0 ? length : offset;
  return 0;
}

function linkTarget(text: Buffer, at: number, pass: Pass): number {
  const opening = text[at + 1];
  if (opening !== 0x28 && opening !== 0x5b) return 0;
  const closing = opening === 0x28 ? 0x29 : CLOSE_BRACKET;
  for (let offset = at + 2; offset < text.length; offset++) {
    const byte = text[offset];
    if (byte === closing) {
      pass.replacement = BRACKET;
      pass.hasEscapes = hasEscapes(text, at, offset);
      return offset + 1;
    }
    if (byte === 0x0a || byte === CLOSE_BRACKET) break;
  }
  return 0;
}

/** `**` or a backtick within a word. */
function emphasis(text: Buffer, at: number, pass: Pass): number {
  const end = text[at] === 0x60 ? at + 1 : text[at + 1] === 0x2a ? at + 2 : 0;
  pass.replacement = NOTHING;
  return end > 0 && WORDLIKE[text[at - 1] ?? 0] === 1 && WORDLIKE[text[end] ?? 0] === 1 ? end : 0;
}

function colour(text: Buffer, at: number, pass: Pass): number {
  const sequence = /^\[[\d;:]*[mK]/.exec(text.toString('latin1', at + 1, at + 40))?.[0];
  pass.replacement = NOTHING;
  return sequence ? at + 1 + sequence.length : 0;
}

/** The short entities seen so far, by their bytes packed into a number. */
const shortEntities = new Map<number, Buffer>();

function entity(text: Buffer, at: number, pass: Pass): number {
  let end = at + 1;
  let key = 0;
  while (end < at + 40 && ENTITY[text[end] ?? 0] === 1) key = (key << 7) | (text[end++] as number);
  if (end < at + 3) return 0;
  const isClosed = text[end] === SEMICOLON;
  const isShort = isClosed && end <= at + 5;
  if (isClosed) end++;
  let decoded = isShort ? shortEntities.get(key) : undefined;
  if (!decoded) {
    const written = text.toString('latin1', at, end);
    const meant = decodeHTML(written);
    if (meant === written) return 0;
    decoded = Buffer.from(meant);
    if (isShort) shortEntities.set(key, decoded);
  }
  pass.replacement = decoded;
  return end;
}

function percent(text: Buffer, at: number, pass: Pass): number {
  const unit = text[at + 1] === 0x75 ? digitsAt(text, at + 2, 4) : -1;
  if (unit >= 0) {
    pass.replacement = utf8Of(unit);
    return at + 6;
  }
  const bytes: number[] = [];
  let end = at;
  for (; text[end] === PERCENT && digitsAt(text, end + 1, 2) >= 0; end += 3) bytes.push(digitsAt(text, end + 1, 2));
  if (end === at) return 0;
  pass.replacement = textOfBytes(bytes);
  return end;
}
