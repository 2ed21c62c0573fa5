import type { Rule } from '../registry/rule.ts';
import { type Fold, foldText } from './fold.ts';
import type { Form } from './forms.ts';
import { formsOf, type NameForm } from './names/derive.ts';

/** One spelling that the prefilter looks for: a form of a name, or a phrase that a rule excepts. */
export interface Needle extends NameForm {
  /** The index of its rule. */
  rule: number;
  /** The spelling, folded. */
  symbols: string;
  isException: boolean;
  /** Its name is the subject of the publication, so every use of a word of it counts. */
  isSubject: boolean;
  /** If set, a match is wanted only where a separator or one of these symbols follows. */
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

/** A rare word's condition takes in all that `anywhere` does, so one needle serves for both. */
const keyOf = ({ condition, symbols, spelling }: Needle): string =>
  condition === 'rare-word' || condition === 'anywhere'
    ? `${symbols} ${spelling.replace(/[\p{L}\p{M}]/gu, 'x')}`
    : `${condition} ${spelling}`;

export function needlesOf(rules: readonly Rule[], fold: Fold): Needle[] {
  const needles: Needle[] = [];
  for (const [index, rule] of rules.entries()) {
    const known = new Set<string>();
    const add = ({ form, spelling, condition, sample, person, name }: NameForm, isException: boolean): void => {
      const symbols = foldText(spelling, fold);
      const needle = {
        form,
        spelling,
        condition,
        sample,
        person,
        name,
        rule: index,
        symbols,
        isException,
        isSubject: rule.match === 'any-part',
        followers: undefined,
      };
      const key = `${isException} ${person?.given[0]} ${keyOf(needle)}`;
      if (symbols && !known.has(key)) needles.push(needle);
      known.add(key);
    };
    for (const form of formsOf(rule)) add(form, false);
    for (const name of rule.except ?? [])
      add({ form: 'full', spelling: name, condition: 'anywhere', sample: name, name }, true);
  }
  return needles;
}
