import type { Rule } from '../registry/rule.ts';
import type { Controls } from '../results/report.ts';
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

export function samplesOf(rules: readonly Rule[]): Sample[] {
  const samples: Sample[] = [{ rule: -1, mustFire: false, text: NEGATIVE_CONTROL, label: 'the negative control' }];
  const add = (rule: number, texts: readonly string[] | undefined, mustFire: boolean, label: string): void =>
    texts?.forEach((text, index) => {
      samples.push({ rule, mustFire, text, label: texts.length > 1 ? `${label} ${index + 1}` : label });
    });
  rules.forEach(({ names, samples, counterSamples }, rule) => {
    add(rule, names, true, 'its name');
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
