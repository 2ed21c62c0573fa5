import { count, printable } from '../report/words.ts';
import type { Line } from './line.ts';
import type { Ledger } from './read.ts';

function rowOf(line: Line): string {
  const what =
    line.kind === 'override'
      ? `until ${line.until}: ${line.reason}`
      : [
          count(line.counts.files, 'files'),
          count(line.counts.findings, 'findings'),
          count(line.counts.gaps, 'gaps'),
          ...(line.narrowings.length > 0 ? [count(line.narrowings.length, 'narrowings')] : []),
        ].join(', ');
  const digests = [line.tree, line.commit].map((digest = '-') => digest.slice(0, 12).padEnd(12));
  const outcome = line.kind === 'override' ? 'OVERRIDE' : line.verdict;
  return [
    `${line.at.slice(0, 19)}Z`,
    outcome.padEnd(11),
    ...digests,
    `${what}${line.who ? ` (${line.who})` : ''}`,
  ].join('  ');
}

/** The latest lines and the totals of all. */
export function summarise({ lines, damaged }: Ledger, latest: number): string {
  const runs = lines.filter((line) => line.kind === 'run');
  const verdicts = (['clean', 'findings', 'unavailable'] as const).map(
    (verdict) => `${runs.filter((run) => run.verdict === verdict).length} ${verdict}`,
  );
  const heading = `${'When'.padEnd(22)}${'Outcome'.padEnd(13)}${'Tree'.padEnd(14)}Commit`;
  const shown = lines.slice(Math.max(0, lines.length - latest)).map(rowOf);
  const rows = [
    ...(shown.length > 0 ? [heading, ...shown, ''] : []),
    `${count(runs.length, 'runs')} (${verdicts.join(', ')}), ${count(lines.length - runs.length, 'overrides')}`,
    ...damageWarnings(damaged).map((warning) => `Warning: ${warning}`),
  ];
  return `${rows.map(printable).join('\n')}\n`;
}

export function damageWarnings(damaged: readonly number[]): string[] {
  if (damaged.length === 0) return [];
  return [`${count(damaged.length, 'lines')} of the ledger could not be read, the first being line ${damaged[0]}`];
}
