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

/** Forms with the same key would find the same places. A rare word's condition takes in all that `anywhere` does. */
function keyOf({ condition, spelling, person }: NameForm): string {
  return condition === 'rare-word' || condition === 'anywhere'
    ? spelling
    : `${condition} ${spelling} ${person?.given[0]}`;
}

export function needlesOf(rules: readonly Rule[], fold: Fold): Needle[] {
  const needles: Needle[] = [];
  const known = new Set<string>();
  for (const [index, rule] of rules.entries()) {
    const isSubject = rule.match === 'any-part';
    const add = ({ form, spelling, condition, sample, person, name }: NameForm, isException: boolean): void => {
      const symbols = foldText(spelling, fold);
      if (symbols)
        needles.push({
          form,
          spelling,
          condition,
          sample,
          person,
          name,
          rule: index,
          symbols,
          isException,
          isSubject,
          followers: undefined,
        });
    };
    known.clear();
    for (const form of formsOf(rule)) if (known.size < known.add(keyOf(form)).size) add(form, false);
    for (const name of rule.except ?? [])
      add({ form: 'full', spelling: name, condition: 'anywhere', sample: name, name }, true);
  }
  return needles;
}
