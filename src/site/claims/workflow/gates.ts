import { Refusal } from '../../../refusal.ts';
import { listed, quoted } from '../../words.ts';
import { HOLDS, type Outcome } from '../predicate.ts';
import type { SourceTree } from '../source.ts';
import { canRun, EITHER, known, NO, OPAQUE, type Situation, YES } from './condition.ts';
import { gatesOf, type Job, readWorkflow, type Workflow } from './jobs.ts';
import { type Bypass, bypassesInJob } from './passing.ts';

const ENDINGS = { failure: 'fails', skipped: 'is skipped', cancelled: 'is cancelled' };
type Ending = keyof typeof ENDINGS;

/** Whether each job that waits for the gate can run, when the gate ends this way. */
function runsAfter({ jobs }: Workflow, gate: string, ending: Ending, isConditional: boolean): Map<string, number> {
  const runs = new Map<string, number>();
  const isStopped = (job: string): boolean => job === gate || runs.get(job) === NO;
  const followsGate = (job: string): boolean => job === gate || runs.has(job);
  // The jobs are in an order in which each follows those that it needs.
  for (const [id, { if: condition, needs = [], ancestors }] of jobs) {
    if (!ancestors.has(gate)) continue;
    const situation: Situation = {
      // If a job in between ran despite the failure, whether GitHub still skips this one is left undecided.
      success: needs.some(isStopped) ? known(false) : { ...OPAQUE, false: YES },
      // With no condition on the way, only a failure before it skips the gate.
      failure: ending === 'failure' || (ending === 'skipped' && !isConditional) ? known(true) : EITHER,
      // A job that runs out of time is cancelled, though its run is not.
      cancelled: ending === 'cancelled' ? { ...OPAQUE, true: YES } : EITHER,
      needs,
      followsGate,
      resultIs(job, result) {
        if (isStopped(job)) return known(result === (job === gate ? ending : 'skipped'));
        return followsGate(job) ? OPAQUE : EITHER;
      },
    };
    runs.set(id, canRun(condition, situation));
  }
  return runs;
}

function bypassesInNeeds(workflow: Workflow, [id, job]: [string, Job], [gateId, gate]: [string, Job]): Bypass[] {
  if (!job.ancestors.has(gateId)) return [{ isCertain: true, words: `${id} does not need ${gateId}` }];
  const isConditional = [gateId, ...gate.ancestors].some((other) => workflow.jobs.get(other)?.if);
  const canBeSkipped = isConditional || gate.ancestors.size > 0;
  return (Object.keys(ENDINGS) as Ending[]).flatMap((ending) => {
    const runs = ending === 'skipped' && !canBeSkipped ? undefined : runsAfter(workflow, gateId, ending, isConditional);
    if (!runs?.get(id)) return [];
    const [culprit = id] =
      [...runs].find(([other, can]) => can !== NO && (other === id || job.ancestors.has(other))) ?? [];
    const cause = `${culprit} has if: ${quoted(workflow.jobs.get(culprit)?.if ?? '')}`;
    const isCertain = runs.get(id) === YES;
    const words = `${id} ${isCertain ? 'can' : 'may'} run when ${gateId} ${ENDINGS[ending]}, as ${cause}`;
    return {
      isCertain,
      words,
      remedy: `List ${gateId} in the needs of ${id}, and let any condition require needs.${gateId}.result == 'success'.`,
    };
  });
}

/** Triggers start all the jobs of a workflow alike, so they matter only through conditions and other workflows. */
export function judgeGates(
  source: SourceTree,
  spec: { workflow: string; job: string; needs: string[]; tolerate?: string[] },
): Outcome {
  const workflow = readWorkflow(source, spec.workflow);
  const { path, jobs, followsAnother } = workflow;
  const job = jobs.get(spec.job);
  if (!job)
    throw new Refusal(
      'no-match',
      `${path} has no job ${spec.job}; it has ${listed([...jobs.keys()])}`,
      'Correct the job.',
    );
  const gates = gatesOf(workflow, spec.job, spec.needs);
  if (gates.length === 0)
    throw new Refusal(
      'no-match',
      `${path} has no job that ${spec.job} could need`,
      'Name the workflow that holds the gates.',
    );

  const bypasses = gates.flatMap((id): Bypass[] => {
    const gate = jobs.get(id);
    if (gate)
      return [
        ...bypassesInNeeds(workflow, [spec.job, job], [id, gate]),
        ...bypassesInJob(source, id, gate, spec.tolerate ?? []),
      ];
    const words = `there is no job ${id}${followsAnother ? ', though another workflow may run it first' : ''}`;
    return [{ isCertain: !followsAnother, words, remedy: 'Put the gate and the job in one workflow.' }];
  });
  const certain = bypasses.find(({ isCertain }) => isCertain);
  if (certain) return { holds: false, shows: `in ${path}, ${certain.words}` };
  if (bypasses[0]) throw new Refusal('undecided', `in ${path}, ${bypasses[0].words}`, bypasses[0].remedy ?? '');
  return spec.tolerate ? { holds: true, narrowing: `${listed(spec.tolerate)} in ${path} was taken on trust` } : HOLDS;
}
