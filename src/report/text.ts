import type { Finding, Report } from '../results/report.ts';
import { count, groupEqual, printable, verdictLine } from './words.ts';

/** Equal findings are listed one by one up to this many; past it they are reported once, with a count. */
const LISTED = 5;

interface Entry {
  path: string;
  headline: string;
  details: string[];
  remedy: string;
}

function entryOf(finding: Finding, details: string[] = []): Entry {
  const { path, location, rule, message, excerpt, remedy } = finding;
  const headline = `${location ? `${location}: ` : ''}${message} [${rule}]`;
  return { path, headline, details: [...(excerpt ? [`| ${excerpt}`] : []), ...details], remedy };
}

function entriesOf({ findings, gaps }: Report): Entry[] {
  const entries = groupEqual(findings).flatMap(({ first, all }) => {
    if (all.length <= LISTED) return all.map((finding) => entryOf(finding));
    const paths = [...new Set(all.map(({ path }) => path))];
    const others = paths.length > 1 ? paths.slice(1) : all.slice(1).map(({ location }) => location);
    const shown = `${others.slice(0, LISTED).join('; ')}${others.length > LISTED ? '; ...' : ''}`;
    return [entryOf(first, [`${count(all.length, 'times')} in ${count(paths.length, 'files')}, also: ${shown}`])];
  });
  for (const { path = '', location, reason, message, remedy } of gaps) {
    const headline = `${location ? `${location}: ` : ''}${path ? 'not examined: ' : ''}${message} [${reason}]`;
    entries.push({ path, headline, details: [], remedy });
  }
  return entries;
}

/** The report for a person: grouped by file, ending in the verdict and what it does not cover. */
export function renderText(report: Report): string {
  const byPath = new Map<string, Entry[]>();
  for (const entry of entriesOf(report)) {
    if (!byPath.has(entry.path)) byPath.set(entry.path, []);
    byPath.get(entry.path)?.push(entry);
  }

  const lines: string[] = [];
  for (const path of [...byPath.keys()].sort()) {
    const entries = byPath.get(path) ?? [];
    lines.push(path || 'This run');
    for (const [index, { headline, details, remedy }] of entries.entries()) {
      lines.push(`  ${headline}`, ...details.map((detail) => `    ${detail}`));
      if (remedy !== entries[index + 1]?.remedy) lines.push(`    Fix: ${remedy}`);
    }
    lines.push('');
  }
  const list = (label: string, items: readonly string[]): void => {
    for (const item of items.slice(0, 20)) lines.push(`${label}: ${item}`);
    if (items.length > 20) lines.push(`${label}: and ${items.length - 20} more, listed by --format json`);
  };
  if (report.suggestedWaivers?.length) {
    lines.push('# For leak-sweep.yaml. Give each waiver its reason.', 'waivers:');
    for (const waiver of report.suggestedWaivers) {
      lines.push(
        `  - { ${Object.entries(waiver)
          .map(([key, value]) => `${key}: ${JSON.stringify(value)}`)
          .join(', ')} }`,
      );
    }
    lines.push('');
  }
  for (const { name, version, controls } of report.engines ?? [])
    lines.push(`Engine: ${name} ${version}, ${controls.observed} of ${count(controls.expected, 'controls')} observed`);
  list('Control missing', report.controls.missing);
  list('Warning', report.warnings);
  for (const narrowing of report.narrowings) lines.push(`Narrowed: ${narrowing}`);
  lines.push(verdictLine(report));
  if (report.notAsked.length > 0) lines.push(`Not asked: ${report.notAsked.join('; ')}.`);
  return `${lines.map(printable).join('\n')}\n`;
}
