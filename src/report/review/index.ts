import { BUILTIN_RULES } from '../../results/raw-finding.ts';
import { pictureDrawer, withOptions } from '../html-cards.ts';
import { html, Markup } from '../markup.ts';
import { digits } from '../numbers.ts';
import { leftOut, type Problem, withinRoom } from '../problems.ts';
import { DECISIONS, TOOLBAR } from './controls.ts';
import { cardOf, type Group, groupsOf } from './groups.ts';

/** A browser still filters this many rows without a pause. */
const MAX_ROWS = 10_000;

const SECTIONS = [
  {
    kind: 'finding',
    heading: 'What was found',
    intro: 'Accept what may be published, and download your decisions. The rest must be removed.',
  },
  {
    kind: 'gap',
    heading: 'What was not examined',
    intro: 'The check could not look here. Accept a file only if you have looked at it yourself.',
  },
];

/** What the script needs to know of each row, in the order of the page. */
function dataOf(groups: readonly Group[]): Markup {
  const factsOf = ({ kind, path, name, aliasOf, form, hidden, waiver, rule }: Problem) => {
    const isAllowable = kind === 'finding' && !BUILTIN_RULES.some((id) => id === rule);
    return { kind, path, name: aliasOf ?? name, form, hidden, waiver, isAllowable };
  };
  // Without a "<", nothing in the data can end its element.
  const json = JSON.stringify(groups.map(({ rows }) => rows.map(factsOf))).replaceAll('<', '\\u003c');
  return html`<script id="rows" type="application/json">${new Markup(json)}</script>\n`;
}

function contentsOf(groups: readonly Group[]): Markup {
  const items = groups.map(
    ({ id, title, kind, all }) =>
      html`<li class="${kind}"><a href="#${id}"><bdi>${title}</bdi> <span>${digits(all.length)}</span></a></li>\n`,
  );
  return html`<nav aria-labelledby="contents"><a class="skip" href="#toolbar">Skip this list</a><h2 id="contents">Findings by rule</h2><ul>\n${items}</ul></nav>\n`;
}

/** The part of the revealed HTML report in which findings and gaps are filtered and accepted. */
export function reviewOf(problems: readonly Problem[]): Markup {
  const shown = withinRoom(problems, MAX_ROWS);
  const groups = groupsOf(shown, problems);
  const draw = pictureDrawer();
  const sections = SECTIONS.map(({ kind, heading, intro }) => {
    const cards = groups.filter((group) => group.kind === kind).map((group) => cardOf(group, draw));
    return cards.length > 0 && html`<h2 id="${kind}">${heading}</h2><p class="soft">${intro}</p>\n${cards}`;
  });
  const rest = problems.length - shown.length;
  return html`<div class="review">${contentsOf(groups)}<div>${[
    TOOLBAR,
    rest > 0 && html`<p class="caution">${withOptions(leftOut(rest))}</p>`,
    sections,
    DECISIONS,
  ]}</div></div>\n${dataOf(groups)}`;
}
