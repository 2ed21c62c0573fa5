import { parseYamlWithLines } from '../io/yaml.ts';
import type { SourceContent } from './entry.ts';
import { registrySchema } from './schema.ts';

export function parseYamlRegistry(text: string, label: string): SourceContent {
  const { data, lineOf } = parseYamlWithLines(text, registrySchema, { label, reason: 'bad-registry', textOnly: true });
  const { rules = [], allow } = data;
  return {
    entries: rules.map(({ name, aliases = [], ...rest }, index) => ({
      ...rest,
      names: name === undefined ? [] : [name, ...aliases],
      line: lineOf(['rules', index]),
    })),
    allowances: allow?.map((allowance, index) => ({ ...allowance, line: lineOf(['allow', index]) })),
  };
}
