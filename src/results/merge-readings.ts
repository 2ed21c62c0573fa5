import { isSeen } from '../extract/places.ts';
import { contextOf } from './context.ts';
import { groupBy } from './group-by.ts';
import { isFuller, locationOf, placeKindOf, type RawFinding } from './raw-finding.ts';

/** Two matches with this many equal letters on one side are taken for the same occurrence. */
const LETTERS_COMPARED = 12;
/** The most pairs to compare one by one for a reading. Past it nothing is merged, so a finding may be listed twice. */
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
    before: lettersOf(before).slice(-LETTERS_COMPARED),
    after: lettersOf(after).slice(0, LETTERS_COMPARED),
    farBefore: lettersOf(finding.before).slice(-LETTERS_COMPARED),
    farAfter: lettersOf(finding.after).slice(0, LETTERS_COMPARED),
  };
}

/**
 * A reading can repeat its own file and the files inside it, as the source of a mail repeats an attachment. A match in
 * a hidden place, such as a tracked deletion, is never taken for one in another kind of place. Nor is a whole name
 * taken for a part of it, since that part may be allowed.
 */
function mayRepeat({ finding }: Reading, { finding: known }: Reading): boolean {
  const kind = placeKindOf(finding.place);
  const isWithin = finding.place.trail.every(({ label }, depth) => label === known.place.trail[depth]?.label);
  const isSameKind = kind === 'markup' || isSeen(kind) || kind === placeKindOf(known.place);
  return isWithin && isSameKind && !isFuller(finding, known);
}

/** One reading may see less of the text around a match than another, or see binary data on one side of it. */
function surroundingsAgree(a: Reading, b: Reading): boolean {
  const startsAlike = a.before.endsWith(b.before) || b.before.endsWith(a.before);
  const endsAlike = a.after.startsWith(b.after) || b.after.startsWith(a.after);
  return (
    a.letters === b.letters && ((startsAlike && endsAlike) || agreeOn(a, b, 'farBefore') || agreeOn(a, b, 'farAfter'))
  );
}

function agreeOn(a: Reading, b: Reading, side: 'farBefore' | 'farAfter'): boolean {
  return a[side].length === LETTERS_COMPARED && a[side] === b[side];
}

/** When a name wraps, a reading that joins the lines in another order finds only its first or last word. */
function isPartOf(part: Reading, whole: Reading): boolean {
  if (part.letters.length >= whole.letters.length || !mayRepeat(part, whole)) return false;
  const isStart = whole.letters.startsWith(part.letters) && agreeOn(part, whole, 'farBefore');
  return isStart || (whole.letters.endsWith(part.letters) && agreeOn(part, whole, 'farAfter'));
}

/** A name that runs over a line's end in one reading is another occurrence than a whole one in the same place. */
const placeKey = ({ finding }: Reading): string => `${locationOf(finding.place)}\0${finding.matched.includes('\n')}`;
const textKey = ({ before, letters, after }: Reading): string => `${before}\0${letters}\0${after}`;

const exactKey = (reading: Reading): string => `${placeKey(reading)}\0${textKey(reading)}`;

/** The signs that two readings found the same occurrence, the surest first. */
const KEYS = [exactKey, placeKey, textKey];

/** One reading of a picture holds a line once for each pass of OCR. A copy with the same words and place shows nothing new. */
function withoutCopies(readings: readonly Reading[]): Reading[] {
  const keyOf = (reading: Reading): string => `${placeKindOf(reading.finding.place)}\0${exactKey(reading)}`;
  return [...groupBy(readings, keyOf).values()].flatMap((copies) => copies.slice(0, 1));
}

/** The occurrences of one rule in one file on disk. Each absorbs at most one finding of each reading. */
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
    let left = withoutCopies(readings);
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
    return left.filter((reading) => {
      const same = this.#all.find(
        (known) => surroundingsAgree(reading, known) && !taken.has(known) && mayRepeat(reading, known),
      );
      return !(same && taken.add(same));
    });
  }

  /** Those that are only the first or last word of a name that another reading found whole. */
  partsOfOthers(): Reading[] {
    const all = this.#all;
    if (all.length ** 2 > MAX_COMPARISONS) return [];
    const isMain = ({ finding }: Reading): boolean => finding.reading === undefined;
    const [main, others] = [all.filter(isMain), all.filter((reading) => !isMain(reading))];
    return [
      ...others.filter((part) => all.some((whole) => isPartOf(part, whole))),
      // The main reading lists each occurrence once, so one whole name stands for at most one of its words.
      ...others.flatMap((whole) => main.find((part) => isPartOf(part, whole)) ?? []),
    ];
  }
}

/**
 * The matches in a file's raw bytes that repeat what its format's reader gave with a better place. One that stands
 * among other words is a text that the reader passed over, and it stays.
 */
function rawRepeats(inFile: readonly RawFinding[]): RawFinding[] {
  const raw = inFile.filter(({ reading }) => reading === 'raw-bytes');
  if (raw.length === 0) return [];
  const placed = inFile.filter(({ reading }) => reading !== 'raw-bytes');
  const keys = new Set(placed.map(readingOf).map(textKey));
  const texts = placed.map(({ before, matched, after }) => lettersOf(before + matched + after)).join(' ');
  let searches = MAX_COMPARISONS / placed.length;
  return raw.filter((finding) => {
    const reading = readingOf(finding);
    const { before, letters, after } = reading;
    // The phrases of raw bytes are parted by lines, so a match across them has no surroundings to compare.
    if (finding.matched.includes('\n')) return true;
    return keys.has(textKey(reading)) || (searches-- > 0 && texts.includes(before + letters + after));
  });
}

/**
 * A file can be read in several ways: a page by column and in drawing order, a paragraph with and without its tracked
 * changes. This keeps one finding for each occurrence, that of the main reading where it has one.
 */
export function mergeReadings(findings: readonly RawFinding[]): readonly RawFinding[] {
  if (findings.every(({ reading }) => reading === undefined)) return findings;
  const fileKey = ({ rule, place }: RawFinding): string => [rule, place.path, place.commit].join('\0');
  const repeats = new Set<RawFinding>();
  for (const inFile of groupBy(findings, fileKey).values()) {
    const byReading = groupBy(inFile, ({ reading }) => reading);
    if (byReading.size === 1) continue;
    for (const finding of rawRepeats(inFile)) repeats.add(finding);
    byReading.delete('raw-bytes');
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
    for (const { finding } of occurrences.partsOfOthers()) repeats.add(finding);
  }
  return findings.filter((finding) => !repeats.has(finding));
}
