import type { ChildPiece, GapPiece } from '../types.ts';

/** One way to read a text: as it stands, or with layers of markup or encoding taken off. */
export interface View {
  kind: 'view';
  /** Valid UTF-8. */
  text: Buffer;
  /** The layers taken off, outermost first. */
  via: readonly string[];
  /** The offset in the original text that an offset in this view comes from. */
  origin(offset: number): number;
}

export type Discovery = View | { kind: 'embedded'; offset: number; piece: ChildPiece | GapPiece; isGuess: boolean };

export function* viewsOf(text: Buffer, _isFile: (head: Buffer) => boolean): Iterable<Discovery> {
  yield { kind: 'view', text, via: [], origin: (offset) => offset };
}
