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
}
