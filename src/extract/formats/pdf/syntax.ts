import { isUtf8 } from 'node:buffer';
import { core, isDict, isStream } from './core.ts';
import type { Dict, Lexer, PdfStream } from './core-types.ts';

const [NUL, LINE_FEED, RETURN, SPACE, PERCENT] = [0, 10, 13, 32, 37];
const isWhite = (byte: number): boolean => byte === SPACE || byte === NUL || (byte >= 9 && byte <= RETURN);

/** A lexer that keeps the comments which pdf.js drops. */
export class CommentLexer extends core.Lexer implements Lexer {
  readonly comments: string[] = [];

  constructor(stream: PdfStream, operators?: unknown) {
    super(stream, operators);
  }

  override getObj(): unknown {
    for (let byte = this.currentChar; ; ) {
      while (isWhite(byte)) byte = this.nextChar();
      if (byte !== PERCENT) return super.getObj();
      let comment = '';
      for (byte = this.nextChar(); byte >= 0 && byte !== LINE_FEED && byte !== RETURN; byte = this.nextChar()) {
        comment += String.fromCharCode(byte);
      }
      this.comments.push(comment);
    }
  }
}

const PLAIN = /^[ -~\t\r\n]*$/;
const CONTROL = /[^ -\uffff\t\r\n]/;
const PRINTABLE_RUNS = /[ -~]{8,}/g;

/** The text of a string, name or comment, given as one character a byte. */
export function textOf(raw: string): string {
  if (PLAIN.test(raw)) return raw;
  if (/^(\xfe\xff|\xff\xfe|\xef\xbb\xbf)/.test(raw)) return core.stringToPDFString(raw, true);
  const bytes = Buffer.from(raw, 'latin1');
  // Producers write UTF-8 and UTF-16 with no mark, though the specification has no place for that.
  if (isUtf8(bytes)) return bytes.toString().replaceAll('\0', '');
  // Digests and colour tables would spell short names by chance.
  const controls = raw.split(CONTROL).length - 1;
  if (controls * 20 > raw.length) return raw.match(PRINTABLE_RUNS)?.join('\n') ?? '';
  return core.stringToPDFString(raw, true);
}

type Visitor = (raw: string, key: string, isName: boolean, owner?: Dict) => void;

/** Calls back with every string, name and key written in a value, and the key and dictionary that it stands under. */
export function visitTexts(value: unknown, visit: Visitor, key = '', owner?: Dict): void {
  if (typeof value === 'string') visit(value, key, false, owner);
  else if (typeof value !== 'object' || value === null) return;
  else if (value instanceof core.Name) visit(value.name, key, true, owner);
  else if (value instanceof core.Cmd) visit(value.cmd, key, true, owner);
  else if (Array.isArray(value)) for (const item of value) visitTexts(item, visit, key, owner);
  else if (isStream(value)) visitTexts(value.dict, visit, key);
  else if (isDict(value)) {
    for (const [innerKey, item] of value.getRawEntries()) {
      visit(innerKey, innerKey, true, value);
      visitTexts(item, visit, innerKey, value);
    }
  }
}
