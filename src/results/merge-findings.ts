import { describeTrail, isSeen } from '../extract/places.ts';
import { contextOf } from './context.ts';
import { groupBy } from './group-by.ts';
import { locationOf, placeKindOf, type RawFinding } from './raw-finding.ts';

/** So many letters on one side of a match tell one occurrence from another. */
const TELLING_LETTERS = 12;
/** The most pairs to compare one by one for a reading. Past it findings are left apart, which hides nothing. */
const MAX_COMPARISONS = 1_000_000;

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '');

interface Reading {
  finding: RawFinding;
  /** The letters of the match, and those nearest to it on each side. */
  letters: string;
  before: string;
  after: string;
  /** The same across line ends. */
  farBefore: string;
  farAfter: string;
}

function readingOf(finding: RawFinding): Reading {
  const { before, after } = contextOf(finding);
  return {
    finding,
    letters: lettersOf(finding.matched),
    before: lettersOf(before).slice(-TELLING_LETTERS),
    after: lettersOf(after).slice(0, TELLING_LETTERS),
    farBefore: lettersOf(finding.before).slice(-TELLING_LETTERS),
    farAfter: lettersOf(finding.after).slice(0, TELLING_LETTERS),
  };
}

/**
 * A reading can repeat its own file and the files inside it, as the source of a mail repeats an attachment. A match in
 * a hidden place, such as a tracked deletion, is never taken for one in another kind of place.
 */
function mayRepeat({ finding: { place } }: Reading, { finding: { place: known } }: Reading): boolean {
  const kind = placeKindOf(place);
  const isWithin = place.trail.every(({ label }, depth) => label === known.trail[depth]?.label);
  return isWithin && (kind === 'markup' || isSeen(kind) || kind === placeKindOf(known));
}

/** One reading may see less of the text around a match than another, or see binary data on one side of it. */
function surroundingsAgree(a: Reading, b: Reading): boolean {
  const startsAlike = a.before.endsWith(b.before) || b.before.endsWith(a.before);
  const endsAlike = a.after.startsWith(b.after) || b.after.startsWith(a.after);
  return (
    a.letters === b.letters &&
    ((startsAlike && endsAlike) || isTelling(a, b, 'farBefore') || isTelling(a, b, 'farAfter'))
  );
}

function isTelling(a: Reading, b: Reading, side: 'farBefore' | 'farAfter'): boolean {
  return a[side].length === TELLING_LETTERS && a[side] === b[side];
}

/** A reading that goes on elsewhere at a line's end finds only the first or last word of a wrapped name. */
function isPartOf(part: Reading, whole: Reading): boolean {
  if (part.letters.length >= whole.letters.length || !mayRepeat(part, whole)) return false;
  const isStart = whole.letters.startsWith(part.letters) && isTelling(part, whole, 'farBefore');
  return isStart || (whole.letters.endsWith(part.letters) && isTelling(part, whole, 'farAfter'));
}

/** A name that runs over a line's end in one reading is another occurrence than a whole one in the same place. */
const placeKey = ({ finding }: Reading): string => `${locationOf(finding.place)}\0${finding.matched.includes('\n')}`;
const textKey = ({ before, letters, after }: Reading): string => `${before}\0${letters}\0${after}`;

/** The signs that two readings found the same occurrence, the surest first. */
const KEYS = [(reading: Reading) => `${placeKey(reading)}\0${textKey(reading)}`, placeKey, textKey];

/** The occurrences of one rule in one file on disk. Within a reading, each of them accounts for one finding at most. */
class Occurrences {
  readonly #all: Reading[] = [];
  readonly #indexes = KEYS.map((keyOf) => ({ keyOf, byKey: new Map<string, Reading[]>() }));

  add(reading: Reading): void {
    this.#all.push(reading);
    for (const { keyOf, byKey } of this.#indexes) {
      const key = keyOf(reading);
      if (!byKey.get(key)?.push(reading)) byKey.set(key, [reading]);
    }
  }

  /** The findings of one reading that repeat no known occurrence. */
  newIn(readings: Reading[]): Reading[] {
    const taken = new Set<Reading>();
    let left = readings;
    for (const { keyOf, byKey } of this.#indexes) {
      left = [...groupBy(left, keyOf)].flatMap(([key, alike]) => {
        let paired = 0;
        for (const known of byKey.get(key) ?? []) {
          const next = alike[paired];
          if (!next) break;
          if (taken.has(known) || !mayRepeat(next, known)) continue;
          taken.add(known);
          paired++;
        }
        return alike.slice(paired);
      });
    }
    if (left.length === 0 || left.length * (this.#all.length + left.length) > MAX_COMPARISONS) return left;
    const all = [...this.#all, ...left];
    return left.filter((reading) => {
      if (all.some((whole) => isPartOf(reading, whole))) return false;
      const same = this.#all.find(
        (known) => surroundingsAgree(reading, known) && !taken.has(known) && mayRepeat(reading, known),
      );
      return !(same && taken.add(same));
    });
  }
}

/** Raw bytes come without their surroundings, and mostly repeat what their format's reader gave with a better place. */
function withoutRawRepeats(findings: readonly RawFinding[]): readonly RawFinding[] {
  const keyOf = ({ rule, place }: RawFinding): string => `${rule}\0${place.path}`;
  const placed = new Set(findings.filter(({ reading }) => reading !== 'raw-bytes').map(keyOf));
  return findings.filter((finding) => finding.reading !== 'raw-bytes' || !placed.has(keyOf(finding)));
}

/**
 * A file can be read in several ways: a page by column and in drawing order, a paragraph with and without its tracked
 * changes. This keeps one finding for each occurrence, that of the main reading where it has one.
 */
export function mergeReadings(all: readonly RawFinding[]): readonly RawFinding[] {
  if (all.every(({ reading }) => reading === undefined)) return all;
  const findings = withoutRawRepeats(all);
  const fileKey = ({ rule, place }: RawFinding): string => [rule, place.path, place.commit].join('\0');
  const repeats = new Set<RawFinding>();
  for (const inFile of groupBy(findings, fileKey).values()) {
    const byReading = groupBy(inFile, ({ reading }) => reading);
    if (byReading.size === 1) continue;
    const occurrences = new Occurrences();
    for (const finding of byReading.get(undefined) ?? []) occurrences.add(readingOf(finding));
    byReading.delete(undefined);
    for (const found of byReading.values()) {
      for (const finding of found) repeats.add(finding);
      for (const reading of occurrences.newIn(found.map(readingOf))) {
        repeats.delete(reading.finding);
        occurrences.add(reading);
      }
    }
  }
  return findings.filter((finding) => !repeats.has(finding));
}

/** Makes one finding of a text that many versions of a file repeat. It keeps the first one's place, and counts them. */
export function mergeCommits(findings: readonly RawFinding[]): readonly RawFinding[] {
  const textOf = (finding: RawFinding): string => {
    const { before, after } = contextOf(finding);
    const { rule, matched, place } = finding;
    return [rule, place.path, describeTrail(place.trail), placeKindOf(place), before, matched, after].join('\0');
  };
  const past = findings.filter(({ place }) => place.commit !== undefined);
  const merged = [...groupBy(past, textOf).values()].flatMap((alike) => {
    const versions = [...groupBy(alike, ({ place }) => place.commit).values()];
    // A version can hold the same line twice, and then both are shown.
    const fullest = versions.reduce((most, version) => (version.length > most.length ? version : most));
    return versions.length > 1 ? fullest.map((finding) => ({ ...finding, commits: versions.length })) : fullest;
  });
  return [...findings.filter(({ place }) => place.commit === undefined), ...merged];
}
