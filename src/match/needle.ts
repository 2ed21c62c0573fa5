import type { Rule } from '../registry/rule.ts';
import { type Fold, foldText } from './fold.ts';
import type { Form } from './forms.ts';
import { spellingsOf } from './spellings.ts';

/** One spelling of a name, or of a phrase that a rule excepts. */
export interface Needle {
  /** The index of its rule. */
  rule: number;
  spelling: string;
  /** The spelling, folded. */
  symbols: string;
  exact: boolean;
  isException: boolean;
  /** If set, a match is wanted only where a separator or one of these symbols follows. That keeps the prefilter fine. */
  followers?: string;
}

/** UTF-8 offsets of a match of the rule with this index. */
export interface Hit {
  rule: number;
  /** For a name: how it is written here, and the name as the registry lists it. */
  form?: Form;
  name?: string;
  start: number;
  end: number;
}

export function needlesOf(rules: readonly Rule[], fold: Fold): Needle[] {
  const needles: Needle[] = [];
  for (const [rule, { names, except = [], exact = false }] of rules.entries()) {
    const add = (spelling: string, isException: boolean): void => {
      const symbols = foldText(spelling, fold);
      if (symbols) needles.push({ rule, spelling, symbols, exact: exact && !isException, isException });
    };
    for (const name of names) for (const spelling of spellingsOf(name, { exact })) add(spelling, false);
    for (const phrase of except) add(phrase, true);
  }
  return needles;
}
