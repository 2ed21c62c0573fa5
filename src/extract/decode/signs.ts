/**
 * A sign is a few characters that show where an escape or an encoded run may stand. The kernel finds all signs in one
 * pass over a text, and each decoder then looks only at its own.
 */
import type { BufferPool } from '../../io/buffer-pool.ts';
import { type Kernel, kernelWith } from './kernel.ts';

/**
 * Each pattern is a row of characters and classes, with counts such as `{2}`. It marks its first byte, or the first
 * after `(?<=...)`. A line feed is taken to stand before the text.
 */
const PATTERNS = {
  /**
   * Base64, base32 or hex. The first is how every base64 encoding of four ASCII bytes starts. The rest are mixes of
   * characters that words seldom have, even in camelCase; other bytes lack them all by chance, about once in a thousand for twelve bytes.
   */
  run: [
    /(?<=[^A-Za-z\d])[CDI-Za-f][A-HQ-Xg-nw-z0-3][=ABEFIJMNQRUVYZcdghklopstwx014589][\w+/-][CDI-Za-f][A-HQ-Xg-nw-z0-3][=ABEFIJMNQRUVYZcdghklopstwx014589][\w+/=-]/,
    /[\w+/-][a-z][A-Z\d+][A-Z\d+/][\w+/-]/,
    /[a-z][A-Z+][a-z][A-Z\d+][\w+/=-]/,
    /[\w+/-]\d[A-Za-z][\w+/-]{2}/,
    /[\w+/-]{2}[A-Z]{2}[a-z\d+]/,
    /[A-Z\d]{7}[A-Z\d=]/,
  ],
  /** A list of numbers that may spell letters, or a row of `od -c`. */
  numbers: [/[\da-fA-F]{2}[ ,:-][\da-fA-F]{2}[ ,:-]/, /\d[\da-fA-F][, ][\s\dU-][\s\dx+-]/, /\d {3}[A-Za-z] /],
  /** The value of a JSON field, or a string in an array that has numbers too. */
  record: [/[:[]["']/, /: ["']/, /\d,"/, /\d, "/],
  quotedPrintable: [/=[02-9A-F][\dA-F]/, /(?<=[^=])=[\r\n]/],
  backslash: [/\\/],
  roff: [/\\[f[]/],
  /** A group of TeX, or one of its commands. */
  tex: [/\{[A-Za-z}\\]/, /\\/],
  punycode: [/xn-/],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: it is the backspace that is sought
  backspace: [/\x08/],
  utf7: [/\+[A-Za-z\d][A-Za-z\d+/]{2}/, /&[A-Z][A-Za-z\d+,]/, /&[a-z\d][A-Za-z\d+,]{4}/],
  nonAscii: [/(?<=[^\x80-\xff])[\xc2-\xf4]/],
  /** At least two such characters in a row. */
  nonAsciiPair: [/(?<=[^\x80-\xff])[\xc2-\xf4][\x80-\xff]{3}/],
  ascii85: [/~>/],
  /** Three groups of Ascii85 whose first bytes are letters or spaces. */
  bareAscii85: [/[+5-;@-H][!-u]{4}[+5-;@-H][!-u]{4}[+5-;@-H]/],
  /** The end of `begin`, with a file's mode; or a full line. */
  uuencode: [/(?<=i)n [0-7]/, /(?<=\n)M[ -`]/],
  /** A string literal that opens like zlib, or one of Python's bytes that opens with an escape or like zip. */
  byteString: [/["']x[\\\xc2\xc3\xc5]/, /(?<=b)["'][\\P]/],
};

export type Sign = keyof typeof PATTERNS;

/** The number by which the kernel knows each kind of sign. */
export const SIGN_KINDS = Object.fromEntries(Object.keys(PATTERNS).map((sign, kind) => [sign, kind])) as Record<
  Sign,
  number
>;

const LANE_BITS = 64;
const CLASS = /(\[(?:\\.|[^\]])+\]|\\x..|\\?.)(?:\{(\d+)\})?/g;

function classesOf(source: string): string[] {
  return [...source.matchAll(CLASS)].flatMap(([, one, count = 1]) => new Array(Number(count)).fill(one));
}

/** Gives each class of each pattern one of the kernel's bits, which lie in two lanes that no pattern may cross. */
function writeSignTables({ memory, exports }: Kernel): void {
  const everyByte = String.fromCharCode(...new Array(256).keys());
  const setBit = (address: number, bit: number): void => {
    memory[address + (bit >> 3)] = (memory[address + (bit >> 3)] as number) | (1 << (bit & 7));
  };
  const [classBits, edgeBits] = [exports.CLASS_BITS.value, exports.EDGE_BITS.value];
  const used = [0, 0];
  for (const [kind, patterns] of Object.values(PATTERNS).entries()) {
    for (const { source } of patterns) {
      const [, before = '', marked = ''] = /^(?:\(\?<=(.*?)\))?(.*)/.exec(source) ?? [];
      const classes = classesOf(before + marked);
      const lane = used.findIndex((bits) => bits + classes.length <= LANE_BITS);
      if (lane < 0) throw new RangeError('the signs need more bits than the kernel has');
      const first = lane * LANE_BITS + (used[lane] as number);
      const last = first + classes.length - 1;
      used[lane] = (used[lane] as number) + classes.length;
      for (const [index, one] of classes.entries()) {
        for (const { index: start, 0: bytes } of everyByte.matchAll(new RegExp(`${one}+`, 'g'))) {
          for (let byte = start; byte < start + bytes.length; byte++) setBit(classBits + 16 * byte, first + index);
        }
      }
      setBit(edgeBits, first);
      setBit(edgeBits + 16, last);
      memory.set([kind, classesOf(marked).length - 1], exports.SIGN_OF_BIT.value + 2 * last);
    }
  }
}

const withTables = new WeakSet<Kernel>();

/** A text that is loaded into the kernel, with its signs found. It is good until the next text is loaded. */
export class LoadedText {
  readonly text: Buffer;
  readonly kernel: Kernel;
  /** Where its views get their memory. */
  readonly pool: BufferPool;
  readonly #kinds: number;

  constructor(text: Buffer, pool: BufferPool) {
    this.text = text;
    this.pool = pool;
    this.kernel = kernelWith(text);
    if (!withTables.has(this.kernel)) writeSignTables(this.kernel);
    withTables.add(this.kernel);
    this.#kinds = this.kernel.exports.findSigns();
  }

  has(sign: Sign): boolean {
    return ((this.#kinds >> SIGN_KINDS[sign]) & 1) === 1;
  }
}
