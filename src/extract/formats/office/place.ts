import { isSeen, type Place, type PlaceKind } from '../../places.ts';

/** Joins two labels, either of which may be empty. */
export function within(outer: string | undefined, inner: string | undefined): string {
  return outer && inner ? `${outer}, ${inner}` : outer || inner || '';
}

/** A place inside another. The inner kind is the more exact, but nothing in a hidden place is seen. */
export function inside(outer: Place, label: string | undefined, kind?: PlaceKind): Place {
  const staysHidden = kind !== undefined && isSeen(kind) && isHidden(outer) && outer.kind !== 'markup';
  return { label: within(outer.label, label), kind: staysHidden ? outer.kind : (kind ?? outer.kind) };
}

export const isHidden = ({ kind }: Place): boolean => kind !== undefined && !isSeen(kind);

/**
 * What to write before a value that can only be somebody's name. The matcher takes an everyday word for a name after
 * such a label, so that a company of "Target" is found.
 */
export function nameLabelOf({ label, kind }: Place): string {
  if (kind === 'property' && /company$/i.test(label)) return 'company: ';
  const isPerson = kind === 'property' && /(author|creator|manager|operator| by|user name)$/i.test(label);
  return isPerson || kind === 'reviewer' ? 'author: ' : '';
}

/** A longer heading is left out and not cut, since a name that was cut in two could not be masked. */
const LONGEST_HEADING = 120;

/** "paragraph 22, under “Results”". */
export function paragraphLabel(number: number, heading: string): string {
  const words = heading.replace(/[\s\p{Cc}“”]+/gu, ' ').trim();
  return within(`paragraph ${number}`, words && words.length <= LONGEST_HEADING ? `under “${words}”` : '');
}

/** "cell B4" for row 3 and column 1. */
export function cellLabel(row: number, column: number): string {
  let letters = '';
  for (let rest = column + 1; rest > 0; rest = Math.floor((rest - 1) / 26)) {
    letters = String.fromCharCode(65 + ((rest - 1) % 26)) + letters;
  }
  return `cell ${letters}${row + 1}`;
}

/** A look-up table from rows of words, parted by white space, and the value that they share. */
export function byWord<Value>(rows: readonly (readonly [words: string, value: Value])[]): Map<string, Value> {
  return new Map(rows.flatMap(([words, value]) => words.split(/\s+/).map((word) => [word, value] as const)));
}
