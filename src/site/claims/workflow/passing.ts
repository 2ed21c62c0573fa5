import { quoted } from '../../words.ts';
import type { SourceTree } from '../source.ts';
import { canRun, EITHER, known, NO } from './condition.ts';
import { type Job, readWorkflow, type Step } from './jobs.ts';

/** A way for the job to run although a gate, which is a job that must pass first, did not. One that is not certain is a gap, and has a remedy. */
export interface Bypass {
  isCertain: boolean;
  words: string;
  remedy?: string;
}

const MOST_NESTED_WORKFLOWS = 10;

/** Actions that prepare a job or pass on its results, and so check nothing. */
const HOUSEKEEPING = /checkout|setup|cache|upload|download|artifact|codecov|coveralls|login|comment|notify|slack/i;

const bare = (expression = ''): string =>
  expression
    .replace(/^\s*\$\{\{|\}\}\s*$/g, '')
    .trim()
    .toLowerCase();
const continuesOnError = (item: Job | Step): boolean => !['', 'false'].includes(bare(item['continue-on-error']));
const namesOf = ({ name, id, uses, run }: Step): string[] =>
  [name, id, uses?.replace(/@.*/, ''), run?.trim()].flatMap((word) => word ?? []);

const possibleBypass = (words: string, name: string): Bypass => ({
  isCertain: false,
  words,
  remedy: `Change that, or add ${quoted(name)} to tolerate if the gate does not rest on it.`,
});

/** The steps of a job, with those of its parallel groups. What a group sets applies to each of its steps. */
const flatten = (steps: Step[]): Step[] =>
  steps.flatMap(({ parallel, ...step }) => {
    const group = { if: step.if, 'continue-on-error': step['continue-on-error'] };
    return parallel?.flatMap((inner) => [inner, { ...inner, ...group }]) ?? step;
  });

/** Whether a step with this condition can run in a job that passes. One that only reports a failure cannot. */
const runsWhenPassing = (condition: string | undefined): boolean =>
  canRun(condition, {
    success: known(true),
    failure: known(false),
    cancelled: known(false),
    needs: [],
    resultIs: () => EITHER,
    followsGate: () => false,
  }) !== NO;

function bypassesInStep(id: string, step: Step, steps: Step[]): Bypass[] {
  const [name = ''] = namesOf(step);
  const subject = `the step ${quoted(name)} of ${id}`;
  // An action may be no more than an upload or a cache. A script is taken to be the check itself.
  const isCheck = step.run !== undefined || steps.every(({ run }) => run === undefined);
  if (continuesOnError(step)) {
    const isReadLater = step.id !== undefined && JSON.stringify(steps).includes(`steps.${step.id}.outcome`);
    const isCertain = isCheck && !isReadLater && bare(step['continue-on-error']) === 'true';
    return [{ ...possibleBypass(`${subject} has continue-on-error`, name), isCertain }];
  }
  if (step.id !== undefined && steps.some(({ cancel }) => cancel?.includes(step.id ?? '')))
    return [possibleBypass(`${subject} runs in the background and is cancelled`, name)];
  const condition = bare(step.if);
  if (!runsWhenPassing(step.if)) {
    if (/\b(?:failure|cancelled)\(/.test(condition) && !/\bfalse\b/.test(condition)) return [];
    return [{ ...possibleBypass(`${subject} never runs`, name), isCertain: isCheck }];
  }
  // Choosing steps by system, or by what earlier steps did, is part of the job. Choosing them by event is a filter.
  const isFiltered = /\b(?:github|inputs|vars|env|needs)[.[]/.test(condition);
  const mayBeCheck = isCheck || (step.uses !== undefined && !HOUSEKEEPING.test(step.uses));
  return mayBeCheck && isFiltered ? [possibleBypass(`${subject} runs only if ${quoted(step.if ?? '')}`, name)] : [];
}

/** The ways in which a gate can count as passed though its work failed or was not done. */
export function bypassesInJob(
  source: SourceTree,
  id: string,
  job: Job,
  tolerate: readonly string[],
  depth = 0,
): Bypass[] {
  const { uses } = job;
  const steps = flatten(job.steps ?? []);
  const own = bare(job['continue-on-error']);
  if (own === 'true') return [{ isCertain: true, words: `${id} has continue-on-error, so it passes when it fails` }];
  if (tolerate.includes(id)) return [];
  const bypasses = steps.flatMap((step) =>
    namesOf(step).some((name) => tolerate.includes(name)) ? [] : bypassesInStep(id, step, steps),
  );
  if (continuesOnError(job)) bypasses.push(possibleBypass(`${id} has continue-on-error: ${own}`, id));
  if (uses === undefined) return bypasses;
  if (!uses.startsWith('./') || depth >= MOST_NESTED_WORKFLOWS)
    return [...bypasses, possibleBypass(`${id} calls ${uses}, which was not read`, id)];
  for (const [name, inner] of readWorkflow(source, uses).jobs) {
    const innerId = `${id}/${name}`;
    // A called workflow passes when some of its jobs were skipped.
    if (!['', 'always()', '!cancelled()'].includes(bare(inner.if)) && !tolerate.includes(innerId))
      bypasses.push(possibleBypass(`${innerId} runs only if ${quoted(inner.if ?? '')}`, innerId));
    bypasses.push(...bypassesInJob(source, innerId, inner, tolerate, depth + 1));
  }
  return bypasses;
}
