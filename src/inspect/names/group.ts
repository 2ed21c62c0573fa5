import { parse } from 'tldts';
import { isDescriptor, isLegalForm, isPersonalSuffix } from '../../words/name-words.ts';
import { factsOf, plainWord } from '../../words/words.ts';
import { byText } from '../order.ts';
import { isInternalHost } from './addresses.ts';
import type { NameKind } from './mention.ts';
import { bestPlaces, type NameCount, type NamePlace } from './tally.ts';

export interface ListedName {
  /** Its fullest common spelling. */
  text: string;
  kind: NameKind;
  /** Its mentions, in all forms. */
  count: number;
  /** Every mention is in a place that a reader does not see. */
  hidden: boolean;
  /** Its other spellings and shorter forms, the commonest first. */
  forms: string[];
  /** The first few, those that a reader does not see first. */
  places: NamePlace[];
  /** With a registry: whether a scan would find this name. */
  covered?: boolean;
}

const isProperName = (kind: NameKind): boolean => kind === 'person' || kind === 'organisation' || kind === 'other';

/** The words that tell a name from others: "Halvorsen Maritime Group ASA" and "HALVORSEN MARITIME" have the same. */
function wordsOf(text: string): string[] {
  const words = plainWord(text.replace(/['’]/g, '')).match(/[\p{L}\d]+/gu) ?? [];
  const isEnding = (word = ''): boolean => isLegalForm(word) || isDescriptor(word) || isPersonalSuffix(word);
  const standsAlone = (): boolean => words.length > 2 || !factsOf(words[0] ?? '').isEveryday;
  while (words.length > 1 && isEnding(words.at(-1)) && (isLegalForm(words.at(-1) ?? '') || standsAlone())) words.pop();
  return words.filter((word) => word !== 'and');
}

interface Group {
  words: string[];
  /** The spellings of the whole name, the commonest first. */
  members: NameCount[];
  shortForms: NameCount[];
}

const countOf = (names: readonly NameCount[]): number => names.reduce((sum, { count }) => sum + count, 0);
const isHidden = (names: readonly NameCount[]): boolean => names.every(({ seen }) => seen === 0);
/** In a long text every word is once written as if it were a name, so a fair share of the mentions must be. */
const isName = ({ members }: Group): boolean => members.some(({ sure, count }) => 4 * sure >= count);

/** The spellings that may stand for the group. A single "Linux Platforms" among 500 "Linux" may not. */
function usualSpellings({ members }: Group): NameCount[] {
  const most = members[0]?.count ?? 0;
  return members.filter(({ count }) => 5 * count >= most);
}

const kindOf = (group: Group): NameKind => usualSpellings(group).find(({ kind }) => kind !== 'other')?.kind ?? 'other';

/** The keys under which shorter mentions of a name would stand: a surname, an initial and surname, a rare first word. */
function shortKeysOf(group: Group): string[] {
  const { words } = group;
  const [first = '', last = ''] = [words[0], words.at(-1)];
  const kind = kindOf(group);
  if (words.length < 2) return [];
  if (kind === 'person') return [last, first[0] + last, first + last, first];
  const isRare = (word: string): boolean => !factsOf(word).isEveryday && !factsOf(word).isPlace;
  return (kind === 'organisation' ? [first] : [first, last]).filter(isRare);
}

/** Puts a short form under the one longer name that it can stand for. */
function joinShortForms(groups: Map<string, Group>): void {
  const owners = new Map<string, Group | undefined>();
  for (const [own, group] of groups) {
    if (!isName(group) || (group.words[0]?.length === 1 && group.words.length === 2)) continue;
    for (const key of new Set(shortKeysOf(group)))
      if (key !== own) owners.set(key, owners.has(key) ? undefined : group);
  }
  for (const [key, short] of [...groups].sort(([, a], [, b]) => a.words.length - b.words.length)) {
    const owner = owners.get(key);
    if (!owner || short.words.length > owner.words.length) continue;
    // A name that is only hidden stays apart, or a visible surname would take it off the top of the list.
    if (isHidden(owner.members) && !isHidden(short.members)) continue;
    // A far commoner word is a name of its own: 100 "Perl" beside one Thomas Perl.
    if (countOf(short.members) > 10 * countOf(owner.members)) continue;
    owner.shortForms.push(...short.members, ...short.shortForms);
    groups.delete(key);
  }
}

const byCount = (a: { count: number; text: string }, b: { count: number; text: string }): number =>
  b.count - a.count || byText(a.text, b.text);

const isInMixedCase = ({ text }: NameCount): number => Number(/\p{Ll}/u.test(text));
const byFullness = (a: NameCount, b: NameCount): number =>
  isInMixedCase(b) - isInMixedCase(a) || b.text.split(' ').length - a.text.split(' ').length || byCount(a, b);

function listed(group: Group): ListedName {
  const fullest = usualSpellings(group).sort(byFullness)[0] as NameCount;
  const others = [...group.members.filter((member) => member !== fullest), ...group.shortForms.sort(byCount)];
  const all = [fullest, ...others];
  return {
    text: fullest.text,
    kind: kindOf(group),
    count: countOf(all),
    hidden: isHidden(all),
    forms: others.map(({ text }) => text),
    places: bestPlaces(fullest.places.concat(...others.map(({ places }) => places))),
  };
}

/** `icon@2x.png` has the form of an address, but its ending is neither a public nor an internal one. */
function hasRealDomain({ kind, text }: NameCount): boolean {
  return (kind !== 'email' && kind !== 'domain') || isInternalHost(text) || parse(text).isIcann === true;
}

/**
 * One entry for all the forms of a name. Hidden names come first, then those with a rare word, which are likelier to
 * be real names than a phrase such as "General Index" that stands on every page, and then the commonest.
 */
export function groupNames(names: readonly NameCount[]): ListedName[] {
  const proper = new Map<string, Group>();
  const addresses = new Map<string, Group>();
  for (const name of names.filter(hasRealDomain).sort(byCount)) {
    const words = isProperName(name.kind) ? wordsOf(name.text) : [name.text.replace(/^www\./, '')];
    const groups = isProperName(name.kind) ? proper : addresses;
    const key = words.join('');
    if (!groups.get(key)?.members.push(name)) groups.set(key, { words, members: [name], shortForms: [] });
  }
  joinShortForms(proper);
  const ranked = [...proper.values(), ...addresses.values()].filter(isName).map((group) => {
    const name = listed(group);
    return { name, rank: 2 * Number(name.hidden) + Number(group.members.some(({ isDistinctive }) => isDistinctive)) };
  });
  return ranked.sort((a, b) => b.rank - a.rank || byCount(a.name, b.name)).map(({ name }) => name);
}
