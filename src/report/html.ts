import { groupBy } from '../results/group-by.ts';
import type { Report, Verdict } from '../results/report.ts';
import { cardsOf, withOptions } from './html-cards.ts';
import { html, type Markup } from './markup.ts';
import { count, digits } from './numbers.ts';
import { renderPage } from './page.ts';
import { capitalised, notesOf, type Problem, problemsOf } from './problems.ts';
import { reviewOf } from './review/index.ts';
import { REVIEW_SCRIPT } from './review/script.ts';
import { REVIEW_STYLE } from './review/style.ts';
import { explainRuleIds, NAMES_NOT_CHECKED, ruleRows, verdictLine } from './words.ts';

const MAX_NOTES = 500;
const MAX_FILES = 10;

const VERDICTS: Record<Verdict, { sign: string; headline: string }> = {
  findings: { sign: '✕', headline: 'Do not publish yet' },
  unavailable: { sign: '?', headline: 'Not fully checked' },
  clean: { sign: '✓', headline: 'Nothing was found' },
  overridden: { sign: '!', headline: 'Overridden, not checked' },
  extracted: { sign: '–', headline: 'Extracted, nothing sought' },
};

interface Section {
  heading: string;
  intro: string;
  step: (amount: number) => [link: string, rest: string];
}

const SECTIONS: Record<Problem['kind'], Section> = {
  finding: {
    heading: 'What was found',
    intro: 'Change the original that each file is made from, or the next export brings it back.',
    step: (amount) => [`Fix ${count(amount, 'findings')}`, 'Each says where it is and how to remove it.'],
  },
  gap: {
    heading: 'What was not examined',
    intro: 'The check could not look here, so it cannot say that nothing is wrong.',
    step: (amount) => [`Close ${count(amount, 'gaps')}`, 'A gap is something that the check could not examine.'],
  },
  control: {
    heading: 'Where the check failed its own test',
    intro: 'Until this is fixed, the check may have missed things.',
    step: (amount) => [`Report ${count(amount, 'missing controls')}`, 'This is for whoever runs the check.'],
  },
};

function explanationOf({ verdict, findings, gaps, narrowings, summary, revealed }: Report): string {
  if (summary) return `${summary.charAt(0).toUpperCase()}${summary.slice(1)}.`;
  if (verdict === 'unavailable')
    return 'Nothing was found, but the check could not do all of its work. This is not a pass.';
  if (verdict === 'findings') {
    const more = gaps.length > 0 ? ' Some things could not be examined, so there may be more.' : '';
    return `The check found ${count(findings.length, 'things')} to ${revealed ? 'fix or accept' : 'fix'} first.${more}`;
  }
  return `${narrowings.length > 0 ? 'Apart from what was left out on purpose, everything' : 'Everything'} was examined, and the check passed its own tests.`;
}

/** A revealed page with something to decide is the review page, the only one with a script. */
const isReview = ({ revealed, findings, gaps }: Report): boolean =>
  revealed === true && findings.length + gaps.length > 0;

function bannerOf(report: Report): Markup {
  const { sign, headline } = VERDICTS[report.verdict];
  const { tool, findings, narrowings, notAsked } = report;
  const reveals =
    isReview(report) || (tool === 'leak-sweep' && findings.some(({ excerpt, picture }) => excerpt ?? picture));
  return html`<header class="${report.verdict}"><div class="sign" aria-hidden="true">${sign}</div><div><h1>${headline}</h1><p>${explanationOf(report)}</p>${[
    narrowings.length > 0 &&
      html`<p><strong>${narrowings.includes(NAMES_NOT_CHECKED) ? 'Names were not checked.' : 'This check was narrowed.'}</strong> See <a href="#narrowed">what was left out</a>.</p>`,
    report.verdict === 'clean' &&
      notAsked.length > 0 &&
      html`<p><strong>Not checked:</strong> ${notAsked.join('; ')}.</p>`,
  ]}</div></header>
${reveals && html`<p class="caution"><strong>Keep this page private.</strong> It shows the very text that must not be published.</p>`}`;
}

function stepsOf(problems: readonly Problem[]): Markup {
  const steps = [...groupBy(problems, ({ kind }) => kind)].map(([kind, { length }]) => {
    const [link, rest] = SECTIONS[kind].step(length);
    return html`<li><a href="#${kind}"><strong>${link}</strong></a>. ${rest}</li>`;
  });
  return html`<h2>What to do</h2><ol class="card">${steps}<li><strong>Run the check again</strong> on the new files, and publish when it says “${VERDICTS.clean.headline}”.</li></ol>\n`;
}

