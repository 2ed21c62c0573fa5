import { describeTrail } from '../extract/places.ts';
import { contextOf } from './context.ts';
import { groupBy } from './group-by.ts';
import { placeKindOf, type RawFinding } from './raw-finding.ts';

/** The same for a text that stands unchanged in several versions of a file. */
export function textAcrossCommits(finding: RawFinding): string {
  const { before, after } = contextOf(finding);
  const { rule, matched, place } = finding;
  return [rule, place.path, describeTrail(place.trail), placeKindOf(place), before, matched, after].join('\0');
}

/** Makes one finding of a text that many versions of a file repeat. It keeps the first one's place, and counts them. */
export function mergeCommits(findings: readonly RawFinding[]): readonly RawFinding[] {
  const past = findings.filter(({ place }) => place.commit !== undefined);
  const merged = [...groupBy(past, textAcrossCommits).values()].flatMap((alike) => {
    const versions = [...groupBy(alike, ({ place }) => place.commit).values()];
    // A version can hold the same line twice, and then both are shown.
    const fullest = versions.reduce((most, version) => (version.length > most.length ? version : most));
    return versions.length > 1 ? fullest.map((finding) => ({ ...finding, commits: versions.length })) : fullest;
  });
  return [...findings.filter(({ place }) => place.commit === undefined), ...merged];
}
