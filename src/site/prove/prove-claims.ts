import { rootInRepository } from '../../candidate/root.ts';
import { Refusal } from '../../refusal.ts';
import type { Finding, Gap, Report } from '../../results/report.ts';
import { conclude } from '../../results/verdict.ts';
import { evaluate, judgeClaims } from '../claims/judge.ts';
import { CLAIMS_FILE, loadClaims } from '../claims/load.ts';
import { pagesOf, type Statement } from '../claims/locate.ts';
import type { InventedFault } from '../claims/predicate.ts';
import { type Claim, type PredicateSpec, predicateOf } from '../claims/schema.ts';
import { SourceTree, sourcePath } from '../claims/source.ts';
import { type SiteOptions, siteOf, sourceOf } from '../options.ts';
import { readFiles } from '../read-files.ts';
import { quoted } from '../words.ts';
import { replaceOnce } from './scratch.ts';
import {
  OUTCOME_WORDS,
  runTrials,
  type Trial,
  type TrialOutcome,
  type TrialResult,
  totalsLine,
  totalsOf,
} from './trials.ts';

export interface ProvenFault {
  claim: string;
  fault: string;
  outcome: TrialOutcome;
  detail: string;
}

export interface ProofReport extends Report {
  faults: ProvenFault[];
  totals: Record<TrialOutcome, number>;
}

const runsProgram = (spec: PredicateSpec): boolean =>
  'command' in spec || ('output' in spec && Array.isArray(spec.output));

interface ClaimTrial extends Trial {
  claim: Claim;
}

/** The proof of one claim: its trials, and which of its predicates have a fault that tests them. */
class Proof {
  readonly claim: Claim;
  readonly statement: Statement;
  private readonly env: NodeJS.ProcessEnv;
  private readonly tested = new Set<PredicateSpec>();

  constructor(claim: Claim, statement: Statement, env: NodeJS.ProcessEnv) {
    this.claim = claim;
    this.statement = statement;
    this.env = env;
  }

  async plan(root: string): Promise<ClaimTrial[]> {
    const trials: ClaimTrial[] = [];
    for (const spec of this.claim.holds) {
      const faults = (await predicateOf(spec).invent?.(spec, this.contextIn(root))) ?? [];
      if (faults.length > 0) this.tested.add(spec);
      trials.push(...faults.map((fault) => this.trialOf(fault, [spec])));
    }
    for (const { file, replace, with: replacement } of this.claim.faults ?? []) {
      const description = `replace ${quoted(replace)} with ${quoted(replacement)} in ${file}`;
      trials.push(
        this.trialOf({ description, edits: [replaceOnce(sourcePath(file), replace, replacement)] }, this.claim.holds),
      );
    }
    return trials;
  }

  /** The results of its trials, and one more for each predicate that no fault has been seen to test. */
  faultsFrom(results: TrialResult<ClaimTrial>[]): ProvenFault[] {
    const { id: claim, holds, faults = [] } = this.claim;
    const own = results.filter(({ trial }) => trial.claim === this.claim);
    const given = own.slice(own.length - faults.length);
    // If one of the claim's own faults was not caught, that is reported, and untested predicates follow from it.
    const isExplained = given.some(({ outcome }) => outcome !== 'caught');
    const untested = holds.flatMap((spec, index): ProvenFault[] => {
      if (isExplained || this.tested.has(spec)) return [];
      const fault = `a fault for predicate ${index + 1} (${predicateOf(spec).key})`;
      if (given.length > 0)
        return [{ claim, fault, outcome: 'not-caught', detail: "it held under each of the claim's faults" }];
      return [
        {
          claim,
          fault,
          outcome: 'could-not-plant',
          detail: 'none can be invented, and the claim gives none',
        },
      ];
    });
    return [
      ...own.map(({ trial, outcome, detail }) => ({ claim, fault: trial.fault.description, outcome, detail })),
      ...untested,
    ];
  }

  private contextIn(root: string) {
    return {
      source: new SourceTree(root),
      captures: this.statement.captures,
      block: this.statement.block,
      env: this.env,
    };
  }

