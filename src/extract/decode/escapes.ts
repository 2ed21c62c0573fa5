import { domainToUnicode } from 'node:url';
import { byteTable, type Layer } from './layer.ts';

/** A layer of its own, since `?q=ACME%20Corp` is not quoted-printable. */
export const QUOTED_PRINTABLE: Layer = {
  name: 'quoted-printable',
  sign: 'quotedPrintable',
  trigger: '=',
  kernelReader: 'quotedPrintable',
};

/** The escapes of JSON, JavaScript, Python, C, shells and Markdown. */
export const BACKSLASHES: Layer = {
  name: 'backslash escapes',
  sign: 'backslash',
  trigger: '\\',
  kernelReader: 'backslashes',
};

/** A layer of its own, since \142 is also octal and \f8 a form feed. */
export const CSS_ESCAPES: Layer = { name: 'CSS escapes', sign: 'backslash', trigger: '\\', kernelReader: 'cssEscapes' };

/** Characters and the backspaces that take them back: bold and underlining in a manual page, a slip in a typescript. */
export const BACKSPACES: Layer = { name: 'backspaces', sign: 'backspace', kernelReader: 'backspaces' };

const ROFF_ESCAPE = /^\\(?:f(?:[BIRP1-4]|\([A-Z]{2}|\[[A-Z]*\])|\[u([\dA-F]{4,5})\])/;

/** The changes of font and the Unicode characters of a manual page: `\fBorvo\fR`, `\[u00F8]`. A layer of its own, since \f is also a form feed. */
export const ROFF: Layer = {
  name: 'roff',
  sign: 'roff',
  trigger: '\\',
  read(text, at) {
    const [written, digits] = ROFF_ESCAPE.exec(text.toString('latin1', at, at + 10)) ?? [];
    if (!written) return undefined;
    return { end: at + written.length, meaning: digits ? String.fromCodePoint(Number.parseInt(digits, 16)) : '' };
  },
};

/** A label of an international host name, RFC 3492. */
export const PUNYCODE: Layer = {
  name: 'punycode',
  sign: 'punycode',
  read(text, at) {
    const label = /^xn--[a-z\d-]+/.exec(text.toString('latin1', at, at + 63))?.[0];
    const meaning = label && domainToUnicode(label);
    return label && meaning && meaning !== label ? { end: at + label.length, meaning } : undefined;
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
    sign: 'utf7',
    read(text, at) {
      if (!isAnyCharacter && LOW_CHARACTER[text[at + 1] as number] === 0) return undefined;
      const digit = text[at] === 0x26 ? IN_IMAP_UTF7 : IN_UTF7;
      let [start, end] = [at, at + 1];
      while (start > at - 24 && digit[text[start - 1] ?? 0] === 1) start--;
      // No word is this long: the plus sign is one of base64's own.
      if (start === at - 24) return undefined;
      while (end < at + LONGEST_UTF7 && digit[text[end] ?? 0] === 1) end++;
      // Whole units of 16 bits, and fewer than 6 bits to spare.
      if (((end - at - 1) * 6) % 16 >= 6) return undefined;
      const digits = text.toString('latin1', at + 1, end).replaceAll(',', '/');
      const units = Buffer.from(digits, 'base64');
      if (!units.toString('base64').startsWith(digits)) return undefined;
      const meaning = units.swap16().toString('utf16le');
      if (/[\p{Cs}\p{Cn}\p{Co}]/u.test(meaning)) return undefined;
      return { end: text[end] === 0x2d ? end + 1 : end, meaning };
    },
  };
}
