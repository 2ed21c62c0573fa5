import type { ChildPiece, GapPiece } from '../types.ts';
import { decodeRun } from './encoded.ts';
import { BACKSLASHES, CSS_ESCAPES, PUNYCODE, QUOTED_PRINTABLE } from './escapes.ts';
import { MOJIBAKE, OVERSTRIKE } from './garbled.ts';
import { type Layer, NEWLINE, peel } from './layer.ts';
import { MARKUP } from './markup.ts';
import { decodeNumbers } from './numbers.ts';
import { forEachRun } from './runs.ts';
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

/** Every way to read a text, itself first, and then the files encoded in it. */
export function* viewsOf(text: Buffer, isFile: (head: Buffer) => boolean): Iterable<View | Embedded> {
  /** A run shows in several views, whole in one and perhaps cut by an escape in another. The longest counts. */
  const longest = new Map<string, { size: number; file?: Embedded }>();
  let room = MAX_GROWTH * text.length + (1 << 20);
  let stoppedAt: number | undefined;

  function decodeRuns(view: View): View | undefined {
    const depth = view.via.filter((layer) => layer === 'base64').length;
    let builder: ViewBuilder | undefined;
    let size = 0;
    const isNew = (kind: string, at: number, file?: Embedded): boolean => {
      const key = `${kind} ${depth} ${view.origin(at)}`;
      if ((longest.get(key)?.size ?? 0) >= size) return false;
      longest.set(key, { size, file });
      return true;
    };
    const out = {
      text(bytes: Buffer, at: number): void {
        if (!isNew(`text ${bytes.length}`, at)) return;
        builder ??= new ViewBuilder(view);
        builder.add(bytes, 0, bytes.length, at);
        builder.add(NEWLINE, 0, 1, at);
      },
      file(piece: ChildPiece, at: number, isGuess: boolean): void {
        isNew('file', at, { kind: 'embedded', offset: view.origin(at), piece, isGuess });
      },
    };
    forEachRun(view.text, (start, end) => {
      size = end - start;
      return decodeRun(view.text, start, end, isFile, out);
    });
    size = 1;
    if (view.via.length === depth) decodeNumbers(view.text, isFile, out);
    return builder?.finish('base64');
  }

  function* explore(view: View, after = -1, revealed: readonly number[] = []): Iterable<View> {
    room -= view.text.length;
    if (view.via.length > MAX_LAYERS || room < 0) {
      stoppedAt ??= view.origin(0);
      return;
    }
    yield view;
    for (const [index, layer] of LAYERS.entries()) {
      const peeled = index > after ? peel(view, layer) : revealed.length > 0 && peel(view, layer, revealed);
      if (peeled) yield* explore(peeled.view, index, peeled.revealed);
    }
    const decoded = decodeRuns(view);
    if (decoded) yield* explore(decoded);
  }

  yield* explore({ kind: 'view', text, via: [], origin: (offset) => offset });
  for (const { file } of longest.values()) if (file) yield file;
  if (stoppedAt !== undefined) yield { kind: 'embedded', offset: stoppedAt, piece: TOO_DEEP, isGuess: false };
}
