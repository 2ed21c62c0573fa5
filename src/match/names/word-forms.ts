// How one word of a name is sought when it stands alone. That depends on how much it says by itself.
import { isDescriptor, isInstitutionWord, isLegalForm, isParticle, isTradeWord } from '../../words/name-words.ts';
import { factsOf } from '../../words/words.ts';
import { UNSPACED } from '../edges.ts';
import type { Form } from '../forms.ts';
import { capitalised } from './parse-name.ts';
import { type Condition, inSentence, type Sought } from './sought.ts';
import { spellingsOf } from './spellings.ts';

const SHORTEST_RARE_WORD = 4;
const SHORTEST_STEM = 5;

export const letterCount = (word: string): number => word.replace(/[^\p{L}\p{Nd}]/gu, '').length;
export const initialOf = (word: string): string => [...word][0] ?? '';
export const isAbbreviation = (word: string): boolean => /^[\p{Lu}\d&.]{2,5}$/u.test(word) && /\p{Lu}/u.test(word);

/** A word of ordinary English or of programming. A brand that has entered the dictionary, such as Google, still is one. */
export function isOrdinary(word: string): boolean {
  // A capital inside a word, as in iOS or WordPress, makes it a name.
  if (/\p{Ll}\p{Lu}/u.test(word)) return false;
  return word.split('-').every((part) => factsOf(part).isEveryday || factsOf(part).isTechnical || isTradeWord(part));
}

/** A word that points to the name by itself: not an ordinary word, a place, or a name that many people have. */
export function isRare(word: string): boolean {
  const { isCommonName, isPlace, isGivenName, isProperNoun, isBrand } = factsOf(word);
  if (isOrdinary(word) || isCommonName || isPlace || (isGivenName && isProperNoun && !isBrand)) return false;
  // The dictionary lacks some plurals: "Integrations".
  if (/^[a-z]{6,}s$/i.test(word) && factsOf(word.slice(0, -1)).isEveryday) return false;
  if (isLegalForm(word) || isDescriptor(word) || isInstitutionWord(word) || isParticle(word)) return false;
  return /\p{L}{2}/u.test(word) && letterCount(word) >= (UNSPACED.test(word) ? 3 : SHORTEST_RARE_WORD);
}

/** A rare word in any case and with any ending. Its misspellings are found from the same entry, in misspelt.ts. */
export function rareWordForms(word: string, form: Form): Sought[] {
  const sought = spellingsOf(word).map(
    (spelling): Sought => ({ form, spelling, condition: 'rare-word', sample: spelling }),
  );
  const stem = /^(\p{Lu}\p{Ll}+[^\P{Ll}aeiouyаеиоуыэюя])[aeoyаеияь]$/u.exec(capitalised(word))?.[1] ?? '';
  if (stem.length < SHORTEST_STEM) return sought;
  return [
    ...sought,
    {
      form: 'inflected',
      spelling: stem,
      condition: 'stem',
      sample: `${stem}${/[a-z]$/i.test(stem) ? 'iej' : 'ой'}`,
    },
  ];
}

/** An abbreviation, as a word of its own and in capitals. */
export function inCapitals(spelling: string, form: Form): Sought {
  return { form, spelling, condition: 'capitals', sample: inSentence(spelling) };
}

/** "JS" and "J.S." for these words. Initials that spell a common word, such as "AM", need their full stops. */
export function initialsForms(words: readonly string[]): Sought[] {
  const letters = words.map((word) => initialOf(word).toUpperCase());
  if (!/^\p{Lu}{2,}$/u.test(letters.join(''))) return [];
  return [letters.join(''), letters.join('.')]
    .filter((spelling) => !factsOf(spelling).isVeryCommon)
    .map((spelling) => inCapitals(spelling, 'initials'));
}

/** A word that is all that is left of the name, sought as freely as its kind allows. */
export function loneWordForms(word: string, form: Form): Sought[] {
  if (isRare(word)) return rareWordForms(word, form);
  if (isAbbreviation(word) && factsOf(word).isTechnical) return [];
  if (isAbbreviation(word) && (word.length <= 3 || !isOrdinary(word)))
    return letterCount(word) >= 3 ? [inCapitals(word, form)] : [];
  return letterCount(word) >= 3 ? [writtenAsName(word, form)] : [];
}

/** Words that have no capital to be known by, such as those of Arabic or "d'Or", are sought as they are. */
export function writtenAsName(words: string, form: Form, condition: Condition = 'written-as-name'): Sought {
  const spelling = words.replace(/\S+/g, (word) =>
    isAbbreviation(word) && word.length <= 4 ? word : capitalised(word),
  );
  const hasCapital = /^[\p{Lu}\d]/u.test(spelling);
  return { form, spelling, condition: hasCapital ? condition : 'same-case', sample: inSentence(spelling) };
}
