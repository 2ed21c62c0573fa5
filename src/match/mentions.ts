// Follows a text's mentions in order, since who a surname alone means depends on who was named before it.
import { BARRIER } from '../extract/text-builder.ts';
import type { Mention } from './conditions/mention.ts';
import { FORMS, isWholeForm } from './forms.ts';
import type { Hit } from './needle.ts';

const BARRIER_BYTES = Buffer.from(BARRIER);

/** Whom a text last named with a word of a rule: the listed person or company, or somebody else. */
interface Named {
  isListed: boolean;
  word: string;
  end: number;
}

const inOrder = (a: Mention, b: Mention): number =>
  a.start - b.start || b.end - a.end || FORMS.indexOf(a.form) - FORMS.indexOf(b.form);

function counts({ strength, needle: { symbols } }: Mention, last: Named | undefined): boolean {
  if (strength === 'weak') return last?.isListed === true;
  if (strength !== 'bare') return strength === 'match';
  // The word may be inflected, so either may begin the other.
  const isSomebodyElses = last?.isListed === false && (last.word.startsWith(symbols) || symbols.startsWith(last.word));
  return !isSomebodyElses;
}

/** Whether a mention says enough of the name that a word alone after it means the same one. */
function namesListedOne({ strength, form, needle }: Mention): boolean {
  if (strength === 'bare') return form === 'title-and-surname';
  return strength === 'match' && (isWholeForm(form) || form === 'shortened' || needle.person !== undefined);
}

/** The mentions that count. What a text has said of a name holds until a barrier, where an unrelated text begins. */
export function followMentions(text: Buffer, mentions: Mention[]): Hit[] {
  const hits: Hit[] = [];
  const lastNamed = new Map<number, Named>();
  const dependsOnOrder = mentions.some(({ strength }) => strength !== 'match');
  let barrier = -1;
  for (const mention of mentions.sort(inOrder)) {
    const { strength, needle, form, start, end } = mention;
    const { rule, name, symbols: word } = needle;
    if (dependsOnOrder && start > barrier) {
      lastNamed.clear();
      const next = text.indexOf(BARRIER_BYTES, start);
      barrier = next < 0 ? text.length : next;
    }
    const last = lastNamed.get(rule);
    const isInListedName = last?.isListed && last.end >= end;
    if (strength === 'other-person' && !isInListedName) lastNamed.set(rule, { isListed: false, word, end });
    if (!counts(mention, last)) continue;
    if (namesListedOne(mention)) lastNamed.set(rule, { isListed: true, word, end });
    hits.push({ rule, form, name, start, end });
  }
  return hits;
}
