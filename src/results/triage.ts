import type { Waiver } from '../config/schema.ts';
import type { Allowance, Rule } from '../registry/rule.ts';
import { applyAllowances } from './allowances.ts';
import { planRewrite } from './history-rewrite.ts';
import type { Mask, Masker } from './mask.ts';
import type { Masked } from './masked.ts';
import { mergeCommits, textAcrossCommits } from './merge-commits.ts';
import { mergeReadings } from './merge-readings.ts';
import { mergeViews } from './merge-views.ts';
import { publishFinding, publishGap, revealFinding } from './publish.ts';
import type { RawFinding } from './raw-finding.ts';
import type { Finding, Gap, HistoryRewrite } from './report.ts';
import { applyWaivers, suggestWaivers, waiverForGap } from './waivers.ts';

export interface TriageOptions {
  /** Leave paths and locations unmasked, and add names and excerpts. */
  reveal?: boolean;
  suggestWaivers?: boolean;
  /** With `reveal`: add the input files for git-filter-repo to the report. */
  planRewrite?: boolean;
}

/** What is left for a person to decide, and what earlier decisions took out. */
export interface Triaged {
  findings: Finding[];
  gaps: Gap[];
  /** The paths on which a waiver or an allowance was used, unmasked. */
  acceptedPaths: string[];
  /** The paths of the findings and gaps that are left, unmasked. */
  reportedPaths: string[];
  expires?: string;
  narrowings: Masked[];
  warnings: Masked[];
  suggestedWaivers?: Waiver[];
  historyRewrite?: HistoryRewrite;
}

interface Decisions {
  rules: readonly Rule[];
  allowances: readonly Allowance[];
  waivers: readonly Waiver[];
  mask: Masker;
  registryMask: Mask;
  /** Only some of the files were read, so unused waivers and allow entries are not reported. */
  isPartial?: boolean;
}

/** The findings that were merged into these across commits. Two authors can share a name and differ in their address. */
function everyVersionOf(merged: readonly { raw: RawFinding }[], all: readonly RawFinding[]): RawFinding[] {
  const texts = new Set(merged.map(({ raw }) => textAcrossCommits(raw)));
  return all.filter((finding) => texts.has(textAcrossCommits(finding)));
}

/**
 * Turns what the threads found into what a report lists: merges repeats, applies allow entries, masks, and applies
 * waivers. Repeats are merged first, so a waiver is suggested only for an occurrence that is shown.
 */
export async function triage(
  found: { findings: readonly RawFinding[]; gaps: readonly Gap[] },
  decisions: Decisions,
  { reveal, suggestWaivers: suggests, planRewrite: plans }: TriageOptions,
): Promise<Triaged> {
  const { rules, waivers, mask, registryMask, isPartial } = decisions;
  const now = new Date();
  const allowed = await applyAllowances(mergeReadings(mergeViews(found.findings)), decisions, { now, isPartial });
  const findings = mergeCommits(allowed.findings)
    .toSorted((a, b) => (a.place.line ?? 0) - (b.place.line ?? 0))
    .map((raw) => ({ raw, finding: publishFinding(raw, rules, mask) }));
  const rawGaps = new Map(found.gaps.map((gap) => [publishGap(gap, mask), gap]));
  const maskFully = (path: string): Masked => registryMask(mask(path));
  const left = await applyWaivers(
    { findings, gaps: [...rawGaps.keys()] },
    { tool: 'leak-sweep', waivers, now, isPartial, mask, maskFully },
  );

  type Item = (typeof findings)[number];
  const shown = ({ finding, raw }: Item): Finding => (reveal ? revealFinding(finding, raw, rules) : finding);
  const withWaiver = async (item: Item): Promise<Finding> => ({ ...shown(item), waiver: await left.waiverFor(item) });
  const open = new Set<unknown>([...left.findings, ...left.gaps]);
  const pathsWhere = (isOpen: boolean): string[] => [
    ...findings.filter((item) => open.has(item) === isOpen).map(({ raw }) => raw.place.path),
    ...[...rawGaps].filter(([gap]) => open.has(gap) === isOpen).map(([, { path = '' }]) => path),
  ];
  return {
    findings: suggests ? await Promise.all(left.findings.map(withWaiver)) : left.findings.map(shown),
    gaps: left.gaps.map((gap) => ({
      ...(reveal ? (rawGaps.get(gap) ?? gap) : gap),
      ...(suggests && { waiver: waiverForGap(gap) }),
    })),
    acceptedPaths: [...allowed.paths, ...pathsWhere(false)],
    reportedPaths: pathsWhere(true),
    expires: [allowed.expires, left.expires].sort()[0],
    narrowings: [...allowed.narrowings, ...left.narrowings],
    warnings: [...allowed.warnings, ...left.warnings],
    suggestedWaivers: suggests ? await suggestWaivers(left) : undefined,
    historyRewrite: plans && reveal ? planRewrite(everyVersionOf(left.findings, allowed.findings)) : undefined,
  };
}
