/**
 * One pass over a text that marks the blocks in which anything encoded may stand, so that each decoder skips the rest.
 *
 * A sign is a row of character classes. All are sought at once by shift-and: one bit for each class, set while the text
 * so far matches the sign so far. The pass takes two bytes a lookup; a spare bit after each sign keeps a match that ends
 * on the first of the two.
 */

const BASE64 = /[\w+/-]/;
const HEX = /[\da-fA-F]/;
/** What the first three places of a base64 group can hold when its bytes are printable ASCII, or are padding. */
const ASCII_GROUP = [/[CDI-Za-f]/, /[A-HQ-Xg-nw-z0-3]/, /[=ABEFIJMNQRUVYZcdghklopstwx014589]/];

/** The signs of a group, and where their bits lie. */
export interface Signs {
  /** The group's bit in the mark of a block. */
  flag: number;
  /** For each byte, the classes that it is in. */
  classes: Int32Array;
  first: number;
  last: number;
}

/** The bits of all signs take two words. */
const LANES = [0, 1].map(() => ({ classes: new Int32Array(256), first: 0, bits: 0 }));
const EVERY_BYTE = String.fromCharCode(...Array(256).keys());
let groups = 0;

function signs(laneIndex: 0 | 1, ...rows: RegExp[][]): Signs {
  const lane = LANES[laneIndex] as (typeof LANES)[0];
  const group = { flag: 1 << groups++, classes: lane.classes, first: 0, last: 0 };
  for (const row of rows) {
    group.first |= 1 << lane.bits;
    group.last |= 1 << (lane.bits + row.length - 1);
    for (const { source } of [...row, /./]) {
      const bit = 1 << lane.bits++;
      EVERY_BYTE.replace(new RegExp(source, 'gs'), (_, byte: number) => {
        lane.classes[byte] = (lane.classes[byte] as number) | bit;
        return '';
      });
    }
  }
  if (lane.bits > 31) throw new RangeError('the signs do not fit in a word');
  lane.first |= group.first;
  return group;
}

/**
 * Each is the start of a run of base64 or hex, or a part that words seldom have. Every encoding of four bytes of ASCII
 * has the first. Other bytes escape the rest only by chance, if their letters all come out in one case: about one in a
 * thousand for twelve bytes, and fewer with every further byte.
 */
