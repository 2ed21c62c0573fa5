import { causeOf, Refusal } from '../../refusal.ts';
import { digits } from '../../report/numbers.ts';
import { type Fault, Scratch } from './scratch.ts';

export type TrialOutcome = 'caught' | 'not-caught' | 'could-not-plant';

export const OUTCOME_WORDS: Record<TrialOutcome, string> = {
  caught: 'caught',
  'not-caught': 'NOT CAUGHT',
  'could-not-plant': 'could-not-plant',
};

export interface Trial {
  fault: Fault;
  /** Runs the check on the copy. Only the failure that the fault should cause is a catch; a crash is not. */
  run(root: string): Promise<{ isCaught: boolean; detail?: string }>;
  /** The check writes nothing, so that only the edits need undoing. */
  onlyReads?: boolean;
}

export interface TrialResult<Planned extends Trial = Trial> {
  trial: Planned;
  outcome: TrialOutcome;
  /** What the check said, or why the fault could not be planted. */
  detail: string;
}

async function attempt<Planned extends Trial>(scratch: Scratch, trial: Planned): Promise<TrialResult<Planned>> {
  try {
    scratch.plant(trial.fault);
  } catch (error) {
    scratch.restore('edits');
    return {
      trial,
      outcome: 'could-not-plant',
      detail: error instanceof Refusal ? error.message : `the edit failed (${causeOf(error)})`,
    };
  }
  const { isCaught, detail = '' } = await trial.run(scratch.root);
  scratch.restore(trial.onlyReads ? 'edits' : 'everything');
  return { trial, outcome: isCaught ? 'caught' : 'not-caught', detail };
}

/**
 * Copies a folder and plants one fault at a time in the copy. `baseline` is given the untouched copy. It returns the
 * trials only if the checks pass there, since a check that always fails would seem to catch everything.
 */
export function runTrials<Planned extends Trial>(
  original: string,
  baseline: (root: string) => Promise<Planned[]>,
  onResult?: (result: TrialResult<Planned>) => void,
): Promise<TrialResult<Planned>[]> {
  return Scratch.of(original, async (scratch) => {
    const trials = await baseline(scratch.root);
    scratch.restore('everything');
    const results: TrialResult<Planned>[] = [];
    for (const trial of trials) {
      const result = await attempt(scratch, trial);
      results.push(result);
      onResult?.(result);
    }
    return results;
  });
}

export function totalsOf(results: readonly { outcome: TrialOutcome }[]): Record<TrialOutcome, number> {
  const totals = { caught: 0, 'not-caught': 0, 'could-not-plant': 0 };
  for (const { outcome } of results) totals[outcome]++;
  return totals;
}

/** "3 caught, 0 NOT CAUGHT, 0 could-not-plant". */
export function totalsLine(totals: Record<TrialOutcome, number>, wording = OUTCOME_WORDS): string {
  return Object.entries(wording)
    .map(([outcome, words]) => `${digits(totals[outcome as TrialOutcome])} ${words}`)
    .join(', ');
}
