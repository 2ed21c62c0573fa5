import type { Waiver } from '../config/schema.ts';
import { groupBy } from '../results/group-by.ts';
import type { Report } from '../results/report.ts';
import { count, digits } from './numbers.ts';
import { leftOut, notesOf, type Problem, problemsOf, withinRoom } from './problems.ts';
import { adviceOn, describeFinding, explainRuleIds, printable, ruleLines, verdictLine } from './words.ts';

/** Equal findings are listed one by one up to this many; past it they are reported once, with a count. */
const LISTED = 5;
/** This many entries fill a few screens. The counts by rule above them cover everything. */
const MAX_ENTRIES = 25;
const MAX_NOTES = 20;

/** A problem, and the others that say the same and are not listed themselves. */
interface Entry extends Problem {
  equal: readonly Problem[];
}

function foldEqual(problems: readonly Problem[]): Entry[] {
  const keyOf = ({ kind, rule, claim, form, place, message, remedy, excerpt }: Problem): string =>
    JSON.stringify([kind, rule, claim, form, place, message, remedy, excerpt]);
  const groups = groupBy(problems, keyOf);
  return problems.flatMap((problem) => {
    const all = groups.get(keyOf(problem)) ?? [];
    if (all.length <= LISTED) return { ...problem, equal: [] };
    return all[0] === problem ? { ...problem, equal: all.slice(1) } : [];
  });
}

function repeatsOf(entry: Entry): string {
  const paths = [...new Set([entry, ...entry.equal].map(({ path }) => path))];
  const others = paths.length > 1 ? paths.slice(1) : entry.equal.map(({ location }) => location);
  const shown = `${others.slice(0, LISTED).join('; ')}${others.length > LISTED ? '; ...' : ''}`;
  return `${count(entry.equal.length + 1, 'times')} in ${count(paths.length, 'files')}, also: ${shown}`;
}

/** The columns that a terminal gives a text: none for a combining mark, two for a wide character. */
function widthOf(text: string): number {
  const wide = /[\p{sc=Han}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/gu;
  return [
    ...printable(text)
      .replace(/[\p{M}\p{Cf}]/gu, '')
      .replace(wide, '..'),
  ].length;
}

function excerptLines({ excerpt, highlight }: Problem): string[] {
  if (!excerpt) return [];
  const [start, end] = highlight ?? [0, excerpt.length];
  if (end - start === excerpt.length) return [`| ${excerpt}`];
  const [indent, length] = [widthOf(excerpt.slice(0, start)), widthOf(excerpt.slice(start, end))];
  return [`| ${excerpt}`, `| ${' '.repeat(indent)}${'^'.repeat(length)}`];
}

function entryLines(entry: Entry, next: Entry | undefined): string[] {
  const { kind, path, location, rule, remedy, equal } = entry;
  const what = `${kind === 'gap' && path ? 'not examined: ' : ''}${describeFinding(entry)}`;
  const details = [
    ...excerptLines(entry),
    ...(equal.length > 0 ? [repeatsOf(entry)] : []),
    ...(remedy === next?.remedy ? [] : [`Fix: ${remedy}`]),
  ];
  return [`  ${location ? `${location}: ` : ''}${what} [${rule}]`, ...details.map((detail) => `    ${detail}`)];
}

/** Findings and gaps by file. A waiver is suggested only for what is shown, so with waivers nothing is left out. */
function problemLines(report: Report): string[] {
  const problems = problemsOf(report).filter(({ kind }) => kind !== 'control');
  const entries = report.suggestedWaivers
    ? problems.map((problem) => ({ ...problem, equal: [] }))
    : withinRoom(foldEqual(problems), MAX_ENTRIES);
  const byPath = groupBy<Entry, string>(entries, ({ path }) => path);
  const paths = [...byPath.keys()].sort();
  const lines = paths.flatMap((path, at) => {
    const inFile = byPath.get(path) ?? [];
    // In a long list, files that follow each other share a remedy too.
    const nextFile = paths.length > LISTED ? byPath.get(paths[at + 1] ?? '\0')?.[0] : undefined;
    return [
      path || 'This run',
      ...inFile.flatMap((entry, index) => entryLines(entry, inFile[index + 1] ?? nextFile)),
      '',
    ];
  });
  const rest = problems.length - entries.reduce((sum, { equal }) => sum + 1 + equal.length, 0);
  const hints = [rest > 0 && leftOut(rest), explainRuleIds(report), adviceOn(report)].flatMap((hint) => hint || []);
  return hints.length > 0 ? [...lines, ...hints, ''] : lines;
}

function waiverLines(waivers: readonly Waiver[] = []): string[] {
  const fieldsOf = (waiver: Waiver): string[] =>
    Object.entries(waiver).flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${JSON.stringify(value)}`));
  const entries = waivers.map((waiver) => `  - { ${fieldsOf(waiver).join(', ')} }`);
  return entries.length > 0 ? ['# For leak-sweep.yaml. Give each waiver its reason.', 'waivers:', ...entries, ''] : [];
}

function noteLines(label: string, notes: readonly string[] = []): string[] {
  const rest =
    notes.length > MAX_NOTES ? [`and ${digits(notes.length - MAX_NOTES)} more, listed by --format json`] : [];
  return [...notes.slice(0, MAX_NOTES), ...rest].map((note) => `${label}: ${note}`);
}

/** The report for a person: counts by rule, problems by file, then the verdict and what it does not cover. */
export function renderText(report: Report): string {
  const byRule = ruleLines(report);
  const lines = [
    ...(byRule.length > 0 ? [...byRule, ''] : []),
    ...problemLines(report),
    ...waiverLines(report.suggestedWaivers),
    ...(report.engines ?? []).map(
      ({ name, version, controls }) =>
        `Engine: ${name} ${version}, ${digits(controls.observed)} of ${count(controls.expected, 'controls')} observed`,
    ),
    ...noteLines('Control missing', report.controls.missing),
    ...noteLines('Note', notesOf(report).Note),
    ...noteLines('Warning', report.warnings),
    ...report.narrowings.map((narrowing) => `Narrowed: ${narrowing}`),
    verdictLine(report),
    ...(report.notAsked.length > 0 ? [`Not asked: ${report.notAsked.join('; ')}.`] : []),
  ];
  return `${lines.map(printable).join('\n')}\n`;
}
