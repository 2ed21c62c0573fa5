import type { Sink } from '../extract/sink.ts';
import type { Rule } from '../registry/rule.ts';
import { countKinds, type HiddenCounts } from './hidden-counts.ts';
import { HiddenItems, textOf } from './hidden-items.ts';
import { DRAFT_KINDS } from './hidden-kinds.ts';
import type { FileInventory, InventorySettings } from './inventory.ts';

export type CollectSettings = InventorySettings;

/** What one task gathered beside its findings. */
export interface Collected {
  /** For a scan: the hidden content that no rule asked about. */
  hiddenCounts?: HiddenCounts;
  /** For `inspect`. */
  inventory?: FileInventory;
  /** From the samples: what the collector's controls brought back. */
  observed?: string[];
}

export interface Collector {
  /** Passes everything on to the sink that it wraps. */
  sink: Sink;
  /** Call it once the file has been read. */
  finish(): Promise<Collected | undefined>;
}

/** For a scan: hidden content is a finding where a rule says so, and otherwise it is counted. */
function watchHiddenContent(inner: Sink, isFinding: boolean): Collector {
  const hidden = new HiddenItems(DRAFT_KINDS);
  return {
    sink: {
      ...inner,
      text(view, piece, trail) {
        if (view.via.length === 0) hidden.addText(view.text, piece, trail);
        return inner.text(view, piece, trail);
      },
      picture(piece, trail) {
        hidden.addPlace(trail);
        return inner.picture?.(piece, trail);
      },
      used(id, trail) {
        hidden.addPlace(trail);
        inner.used(id, trail);
      },
    },
    async finish() {
      const { items } = hidden;
      if (!isFinding) return items.length > 0 ? { hiddenCounts: countKinds(items) } : undefined;
      for (const item of items) {
        const { outer, label: place, kind: placeKind } = item;
        await inner.finding({ kind: 'finding', rule: 'hidden-content', place, placeKind, text: textOf(item) }, outer);
      }
      return undefined;
    },
  };
}

/** Prepares one thread. The function that comes back wraps the sink of one file. */
export async function createCollector({
  rules,
  collect,
}: {
  rules: readonly Rule[];
  collect?: CollectSettings;
}): Promise<(sink: Sink) => Collector> {
  if (!collect) {
    const isFinding = rules.some(({ hidden }) => hidden !== undefined);
    return (sink) => watchHiddenContent(sink, isFinding);
  }
  const { takeInventory } = await import('./inventory.ts');
  return (inner) => {
    const { sink, finish } = takeInventory(inner, collect);
    return { sink, finish: async () => ({ inventory: finish() }) };
  };
}
