// The words of a run of capitalised words, with what the word data knows of each.
import { isDescriptor, isInstitutionWord, isLegalForm, isTradeWord } from '../../words/name-words.ts';
import { factsOf, plainWord, type WordFacts } from '../../words/words.ts';
import { BODIES, CONVENTIONAL, FUNCTION_WORDS } from './vocabulary.ts';

export interface Word {
  text: string;
  /** In lower case and without accents. */
  plain: string;
  facts: WordFacts;
  /** Its range in the run, in characters. */
  from: number;
  to: number;
  isLowerCase: boolean;
  isInitial: boolean;
  hasDot: boolean;
  isCapitals: boolean;
  /** It is no ordinary word, abbreviation or identifier, so its capital alone makes it a name. */
  isProper: boolean;
  /** An ending was taken off it, as in "Orvo's" and "Oslo-based". */
  hadEnding: boolean;
}

const POSSESSIVE = /['’](?:s|S|ll|re|ve|d|m)$/;
const CAMEL_CASE_PART = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu;
const SURNAME_WITH_PREFIX = /^(?:Ma?c|D[aeiu]|L[ae]|Van|Fitz)\p{Lu}\p{Ll}+$/u;
/** Text that was decoded with the wrong code page. */
const MIXED_SCRIPTS = /[a-z][\p{sc=Greek}\p{sc=Cyrillic}]|[\p{sc=Greek}\p{sc=Cyrillic}][a-z]/u;

/** The text without ligatures, and without hyphens that only break a word at the end of a line. */
export function plainSpelling(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  return text.replace(/\u00ad|-\r?\n/g, '').replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC'));
}

function isProperWord(text: string): boolean {
  const { isEveryday, isTechnical, isBrand, isProperNoun, isUsuallyName } = factsOf(text);
  const plain = plainWord(text);
  if (text.length < 2 || CONVENTIONAL.has(plain) || /n['’]t$|-by$/.test(plain)) return false;
  if (isEveryday) return isUsuallyName && /\p{Ll}/u.test(text);
  if (isBrand || isProperNoun) return true;
  if (isTechnical || /^[IVX]+$|^\p{Lu}{2,}s$/u.test(text) || MIXED_SCRIPTS.test(text)) return false;
  if (text.includes('-')) return text.split('-').some((part) => /^\p{Lu}/u.test(part) && isProperWord(part));
  if (/\d/.test(text)) return /^\p{Lu}\p{Ll}{3,}\d{1,4}$/u.test(text) && isProperWord(text.replace(/\d+/, ''));
  if (SURNAME_WITH_PREFIX.test(text) || !/\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}/u.test(text)) return true;
  const parts = text.match(CAMEL_CASE_PART) ?? [];
  return parts.length <= 3 && parts.some((part) => /^\p{Lu}\p{Ll}{4}/u.test(part) && isProperWord(part));
}

/** Takes off a possessive, or an everyday word after a hyphen: "Orvo's", "Oslo-based". */
function withoutEnding(written: string): string {
  const word = written.replace(POSSESSIVE, '');
  const [, head = word, tail = ''] = /^(\p{Lu}.*?)-(\p{Ll}{4,})$/u.exec(word) ?? [];
  return tail && factsOf(tail).isEveryday ? head : word;
}

export function wordsOf(run: string): Word[] {
  return [...run.matchAll(/(?:-\r?\n|[^\s_])+/g)].map(({ 0: written, index: from }) => {
    const kept = withoutEnding(written);
    const bare = kept.replace(/[.,]$/, '');
    const text = plainSpelling(bare);
    const isLowerCase = !/\p{Lu}/u.test(text);
    return {
      text,
      plain: plainWord(text),
      facts: factsOf(text),
      from,
      to: from + bare.length,
      isLowerCase,
      isInitial: /^\p{Lu}(?:\.-?\p{Lu})*$/u.test(text) && (text.length === 1 || kept.endsWith('.')),
      hasDot: kept.endsWith('.'),
      isCapitals: text.length > 1 && !/\p{Ll}/u.test(text),
      isProper: !isLowerCase && isProperWord(text),
      hadEnding: kept !== written,
    };
  });
}

export const isOrganisationWord = ({ text, plain }: Word): boolean =>
  BODIES.has(plain) || isDescriptor(text) || isTradeWord(text) || isInstitutionWord(text) || isLegalForm(text);

/** Most short words are a given name in some language, so an everyday word must be a proper noun in English too. */
export const isGivenName = ({ facts, plain }: Word): boolean =>
  facts.isGivenName && (!facts.isEveryday || facts.isProperNoun) && !FUNCTION_WORDS.has(plain);
