// A site's search index lists the words of its pages in lower case, without the words that stood beside them.
import type { RawFinding } from './raw-finding.ts';

const SEARCH_INDEX = /(?:^|\/)[^/]*(?:search[_.-]?index|lunr)[^/]*\.js(?:on)?$/i;

/**
 * Drops the index's entry for a word that the pages show in somebody else's name. With "Kim Halvorsen" on a page, the
 * index's "halvorsen" tells nothing new. Without that page, it is a finding.
 */
export function withoutIndexedSurnames(findings: RawFinding[], othersSurnames: ReadonlySet<string>): RawFinding[] {
  const isIndexEntry = ({ place, before, after }: RawFinding): boolean =>
    SEARCH_INDEX.test(place.path) && /["'{,]$/.test(before) && /^["':]/.test(after);
  return findings.filter((finding) => !(othersSurnames.has(finding.matched) && isIndexEntry(finding)));
}
