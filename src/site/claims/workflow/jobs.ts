import * as z from 'zod/mini';
import { Refusal } from '../../../refusal.ts';
import { listed } from '../../words.ts';
import { readData } from '../data.ts';
import { scalars } from '../predicate.ts';
import type { SourceTree } from '../source.ts';

const word = z.optional(z.string());
const common = { name: word, if: word, uses: word, 'continue-on-error': word };
const plainStep = z.object({ ...common, id: word, run: word, background: word, cancel: z.optional(scalars) });
const stepSchema = z.extend(plainStep, { parallel: z.optional(z.array(plainStep)) });
const jobSchema = z.object({
  ...common,
  needs: z.optional(z.union([scalars, z.array(z.string())])),
  steps: z.optional(z.array(stepSchema)),
});
const workflowSchema = z.object({ on: z.optional(z.unknown()), jobs: z.record(z.string(), jobSchema) });

export type Step = z.output<typeof stepSchema>;
export type Job = z.output<typeof jobSchema> & {
  /** The jobs that it needs, directly or not. */
  ancestors: Set<string>;
};

export interface Workflow {
  path: string;
  jobs: Map<string, Job>;
  /** Another workflow's run can start it. */
  followsAnother: boolean;
}

export function readWorkflow(source: SourceTree, path: string): Workflow {
  const invalid = (cause: string): Refusal => new Refusal('malformed', `${path} ${cause}`, 'Correct the workflow.');
  const { data } = workflowSchema.safeParse(readData(source, path));
  if (!data) throw invalid('is not a GitHub Actions workflow');
  const written = new Map(Object.entries(data.jobs));
  const jobs = new Map<string, Job>();
  const resolve = (id: string, waiting: string[]): Job => {
    const job = written.get(id);
    if (!job) throw invalid(`has no job ${id}, which ${waiting.at(-1)} needs`);
    if (waiting.includes(id)) throw invalid(`has jobs that need each other: ${listed(waiting)}`);
    const resolved = jobs.get(id) ?? {
      ...job,
      ancestors: new Set(job.needs?.flatMap((need) => [need, ...resolve(need, [...waiting, id]).ancestors])),
    };
    jobs.set(id, resolved);
    return resolved;
  };
  for (const id of written.keys()) resolve(id, []);
  return { path, jobs, followsAnother: /"workflow_(?:run|call)"/.test(JSON.stringify(data.on ?? '')) };
}

/** `all` is every other job, except those that wait for this one. */
export function gatesOf({ jobs }: Workflow, job: string, needs: readonly string[]): string[] {
  if (needs.join() !== 'all') return [...needs];
  return [...jobs].flatMap(([id, { ancestors }]) => (id === job || ancestors.has(job) ? [] : id));
}
