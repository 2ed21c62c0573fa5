import { fixOf, quoteOf, whereOf, withOptions } from '../../report/html-cards.ts';
import { html, Markup } from '../../report/markup.ts';
import { count, digits } from '../../report/numbers.ts';
import { renderPage } from '../../report/page.ts';
import { capitalised } from '../../report/problems.ts';
import { REVIEW_STYLE } from '../../report/review/style.ts';
import { countOf } from '../hidden-counts.ts';
import type { Inspection } from '../inspection.ts';
import type { ListedName } from '../names/group.ts';
import type { NamePlace } from '../names/tally.ts';
import { INSPECT_SCRIPT, INSPECT_STYLE } from './page-assets.ts';
import {
  gapPlaceOf,
  gapRemedyOf,
  hiddenListsOf,
  NAME_KINDS,
  nameListsOf,
  placeOf,
  placesOf,
  summaryLine,
} from './words.ts';

/** A browser stays quick with this many entries in each list. */
const MOST = { items: 500, names: 10_000, places: 5 };

const JPEG_URI = /^data:image\/jpeg;base64,[\w+/=]*$/;

function restOf(total: number, most: number): Markup | false {
  return (
    total > most && html`<p class="soft">And ${digits(total - most)} more, listed by <code>--format json</code>.</p>`
  );
}

function bannerOf({ complete, hiddenContent, names, pictures = [], gaps, controls }: Inspection): Markup {
  const unread = gaps.length + controls.missing.length;
  const link = (id: string, amount: number, noun: string) =>
    amount > 0 && html`<a href="#${id}">${count(amount, noun)}</a> `;
  return html`<header class="${complete ? 'inspected' : 'unavailable'}"><div><h1>${complete ? 'What these files name and hide' : 'Not everything could be read'}</h1><p>${[
    link('unread', unread, 'gaps'),
    link('hidden', hiddenContent.length, 'hidden items'),
    link('names', names.length, 'names'),
    link('pictures', pictures.length, 'pictures'),
  ]}</p><p>This is no verdict: you decide what may go out. Keep this page private, since it shows what the files hide.</p></div></header>`;
}

function unreadOf({ gaps, controls }: Inspection): Markup | false {
  const items = [
    ...gaps.map(
      (gap) =>
        html`<li><strong><bdi>${whereOf(gapPlaceOf(gap))}</bdi></strong>: ${gap.message}. <span class="soft">${withOptions(gapRemedyOf(gap))}</span></li>`,
    ),
    ...controls.missing.map((missing) => html`<li><strong>A control is missing</strong>: ${missing}.</li>`),
  ];
  return (
    items.length > 0 &&
    html`<h2 id="unread">Not read</h2><ul class="card">${items.slice(0, MOST.items)}</ul>${restOf(items.length, MOST.items)}\n`
  );
}

function hiddenOf(inspection: Inspection): Markup {
  const cards = hiddenListsOf(inspection).map(({ kind, total, entries, remedies }) => {
    const items = entries.slice(0, MOST.items).map(({ text, places }) => {
      // The template shortens a long string, so the text goes in as several.
      const quote = text && html`<blockquote dir="auto">${text.match(/.{1,250}/gsu) ?? []}</blockquote>`;
      return html`<div><span class="where"><bdi>${whereOf(placesOf(places, inspection))}</bdi></span>${quote}</div>`;
    });
    return html`<article class="card items"><div><h3>${countOf(kind, total)}</h3>${remedies.map(fixOf)}</div>${items}${restOf(entries.length, MOST.items)}</article>\n`;
  });
  return html`<h2 id="hidden">Hidden content</h2>${cards.length > 0 ? cards : html`<p class="soft">None in what was read.</p>`}`;
}

function rowOf(name: ListedName, showsKind: boolean, inspection: Inspection): Markup {
  const { text, kind, forms, places, covered } = name;
  const notes = [showsKind && NAME_KINDS[kind].one, name.count > 1 && `${digits(name.count)} times`].filter(Boolean);
  const mentionOf = (place: NamePlace): Markup =>
    html`<div><bdi>${whereOf(placeOf(place, inspection))}</bdi>${place.excerpt !== text && quoteOf(place)}</div>`;
  const [first, ...others] = places.slice(0, MOST.places).map(mentionOf);
  return html`<li><div><label><input type="checkbox" value="${text}"><strong><bdi>${text}</bdi></strong></label> <small>${notes.join(', ')}</small> ${[
    covered && html`<span class="tag">in the registry</span>`,
    forms.length > 0 && html`<div class="where">Also <bdi>${forms.join('; ')}</bdi></div>`,
  ]}</div><div class="where">${[
    first,
    others.length > 0 && html`<details><summary>${count(others.length, 'more places')}</summary>${others}</details>`,
  ]}</div></li>\n`;
}

const TOOLBAR = html`<div id="toolbar" role="search"><label>Filter <input id="filter" type="search" placeholder="A name or a place"></label><button id="download" class="primary" type="button" disabled>Download a registry</button></div>`;

function namesOf(inspection: Inspection): Markup | false {
  const lists = nameListsOf(inspection).map(({ heading, names, isHidden }) => {
    const rows = names.slice(0, MOST.names).map((name) => rowOf(name, isHidden, inspection));
    return html`<div class="list"><h3>${heading} <small>${digits(names.length)}</small><button type="button">Tick all</button></h3><ul class="card names">${rows}</ul>${restOf(names.length, MOST.names)}</div>\n`;
  });
  return (
    lists.length > 0 &&
    html`<section><h2 id="names">Names</h2><p class="soft">Tick those that must not be published, and download them as a registry. <code class="option">leak-sweep PATH --rules withheld-names.yaml</code> then refuses any file that has one.</p>
${TOOLBAR}
${lists}</section>`
  );
}

function picturesOf(inspection: Inspection): Markup | false {
  const figures = (inspection.pictures ?? []).map((picture) => {
    const place = whereOf(placeOf(picture, inspection));
    // The template would shorten the address, so it is checked here and goes in as it is.
    const source = new Markup(JPEG_URI.test(picture.thumbnail) ? picture.thumbnail : '');
    return html`<figure class="card"><img src="${source}" alt="${place}" loading="lazy"><figcaption>${
      picture.hidden && html`<strong>Not all shown to a reader.</strong> `
    }<bdi>${place}</bdi>${picture.count > 1 && `, ${digits(picture.count)} times`}</figcaption></figure>\n`;
  });
  return (
    figures.length > 0 &&
    html`<h2 id="pictures">Pictures</h2><p class="soft">Look for logos, faces and screens. A red frame marks a part that the document crops off or covers.</p><div class="sheet">${figures}</div>`
  );
}

/** One page that loads nothing. Its only script filters the names and saves the ticked ones. */
export function renderHtml(inspection: Inspection): string {
  const { tool, version, narrowings, warnings } = inspection;
  const names = namesOf(inspection);
  const notes = [...narrowings, ...warnings].map(
    (note) => html`<p class="caution">${withOptions(capitalised(note))}</p>`,
  );
  const main = html`${[bannerOf(inspection), notes, unreadOf(inspection), hiddenOf(inspection), names, picturesOf(inspection)]}
<footer>${tool} ${version} · ${summaryLine(inspection)}</footer>`;
  const script = names ? INSPECT_SCRIPT : undefined;
  return renderPage({ title: 'Inspection', tool, main, style: REVIEW_STYLE + INSPECT_STYLE, script });
}
