import { GapError } from '../../limits.ts';
import type { GapPiece, Piece } from '../../types.ts';

export const damage = (what: string, place?: string): GapPiece => {
  return { kind: 'gap', reason: 'malformed', detail: `${what} is damaged or cut off`, place };
};

/** Runs one step, so that damage in it costs no more than that step. */
export async function* withDamageAsGap(place: string, step: () => AsyncIterable<Piece>): AsyncIterable<Piece> {
  try {
    yield* step();
  } catch (error) {
    yield error instanceof GapError ? { ...error.gap, place } : damage('its data', place);
  }
}
