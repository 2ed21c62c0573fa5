import { count, digits } from '../../report/numbers.ts';
import { groupBy } from '../../results/group-by.ts';
import { joinPlaces } from '../../results/raw-finding.ts';
import type { Gap } from '../../results/report.ts';
import type { HiddenKind } from '../hidden-kinds.ts';
import type { HiddenContent, Inspection } from '../inspection.ts';
import type { ListedName } from '../names/group.ts';
import type { NameKind } from '../names/mention.ts';

/** In the order of a report. */
export const NAME_KINDS: Record<NameKind, { one: string; heading: string }> = {
  person: { one: 'person', heading: 'People' },
  organisation: { one: 'organisation', heading: 'Organisations' },
  email: { one: 'e-mail address', heading: 'E-mail addresses' },
  'internal-host': { one: 'internal host', heading: 'Internal hosts' },
  'home-folder': { one: 'home folder', heading: 'Home folders' },
  other: { one: 'name', heading: 'Other names' },
  domain: { one: 'domain', heading: 'Domains' },
};

export interface NameList {
  heading: string;
  names: ListedName[];
  isHidden: boolean;
}

/** The names that only hidden places have, and then the others by their kind. Empty lists are left out. */
export function nameListsOf({ names }: Inspection): NameList[] {
  const kinds = Object.keys(NAME_KINDS) as NameKind[];
  const ofKind = (kind: NameKind, hidden: boolean) =>
    names.filter((name) => name.kind === kind && name.hidden === hidden);
  return [
    { heading: 'Names that a reader does not see', names: kinds.flatMap((kind) => ofKind(kind, true)), isHidden: true },
    ...kinds.map((kind) => ({ heading: NAME_KINDS[kind].heading, names: ofKind(kind, false), isHidden: false })),
  ].filter((list) => list.names.length > 0);
}

export interface HiddenList {
  kind: HiddenKind;
  total: number;
  /** Items that say the same are one entry. */
  entries: { text: string; places: HiddenContent[] }[];
  /** One for each type of file that has such items. */
  remedies: string[];
}

export function hiddenListsOf({ hiddenContent }: Inspection): HiddenList[] {
  return [...groupBy(hiddenContent, ({ kind }) => kind)].map(([kind, items]) => {
    const equals = [...groupBy(items, (item) => item.text || item).values()];
    const entries = equals.map((places) => ({ text: places[0]?.text ?? '', places }));
    return { kind, total: items.length, entries, remedies: [...new Set(items.map(({ remedy }) => remedy))] };
  });
}

export const gapPlaceOf = ({ path, location }: Gap): string => joinPlaces(path, location) || 'This run';

/** Waivers do not apply to `inspect`, so a scan's advice to write one is taken out. */
export const gapRemedyOf = ({ remedy }: Gap): string =>
  remedy.replace(/,? (?:and|then) waive [^.]*\(--suggest-waivers\)/, '');

/** A place in words. The report on a single file need not repeat its path. */
export function placeOf({ path, location }: { path: string; location: string }, { coverage }: Inspection): string {
  return coverage.files === 1 && !coverage.commits && location ? location : joinPlaces(path, location);
}

/** One or two places, or the first of many. */
export function placesOf(places: readonly HiddenContent[], inspection: Inspection): string {
  const [first, second] = places.slice(0, 2).map((place) => placeOf(place, inspection));
  return places.length > 2
    ? `${first} and ${count(places.length - 1, 'other places')}`
    : [first, second].filter(Boolean).join('; ');
}

/** The counts of a run. It names nobody, and never says "clean". */
export function summaryLine({ complete, hiddenContent, names, gaps, controls, coverage }: Inspection): string {
  const covered = names.filter((name) => name.covered).length;
  const hasRegistry = names.some((name) => name.covered !== undefined);
  const counts = [
    count(hiddenContent.length, 'hidden items'),
    count(names.length, 'names') + (hasRegistry ? ` (${digits(covered)} in the registry)` : ''),
    count(gaps.length, 'gaps'),
    `${digits(controls.observed)} of ${count(controls.expected, 'controls')} observed`,
  ];
  const read = Object.entries(coverage).map(([noun, amount]) => count(amount, noun));
  return `${complete ? 'inspected' : 'unavailable'}: ${counts.join(', ')} (${read.join(', ')})`;
}
