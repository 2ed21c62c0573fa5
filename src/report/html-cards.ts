import { groupBy } from '../results/group-by.ts';
import { html, Markup } from './markup.ts';
import { count } from './numbers.ts';
import { capitalised, keyOf, leftOut, type Problem, titleOf, withinRoom } from './problems.ts';
import { describeHidden, inWords } from './words.ts';

/** A browser opens a page of this size at once, and a mail server lets it through. */
const MAX_PLACES = 2000;
const PICTURE_CHARACTERS = 16_000_000;

/** This many files of a card, and places of a file, are in view. The others open on a click. */
const UNFOLDED = 5;

const PNG_URI = 'data:image/png;base64,';
const isPngUri = (uri: string): boolean => uri.startsWith(PNG_URI) && !/[^A-Za-z\d+/=]/.test(uri.slice(PNG_URI.length));

export type DrawPicture = (problem: Problem) => Markup | false;

/** Draws a problem's picture while the page has room for it. */
export function pictureDrawer(): DrawPicture {
  let room = PICTURE_CHARACTERS;
  return ({ picture = '' }) => {
    if (!isPngUri(picture)) return false;
    if (picture.length > room) return html`<p class="soft">The page has no room for more pictures.</p>`;
    room -= picture.length;
    return html`<img src="${new Markup(picture)}" alt="The page or image, with a box around what was found">`;
  };
}

/** Options such as `--exclude` are set as code. */
export function withOptions(text: string): Markup {
  const parts = text.split(/(?<![\w-])(--[a-z][a-z-]*(?: json| [A-Z]{3,})?)/);
  return html`${parts.map((part, index) => (index % 2 === 1 ? html`<code class="option">${part}</code>` : part))}`;
}

export const fixOf = (remedy: string): Markup =>
  html`<p class="fix"><strong>How to fix it:</strong> ${withOptions(remedy)}</p>`;

/** A location is capitalised, unless it may start with a file's name. */
export const whereOf = (location: string): string =>
  (/[>./]/.test(location) ? location : capitalised(location)).replaceAll(' > ', ' › ');

export function quoteOf({ excerpt, highlight }: Pick<Problem, 'excerpt' | 'highlight'>): Markup | false {
  if (!excerpt) return false;
  const text = highlight
    ? html`${excerpt.slice(0, highlight[0])}<mark>${excerpt.slice(...highlight)}</mark>${excerpt.slice(highlight[1])}`
    : excerpt;
  return html`<blockquote dir="auto">${text}</blockquote>`;
}

function placesIn(problems: readonly Problem[]): string {
  const files = new Set(problems.map(({ path }) => path).filter(Boolean)).size;
  return files === 0 ? '' : `${count(problems.length, 'places')} in ${count(files, 'files')}`;
}

/** One rule's card: what it is, how to mend it, and where. What all its places have in common is said once. */
function cardOf(first: Problem, shown: Problem[], all: Problem[], draw: DrawPicture): Markup {
  const title = titleOf(first);
  const sharesMessage = shown.every(({ message }) => message === first.message);
  const sharesRemedy = shown.every(({ remedy }) => remedy === first.remedy);

  const placeOf = (problem: Problem, index: number, places: Problem[]): Markup => {
    const { location, claim, message, engines, form, commits, remedy } = problem;
    const where = whereOf(location);
    const words = [where, !sharesMessage && (where ? message : capitalised(message))].filter(Boolean).join(': ');
    const facts = [
      claim && `claim ${claim}`,
      form && form !== 'full' && inWords(form),
      describeHidden(problem),
      commits && `in ${count(commits, 'commits')}`,
    ];
    const source = [...facts, ...(engines ?? [])].filter(Boolean).join(', ');
    return html`<li><bdi>${words}</bdi>${[
      source && html` <small>(${source})</small>`,
      quoteOf(problem),
      draw(problem),
      !sharesRemedy && remedy !== places[index + 1]?.remedy && fixOf(remedy),
    ]}</li>`;
  };
  const totals = groupBy(all, ({ path }) => path);
  const files = [...groupBy(shown, ({ path }) => path)].flatMap(([path, places]) => {
    if (!path && sharesMessage && sharesRemedy) return [];
    const items = places.map(placeOf);
    const total = totals.get(path)?.length ?? 0;
    return html`<div class="file">${[
      path &&
        html`<h4><code><bdi>${path}</bdi></code>${total > 1 && html` <small>${count(total, 'places')}</small>`}</h4>`,
      html`<ul>${items.slice(0, UNFOLDED)}</ul>`,
      items.length > UNFOLDED &&
        html`<details><summary>Show ${count(items.length - UNFOLDED, 'more places')}</summary><ul>${items.slice(UNFOLDED)}</ul></details>`,
    ]}</div>\n`;
  });

  const message = capitalised(first.message);
  return html`<article class="card ${first.kind}"><div><div class="title"><h3>${title}</h3>${[
    first.kind === 'finding' && html`<code class="tag">rule ${first.rule}</code>`,
    html`<small>${placesIn(all)}</small></div>`,
    sharesMessage && message !== title && html`<p>${withOptions(message)}</p>`,
    sharesRemedy && fixOf(first.remedy),
  ]}</div>\n${[
    files.slice(0, UNFOLDED),
    files.length > UNFOLDED &&
      html`<details><summary>Show ${count(files.length - UNFOLDED, 'more files')}</summary>${files.slice(UNFOLDED)}</details>`,
    all.length > shown.length && html`<p class="soft">This page lists ${count(shown.length, 'of these places')}.</p>`,
  ]}</article>\n`;
}

/** A card for each rule, the rarest first: one place is sooner overlooked than a thousand. */
export function cardsOf(problems: readonly Problem[]): Markup {
  const shown = withinRoom(problems, MAX_PLACES);
  const totals = groupBy(problems, keyOf);
  const draw = pictureDrawer();
  const cards = [...groupBy(shown, keyOf)]
    .map(([key, places]) => ({ places, all: totals.get(key) ?? places }))
    .sort((a, b) => a.all.length - b.all.length)
    .map(({ places, all }) => places[0] && cardOf(places[0], places, all, draw));
  const rest = problems.length - shown.length;
  return html`${rest > 0 && html`<p class="caution">${withOptions(leftOut(rest))}</p>`}${cards}`;
}
