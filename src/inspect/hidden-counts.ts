import { count } from '../report/words.ts';
import { HIDDEN_KINDS, type HiddenKind, KIND_ORDER } from './hidden-kinds.ts';

export type HiddenCounts = Partial<Record<HiddenKind, number>>;

export function addHiddenCounts(total: HiddenCounts, collected?: { hiddenCounts?: HiddenCounts }): void {
  for (const [kind, amount] of Object.entries(collected?.hiddenCounts ?? {}) as [HiddenKind, number][])
    total[kind] = (total[kind] ?? 0) + amount;
}

export function countKinds(items: readonly { kind: HiddenKind }[]): HiddenCounts {
  const counts: HiddenCounts = {};
  for (const { kind } of items) counts[kind] = (counts[kind] ?? 0) + 1;
  return counts;
}

/** "1 comment", "1,200 properties". */
export function countOf(kind: HiddenKind, amount: number): string {
  return amount === 1 ? `1 ${HIDDEN_KINDS[kind].one}` : count(amount, HIDDEN_KINDS[kind].many);
}

/** The entry under "Not asked" for a scan that met hidden content, if it did. */
export function describeHiddenCounts(counts: HiddenCounts): string[] {
  const parts = KIND_ORDER.flatMap((kind) => (counts[kind] ? countOf(kind, counts[kind]) : []));
  return parts.length > 0 ? [`hidden content (${parts.join(', ')}), which "leak-sweep inspect" shows`] : [];
}
