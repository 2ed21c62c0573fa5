import { loadConfig } from '../config/load.ts';
import type { Config } from '../config/schema.ts';
import { Refusal } from '../refusal.ts';

export interface ConfigOptions {
  /** The config or its file. By default leak-sweep.yaml in the working directory, if it is there. */
  config?: Config | string;
  /** Files that hold further waivers, such as one from the review page. */
  waivers?: readonly string[];
}

export async function loadConfigWithWaivers({ config, waivers: files = [] }: ConfigOptions): Promise<Config> {
  const standing = await loadConfig(config);
  if (files.length === 0) return standing;
  const added = await Promise.all(files.map((file) => loadConfig(file, 'the file of --waivers')));
  if (added.some(({ waivers, ...others }) => Object.keys(others).length > 0))
    throw new Refusal('bad-config', 'the file of --waivers holds more than waivers', 'Pass it with --config.');
  return { ...standing, waivers: [standing, ...added].flatMap(({ waivers }) => waivers ?? []) };
}
