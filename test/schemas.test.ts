import { expect, test } from 'vitest';
import { toJSONSchema } from 'zod/mini';
import { configSchema } from '../src/config/schema.ts';
import { registrySchema } from '../src/registry/schema.ts';
import { claimsSchema } from '../src/site/claims/schema.ts';
import { packSchema } from '../src/site/packs/schema.ts';

// `npm run schemas` writes them anew.
test.each(
  Object.entries({ config: configSchema, registry: registrySchema, claims: claimsSchema, 'site-pack': packSchema }),
)('schemas/%s.json is what the validator accepts', async (name, schema) => {
  const json = toJSONSchema(schema, { io: 'input', target: 'draft-7' });
  await expect(`${JSON.stringify(json, null, 2)}\n`).toMatchFileSnapshot(`../schemas/${name}.json`);
});
