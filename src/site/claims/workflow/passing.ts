import { quoted } from '../../words.ts';
import type { SourceTree } from '../source.ts';
import { type Job, readWorkflow, type Step } from './jobs.ts';

/** A way for the job to run without its gate. One that is not certain is a gap, and has a remedy. */
export interface Hole {
  isCertain: boolean;
  words: string;
  remedy?: string;
}

const MOST_NESTED_WORKFLOWS = 10;

const bare = (expression = ''): string =>
  expression
    .replace(/^\s*\$\{\{|\}\}\s*$/g, '')
    .trim()
    .toLowerCase();
const forgives = (item: Job | Step): boolean => !['', 'false'].includes(bare(item['continue-on-error']));
const namesOf = ({ name, id, uses, run }: Step): string[] =>
  [name, id, uses?.replace(/@.*/, ''), run?.trim()].flatMap((word) => word ?? []);

const doubt = (words: string, name: string): Hole => ({
  isCertain: false,
  words,
  remedy: `Change that, or add ${quoted(name)} to tolerate if the gate does not rest on it.`,
});

function holesInStep(id: string, step: Step, steps: Step[]): Hole[] {
  const [name = ''] = namesOf(step);
  const subject = `the step ${quoted(name)} of ${id}`;
  // An action may be no more than an upload or a cache. A script is taken to be the check itself.
  const isCheck = step.run !== undefined || steps.every(({ run }) => run === undefined);
  if (forgives(step)) {
    const isReadLater = step.id !== undefined && JSON.stringify(steps).includes(`steps.${step.id}.outcome`);
    const isCertain = isCheck && !isReadLater && bare(step['continue-on-error']) === 'true';
    return [{ ...doubt(`${subject} has continue-on-error`, name), isCertain }];
  }
  const condition = bare(step.if);
  if (isCheck && condition === 'false') return [{ isCertain: true, words: `${subject} never runs` }];
  // Choosing steps by system, or by what earlier steps did, is part of the job. Choosing them by event is a filter.
  const isFiltered = /\b(?:github|inputs|vars|env|needs)[.[]/.test(condition) && !/\bfailure\(/.test(condition);
  return isCheck && isFiltered ? [doubt(`${subject} runs only if ${quoted(step.if ?? '')}`, name)] : [];
}

/** The ways in which a gate can count as passed though its work failed or was not done. */
export function holesInPassing(
  source: SourceTree,
  id: string,
  job: Job,
  tolerate: readonly string[],
  depth = 0,
): Hole[] {
  const { uses, steps = [] } = job;
  const own = bare(job['continue-on-error']);
  if (own === 'true') return [{ isCertain: true, words: `${id} has continue-on-error, so it passes when it fails` }];
  if (tolerate.includes(id)) return [];
  const holes = steps.flatMap((step) =>
    namesOf(step).some((name) => tolerate.includes(name)) ? [] : holesInStep(id, step, steps),
  );
  if (forgives(job)) holes.push(doubt(`${id} has continue-on-error: ${own}`, id));
  if (uses === undefined) return holes;
  if (!uses.startsWith('./') || depth >= MOST_NESTED_WORKFLOWS)
    return [...holes, doubt(`${id} calls ${uses}, which was not read`, id)];
  for (const [name, inner] of readWorkflow(source, uses).jobs) {
    const innerId = `${id}/${name}`;
    // A called workflow passes when some of its jobs were skipped.
    if (!['', 'always()', '!cancelled()'].includes(bare(inner.if)) && !tolerate.includes(innerId))
      holes.push(doubt(`${innerId} runs only if ${quoted(inner.if ?? '')}`, innerId));
    holes.push(...holesInPassing(source, innerId, inner, tolerate, depth + 1));
  }
  return holes;
}
