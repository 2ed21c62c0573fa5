import { isTradeWord } from '../../words/name-words.ts';
import { factsOf, isWordOfItsOwn } from '../../words/words.ts';
import { namesProgram } from '../boilerplate.ts';
import type { OnName } from './mention.ts';
import { findProperNames } from './proper-names.ts';

function isNameInLowerCase(word: string): boolean {
  const { isEveryday, isTechnical, isKnown, isProperNoun, isGivenName } = factsOf(word);
  if (isEveryday || isTechnical || namesProgram(word)) return false;
  return isKnown ? isProperNoun || isGivenName : word.length >= 6 && !isWordOfItsOwn(word);
}

/**
 * Finds the names in a path, given as a byte string. File names are often in lower case, so a word that no dictionary
 * has counts there without a capital, and with it a trade word that follows.
 */
export function findNamesInPath(path: string, onName: OnName): void {
  for (const { 0: part, index } of path.matchAll(/[^/\\\n]+/g)) {
    const plain = part.replace(/(?<=.)(?:\.[a-z\d]{1,6}){1,2}$/, '').replace(/[_.+-]/g, ' ');
    let followsName = false;
    const asHeading = plain.replace(/[^ ]+/g, (word) => {
      followsName = /^[a-z]{3,30}$/.test(word) && (isNameInLowerCase(word) || (followsName && isTradeWord(word)));
      return followsName ? word.charAt(0).toUpperCase() + word.slice(1) : word;
    });
    findProperNames(asHeading, (name, from, to) => onName(name, index + from, index + to));
  }
}
