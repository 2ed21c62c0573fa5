import { groupBy } from '../../results/group-by.ts';
import { type DrawPicture, fixOf, quoteOf, whereOf, withOptions } from '../html-cards.ts';
import { html, type Markup } from '../markup.ts';
import { count, digits } from '../numbers.ts';
import { capitalised, inTurn, keyOf, type Problem, titleOf } from '../problems.ts';
import { describeHidden, inWords } from '../words.ts';

const SPELLINGS_SHOWN = 6;

/** The problems of one rule: all of them, and those that have a row on the page. */
export interface Group {
  id: string;
  title: string;
  kind: Problem['kind'];
  rows: readonly Problem[];
  all: readonly Problem[];
}

/**
 * Only the first rows of a group are in view, so they must show its variety. Hidden places come first, since they are
 * the most easily accepted by mistake. Then spellings and files take turns, and repeats of a sentence come last.
 */
function mostVariedFirst(rows: readonly Problem[]): Problem[] {
  const spread = (list: readonly Problem[]): readonly Problem[] =>
    (['path', 'excerpt', 'matched'] as const).reduce(
      (sorted, field) => inTurn(groupBy(sorted, (row) => row[field]).values()),
      list,
    );
  return [...spread(rows.filter(({ hidden }) => hidden)), ...spread(rows.filter(({ hidden }) => !hidden))];
}

/** Findings before gaps. The rule with the most comes first, since one decision there settles the most. */
export function groupsOf(shown: readonly Problem[], all: readonly Problem[]): Group[] {
  const totals = groupBy(all, keyOf);
  return [...groupBy(shown, keyOf)]
    .map(([key, rows], index) => {
      const first = rows[0] as Problem;
      const title = first.aliasOf ?? first.name ?? titleOf(first);
      return {
        id: `group-${index}`,
        title,
        kind: first.kind,
        rows: mostVariedFirst(rows),
        all: totals.get(key) ?? rows,
      };
    })
    .sort((a, b) => Number(a.kind === 'gap') - Number(b.kind === 'gap') || b.all.length - a.all.length);
}

function rowOf(problem: Problem, isRemedyShown: boolean, draw: DrawPicture): Markup {
  const { kind, path, location, message, name, aliasOf, form, hidden, commits, remedy } = problem;
  const tags = [
    hidden && html` <span class="tag">${describeHidden(problem)}</span>`,
    aliasOf && html` <small>· listed as <bdi>${name}</bdi></small>`,
    form && form !== 'full' && html` <small>· ${inWords(form)}</small>`,
    commits !== undefined && html` <small>· in ${count(commits, 'commits')}</small>`,
  ];
  return html`<li class="row"><div class="what"><p><code><bdi>${path || 'This run'}</bdi></code> <bdi class="soft">${whereOf(location)}</bdi>${tags}</p>${[
    kind === 'gap' && html`<p>${withOptions(capitalised(message))}</p>`,
    quoteOf(problem),
    draw(problem),
    isRemedyShown && fixOf(remedy),
  ]}</div></li>\n`;
}

/** How a name is written in the files, unless that is always as listed. */
function spellingsOf({ all, title }: Group): Markup | false {
  const spellings = [...groupBy(all, ({ matched }) => matched)].sort(([, a], [, b]) => b.length - a.length);
  if (!all[0]?.name || spellings.every(([matched]) => matched === title)) return false;
  const shown = spellings
    .slice(0, SPELLINGS_SHOWN)
    .map(
      ([matched, { length }]) =>
        html` <span class="spelling"><bdi>${matched}</bdi> <small>${digits(length)}</small></span>`,
    );
  const rest = spellings.length - shown.length;
  return html`<p class="spellings"><span class="soft">Written as</span>${shown}${rest > 0 && html` <small>and ${count(rest, 'others')}</small>`}</p>`;
}

export function cardOf(group: Group, draw: DrawPicture): Markup {
  const { id, title, kind, rows, all } = group;
  const first = rows[0] as Problem;
  const sharesRemedy = rows.every(({ remedy }) => remedy === first.remedy);
  const hidden = all.filter(({ hidden }) => hidden).length;
  const totals = [
    `${count(all.length, 'places')} in ${count(new Set(all.map(({ path }) => path)).size, 'files')}`,
    ...(hidden > 0 ? [count(hidden, 'hidden')] : []),
    ...(all.length > rows.length ? [count(rows.length, 'listed here')] : []),
  ];
  return html`<article id="${id}" class="card group ${kind}" tabindex="-1"><div class="head"><div class="what"><div class="title"><h3><bdi>${title}</bdi></h3><small>${totals.join(', ')}${kind === 'finding' && ` · rule ${first.rule}`}</small></div>${[
    spellingsOf(group),
    sharesRemedy && fixOf(first.remedy),
  ]}</div></div><ul>\n${rows.map((row) => rowOf(row, !sharesRemedy, draw))}</ul></article>\n`;
}
