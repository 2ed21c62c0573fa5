import { groupBy } from '../../results/group-by.ts';
import { BUILTIN_RULES } from '../../results/raw-finding.ts';
import { type DrawPicture, fixOf, pictureDrawer, quoteOf, whereOf, withOptions } from '../html-cards.ts';
import { html, type Markup } from '../markup.ts';
import { count } from '../numbers.ts';
import { capitalised, keyOf, leftOut, type Problem, titleOf, withinRoom } from '../problems.ts';
import { formInWords } from '../words.ts';

/** A browser still filters this many rows without a pause. */
const MAX_ROWS = 10_000;

/** What the script needs of a row. It is percent-encoded, so that it arrives unchanged whatever it holds. */
function factsOf({ kind, path, name, aliasOf, form, hidden, waiver, rule }: Problem): Markup {
  const isAllowable = kind === 'finding' && !BUILTIN_RULES.some((id) => id === rule);
  const facts = JSON.stringify({ kind, path, name: aliasOf ?? name, form, hidden, waiver, isAllowable });
  return html`${encodeURIComponent(facts).match(/.{1,500}/g) ?? []}`;
}

function rowOf(problem: Problem, isRemedyShown: boolean, draw: DrawPicture): Markup {
  const { kind, path, location, message, name, aliasOf, form, hidden, place, commits, remedy } = problem;
  const tags = [
    hidden && html` <span class="tag">hidden: ${place?.replaceAll('-', ' ')}</span>`,
    aliasOf && html` <small>listed as <bdi>${name}</bdi></small>`,
    form && form !== 'full' && html` <small>${formInWords(form)}</small>`,
    commits !== undefined && html` <small>in ${count(commits, 'commits')}</small>`,
  ];
  return html`<li class="row" data-facts="${factsOf(problem)}"><div class="what"><p><code><bdi>${path || 'This run'}</bdi></code> <bdi class="soft">${whereOf(location)}</bdi>${tags}</p>${[
    kind === 'gap' && html`<p>${withOptions(capitalised(message))}</p>`,
    quoteOf(problem),
    draw(problem),
    isRemedyShown && fixOf(remedy),
  ]}</div></li>\n`;
}

function groupOf(shown: readonly Problem[], all: readonly Problem[], draw: DrawPicture): Markup {
  const first = shown[0] as Problem;
  const sharesRemedy = shown.every(({ remedy }) => remedy === first.remedy);
  const hidden = all.filter(({ hidden }) => hidden).length;
  const totals = [
    `${count(all.length, 'places')} in ${count(new Set(all.map(({ path }) => path)).size, 'files')}`,
    ...(hidden > 0 ? [count(hidden, 'hidden')] : []),
    ...(all.length > shown.length ? [count(shown.length, 'listed here')] : []),
  ];
  // What a reader does not see is the most easily approved by mistake, so it comes first.
  const rows = shown
    .toSorted((a, b) => Number(b.hidden ?? false) - Number(a.hidden ?? false))
    .map((problem) => rowOf(problem, !sharesRemedy, draw));
  return html`<article class="card group ${first.kind}"><div class="head"><div class="what"><div class="title"><h3><bdi>${first.aliasOf ?? first.name ?? titleOf(first)}</bdi></h3>${
    first.kind === 'finding' && html`<code class="tag">rule ${first.rule}</code>`
  }<small>${totals.join(', ')}</small></div>${sharesRemedy && fixOf(first.remedy)}</div></div><ul>\n${rows}</ul></article>\n`;
}

/** A card for each name, the one with the most findings first, since one decision there settles the most. */
export function reviewGroupsOf(problems: readonly Problem[]): Markup {
  const shown = withinRoom(problems, MAX_ROWS);
  const totals = groupBy(problems, keyOf);
  const draw = pictureDrawer();
  const groups = [...groupBy(shown, keyOf)]
    .map(([key, rows]) => ({ rows, all: totals.get(key) ?? rows }))
    .sort((a, b) => b.all.length - a.all.length)
    .map(({ rows, all }) => groupOf(rows, all, draw));
  const rest = problems.length - shown.length;
  return html`${rest > 0 && html`<p class="caution">${withOptions(leftOut(rest))}</p>`}${groups}`;
}
