import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { markerOf } from '../../controls/markers.ts';
import { byteTable } from '../../extract/decode/layer.ts';
import { characterStart } from '../../io/utf8.ts';

/** A flat folder of pieces for one external engine, each small enough for it to read as one chunk. */
export interface Tree {
  folder: string;
  pieceBytes: number;
}

/** The part of a text that a piece holds. */
export interface Segment {
  key: string;
  /** Where it starts in the piece, and in the text. */
  at: number;
  from: number;
  length: number;
  /** How much of its start the previous piece holds too, and how much of its end the next. */
  shared: [start: number, end: number];
}

export interface Piece {
  id: string;
  file: string;
  size: number;
  segments: Segment[];
}

/** Engines guess a file's type from this many bytes, and skip many types. So every piece starts with padding. */
const HEAD_BYTES = 1024;
/** Follows each text, so that a `password:` or other keyword at its end is not joined with the next text. */
const SEPARATOR = `\n${'~'.repeat(62)}\n`;
const MARKER_BYTES = 64;
const PADDING = Buffer.alloc(HEAD_BYTES, SEPARATOR.slice(1));

/** How much text a piece can hold. */
export function roomIn({ pieceBytes }: Tree): number {
  return pieceBytes - HEAD_BYTES - SEPARATOR.length - MARKER_BYTES;
}

/** No shorter match is lost at a cut. It is what TruffleHog allows itself; Gitleaks allows nothing. */
const OVERLAP = 3072;
const KEY_HEADER = '-----BEGIN';
const IN_TOKEN = byteTable(/[\w.+/=-]/);

/**
 * Where in a full piece's text the next piece starts. Credentials longer than the overlap are PEM keys and unbroken
 * tokens, so it starts earlier to take in one that the cut may have split. It always advances by about an eighth.
 */
function resumeAt(part: Buffer): number {
  const least = part.length >> 3;
  let start = part.length;
  while (start > least && IN_TOKEN[part[start - 1] as number] === 1) start--;
  if (start === least) start = part.length;
  const header = part.lastIndexOf(KEY_HEADER, part.length - OVERLAP);
  // A little of what precedes it, such as its label, goes with it.
  return characterStart(
    part,
    Math.min(part.length - OVERLAP, start - 100, header > least ? header - 100 : part.length),
  );
}

const IGNORE_COMMENT = Buffer.from('trufflehog:ignore');

/** A copy of equal length without control characters, which make a file binary, and without TruffleHog's ignore comment. */
export function sanitised(text: Buffer): Buffer {
  const copy = Buffer.from(text);
  for (let offset = 0; offset < copy.length; offset++) {
    const byte = copy[offset] as number;
    if (byte < 0x20 && byte !== 0x0a && byte !== 0x09 && byte !== 0x0d) copy[offset] = 0x20;
  }
  for (let at = copy.indexOf(IGNORE_COMMENT); at >= 0; at = copy.indexOf(IGNORE_COMMENT, at))
    copy.write(' ', at + IGNORE_COMMENT.indexOf(':'));
  return copy;
}

/** Packs short texts together and cuts long ones. A piece is: marker, padding, texts with a separator after each, marker. */
export class PieceWriter {
  readonly pieces: Piece[] = [];
  readonly #tree: Tree;
  readonly #nonce: string;
  readonly #name: string;
  readonly #bytes: Buffer;
  #size = HEAD_BYTES;
  #segments: Segment[] = [];
  #suffix = '';

  /** `name` is made of digits and dashes, and no other writer to this tree has it. */
  constructor(tree: Tree, nonce: string, name: string) {
    this.#tree = tree;
    this.#nonce = nonce;
    this.#name = name;
    this.#bytes = Buffer.allocUnsafe(tree.pieceBytes);
  }

  add(key: string, text: Buffer, suffix: string): void {
    const room = roomIn(this.#tree);
    if (suffix !== this.#suffix || this.#size - HEAD_BYTES + text.length > room) this.flush();
    this.#suffix = suffix;
    for (let from = 0, before = 0; ; ) {
      const to = characterStart(text, from + room);
      const part = text.subarray(from, to);
      const isCut = to < text.length;
      const after = isCut ? part.length - resumeAt(part) : 0;
      this.#segments.push({ key, at: this.#size, from, length: part.length, shared: [before, after] });
      this.#size += part.copy(this.#bytes, this.#size);
      this.#size += this.#bytes.write(SEPARATOR, this.#size, 'latin1');
      // A rule for private keys would run from this header to one in the next text.
      if (isCut || part.includes(KEY_HEADER)) this.flush();
      if (!isCut) return;
      [from, before] = [to - after, after];
    }
  }

  /** Ends the piece in hand. */
  flush(): void {
    if (this.#segments.length === 0) return;
    const id = `${this.#name}-${this.pieces.length}`;
    const file = id + this.#suffix;
    PADDING.copy(this.#bytes);
    this.#bytes.write(`${markerOf(this.#nonce, id, 'H')}\n`, 'latin1');
    const size = this.#size + this.#bytes.write(`${markerOf(this.#nonce, id, 'T')}\n`, this.#size, 'latin1');
    writeFileSync(join(this.#tree.folder, file), this.#bytes.subarray(0, size), { mode: 0o600 });
    this.pieces.push({ id, file, size, segments: this.#segments });
    this.#segments = [];
    this.#size = HEAD_BYTES;
  }
}
