import { hash } from 'node:crypto';
import { STYLE } from '../../report/html-style.ts';
import { html, Markup } from '../../report/markup.ts';
import { count, digits } from '../../report/numbers.ts';
import { countOf } from '../hidden-counts.ts';
import type { Inspection } from '../inspection.ts';
import type { ListedName } from '../names/group.ts';
import { INSPECT_STYLE, SCRIPT } from './page-assets.ts';
import { hiddenListsOf, NAME_KINDS, nameListsOf, placeOf, placesOf, summaryLine } from './words.ts';

/** A browser stays quick with this many entries in each list. */
const MOST = { items: 500, names: 2000, places: 10 };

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
      ({ path, location, message, remedy }) =>
        html`<li><strong><bdi>${[path, location].filter(Boolean).join(' > ') || 'This run'}</bdi></strong>: ${message}. <span class="soft">${remedy}</span></li>`,
    ),
    ...controls.missing.map((missing) => html`<li><strong>A control is missing</strong>: ${missing}.</li>`),
  ];
  return (
    items.length > 0 &&
    html`<h2 id="unread">Not read</h2><ul class="card">${items.slice(0, MOST.items)}</ul>${restOf(items.length, MOST.items)}\n`
  );
}

function hiddenOf(inspection: Inspection): Markup {
  const cards = hiddenListsOf(inspection).map(({ kind, total, entries }) => {
    // The template shortens a long string, so the text goes in as several.
    const items = entries.slice(0, MOST.items).map(({ text, places }) => {
      const quote = text && html`<blockquote dir="auto">${text.match(/.{1,250}/gsu) ?? []}</blockquote>`;
      return html`<div><span class="where"><bdi>${placesOf(places, inspection)}</bdi></span>${quote}</div>`;
    });
    return html`<article class="card items"><h3>${countOf(kind, total)}</h3>${items}${restOf(entries.length, MOST.items)}</article>\n`;
  });
  return html`<h2 id="hidden">Hidden content</h2>${cards.length > 0 ? cards : html`<p class="soft">None in what was read.</p>`}`;
}

function rowOf(name: ListedName, showsKind: boolean, inspection: Inspection): Markup {
  const { text, kind, forms, places, covered } = name;
  const notes = [showsKind && NAME_KINDS[kind].one, name.count > 1 && `${digits(name.count)} times`].filter(Boolean);
  const [first, ...others] = places
    .slice(0, MOST.places)
    .map((place) => html`<bdi>${placeOf(place, inspection)}</bdi>`);
  const more = [...others, forms.length > 0 && html`Also written <bdi>${forms.join('; ')}</bdi>`].filter(Boolean);
  const where =
    more.length > 0
      ? html`<details><summary>${first}</summary>${more.map((line) => html`<div>${line}</div>`)}</details>`
      : first;
  return html`<li><label><input type="checkbox" value="${text}"><strong><bdi>${text}</bdi></strong> <small>${notes.join(', ')}</small> ${
    covered && html`<span class="tag">in the registry</span>`
  }</label><div class="where">${where}</div></li>\n`;
}

function namesOf(inspection: Inspection): Markup | false {
  const lists = nameListsOf(inspection).map(({ heading, names, isHidden }) => {
    const rows = names.slice(0, MOST.names).map((name) => rowOf(name, isHidden, inspection));
    return html`<h3 class="list">${heading} <small>${digits(names.length)}</small></h3><ul class="card names">${rows}</ul>${restOf(names.length, MOST.names)}\n`;
  });
  return (
    lists.length > 0 &&
    html`<section><h2 id="names">Names</h2><p class="soft">Tick those that must not be published, and download them as a registry. A scan with <code>--rules</code> then refuses any file that has one.</p>
<div class="bar"><input id="filter" type="search" placeholder="Filter by name or place" aria-label="Filter by name or place"><button id="download" type="button" disabled>Download a registry</button></div>
${lists}</section>`
  );
}

function picturesOf(inspection: Inspection): Markup | false {
  const figures = (inspection.pictures ?? []).map((picture) => {
    const place = placeOf(picture, inspection);
    // The template would shorten the address, which is checked to hold nothing but base64.
    const source = new Markup(/^data:image\/jpeg;base64,[\w+/=]*$/.test(picture.thumbnail) ? picture.thumbnail : '');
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
  const style = STYLE + INSPECT_STYLE;
  const names = namesOf(inspection);
  const notes = [...inspection.narrowings, ...inspection.warnings].map((note) => html`<p class="caution">${note}</p>`);
  const policy = `default-src 'none'; img-src data:; style-src 'sha256-${hash('sha256', style, 'base64')}'; script-src 'sha256-${hash('sha256', SCRIPT, 'base64')}'; base-uri 'none'; form-action 'none'`;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>Inspection · leak-sweep</title>
<style>${new Markup(style)}</style>
</head>
<body>
<main>
${[bannerOf(inspection), notes, unreadOf(inspection), hiddenOf(inspection), names, picturesOf(inspection)]}
<footer>leak-sweep ${inspection.version} · ${summaryLine(inspection)}</footer>
</main>
${names && html`<script>${new Markup(SCRIPT)}</script>`}
</body>
</html>
`.source;
}
