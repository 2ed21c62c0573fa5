import { parseYamlWithLines } from '../io/yaml.ts';
import type { RegistryEntry } from './entry.ts';
import { registrySchema } from './schema.ts';

export function parseYamlRegistry(text: string, label: string): RegistryEntry[] {
  const { data, lineOf } = parseYamlWithLines(text, registrySchema, { label, reason: 'bad-registry', textOnly: true });
  return data.rules.map(({ name, aliases = [], match, ...rest }, index) => ({
    ...rest,
    names: name === undefined ? [] : [name, ...aliases],
    exact: match === 'exact',
    line: lineOf(['rules', index]),
  }));
}
