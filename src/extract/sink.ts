import type { View } from './decode/index.ts';
import type { InputAccount } from './input-account.ts';
import type { Trail } from './places.ts';
import type { FindingPiece, GapPiece, PicturePiece, TextPiece } from './types.ts';

/**
 * Where the driver delivers what it finds. An error thrown here ends the run; it never becomes a gap.
 *
 * Keep a trail's steps themselves, and word them once `extractFile` has returned: only then do they have the digests of
 * inner files and the build steps of an image's layers.
 */
export interface Sink {
  text(view: View, piece: TextPiece, trail: Trail): void | Promise<void>;
  finding(piece: FindingPiece, trail: Trail): void | Promise<void>;
  gap(piece: GapPiece, trail: Trail): void;
  /** A picture has been met, whether or not OCR is on. Its pixels are decoded once, however often `load` is called. */
  picture?(piece: PicturePiece, trail: Trail): void | Promise<void>;
  /** A reader has finished a file. When threads share the file, each account covers only that thread's share. */
  accounted?(account: InputAccount, reader: string, trail: Trail): void;
  /** A format, or OCR, is about to be relied on. */
  used(id: string, trail: Trail): void;
  /** A file with a name is about to be read. Its own texts come with this very trail. */
  opened?(name: string, trail: Trail): void | Promise<void>;
  /** This glob has left out an entry of an archive. */
  excluded?(glob: string): void;
}

/** Carries an error of the sink past the handlers that turn errors into gaps. */
export class SinkError extends Error {}

export async function deliver(send: () => void | Promise<void>): Promise<void> {
  try {
    await send();
  } catch (cause) {
    throw new SinkError('the sink failed', { cause });
  }
}

/** Runs a step of extraction, and returns the error that stopped it, if one did. */
export async function failureOf(step: () => Promise<void>): Promise<unknown> {
  try {
    return await step();
  } catch (error) {
    if (error instanceof SinkError) throw error;
    return error ?? new Error();
  }
}
