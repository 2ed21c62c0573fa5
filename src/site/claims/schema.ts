import * as z from 'zod/mini';
import { text } from '../packs/schema.ts';
import { isData } from './data.ts';
import { type Predicate, scalar } from './predicate.ts';
import { PREDICATES } from './predicates/index.ts';

const candidatesFor = (spec: unknown): Predicate[] => PREDICATES.filter(({ key }) => isData(spec) && key in spec);

/** zod's error for a union lists every branch. This one is about the predicate that was meant. */
function predicateError({ input }: { input?: unknown }): string {
  const [predicate, other] = candidatesFor(input);
  if (!predicate) return `a predicate needs one of ${PREDICATES.map(({ key }) => key).join(', ')}`;
  if (other) return `${predicate.key} and ${other.key} stand in one predicate; start each with its own dash`;
  const causes = (predicate.schema.safeParse(input).error?.issues ?? []).map((issue) => {
    if (issue.code === 'unrecognized_keys')
      return `has no key ${issue.keys.join(', ')}; it takes ${Object.keys(predicate.schema.shape).join(', ')}`;
    const field = String(issue.path[0] ?? '');
    if (isData(input) && field && !(field in input)) return `needs ${field}`;
    return `${field && `has ${field}, which `}${issue.message === 'Invalid input' ? 'has the wrong form' : issue.message}`;
  });
  return `the ${predicate.key} predicate ${causes.join(', and ')}`;
}

const faultSchema = z.strictObject({
  file: text,
  replace: scalar,
  with: z.union([z.literal(''), scalar]),
});

const claimSchema = z.strictObject({
  id: scalar,
  page: text,
  anchor: z.optional(scalar),
  says: text,
  holds: z
    .array(
      z.union(
        PREDICATES.map(({ schema }) => schema),
        { error: predicateError },
      ),
    )
    .check(z.minLength(1)),
  faults: z.optional(z.array(faultSchema)),
});

export const claimsSchema = z.strictObject({ claims: z.array(claimSchema) });

export type Claim = z.output<typeof claimSchema>;
export type PredicateSpec = Claim['holds'][number];

export function predicateOf(spec: PredicateSpec): Predicate {
  return candidatesFor(spec)[0] as Predicate;
}
