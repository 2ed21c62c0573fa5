import type { Registry } from '../registry/load.ts';
import type { Rule } from '../registry/rule.ts';
import { buildDigest } from './build-digest.ts';
import { SHARE_PEPPER } from './pepper.ts';
import { compareDigests, registryDigest } from './secret-digest.ts';
import type { Predicate } from './statement.ts';

export type RulesCheck = 'same' | 'different' | 'other-pepper' | 'other-build';

/** Why a registry could not be compared with a certificate's, and what to do about it. */
export const NOT_COMPARABLE: Partial<Record<RulesCheck, string>> = {
  'other-pepper': `it was made with another pepper. ${SHARE_PEPPER}`,
  'other-build':
    'it was made by another build, which may have read other names from this registry. Scan with --certificate to renew it.',
};

/**
 * Whether every build reads the same rule from its entry: one with an id of its own, a pattern, or a line that holds
 * one name without punctuation. Notes in brackets, second names and further columns are a matter of interpretation.
 */
function isUnambiguous({ id, names, isPerson }: Rule): boolean {
  if (!/^\d+:\d+/.test(id)) return true;
  const sharesLine = id.split(':').length > 2;
  return !sharesLine && !isPerson && names.length <= 1 && !/[(),:;|/]/.test(names.join());
}

/** Whether this is the registry that a certificate was made with. Its digest covers the rules as they were read. */
export async function compareRules({ registry: recorded, tool }: Predicate, registry: Registry): Promise<RulesCheck> {
  const answer = compareDigests(recorded, await registryDigest(registry, recorded.salt));
  if (answer === 'unknown') return 'other-pepper';
  const mayBeReadOtherwise = answer === 'different' && tool.build !== buildDigest();
  return mayBeReadOtherwise && !registry.rules.every(isUnambiguous) ? 'other-build' : answer;
}
