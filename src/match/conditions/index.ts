import { isWholeAddress } from '../context/addresses.ts';
import type { Condition } from '../names/sought.ts';
import { spanAt } from '../whole-name.ts';
import { capitalised, capitals, writtenAsName } from './everyday-words.ts';
import { type Check, mention, standsWhole } from './mention.ts';
import { login, surnameFirst, withPerson } from './people.ts';
import { anywhere, rareWord, stem } from './rare-words.ts';

const sameCase: Check = (search, needle, start, end) =>
  standsWhole(search, needle, start, end) ? mention('match', needle, start, end) : undefined;

const address: Check = ({ text }, needle, start, end) =>
  isWholeAddress(spanAt(text, start, end), needle.spelling) ? mention('match', needle, start, end) : undefined;

/** One function for each condition under which a spelling counts. */
export const CONDITIONS: Record<Condition, Check> = {
  anywhere,
  'same-case': sameCase,
  'rare-word': rareWord,
  stem,
  'written-as-name': writtenAsName,
  capitalised,
  capitals,
  address,
  login,
  'surname-first': surnameFirst,
  'with-person': withPerson,
};
