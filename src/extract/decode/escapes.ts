import { domainToUnicode } from 'node:url';
import { type EscapeMap, PUNYCODE_SIGNS, QUOTED_PRINTABLE_SIGNS } from './find-escapes.ts';
import { byteTable, digitsAt, type Layer, NEWLINE, NOTHING, type Pass, textOfBytes, utf8Of } from './layer.ts';

const BACKSLASH = 0x5c;
const PUNCTUATION = byteTable(/[ -/:-@[-`{-~]/);
const WHITE_SPACE_LETTER = byteTable(/[nrtfvb]/);

/** Native search wins over a long way and loses over a short one. */
function findBackslash({ text }: EscapeMap, from: number): number {
  const near = Math.min(text.length, from + 32);
  for (let offset = from; offset < near; offset++) if (text[offset] === BACKSLASH) return offset;
  return text.indexOf(BACKSLASH, near);
}

function lineBreakEnd(text: Buffer, at: number): number {
  const feed = text[at] === 0x0d ? at + 1 : at;
  return text[feed] === 0x0a ? feed + 1 : 0;
}

/** RFC 2045, 6.7. Apart from the others, since `?q=ACME%20Corp` is not quoted-printable. */
export const QUOTED_PRINTABLE: Layer = {
  name: 'quoted-printable',
  triggers: '=',
  find(escapeMap, from) {
    const sign = escapeMap.next(QUOTED_PRINTABLE_SIGNS, from);
    return sign < 0 ? -1 : escapeMap.text[sign - 1] === 0x3d ? sign - 1 : sign - 2;
  },
  read(text, at, pass) {
    const bytes: number[] = [];
    let end = at;
    while (text[end] === 0x3d) {
      const isUpperCase = (text[end + 1] ?? 0) < 0x61 && (text[end + 2] ?? 0) < 0x61;
      const byte = isUpperCase ? digitsAt(text, end + 1, 2) : -1;
      const next = byte >= 0 ? end + 3 : lineBreakEnd(text, end + 1);
      // A rule of equals signs, or base64's padding, is no soft line break.
      if (next === 0 || (byte < 0 && text[end - 1] === 0x3d)) break;
      if (byte >= 0) bytes.push(byte);
      end = next;
    }
    if (end === at) return 0;
    pass.replacement = textOfBytes(bytes);
    return end;
  },
};

function unicodeEscape(text: Buffer, at: number, pass: Pass): number {
  const braced = text[at + 2] === 0x7b ? /^\{([\da-f]{1,6})\}/i.exec(text.toString('latin1', at + 2, at + 10)) : null;
  if (braced) {
    pass.replacement = utf8Of(Number.parseInt(braced[1] ?? '', 16));
    return at + 2 + braced[0].length;
  }
  const digits = text[at + 1] === 0x55 ? 8 : 4;
  const value = text[at + 1] === 0x78 ? -1 : digitsAt(text, at + 2, digits);
  if (value < 0) return 0;
  const end = at + 2 + digits;
  const isPair = value >> 10 === 0x36 && text[end] === BACKSLASH && digitsAt(text, end + 2, 4) >> 10 === 0x37;
  pass.replacement = isPair ? Buffer.from(String.fromCharCode(value, digitsAt(text, end + 2, 4))) : utf8Of(value);
  return isPair ? end + 6 : end;
}

function byteEscapes(text: Buffer, at: number, pass: Pass): number {
  const bytes: number[] = [];
  let end = at;
  for (; text[end] === BACKSLASH; end += 4) {
    const byte = text[end + 1] === 0x78 ? digitsAt(text, end + 2, 2) : digitsAt(text, end + 1, 3, 8);
    if (byte < 0 || byte > 0xff) break;
    bytes.push(byte);
  }
  if (end === at) return 0;
  pass.replacement = textOfBytes(bytes);
  return end;
}

/** The escapes of JSON, JavaScript, Python, C, shells and Markdown. */
export const BACKSLASHES: Layer = {
  name: 'backslash escapes',
  triggers: '\\',
  find: findBackslash,
  read(text, at, pass) {
    const next = text[at + 1] ?? 0;
    if (PUNCTUATION[next] === 1 || WHITE_SPACE_LETTER[next] === 1) {
      pass.replacement = PUNCTUATION[next] === 1 ? utf8Of(next) : NEWLINE;
      return at + 2;
    }
    pass.replacement = NOTHING;
    const isUnicode = next === 0x75 || next === 0x55 || next === 0x78;
    return lineBreakEnd(text, at + 1) || (isUnicode && unicodeEscape(text, at, pass)) || byteEscapes(text, at, pass);
  },
};

/** CSS Syntax 3, 4.3.7: up to six hex digits and one optional space. Apart, since \142 is also octal and \f8 a form feed. */
export const CSS_ESCAPES: Layer = {
  name: 'CSS escapes',
  triggers: '\\',
  find: findBackslash,
  read(text, at, pass) {
    let digits = 0;
    while (digits < 6 && digitsAt(text, at + 1 + digits, 1) >= 0) digits++;
    if (digits < 2) return 0;
    pass.replacement = utf8Of(digitsAt(text, at + 1, digits));
    return at + 1 + digits + Number(text[at + 1 + digits] === 0x20);
  },
};

/** A label of an international host name, RFC 3492. */
export const PUNYCODE: Layer = {
  name: 'punycode',
  triggers: 'x',
  find(escapeMap, from) {
    const sign = escapeMap.next(PUNYCODE_SIGNS, from + 1);
    return sign < 0 ? -1 : sign - 3;
  },
  read(text, at, pass) {
    const label = /^xn--[a-z\d-]+/.exec(text.toString('latin1', at, at + 63))?.[0];
    const meant = label && domainToUnicode(label);
    if (!label || !meant || meant === label) return 0;
    pass.replacement = Buffer.from(meant);
    return at + label.length;
  },
};
