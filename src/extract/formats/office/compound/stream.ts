import type { Place } from '../../../places.ts';
import type { ExtractContext, GapPiece, Piece } from '../../../types.ts';
import type { PictureUses } from '../picture-uses.ts';

/** A stream of a compound file, as its reader sees it. */
export interface Stream {
  name: string;
  bytes: Buffer;
  /** The storage that holds it, whose label is empty at the top. */
  folder: Place;
  /** The stream itself, in an editor's words. */
  place: string;
  /** Another stream of the same storage. */
  sibling(name: string): Buffer | undefined;
  /** Where the document shows the pictures of a stream in the same storage. Its main stream is read first, and says. */
  usesIn(name: string): PictureUses;
}

export type StreamReader = (stream: Stream, context: ExtractContext) => AsyncIterable<Piece> | Iterable<Piece>;

export const ENCRYPTED: GapPiece = {
  kind: 'gap',
  reason: 'encrypted',
  detail: 'the document is encrypted',
  remedy: 'Save it without a password or rights management, and scan that.',
};
