import { VERSION } from '../package.ts';
import { causeOf, Refusal } from '../refusal.ts';
import { countByRule } from './count-by-rule.ts';
import type { Gap, Report, ScanVerdict, Verdict } from './report.ts';

export const EXIT_CODE: Record<Verdict, number> = {
  clean: 0,
  findings: 1,
  unavailable: 2,
  overridden: 0,
  extracted: 0,
};

/** The one place where a verdict is made. A run that expected no control proved nothing. */
export function decide({ findings, gaps, controls }: Pick<Report, 'findings' | 'gaps' | 'controls'>): ScanVerdict {
  if (findings.length > 0) return 'findings';
  const controlled = controls.expected > 0 && controls.observed === controls.expected && controls.missing.length === 0;
  return controlled && gaps.length === 0 ? 'clean' : 'unavailable';
}

type Evidence = Omit<Report, 'version' | 'verdict' | 'byRule'>;

const byPath = (a: { path?: string }, b: { path?: string }): number =>
  (a.path ?? '') < (b.path ?? '') ? -1 : Number((a.path ?? '') > (b.path ?? ''));

/** Sorts the evidence by path, keeping the order within a file, and decides. */
export function conclude({ tool, ...evidence }: Evidence): Report {
  return {
    tool,
    version: VERSION,
    verdict: decide(evidence),
    ...(evidence.findings.length > 0 && { byRule: countByRule(evidence.findings) }),
    ...evidence,
    findings: evidence.findings.toSorted(byPath),
    gaps: evidence.gaps.toSorted(byPath),
  };
}

export function gapOfError(error: unknown): Gap {
  if (error instanceof Refusal) return { reason: error.reason, message: error.message, remedy: error.remedy };
  return {
    reason: 'crash',
    message: `the run failed (${causeOf(error)})`,
    remedy: 'Run it again with LEAK_SWEEP_DEBUG=1 in private, and report the fault.',
  };
}

/** The report of a run that was refused or that crashed. */
export function reportOfError(tool: Report['tool'], error: unknown): Report {
  const controls = { expected: 0, observed: 0, missing: [] };
  const gaps = [gapOfError(error)];
  return conclude({ tool, findings: [], gaps, controls, coverage: {}, narrowings: [], notAsked: [], warnings: [] });
}
