import { core } from './core.ts';
import type { Name, XRef } from './core-types.ts';
import { CommentLexer } from './syntax.ts';

const [WHITE, DELIMITER] = [1, 2];
const CLASSES = new Uint8Array(256);
for (const character of '\0\t\n\f\r ') CLASSES[character.charCodeAt(0)] = WHITE;
for (const character of '()<>[]{}/%') CLASSES[character.charCodeAt(0)] = DELIMITER;

const code = (character: string): number => character.charCodeAt(0);
const [OPEN, CLOSE, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY] = [code('('), code(')'), code('\\'), code('['), code(']')];
const [OPEN_HEX, CLOSE_HEX, SLASH, HASH] = [code('<'), code('>'), code('/'), code('#')];
const HEX = Int8Array.from(CLASSES, (_, byte) => '0123456789abcdef'.indexOf(String.fromCharCode(byte).toLowerCase()));
const [ZERO, NINE, MINUS, POINT] = [code('0'), code('9'), code('-'), code('.')];

/** The standard operators, by their one to three bytes read as a number. `BI` opens a picture, and is left out. */
const OPERATORS = new Map(
  Object.entries(core.EvaluatorPreprocessor.opMap)
    .filter(([operator, definition]) => definition && operator !== 'BI')
    .map(([operator]) => [Buffer.from(operator).readUIntBE(0, operator.length), operator]),
);
const LONGEST_OPERATOR = 3;

/** The parser looks ahead, which would take it past the end of an inline picture. */
class PictureLexer extends core.Lexer {
  #reachedData = false;

  override getObj(): unknown {
    if (this.#reachedData) return core.EOF;
    const token = super.getObj();
    this.#reachedData = token instanceof core.Cmd && token.cmd === 'ID';
    return token;
  }
}

/**
 * Splits a content stream into operations. Operators, numbers, arrays, and names and strings without escapes make up
 * nearly all of one and are read here, several times faster than pdf.js does; the rest is left to its lexer. A
 * dictionary comes as a flat array.
 */
export class Operations {
  /** Those of the operator last returned; at the end, any that were left over. */
  operands: unknown[] = [];
  readonly #bytes: Uint8Array;
  readonly #text: string;
  readonly #lexer: CommentLexer;
  readonly #xref: XRef;
  #at = 0;

  constructor(content: Buffer, xref: XRef) {
    this.#bytes = new Uint8Array(content);
    this.#text = content.toString('latin1');
    this.#lexer = new CommentLexer(new core.Stream(this.#bytes), core.EvaluatorPreprocessor.opMap);
    this.#xref = xref;
  }

  get comments(): readonly string[] {
    return this.#lexer.comments;
  }

