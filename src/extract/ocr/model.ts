// Reads a Tesseract model (.traineddata). The layout is that of the Serialize methods in Tesseract 5's src/lstm.

/** Rows of 8-bit weights, each followed by its bias. */
export interface Weights {
  rows: number;
  columns: number;
  bytes: Uint8Array;
  /** For each row, what turns its weights into real numbers. */
  scales: number[];
}

export interface Model {
  /** The height at which it reads a line, in pixels. */
  height: number;
  /** The weights of each layer that has some. An LSTM layer has four sets. */
  layers: Weights[][];
  /** The code that stands for no character. */
  blank: number;
  /** Characters by their codes, joined with commas. Those of Han, Hangul and the Indic scripts have several. */
  characters: Map<string, string>;
}

/** Positions in the table of components with which the file begins. */
const COMPONENT = { network: 17, characters: 21, codes: 22 };
/** The layers of every published model, in the order in which they are stored. Only their sizes differ. */
const ARRANGEMENT = 'Input Convolve Tanh Maxpool XYTranspose SummLSTM LSTM RTLReversed LSTM LSTM Softmax';
const HAS_LEARNING_RATES = 64;
const HAS_INTEGER_WEIGHTS = 1;
/** Every character set begins with the space and two marks that only training uses. */
const SPECIAL_CHARACTERS = [' ', '', ''];

class Cursor {
  readonly #bytes: Buffer;
  #at: number;

  constructor(file: Buffer, component: number) {
    this.#bytes = file;
    this.#at = Number(file.readBigInt64LE(4 + 8 * component));
  }

  take(length: number): Buffer {
    this.#at += length;
    return this.#bytes.subarray(this.#at - length, this.#at);
  }

  integer(): number {
    return this.take(4).readInt32LE();
  }

  string(): string {
    return this.take(this.integer()).toString();
  }

  line(): string {
    return this.take(this.#bytes.indexOf('\n', this.#at) + 1 - this.#at).toString();
  }

  /** A count, and then so many items. */
  list<Item>(read: () => Item): Item[] {
    return Array.from({ length: this.integer() }, read);
  }
}

interface Layer {
  type: string;
  /** Its own numbers: the shape of the input, the size of a window. */
  sizes: number[];
  weights: Weights[];
}

/** For each type of layer, how many numbers and how many sets of weights it stores. Any other type holds layers. */
const CONTENTS: Record<string, [sizes: number, weights: number]> = {
  Input: [5, 0],
  Convolve: [2, 0],
  Maxpool: [2, 0],
  Tanh: [0, 1],
  Softmax: [0, 1],
  LSTM: [1, 4],
  SummLSTM: [1, 4],
};

export function parseModel(file: Buffer): Model {
  const cursor = new Cursor(file, COMPONENT.network);
  const all = readLayers(cursor).filter(({ type }) => type !== 'Series');
  if (all.map(({ type }) => type).join(' ') !== ARRANGEMENT) throw new Error('the OCR model has unknown layers');
  // Its description, its training flags and two counts of iterations come before the blank.
  cursor.string();
  cursor.take(12);
  return {
    height: all[0]?.sizes[1] as number,
    layers: all.map(({ weights }) => weights).filter((weights) => weights.length > 0),
    blank: cursor.integer(),
    characters: readCharacters(file),
  };
}

function readLayers(cursor: Cursor): Layer[] {
  cursor.take(1);
  const type = cursor.string();
  // Two bytes of training state come before the flags, and three sizes and a name after them.
  const flags = cursor.take(18).readInt32LE(2);
  cursor.string();
  const [sizeCount, weightCount] = CONTENTS[type] ?? [0, 0];
  const sizes = Array.from({ length: sizeCount }, () => cursor.integer());
  const layer = { type, sizes, weights: Array.from({ length: weightCount }, () => readWeights(cursor)) };
  if (CONTENTS[type]) return [layer];
  const inner = cursor.list(() => readLayers(cursor)).flat();
  if (flags & HAS_LEARNING_RATES) cursor.list(() => cursor.take(4));
  return [layer, ...inner];
}

function readWeights(cursor: Cursor): Weights {
  if (!(cursor.take(1).readUInt8() & HAS_INTEGER_WEIGHTS)) throw new Error('the OCR model has no integer weights');
  const [rows, rowLength] = [cursor.integer(), cursor.integer()];
  cursor.take(1);
  const bytes = cursor.take(rows * rowLength);
  return { rows, columns: rowLength - 1, bytes, scales: cursor.list(() => cursor.take(8).readDoubleLE()) };
}

function readCharacters(file: Buffer): Map<string, string> {
  const table = new Cursor(file, COMPONENT.characters);
  const texts = Array.from({ length: Number(table.line()) }, () => table.line().split(' ')[0] as string);
  texts.splice(0, SPECIAL_CHARACTERS.length, ...SPECIAL_CHARACTERS);
  const cursor = new Cursor(file, COMPONENT.codes);
  const entries = cursor.list(() => ({
    isNormalised: cursor.take(1).readUInt8() !== 0,
    codes: cursor.list(() => cursor.integer()).join(),
  }));
  const characters = new Map<string, string>();
  // Characters that share their codes, such as two kinds of quotation mark, are read as the normalised one.
  for (const [index, { isNormalised, codes }] of entries.entries())
    if (isNormalised || !characters.has(codes)) characters.set(codes, texts[index] ?? '');
  return characters;
}
