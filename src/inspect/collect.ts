import type { Sink } from '../extract/driver.ts';
import type { Rule } from '../registry/rule.ts';
import { countKinds, type HiddenCounts } from './hidden-counts.ts';
import { HiddenItems } from './hidden-items.ts';
import { DRAFT_KINDS } from './hidden-kinds.ts';

/** Set by `inspect`, which asks for names, pictures and all hidden content. */
export interface CollectSettings {
  thumbnails: boolean;
}

/** What one task gathered beside its findings. */
export interface Collected {
  /** For a scan: the hidden content that no rule asked about. */
  hiddenCounts?: HiddenCounts;
}

export interface Collector {
  /** Passes everything on to the sink that it wraps. */
  sink: Sink;
  /** Call it once the file has been read. */
  finish(): Promise<Collected | undefined>;
}

/** Prepares one thread. The function that comes back wraps the sink of one file. */
export async function createCollector(_setup: {
  rules: readonly Rule[];
  collect?: CollectSettings;
}): Promise<(sink: Sink) => Collector> {
  const wanted = new Set(DRAFT_KINDS);
  return (inner) => {
    const hidden = new HiddenItems(wanted);
    return {
      sink: {
        ...inner,
        text(view, piece, trail) {
          if (view.via.length === 0) hidden.addText(view.text, piece, trail);
          return inner.text(view, piece, trail);
        },
      },
      async finish() {
        const { items } = hidden;
        return items.length > 0 ? { hiddenCounts: countKinds(items) } : undefined;
      },
    };
  };
}
