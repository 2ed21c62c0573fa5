import type { PlaceKind } from '../extract/places.ts';
import type { Form } from '../match/forms.ts';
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

/** A form or a kind of place, as a report writes it. */
export const inWords = (id: Form | PlaceKind): string => id.replaceAll('-', ' ');

/** Says that a reader does not see a finding's place, and of what kind it is unless the location says so. */
export function describeHidden({ hidden, place, location }: Finding): string | undefined {
  if (!hidden || !place) return undefined;
  return location.includes(inWords(place)) ? 'hidden' : `hidden: ${inWords(place)}`;
}

/** What was found, with the name if it is revealed: "a withheld name: Orvo Labs (rare word)". */
export function describeFinding(finding: Finding): string {
  const { message, name, form, commits } = finding;
  const facts = [
    form && form !== 'full' && inWords(form),
    form && describeHidden(finding),
    commits && `in ${count(commits, 'commits')}`,
  ].filter(Boolean);
  return `${message}${name ? `: ${name}` : ''}${facts.length > 0 ? ` (${facts.join(', ')})` : ''}`;
}

/** For a reader who sees a rule's id in place of a name. An id such as 1:139 is a registry's number and a line in it. */
export function explainRuleIds({ tool, revealed, findings }: Report): string | undefined {
  const [id, registry, line] = findings.map(({ rule }) => /^(\d+):(\d+)$/.exec(rule)).find(Boolean) ?? [];
  if (tool !== 'leak-sweep' || revealed || id === undefined) return undefined;
  return `Rule ${id} is on line ${line} of registry ${registry}. --reveal shows the names.`;
}

/** What to do about findings that are no leak. */
export function adviceOn({ tool, findings, summary, suggestedWaivers }: Report): string | undefined {
  if (tool !== 'leak-sweep' || findings.length === 0 || suggestedWaivers) return undefined;
  // A command with a summary, such as `verify`, has scanned nothing, and no waiver covers what it reports.
  if (summary) return undefined;
  return 'To accept a finding, use the review page (--reveal --format html --output FILE) or --suggest-waivers.';
}

const MAX_RULES = 20;

/** The largest counts by rule, and the sum of the rest. A single finding needs no counts. */
export function ruleRows({ byRule = [], findings }: Report): { label: string; findings: string; where: string }[] {
  if (findings.length < 2) return [];
  const rows = byRule.slice(0, MAX_RULES).map(({ rule, name, findings, files, hidden }) => ({
    label: name ? `${name} [${rule}]` : `[${rule}]`,
    findings: digits(findings),
    where: `in ${count(files, 'files')}${hidden > 0 ? `, ${digits(hidden)} hidden` : ''}`,
  }));
  const rest = byRule.slice(MAX_RULES);
  const others = digits(rest.reduce((sum, { findings }) => sum + findings, 0));
  return rest.length > 0 ? [...rows, { label: count(rest.length, 'other rules'), findings: others, where: '' }] : rows;
}

/** The counts by rule as lines of text. */
export function ruleLines(report: Report): string[] {
  const rows = ruleRows(report);
  const width = Math.max(...rows.map(({ findings }) => findings.length));
  const lines = rows.map(({ label, findings, where }) => `  ${findings.padStart(width)}  ${label} ${where}`.trimEnd());
  return lines.length > 0 ? ['Findings by rule', ...lines] : [];
}
