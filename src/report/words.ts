import type { Finding, Report } from '../results/report.ts';
import { count, digits } from './numbers.ts';

export { count };

/** Users' text on one line, with nothing that a terminal or a CI runner would act on. */
export function printable(text: string): string {
  const show = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]|(?<=^\s*):(?=:)|#(?=#(?:vso)?\[)/gu, show);
}

/** The one narrowing that even the verdict line spells out. */
export const NAMES_NOT_CHECKED = 'names not checked';

/** The verdict and its counts. It names no file and no rule. */
export function verdictLine({ verdict, findings, gaps, controls, coverage, narrowings, summary }: Report): string {
  if (summary)
    return `${verdict}: ${printable(summary)}${narrowings.length > 0 ? `; ${count(narrowings.length, 'narrowings')}` : ''}`;
  const counts = [
    count(findings.length, 'findings'),
    count(gaps.length, 'gaps'),
    `${digits(controls.observed)} of ${count(controls.expected, 'controls')} observed`,
    ...(narrowings.length > 0 ? [count(narrowings.length, 'narrowings')] : []),
    ...narrowings.filter((narrowing) => narrowing === NAMES_NOT_CHECKED),
  ];
  const examined = Object.entries(coverage).map(([noun, amount]) => count(amount, noun));
  return `${verdict}: ${counts.join(', ')}${examined.length > 0 ? ` (${examined.join(', ')})` : ''}`;
}

export interface FindingGroup {
  first: Finding;
  /** Every finding that says the same, the first included. */
  all: Finding[];
}

/** Puts together findings that say the same thing, wherever they stand. */
export function groupEqual(findings: readonly Finding[]): FindingGroup[] {
  const groups = new Map<string, FindingGroup>();
  for (const finding of findings) {
    const key = JSON.stringify([finding.rule, finding.claim, finding.message, finding.remedy, finding.excerpt]);
    const group = groups.get(key) ?? { first: finding, all: [] };
    group.all.push(finding);
    groups.set(key, group);
  }
  return [...groups.values()];
}