function maskNoteOf(report: Report): Markup | false {
  const { tool, findings, coverage } = report;
  if (tool !== 'leak-sweep' || !coverage.rules || findings.some(({ excerpt }) => excerpt)) return false;
  const lookUp = explainRuleIds(report) ?? 'Look up each rule in the registry, or use --reveal.';
  return html`<p class="soft">Names are hidden on this page. ${withOptions(lookUp)}</p>`;
}

/** Where to start, when the findings are too many to take in. */
function busiestFilesOf({ findings }: Report): Markup | false {
  const files = [...groupBy(findings, ({ path }) => path)].sort(([, a], [, b]) => b.length - a.length);
  if (files.length < 2 || findings.length < 2 * MAX_FILES || files[0]?.[1].length === files.at(-1)?.[1].length)
    return false;
  const rows = files
    .slice(0, MAX_FILES)
    .map(([path, { length }]) => html`<tr><td><code><bdi>${path}</bdi></code></td><td>${digits(length)}</td></tr>`);
  return html`<div class="card"><div><table><tr><th>Files with the most findings</th><th>Findings</th></tr>${rows}</table></div></div>\n`;
}

function ruleTableOf(report: Report): Markup | false {
  const rows = ruleRows(report).map(
    ({ label, findings, where }) =>
      html`<tr><td><bdi>${label}</bdi> <small>${where}</small></td><td>${findings}</td></tr>`,
  );
  return (
    rows.length > 0 &&
    html`<div class="card"><div><table><tr><th>Findings by rule</th><th>Findings</th></tr>${rows}</table></div></div>\n`
  );
}

function sizeOf(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(bytes || 1) / 3), 3);
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${['bytes', 'kB', 'MB', 'GB'][power]}`;
}

function coverageOf({ coverage, controls, engines = [] }: Report): Markup {
  const tile = (value: string, label: string): Markup =>
    html`<div class="card"><dt>${label}</dt><dd>${value}</dd></div>`;
  const tiles = Object.entries(coverage).map(([noun, amount]) =>
    noun === 'bytes' ? tile(sizeOf(amount), 'in size') : tile(digits(amount), count(amount, noun).replace(/^\S+ /, '')),
  );
  if (tiles.length === 0) return html`<h2>What was checked</h2><p>Nothing: the run stopped before it could look.</p>\n`;
  return html`<h2>What was checked</h2><dl>${tiles}${tile(`${digits(controls.observed)} of ${digits(controls.expected)}`, 'controls observed')}</dl>
<p class="soft">A control is a planted sample that the check has to find, to prove that it really looked.</p>${engines.length > 0 && html`<p class="soft">Engines: ${engines.map(({ name, version }) => `${name} ${version}`).join(', ')}.</p>`}\n`;
}

function listOf(id: string, heading: string, intro: string, notes: readonly string[]): Markup | false {
  if (notes.length === 0) return false;
  const rest = notes.length > MAX_NOTES ? [count(notes.length - MAX_NOTES, 'others')] : [];
  const items = [...notes.slice(0, MAX_NOTES), ...rest].map((note) => html`<li>${withOptions(capitalised(note))}</li>`);
  return html`<h2 id="${id}">${heading}</h2><p class="soft">${intro}</p><ul class="card">${items}</ul>\n`;
}

function sectionsOf(report: Report, problems: readonly Problem[]): Markup[] {
  return [...groupBy(problems, ({ kind }) => kind)].map(([kind, ofKind]) => {
    const { heading, intro } = SECTIONS[kind];
    const overview = kind === 'finding' && [maskNoteOf(report), busiestFilesOf(report)];
    return html`<h2 id="${kind}">${heading}</h2><p class="soft">${intro}</p>${overview}\n${cardsOf(ofKind)}`;
  });
}

/** One page that needs no network and no knowledge of the tool. */
export function renderHtml(report: Report): string {
  const review = isReview(report);
  const problems = problemsOf(report);
  const isControl = ({ kind }: Problem): boolean => kind === 'control';
  const main = html`${[
    bannerOf(report),
    review
      ? [reviewOf(problems.filter((problem) => !isControl(problem))), sectionsOf(report, problems.filter(isControl))]
      : [ruleTableOf(report), problems.length > 0 && stepsOf(problems), sectionsOf(report, problems)],
    coverageOf(report),
    listOf('narrowed', 'What was left out on purpose', 'The result says nothing about these.', report.narrowings),
    listOf('not-asked', 'What this check does not cover', 'These need another check, or a person.', report.notAsked),
    listOf('warnings', 'Warnings', 'These do not change the result.', report.warnings),
    listOf('notes', 'Notes', 'For whoever runs the check.', notesOf(report).Note),
  ]}
<footer>${report.tool} ${report.version} · ${verdictLine(report)}</footer>`;
  const page = { title: VERDICTS[report.verdict].headline, tool: report.tool, main };
  return renderPage(review ? { ...page, style: REVIEW_STYLE, script: REVIEW_SCRIPT } : page);
}
