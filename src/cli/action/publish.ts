import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { annotation, appendSummary, headingOf, renderGithub, renderSummary } from '../../report/github.ts';
import { renderReport } from '../../report/index.ts';
import { html } from '../../report/markup.ts';
import { digits } from '../../report/numbers.ts';
import { verdictLine } from '../../report/words.ts';
import { groupBy } from '../../results/group-by.ts';
import type { Report } from '../../results/report.ts';

const WITHOUT_PLACES =
  'This repository is not known to be private, so no place is shown. Run the same check on your own machine to see them.';

function setOutputs(outputs: Record<string, string | number>): void {
  const lines = Object.entries(outputs).map(([name, value]) => `${name}=${value}\n`);
  if (process.env.GITHUB_OUTPUT) appendFileSync(process.env.GITHUB_OUTPUT, lines.join(''));
}

/** In a public repository, anyone could look a name up from its place. So only counts and reason codes are shown. */
function publishCounts(report: Report): void {
  const reasons = [...groupBy(report.gaps, ({ reason }) => reason)].map(
    ([reason, { length }]) => `${digits(length)} ${reason}`,
  );
  const notes =
    report.verdict === 'clean' ? [] : [...(reasons.length > 0 ? [`Gaps: ${reasons.join(', ')}.`] : []), WITHOUT_PLACES];
  const line = verdictLine(report);
  process.stdout.write(
    report.verdict === 'clean' ? `${line}\n` : annotation('error', [line, ...notes].join('\n'), { title: report.tool }),
  );
  appendSummary(html`${headingOf(report)}${notes.map((note) => html`<p>${note}</p>\n`)}\n`.source);
}

async function publishPlaces(report: Report, folder: string): Promise<void> {
  process.stdout.write(renderGithub(report));
  appendSummary(renderSummary(report));
  for (const format of ['sarif', 'html'] as const) {
    const file = join(folder, `${report.tool}.${format}`);
    writeFileSync(file, await renderReport(report, format));
    setOutputs({ [format]: file });
  }
}

/** Writes the log, the job summary and the step's outputs. */
export async function publish(
  report: Report,
  { showsPlaces, folder }: { showsPlaces: boolean; folder: string },
): Promise<void> {
  if (showsPlaces) await publishPlaces(report, folder);
  else publishCounts(report);
  setOutputs({ verdict: report.verdict, findings: report.findings.length, gaps: report.gaps.length });
}
