// Settles the hits of one text that overlap.
import { FORMS, isWholeForm } from './forms.ts';
import type { Hit } from './needle.ts';

const isPunctuation = (byte = 0): boolean => /[^A-Za-z\d\x80-\xff]/.test(String.fromCharCode(byte));
const rankOf = ({ form }: Hit): number => (form ? FORMS.indexOf(form) : 0);
const inOrder = (a: Hit, b: Hit): number =>
  a.start - b.start || b.end - a.end || rankOf(a) - rankOf(b) || a.rule - b.rule;
const isDerived = ({ form }: Hit): boolean => form !== undefined && !isWholeForm(form);

function withoutExcepted(text: Buffer, hits: Hit[], exceptions: Hit[]): Hit[] {
  exceptions.sort(inOrder);
  const exceptedUntil = new Map<number, number>();
  let passed = 0;
  return hits.filter((hit) => {
    // A phrase is found from its first letter to its last, and a pattern's match may have punctuation around that.
    let { start, end } = hit;
    while (start < end && isPunctuation(text[start])) start++;
    while (end > start && isPunctuation(text[end - 1])) end--;
    for (let next = exceptions[passed]; next && next.start <= start; next = exceptions[++passed]) {
      exceptedUntil.set(next.rule, Math.max(next.end, exceptedUntil.get(next.rule) ?? 0));
    }
    return end > (exceptedUntil.get(hit.rule) ?? 0);
  });
}

/** With Orvo Labs and Orvo Foods both listed, the "Orvo" of "Orvo Labs" is no mention of Orvo Foods. */
function withoutPartsOfOtherNames(hits: Hit[]): Hit[] {
  let widest: Hit | undefined;
  return hits.filter((hit) => {
    const isInside = widest !== undefined && hit.end <= widest.end && hit.end - hit.start < widest.end - widest.start;
    if (isInside && isDerived(hit) && hit.form !== 'part') return false;
    if (hit.form !== undefined && hit.end > (widest?.end ?? 0)) widest = hit;
    return true;
  });
}

/** Hits of one rule that overlap are one. The whole name keeps its own range, by which a waiver knows it. */
function joinedByRule(hits: Hit[]): Hit[] {
  const latest = new Map<number, Hit>();
  return hits.filter((hit) => {
    const previous = latest.get(hit.rule);
    if (!previous || hit.start >= previous.end) return latest.set(hit.rule, hit);
    if (isDerived(previous) && !isDerived(hit)) Object.assign(previous, hit);
    else if (isDerived(previous) === isDerived(hit)) previous.end = Math.max(previous.end, hit.end);
    return false;
  });
}

/** Drops the hits that lie within an excepted phrase of their rule or within another listed name, and joins the rest. */
export function settleOverlaps(text: Buffer, hits: Hit[], exceptions: Hit[]): Hit[] {
  if (hits.length === 0) return hits;
  const allowed = exceptions.length > 0 ? withoutExcepted(text, hits.sort(inOrder), exceptions) : hits.sort(inOrder);
  return withoutPartsOfOtherNames(joinedByRule(allowed).sort(inOrder));
}
