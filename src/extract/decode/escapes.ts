import { domainToUnicode } from 'node:url';
import { byteTable, digitsAt, type Layer, NEWLINE, NOTHING, type Pass, utf8Of } from './layer.ts';

const BACKSLASH = 0x5c;
const PUNCTUATION = byteTable(/[ -/:-@[-`{-~]/);
const WHITE_SPACE_LETTER = byteTable(/[nrtfv]/);

const findBackslash: Layer['find'] = (loaded, from) => loaded.next('backslash', from);

function lineBreakEnd(text: Buffer, at: number): number {
  const feed = text[at] === 0x0d ? at + 1 : at;
  return text[feed] === 0x0a ? feed + 1 : 0;
}

/** RFC 2045, 6.7. A layer of its own, since `?q=ACME%20Corp` is not quoted-printable. */
export const QUOTED_PRINTABLE: Layer = {
  name: 'quoted-printable',
  triggers: '=',
  find: (loaded, from) => loaded.next('quotedPrintable', from),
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
    pass.replaceWithBytes(bytes);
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
  pass.replaceWithBytes(bytes);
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
    pass.replacement = next === 0x62 ? utf8Of(0x08) : NOTHING;
    if (next === 0x62) return at + 2;
    const isUnicode = next === 0x75 || next === 0x55 || next === 0x78;
    return lineBreakEnd(text, at + 1) || (isUnicode && unicodeEscape(text, at, pass)) || byteEscapes(text, at, pass);
  },
};

/** CSS Syntax 3, 4.3.7: up to six hex digits and one optional space. A layer of its own, since \142 is also octal and \f8 a form feed. */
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

const ROFF_ESCAPE = /^\\(?:f(?:[BIRP1-4]|\([A-Z]{2}|\[[A-Z]*\])|\[u([\dA-F]{4,5})\])/;

/** The changes of font and the Unicode characters of a manual page: `\fBorvo\fR`, `\[u00F8]`. A layer of its own, since \f is also a form feed. */
export const ROFF: Layer = {
  name: 'roff',
  triggers: '\\',
  find: (loaded, from) => loaded.next('roff', from),
  read(text, at, pass) {
    const [written, digits] = ROFF_ESCAPE.exec(text.toString('latin1', at, at + 10)) ?? [];
    pass.replacement = digits ? utf8Of(Number.parseInt(digits, 16)) : NOTHING;
    return written ? at + written.length : 0;
  },
};

/** A label of an international host name, RFC 3492. */
export const PUNYCODE: Layer = {
  name: 'punycode',
  triggers: '',
  find: (loaded, from) => loaded.next('punycode', from),
  read(text, at, pass) {
    const label = /^xn--[a-z\d-]+/.exec(text.toString('latin1', at, at + 63))?.[0];
    const meant = label && domainToUnicode(label);
    if (!label || !meant || meant === label) return 0;
    pass.replacement = Buffer.from(meant);
    return at + label.length;
  },
};

const IN_UTF7 = byteTable(/[A-Za-z\d+/]/);
const IN_IMAP_UTF7 = byteTable(/[A-Za-z\d+,]/);
const LONGEST_UTF7 = 400;
/** The letters with which the base64 of a character below U+2400 starts. */
const LOW_CHARACTER = byteTable(/[A-I]/);

/**
 * UTF-7 (RFC 2152), and its form for mailbox names (RFC 3501, 5.1.3): base64 of UTF-16 after `+` or `&`. Nearly any
 * letters decode to Chinese or Korean ones, so those count only if the registry has a script that is not Latin.
 */
export function utf7Layer(scripts: readonly string[]): Layer {
  const isAnyCharacter = scripts.some((script) => script !== 'Latin');
  return {
    name: 'UTF-7',
    triggers: '',
    find: (loaded, from) => loaded.next('utf7', from),
    read(text, at, pass) {
      if (!isAnyCharacter && LOW_CHARACTER[text[at + 1] as number] === 0) return 0;
      const digit = text[at] === 0x26 ? IN_IMAP_UTF7 : IN_UTF7;
      let [start, end] = [at, at + 1];
      while (start > at - 24 && digit[text[start - 1] ?? 0] === 1) start--;
      // No word is this long: the plus sign is one of base64's own.
      if (start === at - 24) return 0;
      while (end < at + LONGEST_UTF7 && digit[text[end] ?? 0] === 1) end++;
      // Whole units of 16 bits, and fewer than 6 bits to spare.
      if (((end - at - 1) * 6) % 16 >= 6) return 0;
      const digits = text.toString('latin1', at + 1, end).replaceAll(',', '/');
      const units = Buffer.from(digits, 'base64');
      if (!units.toString('base64').startsWith(digits)) return 0;
      const meant = units.swap16().toString('utf16le');
      if (/[\p{Cs}\p{Cn}\p{Co}]/u.test(meant)) return 0;
      pass.replacement = Buffer.from(meant);
      return text[end] === 0x2d ? end + 1 : end;
    },
  };
}