export const RUN_SIGNS = signs(
  0,
  [/[^A-Za-z\d]/, ...ASCII_GROUP, BASE64, ...ASCII_GROUP, /[\w+/=-]/],
  [BASE64, /[a-z]/, /[A-Z\d+]/, BASE64, BASE64],
  [BASE64, /\d/, /[A-Za-z]/, BASE64, BASE64],
  [BASE64, BASE64, /[A-Z]/, /[A-Z]/, /[a-z\d+]/],
);
/** Every list of numbers that spell letters has one of these. */
export const NUMBER_SIGNS = signs(
  1,
  [HEX, HEX, /[ ,:-]/, HEX, HEX, /[ ,:-]/],
  [/\d/, HEX, /[, ]/, /[\s\d-]/, /[\s\dx-]/],
);
export const QUOTED_PRINTABLE_SIGNS = signs(1, [/=/, /[\dA-F]/, /[\dA-F]/], [/[^=]/, /=/, /[\r\n]/]);
export const PUNYCODE_SIGNS = signs(1, [/n/, /-/, /-/]);
/** What is neither a tab, a line break nor printable takes in a terminal's escape character. */
export const MARKUP_SIGNS = signs(1, [/[<&%\]]|[^\t\n\r -\xff]/], [/[\w-]/, /[`*]/, /[\w*-]/]);

const BLOCK_BITS = 5;
/** No sign is longer. */
const LEAD_IN = 9;
/** Until a text is this long, building the table of pairs costs more than it saves. */
const SHORT_TEXT = 8192;

/** By two bytes and then by lane: what is left of the bits after both. */
const PAIRS = new Int32Array(2 << 16);
let hasPairs = false;

function fillPairs(): void {
  hasPairs = true;
  const rows = new Map<string, number>();
  for (let second = 0; second < 256; second++) {
    const key = LANES.map(({ classes }) => classes[second]).join();
    const twin = rows.get(key);
    if (twin !== undefined) PAIRS.copyWithin(second << 9, twin << 9, (twin + 1) << 9);
    else {
      rows.set(key, second);
      for (const [lane, { classes, first }] of LANES.entries()) {
        for (let byte = 0; byte < 256; byte++) {
          PAIRS[(second << 9) + 2 * byte + lane] =
            (((classes[byte] as number) << 1) | first) & (classes[second] as number);
        }
      }
    }
  }
}

const widened = (bits = 0): number => bits | (bits << 1);
const STARTS_A = widened(LANES[0]?.first);
const STARTS_B = widened(LANES[1]?.first);
const RUN_ENDS = widened(RUN_SIGNS.last);
const NUMBER_ENDS = widened(NUMBER_SIGNS.last);
const QUOTED_PRINTABLE_ENDS = widened(QUOTED_PRINTABLE_SIGNS.last);
const PUNYCODE_ENDS = widened(PUNYCODE_SIGNS.last);
const MARKUP_ENDS = widened(MARKUP_SIGNS.last);

/** 1 if any bit is set, with no branch to mispredict. */
const any = (bits: number): number => (bits | (0 - bits)) >>> 31;

const markState = new Int32Array(2);

/** The hot loop: marks some blocks, with the groups' flags in the order of their making. */
function mark(view: DataView, marks: Uint8Array, from: number, to: number): void {
  let a = markState[0] as number;
  let b = markState[1] as number;
  for (let block = from; block < to; block++) {
    let seenA = 0;
    let seenB = 0;
    for (let offset = block << BLOCK_BITS, end = offset + (1 << BLOCK_BITS); offset < end; offset += 4) {
      const bytes = view.getInt32(offset, true);
      const low = (bytes & 0xffff) << 1;
      const high = (bytes >>> 16) << 1;
      const halfA = ((a << 2) | STARTS_A) & (PAIRS[low] as number);
      const halfB = ((b << 2) | STARTS_B) & (PAIRS[low + 1] as number);
      a = ((halfA << 2) | STARTS_A) & (PAIRS[high] as number);
      b = ((halfB << 2) | STARTS_B) & (PAIRS[high + 1] as number);
      seenA |= halfA | a;
      seenB |= halfB | b;
    }
    marks[block] =
      any(seenA & RUN_ENDS) |
      (any(seenB & NUMBER_ENDS) << 1) |
      (any(seenB & QUOTED_PRINTABLE_ENDS) << 2) |
      (any(seenB & PUNYCODE_ENDS) << 3) |
      (any(seenB & MARKUP_ENDS) << 4);
    markState[0] = a;
    markState[1] = b;
  }
}

/** Many short calls let the optimised loop take over sooner than one long call does. */
const BLOCKS_A_CALL = 256;

export class EscapeMap {
  readonly text: Buffer;
  /** For each block, the groups with a sign that ends in it. The first and last blocks count as having all. */
  readonly #marks: Uint8Array;

  constructor(text: Buffer) {
    this.text = text;
    const blocks = text.length >> BLOCK_BITS;
    this.#marks = Buffer.allocUnsafe(blocks + 1).fill(0xff);
    if (blocks < 4 || (!hasPairs && text.length < SHORT_TEXT)) return;
    if (!hasPairs) fillPairs();
    const view = new DataView(text.buffer, text.byteOffset, text.length);
    markState.fill(0);
    for (let from = 0; from < blocks; from += BLOCKS_A_CALL) {
      mark(view, this.#marks, from, Math.min(blocks, from + BLOCKS_A_CALL));
    }
    this.#marks[0] = 0xff;
  }

  /** An offset, from `from` on, before which no sign of the group starts. */
  skip({ flag }: Signs, from: number): number {
    const marks = this.#marks;
    const last = marks.length - 1;
    let block = from >> BLOCK_BITS;
    while (block < last && ((marks[block] as number) & flag) === 0) block++;
    const start = (block << BLOCK_BITS) - LEAD_IN;
    return Math.max(from, start);
  }

  /** The offset of the last byte of the group's next sign, or -1. The search starts as if a line break came before. */
  next(signs: Signs, from: number): number {
    const { text } = this;
    const { classes, first, last } = signs;
    let bits = first & (classes[0x0a] as number);
    for (let offset = from; offset < text.length; ) {
      const start = this.skip(signs, offset);
      if (start > offset) bits = 0;
      const end = Math.min(text.length, ((start + LEAD_IN) | 31) + 1);
      for (offset = start; offset < end; offset++) {
        bits = ((bits << 1) | first) & (classes[text[offset] as number] as number);
        if ((bits & last) !== 0) return offset;
      }
    }
    return -1;
  }
}
