import * as z from 'zod/mini';
import { text } from '../../packs/schema.ts';
import { changeData, type Data } from '../data.ts';
import { definePredicate, rewrite, scalars } from '../predicate.ts';
import { sourcePath } from '../source.ts';
import { gatesOf, readWorkflow } from '../workflow/jobs.ts';

/** A job of a GitHub Actions workflow cannot run unless these jobs ran and passed. */
export const workflow = definePredicate({
  key: 'workflow',
  schema: z.strictObject({ workflow: text, job: text, needs: scalars, tolerate: z.optional(scalars) }),

  async evaluate(spec, { source }) {
    const { judgeGates } = await import('../workflow/gates.ts');
    return judgeGates(source, spec);
  },

  invent({ workflow, job, needs }, { source }) {
    const path = sourcePath(workflow);
    const set = (id: string, key: string, value: unknown) =>
      changeData(path, ({ jobs }) => Object.assign((jobs as Record<string, Data>)[id] ?? {}, { [key]: value }));
    return [
      rewrite(`let ${job} need no job`, path, set(job, 'needs', [])),
      rewrite(`give ${job} if: always()`, path, set(job, 'if', 'always()')),
      ...gatesOf(readWorkflow(source, path), job, needs).map((gate) =>
        rewrite(`give ${gate} continue-on-error`, path, set(gate, 'continue-on-error', true)),
      ),
    ];
  },
});
