import { groupBy } from '../results/group-by.ts';
import type { Finding, Gap, Report } from '../results/report.ts';
import { count, digits } from './numbers.ts';
import { describeFinding, printable } from './words.ts';

/** A finding, a gap or a missing control. A problem of the whole run has an empty path. */
export interface Problem extends Finding {
  kind: 'finding' | 'gap' | 'control';
}

const TITLES = new Map([
  ['failed-redaction', 'Blacked-out text can still be read'],
  ['claim-false', 'A statement is not true'],
  ['claim-stale', 'A checked statement was reworded or removed'],
  ['page-missing', 'A page is missing'],
  ['anchor-broken', 'A section that is referred to is missing'],
  ['link-broken', 'A link leads nowhere'],
  ['reference-stale', 'The docs name something that the source lacks'],
  ['version-stale', 'A version is out of date'],
  ['hidden-content', 'Content that a reader does not see'],
  ['overclaim', 'A promise that nothing backs'],
  ['placeholder', 'Unfinished text'],
  ['hygiene', 'Something left over from development'],
]);

/** What a problem's rule is about, in a few plain words. */
export function titleOf({ kind, rule, message }: Problem): string {
  if (kind === 'control') return 'A control was not observed';
  if (kind === 'gap') return `Not examined: ${rule.replaceAll('-', ' ')}`;
  return TITLES.get(rule) ?? capitalised(message);
}

export const capitalised = (text: string): string =>
  text.replace(/^[a-z]+(?=,? |$)/, (word) => word[0]?.toUpperCase() + word.slice(1));

/** Gaps have a namespace of their own, since a registry may use any id. */
export const ruleIdOf = ({ kind, rule }: Problem): string => (kind === 'gap' ? `gap/${rule}` : rule);

export const keyOf = ({ kind, rule }: Problem): string => `${kind} ${rule}`;

function missingControls({ controls: { expected, observed, missing }, gaps, verdict }: Report): string[] {
  if (verdict === 'overridden' || verdict === 'extracted') return missing;
  if (missing.length > 0 || (expected > 0 ? observed === expected : gaps.length > 0)) return missing;
  return [`${digits(observed)} of ${count(expected, 'controls')} observed`];
}

/** The list is empty only for a clean run, so that no format shows another verdict as an empty list. */
export function problemsOf(report: Report): Problem[] {
  const ofGap = ({ reason, path = '', location = '', message, remedy, waiver }: Gap): Problem => ({
    kind: 'gap',
    rule: reason,
    path,
    location,
    message,
    remedy,
    waiver,
  });
  const remedy = 'Install the tool again and repeat the run. If the control is still missing, report the fault.';
  return [
    ...report.findings.map((finding): Problem => ({ kind: 'finding', ...finding })),
    ...report.gaps.map(ofGap),
    ...missingControls(report).map(
      (message): Problem => ({ kind: 'control', rule: 'control-missing', path: '', location: '', message, remedy }),
    ),
  ];
}

/** The first of each list, then the second of each, and so on. */
export function inTurn<Item>(lists: Iterable<Item[]>): Item[] {
  const rounds: Item[][] = [];
  for (const list of lists) {
    for (const [round, item] of list.entries()) if (!rounds[round]?.push(item)) rounds.push([item]);
  }
  return rounds.flat();
}

/**
 * The problems to show where there is room for only so many, the most varied first. Kinds take turns, as do the rules
 * of a kind, and the kinds of place and files of a rule: a name in every footer cannot crowd out a comment, or a gap.
 */
export function mostVaried<Item extends Problem>(problems: readonly Item[], room: number): Item[] {
  const spread = (list: readonly Item[], [field, ...inner]: ('kind' | 'rule' | 'place' | 'path')[]): Item[] => {
    if (field === undefined) return list.slice(0, room);
    const groups = [...groupBy(list, (problem) => problem[field]).values()].slice(0, room);
    return inTurn(groups.map((group) => spread(group, inner))).slice(0, room);
  };
  return spread(problems, ['kind', 'rule', 'place', 'path']);
}

/** The same choice, in the report's order. */
export function withinRoom<Item extends Problem>(problems: readonly Item[], room: number): readonly Item[] {
  if (problems.length <= room) return problems;
  const chosen = new Set(mostVaried(problems, room));
  return problems.filter((problem) => chosen.has(problem));
}

export const leftOut = (amount: number): string =>
  `${count(amount, 'more problems')} not shown here; --format json lists all.`;

/** The path from the top of the repository, which is how a code host finds a file. */
export const repositoryPath = ({ root }: Report, path: string): string => (root && path ? `${root}/${path}` : path);

/** Users' text on one line and of a bounded length. The middle is cut, since the end of a path says the most. */
export function clipped(text: string, most = 600): string {
  return printable(text.length > most ? `${text.slice(0, most / 2)}…${text.slice(-most / 2)}` : text);
}

/** Where, what and how to mend it, a line each, for formats that have one field for all three. */
export function linesOf(problem: Problem): string[] {
  const { path, location, claim, excerpt, remedy } = problem;
  const what = [path, location, claim && `claim ${claim}`, describeFinding(problem)].filter(Boolean).join(': ');
  return [what, ...(excerpt ? [`| ${excerpt}`] : []), `Fix: ${remedy}`].map((line) => clipped(line, 1500));
}

function describePassedOver(names: Report['passedOver'] = []): string[] {
  const shown = names.slice(0, 10).map(({ name, uses }) => `${name} (${digits(uses)})`);
  if (names.length > shown.length) shown.push(count(names.length - shown.length, 'others'));
  return names.length > 0
    ? [`passed over as everyday words: ${shown.join(', ')}. To see each use, add --name WORD.`]
    : [];
}

/** The lines that go with a verdict, by their label. */
export function notesOf({ narrowings, warnings, notes = [], passedOver, notAsked }: Report) {
  return {
    Narrowed: narrowings,
    Warning: warnings,
    Note: [...notes, ...describePassedOver(passedOver)],
    'Not asked': notAsked,
  };
}
