import type { PlaceKind } from '../extract/places.ts';
import type { Form } from '../match/forms.ts';

/** One entry of the registry. Everything in it is secret, and its id may be too. */
export interface Rule {
  id: string;
  /** The name and its aliases. Empty for a pattern. */
  names: readonly string[];
  pattern?: string;
  /**
   * How the names are sought. By default in all their forms, and an everyday word only where it is written as a name.
   * - `exact`: in this spelling and case only.
   * - `full`: the whole name in any case, and no other form.
   * - `any-case`: as by default, and an everyday word in any case. This is what `--name` asks for.
   * - `any-part`: as by default, and every part that is written as a name.
   */
  match?: 'exact' | 'full' | 'any-case' | 'any-part';
  /** Its source says that the names are a person's. Otherwise that is told from the words. */
  isPerson?: boolean;
  /** Phrases that may be published although the rule matches within them. */
  except?: readonly string[];
  samples?: readonly string[];
  counterSamples?: readonly string[];
  /** Kinds of place that are a finding whatever they hold. Set by the hidden-content pack, which has no names. */
  hidden?: readonly PlaceKind[];
}

/** A decision that a name, one of its forms, or a phrase may be published. It holds names, so it is secret too. */
export interface Allowance {
  /** What messages call it: its source's number and its line. */
  id: string;
  /** A name as the registry lists it. */
  name?: string;
  /** With `name`: only this form of it. */
  form?: Form;
  /** A phrase. A match that lies within it is allowed. */
  text?: string;
  /** Globs. Without any, it holds everywhere. */
  paths?: readonly string[];
  reason: string;
  /** Its last day, as 2027-06-30. */
  expires?: string;
}

/** What a rule matches, for the registry's digest. Certificates store that digest, so a plain rule's text is fixed. */
export function meaningOf(rule: Rule): string {
  const { id, samples, counterSamples, names, pattern = '', match, except = [], isPerson, hidden, ...others } = rule;
  // A new field fails to compile here until it is either digested or left out by name.
  others satisfies Record<string, never>;
  const more = [match === 'exact' ? undefined : match, isPerson && 'person', hidden].filter(Boolean);
  return JSON.stringify([names.toSorted(), pattern, match === 'exact', except.toSorted(), ...more]);
}
