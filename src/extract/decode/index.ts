import type { ChildPiece, GapPiece } from '../types.ts';
import { decodeLayer } from './decode-layer.ts';
import type { Decoded } from './encoded.ts';
import { BACKSLASHES, CSS_ESCAPES, PUNYCODE, QUOTED_PRINTABLE } from './escapes.ts';
import { EscapeMap } from './find-escapes.ts';
import { MOJIBAKE, OVERSTRIKE } from './garbled.ts';
import { type Layer, NEWLINE } from './layer.ts';
import { MARKUP } from './markup.ts';
import { decodeNumbers } from './numbers.ts';
import { decodeRuns } from './runs.ts';
import { type View, ViewBuilder } from './view.ts';

export type { View };

/** A file encoded within a text, or the place where decoding had to stop. */
export interface Embedded {
  kind: 'embedded';
  offset: number;
  piece: ChildPiece | GapPiece;
  /** Nothing but its first bytes says that it is a file, so that being unreadable shows only that it was none. */
  isGuess: boolean;
}

/** Independent layers come off in this order. An earlier one is tried again only where a later one reveals its escapes. */
const LAYERS: readonly Layer[] = [QUOTED_PRINTABLE, MARKUP, BACKSLASHES, CSS_ESCAPES, PUNYCODE, OVERSTRIKE, MOJIBAKE];

const MAX_LAYERS = 16;
/** All the views of a text together may be this many times its size. */
const MAX_GROWTH = 64;

const TOO_DEEP: GapPiece = {
  kind: 'gap',
  reason: 'limit-reached',
  detail: 'its escapes are nested too deep',
  remedy: 'Remove or decode the escaped text.',
};

/** A run shows in several views, whole in one and perhaps cut by an escape in another. The longest counts. */
type Longest = Map<string, { size: number; file?: Embedded }>;

/** Collects what the runs of one view hold: their text as a further view, and their files. */
class DecodedRuns implements Decoded {
  runSize = 0;
  asked = 0;
  readonly builder: ViewBuilder;
  /** How many times the view is decoded already. */
  readonly depth: number;
  readonly #view: View;
  readonly #exploration: Exploration;

  constructor(view: View, exploration: Exploration) {
    this.builder = new ViewBuilder(view);
    this.depth = view.via.filter((layer) => layer === 'base64').length;
    this.#view = view;
    this.#exploration = exploration;
  }

  isFile(head: Buffer): boolean {
    this.asked++;
    return this.#exploration.isFile(head);
  }

  text(bytes: Buffer, at: number): void {
    if (!this.#isNew(`text ${bytes.length}`, at)) return;
    this.builder.add(bytes, 0, bytes.length, at);
    this.builder.add(NEWLINE, 0, 1, at);
  }

  file(piece: ChildPiece, at: number, isGuess: boolean): void {
    this.#isNew('file', at, { kind: 'embedded', offset: this.#view.origin(at), piece, isGuess });
  }

  #isNew(kind: string, at: number, file?: Embedded): boolean {
    this.asked++;
    const { longest } = this.#exploration;
    const key = `${kind} ${this.depth} ${this.#view.origin(at)}`;
    if ((longest.get(key)?.size ?? 0) >= this.runSize) return false;
    longest.set(key, { size: this.runSize, file });
    return true;
  }
}

interface Exploration {
  isFile: (head: Buffer) => boolean;
  longest: Longest;
  /** How many more bytes of views there may be. */
  room: number;
  stoppedAt?: number;
}

function* explore(view: View, exploration: Exploration, after = -1, revealed: readonly number[] = []): Iterable<View> {
  exploration.room -= view.text.length;
  if (view.via.length > MAX_LAYERS || exploration.room < 0) {
    exploration.stoppedAt ??= view.origin(0);
    return;
  }
  yield view;
  const escapeMap = new EscapeMap(view.text);
  for (let index = revealed.length > 0 ? 0 : after + 1; index < LAYERS.length; index++) {
    const decoded = decodeLayer(view, escapeMap, LAYERS[index] as Layer, index > after ? undefined : revealed);
    if (decoded) yield* explore(decoded.view, exploration, index, decoded.revealed);
  }
  const decodedRuns = new DecodedRuns(view, exploration);
  decodeRuns(escapeMap, decodedRuns);
  if (view.via.length === decodedRuns.depth) decodeNumbers(escapeMap, decodedRuns);
  // Three bytes take at least four characters.
  if (decodedRuns.builder.size > 0) yield* explore(decodedRuns.builder.finish('base64', 4 / 3), exploration);
}

/** Every way to read a text, itself first, and then the files encoded in it. */
export function* viewsOf(text: Buffer, isFile: (head: Buffer) => boolean): Iterable<View | Embedded> {
  const exploration: Exploration = {
    isFile,
    longest: new Map(),
    room: MAX_GROWTH * text.length + (1 << 20),
    stoppedAt: undefined,
  };
  yield* explore({ kind: 'view', text, via: [], origin: (offset) => offset }, exploration);
  const { longest, stoppedAt } = exploration;
  for (const { file } of longest.values()) if (file) yield file;
  if (stoppedAt !== undefined) yield { kind: 'embedded', offset: stoppedAt, piece: TOO_DEEP, isGuess: false };
}
