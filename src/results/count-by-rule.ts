import { groupBy } from './group-by.ts';
import type { Finding, RuleCount } from './report.ts';

/** Where the bulk of the findings lies: the rule with the most comes first. */
export function countByRule(findings: readonly Finding[]): RuleCount[] {
  const counts = [...groupBy(findings, ({ rule }) => rule)].map(([rule, all]) => ({
    rule,
    name: all[0]?.aliasOf ?? all[0]?.name,
    findings: all.length,
    files: new Set(all.map(({ path }) => path)).size,
    hidden: all.filter(({ hidden }) => hidden).length,
  }));
  return counts.sort((a, b) => b.findings - a.findings);
}
