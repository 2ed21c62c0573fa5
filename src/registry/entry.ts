import { Refusal } from '../refusal.ts';
import type { Allowance, Rule } from './rule.ts';

/** A rule as one source gives it, with the line for messages. */
export interface RegistryEntry extends Omit<Rule, 'id'> {
  id?: string;
  line: number;
}

/** What one source of the registry holds. */
export interface SourceContent {
  entries: RegistryEntry[];
  allowances?: (Omit<Allowance, 'id'> & { line: number })[];
  /** For a spreadsheet: which columns were read. */
  notes?: string[];
  /** For a spreadsheet: which of the headings of `--column` it has. */
  chosenHeadings?: string[];
  /** What is wrong with single lines. Reading goes on, so that one run reports them all. */
  problems?: Problem[];
}

/** Says where and why, never what: the registry is a secret. */
export interface Problem {
  line: number;
  cause: string;
  remedy?: string;
}

const MOST_LINES_NAMED = 20;

export function badRegistry(label: string, problems: readonly Problem[]): Refusal {
  const causes = [...new Set(problems.map(({ cause }) => cause))].map((cause) => {
    const lines = [...new Set(problems.filter((problem) => problem.cause === cause).map(({ line }) => line))];
    const more = lines.length > MOST_LINES_NAMED ? ` and ${lines.length - MOST_LINES_NAMED} more` : '';
    return `${lines.length > 1 ? 'lines' : 'line'} ${lines.slice(0, MOST_LINES_NAMED).join(', ')}${more}: ${cause}`;
  });
  const remedies = new Set(problems.map(({ remedy = 'Correct it and run again.' }) => remedy));
  return new Refusal('bad-registry', `${label} is not valid: ${causes.join('; ')}`, [...remedies].join(' '));
}
