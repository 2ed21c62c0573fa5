import { byteTable, type Layer } from './layer.ts';

const BACKSLASH = 0x5c;
const OPEN = 0x7b;
const CLOSE = 0x7d;
/** No word's worth of braces and commands is longer. */
const LONGEST = 80;

/** The commands that put an accent on their argument, and the combining marks that they stand for. */
const ACCENTS = new Map(
  Array.from('`\'^~=u."hrHvdckbt', (command, index) => [
    command,
    '\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u0309\u030a\u030b\u030c\u0323\u0327\u0328\u0331\u0361'[index],
  ]),
);

/** The commands that are letters. The last three are the hints for hyphens and spacing, which leave a word whole. */
const LETTERS = new Map(
  'o:ø O:Ø l:ł L:Ł i:i j:j aa:å AA:Å ae:æ AE:Æ oe:œ OE:Œ ss:ß dh:ð DH:Ð th:þ TH:Þ dj:đ DJ:Đ ng:ŋ NG:Ŋ ohorn:ơ OHORN:Ơ uhorn:ư UHORN:Ư -: /: @:'
    .split(' ')
    .map((pair) => pair.split(':') as [string, string]),
);

/** The commands that only style their argument, or what follows them in their group. */
const STYLE =
  /^(?:text(?:bf|it|sc|sf|tt|rm|sl|up|md|normal)|emph|underline|mbox|(?:bf|it|sc|em|rm|sf|tt)(?:series|shape)?|relax)$/;

const LETTER = byteTable(/[A-Za-z]/).fill(1, 0x80);
const ASCII_LETTER = byteTable(/[A-Za-z]/);

/** Reads letters, groups and commands from `at` on, as TeX would set them. Any other character makes it fail. */
class Reader {
  at: number;
  readonly #text: Buffer;
  readonly #limit: number;

  constructor(text: Buffer, at: number) {
    this.#text = text;
    this.at = at;
    this.#limit = Math.min(text.length, at + LONGEST);
  }

  /** One letter, group or command with its argument. */
  item(): string | undefined {
    const text = this.#text;
    const start = this.at++;
    const byte = start < this.#limit ? (text[start] as number) : 0;
    if (byte === OPEN) return this.#group();
    if (byte === BACKSLASH) return this.#command();
    if (LETTER[byte] === 0) return undefined;
    while ((text[this.at] ?? 0) >> 6 === 2) this.at++;
    return byte < 0x80 ? String.fromCharCode(byte) : text.toString('utf8', start, this.at);
  }

  #group(): string | undefined {
    let letters = '';
    while (this.#text[this.at] !== CLOSE) {
      const item = this.item();
      if (item === undefined) return undefined;
      letters += item;
    }
    this.at++;
    return letters;
  }

  #command(): string | undefined {
    const text = this.#text;
    const start = this.at++;
    const isWord = ASCII_LETTER[text[start] ?? 0] === 1;
    while (isWord && this.at < this.#limit && ASCII_LETTER[text[this.at] as number] === 1) this.at++;
    const name =
      this.at === start + 1 ? String.fromCharCode(text[start] ?? 0) : text.toString('latin1', start, this.at);
    if (isWord && text[this.at] === 0x20) this.at++;
    const mark = ACCENTS.get(name);
    if (mark === undefined) return LETTERS.get(name) ?? (STYLE.test(name) ? this.item() : undefined);
    const base = this.item();
    return base ? (base + mark).normalize() : undefined;
  }
}

const joinsWord = (byte = 0): boolean => LETTER[byte] === 1 || byte === BACKSLASH || byte === OPEN || byte === CLOSE;

/** Whether the commands and groups between two offsets are TeX, as far as their neighbours tell. */
function isInWord(text: Buffer, at: number, end: number): boolean {
  if (text[at] === OPEN) return text[at + 1] === BACKSLASH || joinsWord(text[at - 1]) || joinsWord(text[end]);
  // Other languages escape a quote, a dot or a slash before a word.
  const isTexAlone = ASCII_LETTER[text[at + 1] ?? 0] === 1 || text[at + 2] === OPEN || text[at + 1] === 0x27;
  return isTexAlone || joinsWord(text[at - 1]);
}

/** The braces, accents and letter commands within a word of TeX or BibTeX: `{Q}uorvex`, `Th{\'{\u{a}}}ng`, `\O str\o m`. */
export const TEX: Layer = {
  name: 'TeX',
  sign: 'tex',
  trigger: '\\',
  read(text, at) {
    const reader = new Reader(text, at);
    const meaning = reader.item();
    return meaning !== undefined && isInWord(text, at, reader.at) ? { end: reader.at, meaning } : undefined;
  },
};
