import * as z from 'zod/mini';

const sha256 = z.string().check(z.regex(/^[0-9a-f]{64}$/));
const amount = z.int().check(z.nonnegative());

const common = {
  ledger: z.literal(1),
  at: z.iso.datetime(),
  who: z.optional(z.string()),
  commit: z.optional(z.string()),
};

const runSchema = z.object({
  ...common,
  kind: z.literal('run'),
  version: z.string(),
  build: z.optional(sha256),
  verdict: z.enum(['clean', 'findings', 'unavailable']),
  tree: z.optional(sha256),
  links: z.optional(sha256),
  rules: z.optional(sha256),
  pepperedRules: z.optional(z.record(z.string(), sha256)),
  engines: z.optional(z.array(z.string())),
  ocrLanguages: z.optional(z.array(z.string())),
  history: z.optional(z.object({ commits: amount, range: z.optional(sha256) })),
  waivers: z.optional(sha256),
  excludedInside: z.optional(z.array(z.string())),
  expires: z.optional(z.iso.date()),
  counts: z.object({ files: amount, findings: amount, gaps: amount, controls: amount }),
  narrowings: z.array(z.string()),
  notAsked: z.array(z.string()),
});

const overrideSchema = z.object({
  ...common,
  kind: z.literal('override'),
  tree: sha256,
  links: sha256,
  until: z.iso.datetime(),
  reason: z.string().check(z.minLength(1)),
});

/** One line of the ledger. docs/reference/gate.md says what each field means. */
export const lineSchema = z.discriminatedUnion('kind', [runSchema, overrideSchema]);

export type RunLine = z.output<typeof runSchema>;
export type OverrideLine = z.output<typeof overrideSchema>;
export type Line = RunLine | OverrideLine;
