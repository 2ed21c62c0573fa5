import type { PlaceKind } from '../extract/places.ts';
import type { Form } from '../match/forms.ts';

/** One entry of the registry. Everything in it is secret, and its id may be too. */
export interface Rule {
  id: string;
  /** The name and its aliases. Empty for a pattern. */
  names: readonly string[];
  pattern?: string;
  /** The names match in this spelling and case only. */
  exact?: boolean;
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
