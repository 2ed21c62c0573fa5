import { resolve } from 'node:path';
import { Refusal } from '../../refusal.ts';
import type { Report } from '../../results/report.ts';
import type { Event } from './event.ts';

const NAMES = ['command', 'paths', 'rules', 'rules_file', 'engines', 'certificate', 'config', 'args'] as const;

export type Inputs = Record<(typeof NAMES)[number], string>;

/** The command line that a step stands for. */
export interface Plan {
  tool: Report['tool'];
  args: string[];
  /** The registry's text, which goes by the environment. */
  rules?: string;
  /** The registry was absent, so only secrets are looked for. */
  fallsBack: boolean;
}

/** Reads the inputs and takes them out of the environment, where git or a claim's command would see the registry. */
export function takeInputs(env: NodeJS.ProcessEnv): Inputs {
  const entries = NAMES.map((name) => [name, env[`INPUT_${name.toUpperCase()}`] ?? '']);
  for (const name of NAMES) delete env[`INPUT_${name.toUpperCase()}`];
  const inputs: Inputs = Object.fromEntries(entries);
  inputs.rules ||= env.LEAK_SWEEP_RULES ?? '';
  delete env.LEAK_SWEEP_RULES;
  return inputs;
}

const itemsOf = (input: string, separator = /\n/): string[] =>
  input
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);

const option = (name: string, input: string): string[] => itemsOf(input).map((value) => `--${name}=${value}`);

const misused = (message: string, remedy: string): Refusal => new Refusal('usage', message, remedy);

/** `configOf` gives the config's file, for the commands that read one. */
export function planOf(inputs: Inputs, event: Event, configOf: () => string): Plan {
  const command = itemsOf(inputs.command, /\s/).join(' ');
  // Made absolute, a path can be taken for neither an option nor a subcommand.
  const paths = itemsOf(inputs.paths).map((path) => resolve(path));
  const extra = itemsOf(inputs.args);
  const rules = inputs.rules.trim() === '' ? undefined : inputs.rules;
  const files = option('rules', inputs.rules_file);
  // Were both allowed, the file would hide a secret that has gone missing.
  if (rules && files.length > 0) throw misused('both rules and rules-file are set', 'Give one of them.');
  if (extra.includes('--')) throw misused('args holds --', 'List files and folders under paths.');

  if (command === 'site-honesty' || command === 'site-honesty prove') {
    const args = [...command.split(' ').slice(1), ...paths, ...extra, ...option('config', configOf())];
    return { tool: 'site-honesty', args, fallsBack: false };
  }
  if (command === 'leak-sweep verify') {
    if (!inputs.certificate.trim()) throw misused('there is no certificate to verify', 'Set the certificate input.');
    const args = [
      'verify',
      resolve(inputs.certificate.trim()),
      ...paths,
      ...files,
      ...extra,
      ...option('config', configOf()),
    ];
    return { tool: 'leak-sweep', args, rules, fallsBack: false };
  }
  if (command !== 'leak-sweep')
    throw misused(
      'there is no such command',
      'Choose leak-sweep, leak-sweep verify, site-honesty or site-honesty prove.',
    );

  const isAbsent = !rules && files.length === 0 && !extra.includes('--secrets-only');
  if (isAbsent && !event.isPullRequest)
    throw new Refusal('no-rules', 'the registry is absent', 'Set the rules input to a secret that this job can read.');
  const engines = itemsOf(inputs.engines || (isAbsent ? 'gitleaks' : ''), /[\s,]/).map(
    (engine) => `--engine=${engine}`,
  );
  const mode = isAbsent ? ['--secrets-only'] : [...files, ...option('certificate', inputs.certificate)];
  const args = [...paths, ...extra, ...engines, ...mode, ...option('config', configOf())];
  return { tool: 'leak-sweep', args, rules, fallsBack: isAbsent };
}
