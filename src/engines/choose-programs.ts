import { tmpdir } from 'node:os';
import type { Config } from '../config/schema.ts';
import { refuseOutputInside } from '../io/write.ts';
import { Refusal } from '../refusal.ts';
import { chooseEngines, type EngineChoice, type EngineName } from './names.ts';
import type { Programs } from './program.ts';
import { removeAbandonedFolders } from './scan-tree/private-folder.ts';

export interface EngineOptions {
  /** External engines to run beside the built-in matcher, and beside those of the config. */
  engines?: readonly (EngineName | EngineChoice)[];
  /** Do without a registry. Names that are given all the same are still sought. */
  secretsOnly?: boolean;
}

/** The programs of the engines that a scan asks for, or nothing if it asks for none. */
export async function programsFor(
  {
    engines,
    secretsOnly,
    certificate,
    paths = [],
  }: EngineOptions & { certificate?: string; paths?: readonly string[] },
  config: Config,
): Promise<Programs | undefined> {
  removeAbandonedFolders();
  const choices = chooseEngines(config.engines, engines);
  if (secretsOnly && certificate !== undefined)
    throw new Refusal('usage', '--secrets-only issues no certificate', 'Leave out --certificate.');
  if (secretsOnly && choices.length === 0)
    throw new Refusal('usage', '--secrets-only needs an engine', 'Add --engine gitleaks or --engine trufflehog.');
  if (choices.length === 0) return undefined;
  refuseOutputInside(tmpdir(), paths, "the engines' private folder, which is made in TMPDIR,");
  return (await import('./program.ts')).findPrograms(choices, paths);
}
