// The shorter forms of an organisation's name or a code name. Each function is one kind of form.
import {
  isCodeNameLabel,
  isDescriptor,
  isInstitutionWord,
  isJoiningWord,
  isTradeWord,
} from '../../words/name-words.ts';
import { factsOf } from '../../words/words.ts';
import type { Sought } from './sought.ts';
import { spellingsOf } from './spellings.ts';
import {
  initialsForms,
  isAbbreviation,
  isOrdinary,
  isRare,
  letterCount,
  loneWordForms,
  rareWordForms,
  writtenAsName,
} from './word-forms.ts';

/** Opens the names of too many organisations to stand for one of them. */
const GENERIC_OPENING =
  /^(?:general|national|first|united|global|international|public|royal|central|universal|standard|advanced|applied|digital|new|north(?:ern)?|south(?:ern)?|east(?:ern)?|west(?:ern)?|pacific|atlantic|state|federal|union)$/i;

const isFiller = (word: string): boolean => word === '&' || isJoiningWord(word);

function withoutTrailing(words: readonly string[], isDropped: (word: string) => boolean): string[] {
  return words.slice(0, Math.max(1, words.findLastIndex((word) => !isDropped(word) && !isFiller(word)) + 1));
}

/** Without the article and the descriptors: "The Whitlow Sands Holdings" is "Whitlow Sands", "Project Falcon" is "Falcon". */
export function coreOf(words: readonly string[]): string[] {
  const start = words.findIndex((word) => !/^(?:the|groupe|grupo|gruppo)$/i.test(word) && !isCodeNameLabel(word));
  return withoutTrailing(words.slice(Math.max(0, start)), (word) => isDescriptor(word) || isCodeNameLabel(word));
}

function phraseForms(words: readonly string[]): Sought[] {
  const [first = ''] = words;
  if (words.length === 1)
    return factsOf(first).isPlace || GENERIC_OPENING.test(first)
      ? []
      : loneWordForms(first, isRare(first) ? 'rare-word' : 'shortened');
  if (words.every((word) => factsOf(word).isPlace) || factsOf(words.join('')).isPlace) return [];
  const isEveryday = words.every((word) => isFiller(word) || isOrdinary(word) || factsOf(word).isPlace);
  return spellingsOf(words.join(' ')).map((spelling) =>
    isEveryday
      ? writtenAsName(spelling, 'shortened')
      : { form: 'shortened', spelling, condition: 'anywhere', sample: spelling },
  );
}

/** "Halvorsen Maritime Group" as "Halvorsen Maritime", one descriptor at a time. */
function withoutDescriptors(words: readonly string[], core: readonly string[]): Sought[] {
  if (core.length === words.length) return [];
  // A code name is often a place's: Project Phoenix.
  if (core.length === 1 && words.some(isCodeNameLabel) && !isRare(core[0] ?? ''))
    return loneWordForms(core[0] ?? '', 'shortened');
  // "The Times" needs its article.
  if (words.length === 2 && /^the$/i.test(words[0] ?? '') && isOrdinary(core[0] ?? '')) return [];
  return phraseForms(core);
}

/** "Ford Motor" as "Ford". One very common word says too little, unless it is a known brand. */
function withoutTrade(core: readonly string[]): Sought[] {
  const words = withoutTrailing(core, (word) => isTradeWord(word) || isDescriptor(word) || isInstitutionWord(word));
  const { isEveryday, isVeryCommon, isBrand, isCommonName } = factsOf(words[0] ?? '');
  const isWeak = words.length === 1 && (isCommonName ? isVeryCommon || !isEveryday : isVeryCommon && !isBrand);
  return words.length === core.length || isWeak || isTradeWord(words[0] ?? '') ? [] : phraseForms(words);
}

/** "Amazon.com" as "Amazon". */
function withoutDomainEnding([first = '', ...rest]: readonly string[]): Sought[] {
  const label = /^(\p{L}+)\.(?:com|net|org|io|ai)$/iu.exec(first)?.[1];
  return label && rest.length === 0 ? phraseForms([label]) : [];
}

/** "Goldman Sachs Asset Management" as "Goldman Sachs": the first two words, if they are not just everyday ones. */
function firstWords(core: readonly string[]): Sought[] {
  const words = core.slice(0, core[1] === '&' ? 3 : 2);
  const isNameLike = (word: string): boolean => !isOrdinary(word) && !factsOf(word).isPlace && letterCount(word) > 2;
  return words.length < core.length &&
    letterCount(words.at(-1) ?? '') > 1 &&
    !isFiller(words.at(-1) ?? '') &&
    words.some(isNameLike)
    ? phraseForms(words)
    : [];
}

/** "Halvorsen" alone, and an abbreviation that opens the name: "PNC". */
function rareWords(words: readonly string[]): Sought[] {
  const parts = words.flatMap((word) => word.replace(/['’]s$/, '').split(/[-/.\u2013]+/));
  const [first = ''] = parts;
  const opening =
    parts.length > 1 && isAbbreviation(first) && !factsOf(first).isKnown ? loneWordForms(first, 'rare-word') : [];
  return [...opening, ...parts.filter(isRare).flatMap((word) => rareWordForms(word, 'rare-word'))];
}

/** "HMG" and "HM" for Halvorsen Maritime Group. Only the subject of a publication is sought so. */
export function initialsOf(words: readonly string[]): Sought[] {
  return [words, coreOf(words)].flatMap((some) =>
    [some, some.filter((word) => !isFiller(word))].flatMap(initialsForms),
  );
}

/** `words` are those of the name without its legal form. */
export function organisationForms(words: readonly string[]): Sought[] {
  const core = coreOf(words);
  return [
    ...withoutDescriptors(words, core),
    ...withoutTrade(core),
    ...withoutDomainEnding(core),
    ...firstWords(core),
    ...rareWords(words),
  ];
}
