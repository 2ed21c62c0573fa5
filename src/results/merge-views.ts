// One text is searched in several views: as it stands, without markup, decoded, in other code pages. These functions
// keep one finding where several views show the same occurrence.
import { isWholeForm } from '../match/forms.ts';
import { groupBy } from './group-by.ts';
import { isFuller, locationOf, type RawFinding } from './raw-finding.ts';

/** The offsets of a decoded view lead back to the text only to within a character or two. */
const TOLERANCE_BYTES = 4;

const startOf = ({ place }: RawFinding): number => place.offset ?? 0;
const endOf = ({ extent }: RawFinding): number => extent?.last ?? 0;

/** For two matches that overlap. One in the middle of the other, as in a tag's attribute, is another occurrence. */
function isPart(part: RawFinding, whole: RawFinding): boolean {
  const sharesEdge = [startOf, endOf].some((edgeOf) => Math.abs(edgeOf(part) - edgeOf(whole)) <= TOLERANCE_BYTES);
  if (!sharesEdge) return false;
  const isShorter = endOf(part) - startOf(part) < endOf(whole) - startOf(whole);
  if (part.rule === whole.rule) return isFuller(whole, part) || (isShorter && !isFuller(part, whole));
  // With --about, a part of the name counts also within another listed name.
  const isWithin = isShorter && startOf(part) >= startOf(whole) && endOf(part) <= endOf(whole);
  return isWithin && isWholeForm(whole.form) && !isWholeForm(part.form) && part.form !== 'part';
}

/** In `Halvorsen <b>Maritime</b>`, one view shows a word and another the whole name. This drops the word. */
function withoutParts(findings: readonly RawFinding[]): readonly RawFinding[] {
  const names = findings.filter(({ form, extent }) => form && extent);
  const parts = new Set<RawFinding>();
  for (const inPiece of groupBy(names, ({ extent }) => extent?.piece).values()) {
    let open: RawFinding[] = [];
    for (const finding of inPiece.sort((a, b) => startOf(a) - startOf(b))) {
      open = open.filter((earlier) => endOf(earlier) >= startOf(finding));
      for (const earlier of open) {
        if (isPart(finding, earlier)) parts.add(finding);
        else if (isPart(earlier, finding)) parts.add(earlier);
      }
      open.push(finding);
    }
  }
  return findings.filter((finding) => !parts.has(finding));
}

/** An entry's name in a legacy code page is read in every code page. Of what those readings find, the fullest stays. */
function withoutOtherCodePages(findings: readonly RawFinding[]): readonly RawFinding[] {
  const inNames = findings.filter(({ reading, place }) => reading !== undefined && place.spot.kind === 'file-name');
  const byName = groupBy(inNames, ({ rule, place }) => `${rule}\0${place.path}\0${locationOf(place)}`);
  const repeats = new Set(inNames);
  for (const alike of byName.values())
    repeats.delete(alike.reduce((best, next) => (isFuller(next, best) ? next : best)));
  return findings.filter((finding) => !repeats.has(finding));
}

export function mergeViews(findings: readonly RawFinding[]): readonly RawFinding[] {
  return withoutParts(withoutOtherCodePages(findings));
}
