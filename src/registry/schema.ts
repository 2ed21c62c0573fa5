import * as z from 'zod/mini';

const text = z.string().check(z.trim(), z.minLength(1));
const texts = z.optional(z.array(text));

const ruleSchema = z
  .strictObject({
    id: z.optional(text),
    name: z.optional(text),
    aliases: texts,
    match: z.optional(z.enum(['exact'])),
    except: texts,
    pattern: z.optional(z.string().check(z.minLength(1))),
    samples: z.optional(z.array(z.string().check(z.minLength(1)))),
    counterSamples: texts,
  })
  .check(
    z.refine(
      ({ name, pattern }) => (name === undefined) !== (pattern === undefined),
      'a rule needs a name or a pattern, not both',
    ),
    z.refine(
      ({ pattern, samples }) => pattern === undefined || Boolean(samples?.length),
      'a pattern needs samples that it must match',
    ),
    z.refine(
      ({ pattern, aliases, match }) => pattern === undefined || !(aliases || match),
      'aliases and match are for names only',
    ),
  );

export const registrySchema = z.strictObject({ rules: z.array(ruleSchema) });
