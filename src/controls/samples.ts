import type { Form } from '../match/forms.ts';
import { mayBeMisspelt } from '../match/misspelt.ts';
import { formsOf } from '../match/names/derive.ts';
import { capitalised } from '../match/names/parse-name.ts';
import type { Sought } from '../match/names/sought.ts';
import type { Rule } from '../registry/rule.ts';
import type { Controls } from '../results/report.ts';
import { isWordOfItsOwn, plainWord } from '../words/words.ts';
import { tally } from './tally.ts';

/** No rule may fire on this. One that does would fire on anything. */
const NEGATIVE_CONTROL = 'qzxv jwkq';

export interface Sample {
  /** The index of the rule under test, or -1 for every rule. */
  rule: number;
  mustFire: boolean;
  text: string;
  /** Its name in a message. */
  label: string;
}

/** Each kind of derived form is tried on this many rules. More would test the same code again, and slow a long list. */
const RULES_PER_FORM = 50;

/** The spelling with its third letter doubled, unless that makes a word of its own. */
function slipOf(sought: Sought): string | undefined {
  const word = capitalised(plainWord(sought.spelling));
  const slip = word.slice(0, 3) + word.slice(2);
  return isWordOfItsOwn(slip) ? undefined : slip;
}

/** One text for each name that the rule lists. */
function listedNameSamples(rule: Rule): string[] {
  const forms = formsOf(rule);
  return rule.names.flatMap(
    (listed) => forms.find(({ form, name }) => form === 'full' && name === listed)?.sample ?? [],
  );
}

/** One text for each wanted kind of form that is derived from the rule's names. */
function derivedFormSamples(rule: Rule, isWanted: (form: Form) => boolean): Map<Form, string> {
  const samples = new Map<Form, string>();
  const isOpen = (form: Form): boolean => form !== 'full' && isWanted(form) && !samples.has(form);
  // An excepted phrase may cover a shorter form whole, and the form is then rightly not found.
  for (const sought of rule.except?.length ? [] : formsOf(rule)) {
    if (isOpen(sought.form)) samples.set(sought.form, sought.sample);
    const slip = isOpen('misspelt') && mayBeMisspelt(sought) && slipOf(sought);
    if (slip) samples.set('misspelt', slip);
  }
  return samples;
}

export function samplesOf(rules: readonly Rule[], rulesPerForm = RULES_PER_FORM): Sample[] {
  const samples: Sample[] = [{ rule: -1, mustFire: false, text: NEGATIVE_CONTROL, label: 'the negative control' }];
  const add = (rule: number, texts: readonly string[] | undefined, mustFire: boolean, label: string): void =>
    texts?.forEach((text, index) => {
      samples.push({ rule, mustFire, text, label: texts.length > 1 ? `${label} ${index + 1}` : label });
    });
  const sampledRules = new Map<Form, number>();
  const isWanted = (form: Form): boolean => (sampledRules.get(form) ?? 0) < rulesPerForm;
  rules.forEach((rule, index) => {
    add(index, listedNameSamples(rule), true, 'its name');
    for (const [form, text] of derivedFormSamples(rule, isWanted)) {
      sampledRules.set(form, (sampledRules.get(form) ?? 0) + 1);
      add(index, [text], true, `its ${form} form`);
    }
    add(index, rule.samples, true, 'its sample');
    add(index, rule.counterSamples, false, 'its counter-sample');
  });
  return samples;
}

/** `fired` gives, for each sample in turn, the rule under test if it fired there, or else -1. */
export function checkSamples(
  controls: Controls,
  samples: readonly Sample[],
  fired: ArrayLike<number> | undefined,
  idOf: (rule: number) => string,
): void {
  if (!fired) {
    tally(controls, samples.length, 0, () => "the rules' samples were not searched");
    return;
  }
  samples.forEach(({ rule, mustFire, label }, index) => {
    const found = fired[index] ?? -1;
    tally(controls, 1, Number(found >= 0 === mustFire), () =>
      mustFire ? `rule ${idOf(rule)} did not fire on ${label}` : `rule ${idOf(found)} fired on ${label}`,
    );
  });
}