  private trialOf(fault: InventedFault, specs: readonly PredicateSpec[]): ClaimTrial {
    const run: Trial['run'] = async (root) => {
      let verdict = { isCaught: false, detail: 'the claim still holds' };
      for (const spec of specs) {
        const result = await evaluate(spec, { ...this.contextIn(root), env: { ...this.env, ...fault.env } });
        if (result.holds === false || (result.holds === undefined && result.gap.reason === fault.gap)) {
          this.tested.add(spec);
          verdict = { isCaught: true, detail: 'gap' in result ? result.gap.message : result.shows };
        } else if (result.holds === undefined && !verdict.isCaught)
          verdict.detail = `the claim is not false but undecided: ${result.gap.message}`;
      }
      return verdict;
    };
    return { claim: this.claim, fault, run, onlyReads: !specs.some(runsProgram) };
  }
}

const BASELINE: Gap = {
  reason: 'baseline-not-clean',
  message: 'no fault was planted, as the claims do not hold in the untouched copy',
  remedy: 'Mend them first.',
};

/** Checks the checks: plants faults in a copy of the source, and sees that each makes its claim false. */
export async function proveClaims(options: SiteOptions): Promise<ProofReport> {
  const { claims: file = CLAIMS_FILE, env = process.env } = options;
  if (file === false) throw new Refusal('usage', 'without claims there is nothing to prove', 'Leave out --no-claims.');
  const site = await siteOf(options);
  const claims = loadClaims(file);
  if (claims.length === 0) throw new Refusal('no-claims', `${file} has no claim to prove`, 'Write one first.');
  const proofs: Proof[] = [];
  const findings: Finding[] = [];
  const gaps: Gap[] = [];
  const narrowings: string[] = [];

  const outcomes = await runTrials(sourceOf(options), async (source) => {
    const pages = [...new Set(claims.flatMap((claim) => pagesOf(claim, site.pages)))];
    const results = await readFiles(site, pages);
    const baseline = await judgeClaims(claims, { paths: site.pages, results }, { source: new SourceTree(source), env });
    findings.push(...baseline.findings.map(({ finding }) => finding));
    gaps.push(...baseline.gaps, ...results.flatMap(({ gap }) => gap ?? []));
    narrowings.push(...new Set(baseline.narrowings));
    if (findings.length + gaps.length > 0) {
      gaps.push(BASELINE);
      return [];
    }
    for (const [claim, [statement]] of baseline.statements)
      if (statement) proofs.push(new Proof(claim, statement, env));
    return (await Promise.all(proofs.map((proof) => proof.plan(source)))).flat();
  });

  const faults = proofs.flatMap((proof) => {
    const own = proof.faultsFrom(outcomes);
    const { path, line } = proof.statement;
    for (const { claim, fault, outcome, detail } of own) {
      const place = {
        path,
        location: `line ${line}`,
        message: `claim ${claim}: ${OUTCOME_WORDS[outcome]}: ${fault}: ${detail}`,
      };
      if (outcome === 'not-caught')
        findings.push({
          rule: outcome,
          claim,
          line,
          ...place,
          remedy: 'Tighten the predicate, or give the claim a fault that it can see.',
        });
      if (outcome === 'could-not-plant')
        gaps.push({
          reason: outcome,
          ...place,
          remedy: 'Give the claim a fault whose replace stands in its file exactly once.',
        });
    }
    return own;
  });
  const totals = totalsOf(faults);
  const report = conclude({
    tool: 'site-honesty',
    root: rootInRepository(site.tree.root),
    findings,
    gaps,
    controls: { expected: faults.length, observed: totals.caught, missing: [] },
    coverage: { claims: claims.length, faults: faults.length },
    narrowings,
    notAsked: ['the site-wide checks'],
    warnings: [],
  });
  return { ...report, faults, totals };
}

/** One line for each fault, and the totals. */
export function listFaults({ faults, totals }: ProofReport): string[] {
  return [
    ...faults.map(({ claim, fault, outcome }) => `${OUTCOME_WORDS[outcome].padEnd(16)} ${claim}: ${fault}`),
    totalsLine(totals),
  ];
}
