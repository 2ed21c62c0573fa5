import type { Form } from '../forms.ts';
import type { Person } from './parse-name.ts';

/** What must hold where a spelling stands, for it to count. src/match/conditions has a function for each. */
export type Condition =
  /** In any case, wherever a word may begin and end. */
  | 'anywhere'
  | 'same-case'
  /** A rare word: also with an ending, or run together with an everyday word. */
  | 'rare-word'
  /** A rare word without its last vowel, which an ending replaces. */
  | 'stem'
  /** Everyday words, where they are written as a name. */
  | 'written-as-name'
  /** An everyday word of the publication's subject: also where it opens a sentence. */
  | 'capitalised'
  /** An abbreviation, as a word of its own and in capitals. */
  | 'capitals'
  | 'address'
  | 'login'
  | 'surname-first'
  /** A surname, with a given name, an initial or a title beside it. */
  | 'with-person';

/** One spelling to look for, for one form of a listed name. */
export interface Sought {
  form: Form;
  spelling: string;
  condition: Condition;
  /** A text in which it must be found. This is its control. */
  sample: string;
  /** For a form of a person's name: whose it is. */
  person?: Person;
}

/** A sample for the middle of a sentence, where a capital has no other explanation. */
export const inSentence = (words: string): string => `alongside ${words} thereafter`;