  /** The next operator, or nothing at the end. */
  next(): string | undefined {
    const bytes = this.#bytes;
    const outer: unknown[][] = [];
    let values: unknown[] = [];
    this.operands = values;
    while (this.#at < bytes.length) {
      const byte = bytes[this.#at] as number;
      let nesting = byte === OPEN_ARRAY ? 1 : byte === CLOSE_ARRAY ? -1 : 0;
      if (nesting || CLASSES[byte] === WHITE) this.#at++;
      else if (this.#plainOperand(byte, values)) continue;
      else {
        const operator = outer.length === 0 && this.#plainOperator();
        if (operator) return operator;
        const token = this.#token();
        if (token === core.EOF) break;
        if (!(token instanceof core.Cmd)) values.push(token);
        else if (token.cmd === '<<' || token.cmd === '[') nesting = 1;
        else if (token.cmd === '>>' || token.cmd === ']') nesting = -1;
        else if (outer.length) values.push(token);
        else if (token.cmd === 'BI') return this.#picture();
        else return token.cmd;
      }
      if (nesting < 0) values = outer.pop() ?? values;
      else if (nesting > 0) {
        const inner: unknown[] = [];
        values.push(inner);
        outer.push(values);
        values = inner;
      }
    }
    if (outer.length) throw new Error('an array is left open');
    return undefined;
  }

  /** Each `#plain` method takes the next token if it is of the simple kind, and otherwise leaves it. */
  #plainOperand(first: number, values: unknown[]): boolean {
    if (first === OPEN) return this.#plainString(values);
    if (first === OPEN_HEX) return this.#plainHex(values);
    return first === SLASH ? this.#plainName(values) : this.#plainNumber(values);
  }

  #plainOperator(): string | undefined {
    const bytes = this.#bytes;
    let end = this.#at;
    let key = 0;
    for (; CLASSES[bytes[end] ?? 0] === 0; end++) {
      if (end - this.#at === LONGEST_OPERATOR) return undefined;
      key = (key << 8) | (bytes[end] as number);
    }
    const operator = OPERATORS.get(key);
    if (operator) this.#at = end;
    return operator;
  }

  #plainName(values: unknown[]): boolean {
    const bytes = this.#bytes;
    let end = this.#at + 1;
    for (; CLASSES[bytes[end] ?? 0] === 0; end++) if (bytes[end] === HASH) return false;
    values.push(core.Name.get(this.#text.slice(this.#at + 1, end)));
    this.#at = end;
    return true;
  }

  #plainString(values: unknown[]): boolean {
    const bytes = this.#bytes;
    let end = this.#at + 1;
    for (let byte = bytes[end]; byte !== CLOSE; byte = bytes[++end]) {
      if (byte === undefined || byte === OPEN || byte === BACKSLASH) return false;
    }
    values.push(this.#text.slice(this.#at + 1, end));
    this.#at = end + 1;
    return true;
  }

  #plainHex(values: unknown[]): boolean {
    const bytes = this.#bytes;
    let codes = '';
    let at = this.#at + 1;
    for (; bytes[at] !== CLOSE_HEX; at += 2) {
      const byte = ((HEX[bytes[at] ?? 0] as number) << 4) | (HEX[bytes[at + 1] ?? 0] as number);
      if (byte < 0) return false;
      codes += String.fromCharCode(byte);
    }
    values.push(codes);
    this.#at = at + 1;
    return true;
  }

  #plainNumber(values: unknown[]): boolean {
    const bytes = this.#bytes;
    const negative = bytes[this.#at] === MINUS;
    let at = negative ? this.#at + 1 : this.#at;
    const first = at;
    let value = 0;
    let divisor = 0;
    let byte = bytes[at] ?? 0;
    for (; (byte >= ZERO && byte <= NINE) || (byte === POINT && !divisor); byte = bytes[++at] ?? 0) {
      if (byte === POINT) divisor = 1;
      else {
        value = value * 10 + byte - ZERO;
        divisor *= 10;
      }
    }
    if (at === first || !CLASSES[byte]) return false;
    if (divisor) value /= divisor;
    values.push(negative ? -value : value);
    this.#at = at;
    return true;
  }

  #token(): unknown {
    const lexer = this.#lexer;
    lexer.stream.pos = this.#at;
    lexer.nextChar();
    const token = lexer.getObj();
    this.#at = lexer.stream.pos - (lexer.currentChar < 0 ? 0 : 1);
    return token;
  }

  #picture(): string {
    const { stream } = this.#lexer;
    stream.pos = this.#at - 'BI'.length;
    const lexer = new PictureLexer(stream, core.EvaluatorPreprocessor.opMap);
    this.operands.push(new core.Parser({ lexer, xref: this.#xref }).getObj());
    this.#at = stream.pos;
    return 'EI';
  }
}

/** The value after a key in a dictionary that came as a flat array. */
export function entryOf(flat: readonly unknown[], key: string): unknown {
  const index = flat.findIndex((item) => (item as Name | null)?.name === key);
  return index < 0 ? undefined : flat[index + 1];
}
