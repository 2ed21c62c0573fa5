import * as z from 'zod/mini';
import { Refusal } from '../../../refusal.ts';
import { quoted } from '../../words.ts';
import { definePredicate, HOLDS, scalar } from '../predicate.ts';
import { run, runShape } from '../run.ts';
import { fill } from '../template.ts';

/** A program decides: exit 0 holds, and 1 is false. What it prints is not passed on, since reports are often public. */
export const command = definePredicate({
  key: 'command',
  schema: z.strictObject({
    command: z.array(scalar, 'must be a list of words, as in [node, check.js]').check(z.minLength(1)),
    ...runShape,
  }),

  async evaluate({ command, timeout = '60', env }, context) {
    const words = command.map((word) => fill(word, context.captures));
    const { exitCode } = await run(words, context, { seconds: Number(timeout), keep: env });
    if (exitCode === 0) return HOLDS;
    const shows = `${quoted(words.join(' '))} exits with ${exitCode}`;
    if (exitCode === 1) return { holds: false, shows };
    throw new Refusal(
      'command-failed',
      shows,
      'Make it exit with 0 when the claim holds, and with 1 when it does not.',
    );
  },
});
