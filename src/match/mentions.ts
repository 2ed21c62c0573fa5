// Follows a text's mentions in order, since who a surname alone means depends on who was named before it.
import { BARRIER } from '../extract/text-builder.ts';
import type { Mention } from './conditions/mention.ts';
import { FORMS, isWholeForm } from './forms.ts';
import type { Hit } from './needle.ts';

const BARRIER_BYTES = Buffer.from(BARRIER);

const inOrder = (a: Mention, b: Mention): number =>
  a.start - b.start || b.end - a.end || FORMS.indexOf(a.form) - FORMS.indexOf(b.form);

/** The mentions that count. What a text has said of a name holds until a barrier, where an unrelated text begins. */
export function followMentions(text: Buffer, mentions: Mention[]): Hit[] {
  const hits: Hit[] = [];
  /** By rule: whom the text last named in full, the listed person or somebody else with that surname. */
  const lastNamed = new Map<number, { isListed: boolean; word: string; end: number }>();
  const hasDependent = mentions.some(({ strength }) => strength !== 'match');
  let barrier = -1;
  for (const { strength, needle, form, start, end } of mentions.sort(inOrder)) {
    if (hasDependent && start > barrier) {
      lastNamed.clear();
      const next = text.indexOf(BARRIER_BYTES, start);
      barrier = next < 0 ? text.length : next;
    }
    const { rule, name, symbols } = needle;
    const last = lastNamed.get(rule);
    if (strength === 'other-person') {
      if (!last?.isListed || last.end < end) lastNamed.set(rule, { isListed: false, word: symbols, end });
      continue;
    }
    if (strength === 'weak' && !last?.isListed) continue;
    if (
      strength === 'bare' &&
      last?.isListed === false &&
      (last.word.startsWith(symbols) || symbols.startsWith(last.word))
    )
      continue;
    if (
      strength !== 'weak' &&
      (strength === 'match' ? isWholeForm(form) || needle.person || form === 'shortened' : form === 'title-and-surname')
    )
      lastNamed.set(rule, { isListed: true, word: symbols, end });
    hits.push({ rule, form, name, start, end });
  }
  return hits;
}
