import { appendFileSync } from 'node:fs';
import type { Report } from '../results/report.ts';
import { html } from './markup.ts';
import { count } from './numbers.ts';
import {
  clipped,
  leftOut,
  linesOf,
  mostVaried,
  notesOf,
  type Problem,
  problemsOf,
  repositoryPath,
  ruleIdOf,
  withinRoom,
} from './problems.ts';
import { describeFinding, explainRuleIds, ruleLines, ruleRows, verdictLine } from './words.ts';

/** GitHub pins a step's first ten errors to the diff. The others are lines of the log. */
const MAX_ANNOTATIONS = 200;
const MAX_ROWS = 100;
const MAX_NOTES = 50;
/** The runner cuts an annotation's message here. */
const MAX_MESSAGE = 4096;

/** GitHub drops a summary of more than 1 MiB whole. The rest is for the verdict and the notes. */
const TABLE_BYTES = 400_000;

/** A workflow command, escaped as the runner's ActionCommand.cs unescapes it. */
export function annotation(
  level: 'error' | 'warning' | 'notice',
  message: string,
  properties: Record<string, string | number | undefined>,
): string {
  const fields = Object.entries(properties).flatMap(([name, value]) =>
    value ? `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}` : [],
  );
  return `::${level} ${fields.join(',')}::${message.replace(/[%\r\n]/g, encodeURIComponent)}\n`;
}

function notesIn(report: Report): string[] {
  return Object.entries(notesOf(report)).flatMap(([label, notes]) => {
    const rest = notes.length > MAX_NOTES ? [count(notes.length - MAX_NOTES, 'others')] : [];
    return [...notes.slice(0, MAX_NOTES), ...rest].map((note) => `${label}: ${clipped(note)}`);
  });
}

/** Some lines as few notices as will hold them. */
function noticesOf(lines: readonly string[], { tool }: Report): string[] {
  const messages: string[] = [];
  for (const line of lines) {
    const last = messages.at(-1);
    if (last !== undefined && last.length + line.length < MAX_MESSAGE)
      messages[messages.length - 1] = `${last}\n${line}`;
    else messages.push(line);
  }
  return messages.map((message) => annotation('notice', message, { title: tool }));
}

/** The annotations of a GitHub Actions step, ending in the verdict. */
export function renderGithub(report: Report): string {
  const problems = problemsOf(report);
  const annotations = mostVaried(problems, MAX_ANNOTATIONS).map((problem) =>
    annotation('error', linesOf(problem).join('\n'), {
      file: clipped(repositoryPath(report, problem.path), 4096),
      line: problem.line,
      title: `${report.tool}: ${clipped(ruleIdOf(problem))}`,
    }),
  );
  const rest = problems.length - annotations.length;
  const hints = [rest > 0 && leftOut(rest), explainRuleIds(report)].flatMap((hint) => hint || []);
  const closing = [...hints, ...notesIn(report)];
  const all = [
    ...noticesOf(
      ruleLines(report).map((line) => clipped(line)),
      report,
    ),
    ...annotations,
    ...noticesOf(closing, report),
  ];
  return `${all.join('')}${verdictLine(report)}\n`;
}

function rowOf(problem: Problem) {
  const { path, location, excerpt, remedy } = problem;
  const where = path ? html`<code>${path}</code><br>${location}` : 'This run';
  const what = html`${describeFinding(problem)}${excerpt && html`<br><code>${excerpt}</code>`}`;
  return html`<tr><td>${where}</td><td>${what}</td><td>${remedy}</td><td><code>${ruleIdOf(problem)}</code></td></tr>\n`;
}

/** The job summary. It is one HTML block with no blank line, inside which Markdown is not read. */
export function renderSummary(report: Report): string {
  const problems = problemsOf(report);
  const counts = ruleRows(report).map(({ label, findings, where }) => html`<li>${findings}: ${label} ${where}</li>`);
  let bytes = 0;
  const rows = withinRoom(problems, MAX_ROWS)
    .map(rowOf)
    .filter(({ source }) => {
      bytes += Buffer.byteLength(source);
      return bytes < TABLE_BYTES;
    });
  return html`${[
    headingOf(report),
    counts.length > 0 && html`<p>Findings by rule</p><ul>${counts}</ul>\n`,
    rows.length > 0 && html`<table>\n<tr><th>Where</th><th>What</th><th>Fix</th><th>Rule</th></tr>\n${rows}</table>\n`,
    problems.length > rows.length && html`<p>${leftOut(problems.length - rows.length)}</p>\n`,
    html`<ul>${notesIn(report).map((note) => html`<li>${note}</li>`)}</ul>\n`,
  ]}\n`.source;
}

export const headingOf = (report: Report) =>
  html`<h3>${report.tool}: ${report.verdict}</h3>\n<p>${verdictLine(report)}</p>\n`;

/** Adds to the job summary, where this runs as a step of a job. */
export function appendSummary(summary: string): void {
  if (process.env.GITHUB_STEP_SUMMARY) appendFileSync(process.env.GITHUB_STEP_SUMMARY, summary);
}
