import { Refusal } from '../refusal.ts';
import type { Rule } from './rule.ts';

/** A rule as one source gives it, with the line for messages. */
export interface RegistryEntry extends Omit<Rule, 'id'> {
  id?: string;
  line: number;
}

/** Says where and why, never what: the registry is a secret. */
export function badRegistry(label: string, line: number, cause: string, remedy = 'Correct it and run again.'): Refusal {
  return new Refusal('bad-registry', `${label} is not valid: line ${line}: ${cause}`, remedy);
}
