import { existsSync } from 'node:fs';
import * as z from 'zod/mini';
import { readUserFile } from '../../io/read.ts';
import { parseYaml } from '../../io/yaml.ts';
import { Refusal } from '../../refusal.ts';
import { listed } from '../words.ts';
import { type Claim, claimsSchema } from './schema.ts';

export const CLAIMS_FILE = 'claims.yaml';

/** Just enough of the file to name the claims that check nothing. */
const outlineSchema = z.object({
  claims: z.optional(z.array(z.object({ id: z.optional(z.unknown()), holds: z.optional(z.unknown()) }))),
});
/** `claims:` with nothing under it, as an empty draft has it, so that claims can be appended. */
const emptySchema = z.strictObject({ claims: z.literal('') });

export function loadClaims(file: string): Claim[] {
  if (!existsSync(file))
    throw new Refusal(
      'no-claims',
      `there is no ${file}`,
      'Pass --no-claims to check without one, or draft one with site-honesty suggest.',
    );
  const source = { label: file, reason: 'bad-claims', textOnly: true };
  const text = readUserFile(file, source);
  if (emptySchema.safeParse(parseYaml(text, z.unknown(), source)).success) return [];
  const refuseIf = (ids: unknown[], what: string, remedy: string): void => {
    if (ids.length > 0) throw new Refusal('bad-claims', `in ${file}, ${what}: ${listed(ids.map(String))}`, remedy);
  };
  const idle =
    parseYaml(text, outlineSchema, source).claims?.filter(({ holds }) => !holds || String(holds) === '') ?? [];
  refuseIf(
    idle.map(({ id = 'one with no id' }) => id),
    'these claims have no predicate',
    'Give each a list under holds.',
  );

  const { claims } = parseYaml(text, claimsSchema, source);
  const pages = new Map<string, string[]>();
  for (const { id, page } of claims) pages.set(id, [...(pages.get(id) ?? []), page]);
  const repeated = [...pages].flatMap(([id, on]) => (on.length > 1 ? `${id} (on ${on.join(' and ')})` : []));
  refuseIf(repeated, 'these ids are used by more than one claim', 'Give each claim its own id.');
  return claims;
}
