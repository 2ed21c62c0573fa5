import type { Sink } from '../extract/driver.ts';
import { isSeen, kindOf, type PlaceKind } from '../extract/places.ts';

export interface CollectSettings {
  kinds: readonly PlaceKind[];
}

/** What one task gathered beside its findings. */
export interface Collected {
  hiddenKinds: PlaceKind[];
}

/** Wraps a task's sink, so that it also notes which kinds of hidden content pass through it. */
export function createCollector({ kinds }: CollectSettings): (sink: Sink, result: { collected?: Collected }) => Sink {
  return (sink, result) => ({
    ...sink,
    text(view, piece, trail) {
      const kind = kindOf([...trail, { label: '', kind: piece.placeKind }]);
      result.collected ??= { hiddenKinds: [] };
      if (!isSeen(kind) && kinds.includes(kind)) result.collected.hiddenKinds.push(kind);
      return sink.text(view, piece, trail);
    },
  });
}
