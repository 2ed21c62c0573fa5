import { isTradeWord } from '../../words/name-words.ts';
import { factsOf } from '../../words/words.ts';
import { byteString, type OnName } from './mention.ts';
import { findProperNames } from './proper-names.ts';

/** Programmers run words together, as in `zipimport`. */
function isCompound(word: string): boolean {
  const isWord = (part: string): boolean => factsOf(part).isVeryCommon || factsOf(part).isTechnical;
  for (let cut = 2; cut < word.length - 2; cut++)
    if (isWord(word.slice(0, cut)) && isWord(word.slice(cut))) return true;
  return false;
}

function isNameInLowerCase(word: string): boolean {
  const { isEveryday, isTechnical, isKnown, isProperNoun, isGivenName } = factsOf(word);
  if (isEveryday || isTechnical) return false;
  return isKnown ? isProperNoun || isGivenName : word.length >= 6 && !isCompound(word);
}

/**
 * Finds the names in a path. File names are often in lower case, so a word that no dictionary has counts there without
 * a capital, and with it a trade word that follows.
 */
export function findNamesInPath(path: string, onName: OnName): void {
  for (const { 0: part, index } of byteString(Buffer.from(path)).matchAll(/[^/\\\n]+/g)) {
    const plain = part.replace(/(?<=.)(?:\.[a-z\d]{1,5}){1,2}$/, '').replace(/[_.+-]/g, ' ');
    let followsName = false;
    const asHeading = plain.replace(/[^ ]+/g, (word) => {
      followsName = /^[a-z]{3,30}$/.test(word) && (isNameInLowerCase(word) || (followsName && isTradeWord(word)));
      return followsName ? word.charAt(0).toUpperCase() + word.slice(1) : word;
    });
    findProperNames(asHeading, (name, from, to) => onName(name, index + from, index + to));
  }
}
