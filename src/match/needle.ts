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
  /** The same needle in other rules. Whatever it finds, they find too. */
  twins?: Needle[];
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

function needlesOfRule(rule: Rule, index: number, fold: Fold): Needle[] {
  const needleOf = ({ form, spelling, condition, sample, person, name }: NameForm, isException: boolean): Needle => ({
    form,
    spelling,
    condition,
    sample,
    person,
    name,
    rule: index,
    symbols: foldText(spelling, fold),
    isException,
    isSubject: rule.match === 'any-part',
    twins: undefined,
  });
  const known = new Set<string>();
  const needles = formsOf(rule)
    .filter((form) => known.size < known.add(keyOf(form)).size)
    .map((form) => needleOf(form, false));
  for (const name of rule.except ?? [])
    needles.push(needleOf({ form: 'full', spelling: name, condition: 'anywhere', sample: name, name }, true));
  return needles.filter(({ symbols }) => symbols !== '');
}

/** The needles of all rules. A rare word that many names share is sought once, and has the others as its twins. */
export function needlesOf(rules: readonly Rule[], fold: Fold): Needle[] {
  const shared = new Map<string, Needle>();
  return rules
    .flatMap((rule, index) => needlesOfRule(rule, index, fold))
    .filter((needle) => {
      if (needle.form !== 'rare-word' || needle.isSubject) return true;
      const key = `${needle.condition} ${needle.spelling}`;
      const first = shared.get(key);
      if (!first) return shared.set(key, needle);
      if (!first.twins?.push(needle)) first.twins = [needle];
      return false;
    });
}
