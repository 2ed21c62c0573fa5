import type { Registry, RegistrySources } from '../registry/load.ts';
import type { RegistryMask } from '../results/mask.ts';

export interface LoadedRules {
  registry: Registry;
  mask: RegistryMask;
}

/** The registry for a command that scans nothing: to compare its digest, and to mask what is printed or recorded. */
export async function loadRules(sources: RegistrySources): Promise<LoadedRules> {
  const [{ loadRegistry }, { createMask }] = await Promise.all([
    import('../registry/load.ts'),
    import('../results/mask.ts'),
  ]);
  const registry = await loadRegistry(sources);
  return { registry, mask: await createMask(registry.rules) };
}
