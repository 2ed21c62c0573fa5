import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readUserFile } from '../../io/read.ts';
import { parseYaml } from '../../io/yaml.ts';
import { packagePath } from '../../package.ts';
import { type Check, compilePack } from './checks.ts';
import { packSchema } from './schema.ts';

/** The checks of the packs in rules/site, and of the user's own. */
export function loadChecks(ownPacks: readonly string[]): Check[] {
  const folder = packagePath('rules/site');
  const shipped = readdirSync(folder).filter((name) => name.endsWith('.yaml'));
  return [...shipped.sort().map((name) => join(folder, name)), ...ownPacks].flatMap((file) => {
    const source = { label: `the pack ${basename(file)}`, reason: 'bad-pack' };
    return compilePack(parseYaml(readUserFile(file, source), packSchema, source));
  });
}
