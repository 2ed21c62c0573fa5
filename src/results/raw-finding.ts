import { addFinders, type Finders } from '../engines/engine.ts';
import { describeTrail, kindOf, type Place, type PlaceKind, type Trail } from '../extract/places.ts';
import { FORMS, type Form } from '../match/forms.ts';

/** The rules that need no registry entry. */
export const BUILTIN_RULES = ['failed-redaction', 'hidden-content', 'secret'] as const;

export type BuiltinRule = (typeof BUILTIN_RULES)[number];

/** Where a finding is. */
export interface FindingPlace {
  /** The file on disk, relative to the candidate's root. */
  readonly path: string;
  /** Set in history, where no edit of a file removes the finding: "commit 1a2b3c". */
  readonly commit?: string;
  /** The way through archives and attachments to the innermost file. */
  readonly trail: Trail;
  /** The place within that file. */
  readonly spot: Place;
  /** The line in the file on disk, where it has lines. */
  readonly line?: number;
  /** Where the match starts in the text that was searched. */
  readonly offset?: number;
  /** The match stands in base64 or a similar encoding. */
  readonly isEncoded?: boolean;
}

/**
 * A finding as the threads report it. Nothing in it is masked, so it never leaves the process: `publishFinding` makes
 * the public `Finding` from it.
 */
export interface RawFinding extends Readonly<Finders> {
  /** The index of a rule of the registry, or a built-in rule. */
  readonly rule: number | BuiltinRule;
  /** For a name: how it is written here, and the name as the registry lists it. */
  readonly form?: Form;
  readonly name?: string;
  /** The text as it was matched, and some of what stands on either side. */
  readonly matched: string;
  readonly before: string;
  readonly after: string;
  /** The match as the file spells it, where escapes or markup make that differ. */
  readonly source?: string;
  readonly place: FindingPlace;
  /** Which piece of extracted text it stands in, and the offset there of its last byte. */
  readonly extent?: { piece: string; last: number };
  /** Absent for the main reading of a file. A number stands for one of its other readings: see `mergeReadings`. */
  readonly reading?: number | 'raw-bytes';
  /** An external engine decoded the text for itself, so the place is only near the match. */
  readonly isNear?: boolean;
  /** How many commits hold this same text, if several do. */
  readonly commits?: number;
  /** A `data:image/png` URI, drawn only when revealing. */
  readonly picture?: string;
}

/** The place of a match in a path, or in the target of a link. */
export const IN_PATH: Place = { label: 'its path', kind: 'file-name' };

/** Whether `a` shows more of a name than `b`: the whole name before a shortened one, and that before a single word. */
export function isFuller(a: { form?: Form }, b: { form?: Form }): boolean {
  return FORMS.indexOf(a.form ?? 'full') < FORMS.indexOf(b.form ?? 'full');
}

export function placeKindOf({ trail, spot }: FindingPlace): PlaceKind {
  return kindOf([...trail, spot]);
}

export function joinPlaces(...labels: (string | undefined)[]): string {
  return labels.filter(Boolean).join(' > ');
}

/** The way to a place inside its file, in words. */
export function locationOf({ commit, trail, spot, isEncoded }: Omit<FindingPlace, 'path'>): string {
  return joinPlaces(commit, describeTrail(trail), spot.label, isEncoded ? 'encoded text' : undefined);
}

/** The same finding, at a place in history. Its line is not one of the file as it now stands. */
export function inCommit(finding: RawFinding, commit: string | undefined): RawFinding {
  return commit === undefined ? finding : { ...finding, place: { ...finding.place, commit, line: undefined } };
}

/** The same finding, also found by these engines and detectors. */
export function withFinders(finding: RawFinding, others: Finders): RawFinding {
  const finders = { engines: finding.engines, detectors: finding.detectors };
  addFinders(finders, others);
  return { ...finding, ...finders };
}
