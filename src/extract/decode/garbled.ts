import { isUtf8 } from 'node:buffer';
import { windows1252toString } from '@exodus/bytes/single-byte.js';
import { characterSize, characterStart, codePointAt } from '../../io/utf8.ts';
import { type Layer, NOTHING } from './layer.ts';

/** The first byte of U+00C0 to U+00FF, which is what the first byte of any longer character turns into. */
const LATIN_1_LEAD = 0xc3;
const BACKSPACE = 0x08;

const BYTE_OF = new Map(
  Array.from(windows1252toString(Uint8Array.from({ length: 0x20 }, (_, index) => 0x80 + index)), (character, index) => [
    character.charCodeAt(0),
    0x80 + index,
  ]),
);

/** UTF-8 that was read as Windows-1252 or Latin-1 and saved again: "Ã¸" for "ø". */
export const MOJIBAKE: Layer = {
  name: 'mis-decoded UTF-8',
  triggers: String.fromCharCode(LATIN_1_LEAD),
  find: ({ text }, from) => text.indexOf(LATIN_1_LEAD, from),
  read(text, at, pass) {
    if ((text[at + 2] ?? 0) < 0x80) return 0;
    const bytes = [codePointAt(text, at)];
    let end = at + 2;
    for (const size = characterSize(bytes[0] as number); bytes.length < size && end < text.length; ) {
      const point = codePointAt(text, end);
      const byte = BYTE_OF.get(point) ?? point;
      if (byte >> 6 !== 2) return 0;
      bytes.push(byte);
      end += characterSize(text[end] as number);
    }
    pass.replacement = Buffer.from(bytes);
    return isUtf8(pass.replacement) ? end : 0;
  },
};

/** A character and the backspace that takes it back: bold and underlining in a manual page, a slip in a typescript. */
export const OVERSTRIKE: Layer = {
  name: 'backspaces',
  triggers: '',
  find: ({ text }, from) => {
    const at = text.indexOf(BACKSPACE, from + characterSize(text[from] ?? 0));
    return at < 0 ? -1 : characterStart(text, at - 1);
  },
  read(text, at, pass) {
    pass.replacement = NOTHING;
    return (text[at] as number) < 0x20 ? 0 : text.indexOf(BACKSPACE, at) + 1;
  },
};
