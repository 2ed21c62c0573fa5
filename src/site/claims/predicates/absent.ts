import * as z from 'zod/mini';
import { pattern } from '../../packs/schema.ts';
import { listed, quoted } from '../../words.ts';
import { type Context, definePredicate, filledPattern, flag, HOLDS, rewrite, scalars } from '../predicate.ts';
import { fill } from '../template.ts';

const filesOf = (globs: string[], { source, captures }: Context): string[] =>
  source.glob(
    globs.map((glob) => fill(glob, captures)),
    { dot: true },
  );

/** A pattern matches nowhere in these files. */
export const absent = definePredicate({
  key: 'absent',
  schema: z.strictObject({ absent: scalars, pattern, ignoreCase: flag }),

  evaluate({ absent, pattern, ignoreCase }, context) {
    const matches = context.source.search(
      filesOf(absent, context),
      filledPattern(pattern, context.captures, { ignoreCase }),
    );
    if (!matches[0]) return HOLDS;
    return {
      holds: false,
      shows: `${quoted(matches[0].words)} stands in ${listed(matches.map(({ path, line }) => `${path}:${line}`))}`,
    };
  },

  async invent({ absent, pattern, ignoreCase }, context) {
    const { exampleOf } = await import('../example.ts');
    const example = exampleOf(filledPattern(pattern, context.captures, { ignoreCase }));
    const path = filesOf(absent, context).at(-1) ?? '';
    return example === undefined
      ? []
      : [rewrite(`add ${quoted(example)} to ${path}`, path, (text) => `${text}\n${example}\n`)];
  },
});
