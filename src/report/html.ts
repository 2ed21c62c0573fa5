import { hash } from 'node:crypto';
import type { Report, Verdict } from '../results/report.ts';
import { cardsOf, withOptions } from './html-cards.ts';
import { STYLE } from './html-style.ts';
import { html, Markup } from './markup.ts';
import { capitalised, groupBy, type Problem, problemsOf } from './problems.ts';
import { count, NAMES_NOT_CHECKED, verdictLine } from './words.ts';

const MAX_NOTES = 500;
const MAX_FILES = 10;

/** Should some text ever get through as markup, it can still run nothing and load nothing. */
const POLICY = `default-src 'none'; img-src data:; style-src 'sha256-${hash('sha256', STYLE, 'base64')}'; base-uri 'none'; form-action 'none'`;

const VERDICTS: Record<Verdict, { sign: string; headline: string }> = {
  findings: { sign: '✕', headline: 'Do not publish yet' },
  unavailable: { sign: '?', headline: 'Not fully checked' },
  clean: { sign: '✓', headline: 'Nothing was found' },
  overridden: { sign: '!', headline: 'Overridden, not checked' },
  extracted: { sign: '–', headline: 'Extracted, nothing sought' },
};

interface Section {
  heading: string;
  lead: string;
  step: (amount: number) => [link: string, rest: string];
}

const SECTIONS: Record<Problem['kind'], Section> = {
  finding: {
    heading: 'What was found',
    lead: 'Change the original that each file is made from, or the next export brings it back.',
    step: (amount) => [`Fix ${count(amount, 'findings')}`, 'Each says where it is and how to remove it.'],
  },
  gap: {
    heading: 'What was not examined',
    lead: 'The check could not look here, so it cannot say that nothing is wrong.',
    step: (amount) => [`Close ${count(amount, 'gaps')}`, 'A gap is something that the check could not examine.'],
  },
  control: {
    heading: 'Where the check failed its own test',
    lead: 'Until this is mended, the check may have missed things.',
    step: (amount) => [`Report ${count(amount, 'missing controls')}`, 'This is for whoever runs the check.'],
  },
};

function explanationOf({ verdict, findings, gaps, narrowings, summary }: Report): string {
  if (summary) return `${summary.charAt(0).toUpperCase()}${summary.slice(1)}.`;
  if (verdict === 'unavailable')
    return 'Nothing was found, but the check could not do all of its work. This is not a pass.';
  if (verdict === 'findings') {
    const more = gaps.length > 0 ? ' Some things could not be examined, so there may be more.' : '';
    return `The check found ${count(findings.length, 'things')} to fix first.${more}`;
  }
  return `${narrowings.length > 0 ? 'Apart from what was left out on purpose, everything' : 'Everything'} was examined, and the check passed its own tests.`;
}

function bannerOf(report: Report): Markup {
  const { sign, headline } = VERDICTS[report.verdict];
  const { tool, findings, narrowings, notAsked } = report;
  const reveals = tool === 'leak-sweep' && findings.some(({ excerpt, picture }) => excerpt ?? picture);
  return html`<header class="${report.verdict}"><div class="sign" aria-hidden="true">${sign}</div><div><h1>${headline}</h1><p>${explanationOf(report)}</p>${[
    narrowings.length > 0 &&
      html`<p><strong>${narrowings.includes(NAMES_NOT_CHECKED) ? 'Names were not checked.' : 'This check was narrowed.'}</strong> See <a href="#narrowed">what was left out</a>.</p>`,
    report.verdict === 'clean' &&
      notAsked.length > 0 &&
      html`<p><strong>Not checked:</strong> ${notAsked.join('; ')}.</p>`,
  ]}</div></header>
${reveals && html`<p class="caution"><strong>Keep this page private.</strong> It shows the very text that must not be published.</p>`}`;
}

function stepsOf(kinds: [Problem['kind'], Problem[]][]): Markup {
  const steps = kinds.map(([kind, problems]) => {
    const [link, rest] = SECTIONS[kind].step(problems.length);
    return html`<li><a href="#${kind}"><strong>${link}</strong></a>. ${rest}</li>`;
  });
  return html`<h2>What to do</h2><ol class="card">${steps}<li><strong>Run the check again</strong> on the new files, and publish when it says “${VERDICTS.clean.headline}”.</li></ol>\n`;
}

/** For a reader who sees a rule's id in place of a name. */
function maskNoteOf({ tool, findings, coverage }: Report): Markup | false {
  if (tool !== 'leak-sweep' || !coverage.rules || findings.some(({ excerpt }) => excerpt)) return false;
  const example = findings.map(({ rule }) => /^(\d+):(\d+)$/.exec(rule)).find(Boolean);
  return html`<p class="soft">Names are hidden on this page. Look up each rule in your list of names${example ? ` (rule ${example[0]} is line ${example[2]} of list ${example[1]})` : ''}, or ask for a report made with <code>--reveal</code>.</p>`;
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

const digits = (amount: number): string => count(amount, '').trim();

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

function listOf(id: string, heading: string, lead: string, notes: readonly string[]): Markup | false {
  if (notes.length === 0) return false;
  const rest = notes.length > MAX_NOTES ? [count(notes.length - MAX_NOTES, 'others')] : [];
  const items = [...notes.slice(0, MAX_NOTES), ...rest].map((note) => html`<li>${withOptions(capitalised(note))}</li>`);
  return html`<h2 id="${id}">${heading}</h2><p class="soft">${lead}</p><ul class="card">${items}</ul>\n`;
}

/** One page that needs no script, no network and no knowledge of the tool. */
export function renderHtml(report: Report): string {
  const kinds = [...groupBy(problemsOf(report), ({ kind }) => kind)] as [Problem['kind'], Problem[]][];
  const sections = kinds.map(([kind, problems]) => {
    const { heading, lead } = SECTIONS[kind];
    const overview = kind === 'finding' && [maskNoteOf(report), busiestFilesOf(report)];
    return html`<h2 id="${kind}">${heading}</h2><p class="soft">${lead}</p>${overview}\n${cardsOf(problems)}`;
  });
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>${VERDICTS[report.verdict].headline} · ${report.tool}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<main>
${[
  bannerOf(report),
  kinds.length > 0 && stepsOf(kinds),
  sections,
  coverageOf(report),
  listOf('narrowed', 'What was left out on purpose', 'The result says nothing about these.', report.narrowings),
  listOf('not-asked', 'What this check does not cover', 'These need another check, or a person.', report.notAsked),
  listOf('warnings', 'Warnings', 'These do not change the result.', report.warnings),
]}
<footer>${report.tool} ${report.version} · ${verdictLine(report)}</footer>
</main>
</body>
</html>
`.source;
}
