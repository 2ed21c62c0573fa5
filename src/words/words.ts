import { readFileSync } from 'node:fs';
import { packagePath } from '../package.ts';

/** What the English word data knows of a word, whatever its case and accents. A word can be several of these. */
export interface WordFacts {
  /** In an ordinary dictionary, in lower case: "block", "kestrel". */
  isEveryday: boolean;
  /** Among the 13,000 or so commonest of those: "block", but not "kestrel". */
  isVeryCommon: boolean;
  /** An everyday word that is mostly written with a capital, as a name: "Smith", "Amazon". */
  isUsuallyName: boolean;
  /** A programmer's word or abbreviation: "config", "HTTP". */
  isTechnical: boolean;
  /** A given name in some language. */
  isGivenName: boolean;
  /** A given name, surname or other name that is too common to point to anyone: "John", "Garcia". */
  isCommonName: boolean;
  /** A country, state, large city, language or nationality. */
  isPlace: boolean;
  /** A well-known company or brand. */
  isBrand: boolean;
  /** Any proper noun that a spelling dictionary has. */
  isProperNoun: boolean;
  /** In any of the lists, obscure words included. */
  isKnown: boolean;
}

let table: Buffer | undefined;

/** A binary search of the lines "word flags", which scripts/words.js sorts. */
function flagsOf(word: string): string {
  table ??= readFileSync(packagePath('dist/assets/words.txt'));
  for (let low = 0, high = table.length; low < high; ) {
    let start = (low + high) >>> 1;
    while (start > low && table[start - 1] !== 0x0a) start--;
    let same = 0;
    while (same < word.length && table[start + same] === word.charCodeAt(same)) same++;
    const order = (same < word.length ? word.charCodeAt(same) : 0x20) - (table[start + same] as number);
    if (order < 0) {
      high = start;
      continue;
    }
    low = start + same;
    while (table[low++] !== 0x0a);
    if (order === 0) return table.toString('latin1', start + same + 1, low - 1);
  }
  return '';
}

/** In lower case and without accents. */
export function plainWord(word: string): string {
  return (/[^ -~]/.test(word) ? word.normalize('NFKD').replace(/\p{M}/gu, '') : word).toLowerCase();
}

/** Without the punctuation at either end: "Yahoo!" is the word "Yahoo". */
export const withoutEdgeMarks = (word: string): string => word.replace(/^[^\p{L}\p{Nd}]+|[^\p{L}\p{M}\p{Nd}]+$/gu, '');

const factsByFlags = new Map<string, WordFacts>();
const MOST_REMEMBERED = 50_000;
const factsByWord = new Map<string, WordFacts>();

function factsFrom(flags: string): WordFacts {
  const facts = factsByFlags.get(flags) ?? {
    isEveryday: flags.includes('e'),
    isVeryCommon: flags.includes('v'),
    isUsuallyName: flags.includes('u'),
    isTechnical: flags.includes('t'),
    isGivenName: flags.includes('g'),
    isCommonName: flags.includes('c'),
    isPlace: flags.includes('p'),
    isBrand: flags.includes('b'),
    isProperNoun: flags.includes('n'),
    isKnown: flags !== '',
  };
  factsByFlags.set(flags, facts);
  return facts;
}

export function factsOf(word: string): WordFacts {
  let facts = factsByWord.get(word);
  if (facts) return facts;
  const plain = plainWord(withoutEdgeMarks(word));
  facts = factsFrom(/^[a-z]$/.test(plain) ? 'ev' : /^[a-z\d]+$/.test(plain) ? flagsOf(plain) : '');
  if (factsByWord.size >= MOST_REMEMBERED) factsByWord.clear();
  factsByWord.set(word, facts);
  return facts;
}

/** Whether a word is in some list, or is two words run together in lower case, as programmers write them: "codereview". */
export function isWordOfItsOwn(word: string): boolean {
  if (factsOf(word).isKnown) return true;
  if (/^\p{Lu}\p{Ll}/u.test(word)) return false;
  const isPart = (part: string): boolean => factsOf(part).isVeryCommon || factsOf(part).isTechnical;
  for (let cut = 3; cut <= word.length - 3; cut++)
    if (isPart(word.slice(0, cut)) && isPart(word.slice(cut))) return true;
  return false;
}
