import { existsSync } from 'node:fs';
import type { Config } from './schema.ts';

export const CONFIG_FILE = 'leak-sweep.yaml';

/** The standing options of both commands: those given, those of the file named, or else the one in the working directory, if any. */
export async function loadConfig(file?: string | Config, label = 'the config file'): Promise<Config> {
  if (typeof file === 'object') return file;
  if (file === undefined && !existsSync(CONFIG_FILE)) return {};
  const source = { label: file === undefined ? CONFIG_FILE : label, reason: 'bad-config' };
  const [{ readUserFile }, { parseYaml }, { configSchema }] = await Promise.all([
    import('../io/read.ts'),
    import('../io/yaml.ts'),
    import('./schema.ts'),
  ]);
  return parseYaml(readUserFile(file ?? CONFIG_FILE, source), configSchema, source);
}
