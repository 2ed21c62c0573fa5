import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Refusal } from '../../refusal.ts';
import type { Report } from '../../results/report.ts';
import type { Change, Event } from './event.ts';

const NAMES = [
  'command',
  'paths',
  'rules',
  'rules_file',
  'engines',
  'history',
  'certificate',
  'config',
  'args',
] as const;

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

/** What a plan needs of the job's checkout. Each may fetch, so it is called only when needed. */
export interface Checkout {
  /** The file to read in place of a config or waiver file. An empty text stands for the default config. */
  trustedCopy(path: string): string;
  range(change: Change): string;
}

/** A step's inputs, split into words. */
interface Step {
  inputs: Inputs;
  paths: string[];
  extra: string[];
  rules?: string;
  files: string[];
}

function extraArguments(inputs: Inputs, checkout: Checkout): string[] {
  return itemsOf(inputs.args).map((word, index, words) => {
    if (words[index - 1] === '--waivers') return checkout.trustedCopy(word);
    return word.replace(/(?<=^--waivers=).+/, (path) => checkout.trustedCopy(path));
  });
}

function stepOf(inputs: Inputs, checkout: Checkout): Step {
  const extra = extraArguments(inputs, checkout);
  const rules = inputs.rules.trim() === '' ? undefined : inputs.rules;
  const files = option('rules', inputs.rules_file);
  if (extra.includes('--')) throw misused('args holds --', 'List files and folders under paths.');
  // Made absolute, a path can be taken for neither an option nor a subcommand.
  return { inputs, paths: itemsOf(inputs.paths).map((path) => resolve(path)), extra, rules, files };
}

function verifyArguments({ inputs, paths, files, extra }: Step): string[] {
  if (!inputs.certificate.trim()) throw misused('there is no certificate to verify', 'Set the certificate input.');
  return ['verify', resolve(inputs.certificate.trim()), ...paths, ...files, ...extra];
}

/** A step that writes an empty secret to a file leaves a line break in it. */
const hasContent = (file: string): boolean => existsSync(file) && /\S/.test(readFileSync(file, 'latin1'));

/** Only a fork's pull request may do without a registry. Elsewhere a secret is empty or misspelt. */
function fallsBackToSecrets({ inputs, rules, extra }: Step, { isFork, isDependabot }: Event): boolean {
  if (rules || itemsOf(inputs.rules_file).some(hasContent) || extra.includes('--secrets-only')) return false;
  if (isFork) return true;
  const remedy = isDependabot
    ? "Dependabot's runs have secrets of their own: add the same one under Settings > Secrets and variables > Dependabot."
    : 'Set the rules input to a secret that this job can read, and check how its name is spelt.';
  throw new Refusal('no-rules', 'the registry is absent', remedy);
}

/**
 * A step that names no paths is about the repository, where a push publishes every new commit and not only the last
 * tree. A step that names paths, or one folder of a commit, publishes those alone.
 */
function gitArguments({ inputs, paths, extra }: Step, { change }: Event, checkout: Checkout): string[] {
  const history = inputs.history.trim().toLowerCase() || 'auto';
  if (!['auto', 'true', 'false'].includes(history))
    throw misused('history is not auto, true or false', 'For a range of your own, put --history=RANGE in args.');
  const words = extra.flatMap((word) => word.split(/(?<=^--[\w-]+)=/));
  const [hasRevision, hasRange] = [words.includes('--git'), words.includes('--history')];
  const isFolder = hasRevision && /:./.test(words[words.indexOf('--git') + 1] ?? '');
  const wantsHistory = history === 'auto' ? paths.length === 0 && !isFolder : history === 'true';
  return [
    ...(paths.length > 0 || hasRevision || hasRange || words.includes('--staged') ? [] : ['--git=HEAD']),
    ...(wantsHistory && change && !hasRange ? [`--history=${checkout.range(change)}`] : []),
  ];
}

function scanArguments(step: Step, fallsBack: boolean): string[] {
  const { inputs, paths, extra, files } = step;
  const engines = itemsOf(inputs.engines || (fallsBack ? 'gitleaks' : ''), /[\s,]/).map((name) => `--engine=${name}`);
  const mode = fallsBack ? ['--secrets-only'] : [...files, ...option('certificate', inputs.certificate)];
  return [...paths, ...extra, ...engines, ...mode];
}

export function planOf(inputs: Inputs, event: Event, checkout: Checkout): Plan {
  const step = stepOf(inputs, checkout);
  const { rules } = step;
  const command = itemsOf(inputs.command, /\s/).join(' ');
  // The last --config wins, so one in args cannot take the place of the base branch's.
  const withConfig = (args: string[]): string[] => [...args, ...option('config', checkout.trustedCopy(inputs.config))];
  switch (command) {
    case 'site-honesty':
    case 'site-honesty prove': {
      const args = withConfig([...command.split(' ').slice(1), ...step.paths, ...step.extra]);
      return { tool: 'site-honesty', args, fallsBack: false };
    }
    case 'leak-sweep verify':
      return { tool: 'leak-sweep', args: withConfig(verifyArguments(step)), rules, fallsBack: false };
    case 'leak-sweep': {
      const fallsBack = fallsBackToSecrets(step, event);
      const args = withConfig([...scanArguments(step, fallsBack), ...gitArguments(step, event, checkout)]);
      return { tool: 'leak-sweep', args, rules, fallsBack };
    }
    default:
      throw misused(
        'there is no such command',
        'Choose leak-sweep, leak-sweep verify, site-honesty or site-honesty prove.',
      );
  }
}
