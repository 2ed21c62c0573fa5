import type { RegistrySources } from '../registry/load.ts';
import type { Rule } from '../registry/rule.ts';
import type { Mask } from '../results/mask.ts';

/** The registry for a command that scans nothing: to compare its digest, and to mask what is printed or recorded. */
export async function loadRules(sources: RegistrySources): Promise<{ rules: Rule[]; mask: Mask }> {
  const [{ loadRegistry }, { createMask }] = await Promise.all([
    import('../registry/load.ts'),
    import('../results/mask.ts'),
  ]);
  const { rules } = await loadRegistry(sources);
  return { rules, mask: await createMask(rules) };
}
