import type { Form } from '../match/forms.ts';
import { mayBeMisspelt } from '../match/misspelt.ts';
import { formsOf } from '../match/names/derive.ts';
import type { Rule } from '../registry/rule.ts';
import type { Controls } from '../results/report.ts';
import { isWordOfItsOwn } from '../words/words.ts';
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

/** A sample for each listed name, and one for each kind of form that is derived from them. */
function samplesByForm(rule: Rule): Map<Form, string[]> {
  const samples = new Map<Form, string[]>();
  const sampled = new Set<string>();
  for (const sought of formsOf(rule)) {
    const { form, name, sample, spelling } = sought;
    if (form === 'full' && !sampled.has(name)) {
      sampled.add(name);
      samples.set(form, [...(samples.get(form) ?? []), sample]);
    }
    // An excepted phrase may cover a shorter form whole, and the form is then rightly not found.
    if (rule.except?.length) continue;
    if (!samples.has(form)) samples.set(form, [sample]);
    const slip =
      mayBeMisspelt(sought) && !samples.has('misspelt')
        ? `${spelling.slice(0, 3)}${spelling.slice(2)}`.toLowerCase()
        : '';
    if (slip && !isWordOfItsOwn(slip)) samples.set('misspelt', [slip]);
  }
  return samples;
}

export function samplesOf(rules: readonly Rule[]): Sample[] {
  const samples: Sample[] = [{ rule: -1, mustFire: false, text: NEGATIVE_CONTROL, label: 'the negative control' }];
  const add = (rule: number, texts: readonly string[] | undefined, mustFire: boolean, label: string): void =>
    texts?.forEach((text, index) => {
      samples.push({ rule, mustFire, text, label: texts.length > 1 ? `${label} ${index + 1}` : label });
    });
  rules.forEach((entry, rule) => {
    const { samples, counterSamples } = entry;
    for (const [form, texts] of samplesByForm(entry))
      add(rule, texts, true, form === 'full' ? 'its name' : `its ${form} form`);
    add(rule, samples, true, 'its sample');
    add(rule, counterSamples, false, 'its counter-sample');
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
