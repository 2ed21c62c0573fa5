import * as z from 'zod/mini';
import { FORMS } from '../match/forms.ts';

const text = z.string().check(z.trim(), z.minLength(1));
const texts = z.optional(z.array(text));

const ruleSchema = z
  .strictObject({
    id: z.optional(text),
    name: z.optional(text),
    aliases: texts,
    match: z.optional(z.enum(['exact', 'full', 'any-part'])),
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

const allowanceSchema = z
  .strictObject({
    name: z.optional(text),
    form: z.optional(z.enum(FORMS)),
    text: z.optional(text),
    paths: z.optional(z.array(text).check(z.minLength(1))),
    reason: text,
    expires: z.optional(z.iso.date('expires must be a date written as 2027-06-30')),
  })
  .check(
    z.refine(
      ({ name, text }) => (name === undefined) !== (text === undefined),
      'an allow entry needs a name or a text, not both',
    ),
    z.refine(({ name, form }) => form === undefined || name !== undefined, 'form needs a name'),
  );

export const registrySchema = z
  .strictObject({ rules: z.optional(z.array(ruleSchema)), allow: z.optional(z.array(allowanceSchema)) })
  .check(z.refine(({ rules, allow }) => Boolean(rules ?? allow), 'the file needs a list of rules, or an allow list'));
