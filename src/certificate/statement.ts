import * as z from 'zod/mini';
import { PREDICATE_TYPE, STATEMENT_TYPE } from './types.ts';

const sha256 = z.string().check(z.regex(/^[0-9a-f]{64}$/));
const amount = z.int().check(z.nonnegative());
const controls = z.object({ expected: amount, observed: amount });

const peppered = z.optional(z.record(z.string(), sha256));

const subjectSchema = z.object({
  name: z.string(),
  digest: z.object({ sha256 }),
  annotations: z.object({
    read: z.enum(['exactly', 'ocr', 'waived']),
    carried: z.optional(z.literal(true)),
    partlyExcluded: z.optional(z.literal(true)),
    textInPictures: z.optional(z.literal(true)),
  }),
});

/** An in-toto Statement v1 with our predicate. docs/reference/certificates.md says what each field means. */
export const statementSchema = z.object({
  _type: z.literal(STATEMENT_TYPE),
  subject: z.array(subjectSchema),
  predicateType: z.literal(PREDICATE_TYPE),
  predicate: z.object({
    verdict: z.literal('clean'),
    issuedAt: z.iso.datetime(),
    tree: z.object({
      dirHash1: sha256,
      files: z.int().check(z.positive()),
      links: z.array(z.object({ path: z.string(), target: z.string() })),
      emptyFolders: z.array(z.string()),
    }),
    history: z.optional(z.object({ commits: amount, digest: sha256 })),
    shard: z.optional(z.object({ index: amount, count: amount })),
    carriedFrom: z.optional(z.array(sha256)),
    tool: z.object({ name: z.literal('leak-sweep'), version: z.string(), build: z.optional(sha256) }),
    engines: z.array(z.object({ name: z.string(), version: z.string(), sha256: z.optional(sha256), controls })),
    options: z.object({ ocrLanguages: z.array(z.string()), limits: z.record(z.string(), z.number()) }),
    registry: z.object({ rules: amount, salt: z.string(), scrypt: z.optional(sha256), peppered }),
    controls,
    excluded: z.object({
      globs: z.array(z.string()),
      withheld: z.optional(sha256),
      peppered,
      inside: z.optional(z.array(z.string())),
    }),
    waivers: z.optional(z.object({ expires: z.optional(z.iso.date()), digest: z.optional(sha256) })),
    narrowings: z.array(z.string()),
    notAsked: z.array(z.string()),
  }),
});

export type Statement = z.output<typeof statementSchema>;
export type Predicate = Statement['predicate'];
export type Subject = z.output<typeof subjectSchema>;
