import { digits } from '../../report/numbers.ts';
import { printable } from '../../report/words.ts';
import { groupBy } from '../../results/group-by.ts';
import { countOf } from '../hidden-counts.ts';
import type { Inspection } from '../inspection.ts';
import type { ListedName } from '../names/group.ts';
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

const TOP = { items: 8, hiddenNames: 30, names: 25, gaps: 15, characters: 200 };
const WIDTH = 100;

/** Puts as many entries on a line as fit. */
function flow(entries: readonly string[]): string[] {
  const lines: string[] = [];
  for (const entry of entries) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + entry.length < WIDTH - 4) lines[lines.length - 1] = `${last}; ${entry}`;
    else lines.push(entry);
  }
  return lines;
}

function nameOf({ text, count, covered }: ListedName): string {
  return `${text}${count > 1 ? ` (${digits(count)})` : ''}${covered ? ' [in the registry]' : ''}`;
}

/** Some hidden names of each kind, so that many people do not push out the one internal host. */
function topOfEachKind(names: ListedName[]): ListedName[] {
  const kinds = [...groupBy(names, ({ kind }) => kind).values()];
  return names.length <= TOP.hiddenNames
    ? names
    : kinds.flatMap((some) => some.slice(0, TOP.hiddenNames / kinds.length));
}

/** The report for a terminal: the top of each list, unless `all` is set. */
export function renderText(inspection: Inspection, all: boolean): string {
  const lines: string[] = [];
  let isShortened = false;
  function section<Item>(
    heading: string,
    items: readonly Item[],
    most: number,
    word: (top: Item[]) => string[],
    ending: string[] = [],
  ): void {
    const top = items.slice(0, all ? undefined : most);
    const rest = items.length > top.length ? [`… and ${digits(items.length - top.length)} more`] : [];
    isShortened ||= rest.length > 0;
    if (top.length > 0) lines.push(heading, ...[...word(top), ...rest, ...ending].map((line) => `  ${line}`), '');
  }
  function quoted(text: string): string {
    const isLong = !all && text.length > TOP.characters;
    isShortened ||= isLong;
    return text && `: ${isLong ? `${text.slice(0, TOP.characters)}…` : text}`;
  }

  for (const { kind, total, entries, remedies } of hiddenListsOf(inspection)) {
    const word = (top: typeof entries): string[] =>
      top.map(({ text, places }) => `${placesOf(places, inspection)}${quoted(text)}`);
    section(
      countOf(kind, total),
      entries,
      TOP.items,
      word,
      remedies.map((remedy) => `  Fix: ${remedy}`),
    );
  }
  for (const { heading, names, isHidden } of nameListsOf(inspection)) {
    const withPlace = (name: ListedName): string =>
      `${nameOf(name)}, ${NAME_KINDS[name.kind].one}: ${name.places[0] ? placeOf(name.places[0], inspection) : ''}`;
    const top = topOfEachKind(names);
    if (isHidden)
      section(heading, all ? names : [...new Set([...top, ...names])], top.length, (some) => some.map(withPlace));
    else section(heading, names, TOP.names, (top) => flow(top.map(nameOf)));
  }
  section('Not read', inspection.gaps, TOP.gaps, (top) =>
    top.flatMap((gap, index) => [
      `${gapPlaceOf(gap)}: ${gap.message} [${gap.reason}]`,
      ...(gap.remedy === top[index + 1]?.remedy ? [] : [`  Fix: ${gapRemedyOf(gap)}`]),
    ]),
  );
  section('Controls missing', inspection.controls.missing, TOP.gaps, (top) => top);
  lines.push(
    ...inspection.warnings.map((warning) => `Warning: ${warning}`),
    ...inspection.narrowings.map((narrowing) => `Narrowed: ${narrowing}`),
  );
  if (isShortened) lines.push('To see the rest, add --all.');
  if (inspection.coverage.pictures) lines.push('To look through the pictures, add --format html --output FILE.');
  lines.push(summaryLine(inspection));
  return `${lines.map(printable).join('\n')}\n`;
}
