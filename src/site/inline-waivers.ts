import type { SiteFinding } from './finding.ts';
import type { InlineWaiver } from './pages/page.ts';

export const waiverAt = (waivers: readonly InlineWaiver[], at: number): InlineWaiver | undefined =>
  waivers.find(({ line, lastLine }) => line <= at && at <= lastLine);

/** Takes out the site-wide findings that a comment beside them waives. A claim's finding has no names, and stays. */
export function applyInlineWaivers(
  findings: readonly SiteFinding[],
  byPage: ReadonlyMap<string, readonly InlineWaiver[]>,
) {
  const used = new Set<InlineWaiver>();
  const kept = findings.filter(({ finding: { path, rule, line = 0 }, names }) => {
    const fitting = (byPage.get(path) ?? []).filter((waiver) => waiver.rule === rule && waiver.reason !== '');
    const waiver = names.length > 0 ? waiverAt(fitting, line) : undefined;
    if (waiver) used.add(waiver);
    return !waiver;
  });
  const result = { findings: kept, narrowings: [] as string[], warnings: [] as string[] };
  for (const [path, waivers] of byPage) {
    for (const waiver of waivers) {
      const label = `the comment at ${path}:${waiver.line}`;
      if (used.has(waiver)) result.narrowings.push(`${label} waives ${waiver.rule}: ${waiver.reason}`);
      else if (waiver.reason === '')
        result.warnings.push(`${label} waives nothing: write "site-honesty-ignore RULE: REASON"`);
      else result.warnings.push(`${label} was not used`);
    }
  }
  return result;
}
