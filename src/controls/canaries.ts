import { FORMATS } from '../extract/formats/index.ts';
import { OCR } from '../extract/ocr/index.ts';
import type { Format } from '../extract/types.ts';
import type { Controls } from '../results/report.ts';
import { tally } from './tally.ts';

/** All that turns bytes into text, and so has a canary. */
export const READERS: readonly Pick<Format, 'id' | 'canary'>[] = [...FORMATS, OCR];

/** `recovered` gives, by reader, the locations in its canary document at which the phrase was found. */
export function checkCanaries(
  controls: Controls,
  used: ReadonlySet<string>,
  recovered: ReadonlyMap<string, readonly string[]>,
): void {
  for (const { id, canary } of READERS) {
    if (!used.has(id)) continue;
    for (const place of canary.at) {
      const isFound = recovered.get(id)?.some((location) => location.includes(place)) ?? false;
      tally(
        controls,
        1,
        Number(isFound),
        () => `the ${id} extractor did not recover its canary${place && ` (${place})`}`,
      );
    }
  }
}
