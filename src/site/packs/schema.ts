import * as z from 'zod/mini';
import { isPattern } from '../words.ts';

export const text = z.string().check(z.trim(), z.minLength(1));
export const pattern = z.string().check(z.minLength(1), z.refine(isPattern, 'a pattern must be a regular expression'));

const checkSchema = z
  .strictObject({
    /** Words in prose, in any case, with spaces or hyphens between them. */
    phrase: z.optional(text),
    /** A regular expression for prose. */
    pattern: z.optional(pattern),
    /** A regular expression for the target of a link. */
    link: z.optional(pattern),
    /** A regular expression for the path of a file or folder. */
    path: z.optional(pattern),
    /** A regular expression for the text of scripts, stylesheets and data files. */
    content: z.optional(pattern),
    matchCase: z.optional(z.boolean()),
    message: z.optional(text),
    remedy: z.optional(text),
    samples: z.array(text).check(z.minLength(1)),
    counterSamples: z.optional(z.array(text)),
  })
  .check(
    z.refine(
      (check) => [check.phrase, check.pattern, check.link, check.path, check.content].filter(Boolean).length === 1,
      'a check needs exactly one of phrase, pattern, link, path and content',
    ),
  );

export const packSchema = z.strictObject({
  rule: z.enum(['overclaim', 'placeholder', 'hygiene']),
  message: text,
  remedy: text,
  /** A regular expression for the words before a hit in prose that take it back, such as a negation. */
  unlessAfter: z.optional(pattern),
  checks: z.array(checkSchema).check(z.minLength(1)),
});

export type Pack = z.output<typeof packSchema>;
