/**
 * Something is wrong with the run rather than with the content: bad usage, an unreadable registry, a broken config.
 * It ends in `unavailable`. Its words are printed as they are, so they never quote the registry or the candidate.
 */
export class Refusal extends Error {
  /** A stable kebab-case code, reported as the gap's `reason`. */
  readonly reason: string;
  /** The one step that mends it. */
  readonly remedy: string;

  constructor(reason: string, message: string, remedy: string) {
    super(message);
    this.name = 'Refusal';
    this.reason = reason;
    this.remedy = remedy;
  }
}

/** Names a failure without quoting it: messages of libraries and of the system can hold paths and content. */
export function causeOf(error: unknown): string {
  const { code, name } = Object(error) as { code?: unknown; name?: unknown };
  return [code, name].find((word): word is string => typeof word === 'string' && /^\w{1,60}$/.test(word)) ?? 'Error';
}
