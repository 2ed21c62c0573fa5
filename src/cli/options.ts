import { type Command, InvalidArgumentError } from 'commander';
import type { ScanOptions } from '../commands/scan.ts';
import { ENGINE_NAMES, type EngineName } from '../engines/names.ts';
import type { RegistrySources } from '../registry/load.ts';
import type { ReportFlags } from './program.ts';
import { isInteractive, progressOf } from './progress.ts';

export interface RegistryFlags {
  rules?: string[];
  name?: string[];
  pack?: string[];
  about?: string[];
  column?: string[];
  reveal?: boolean;
}

export interface ReadFlags {
  exclude?: string[];
  ocr: boolean;
  threads?: number;
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function wholeNumber(value: string): number {
  if (!/^\d{1,3}$/.test(value)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(value);
}

export function addRegistryOptions(command: Command): Command {
  return command
    .option(
      '--rules <file>',
      'the names to look for: a list, CSV, .xlsx or YAML file, or - for stdin (repeats)',
      repeated,
    )
    .option('--name <text>', 'one name to look for, with no file to write (repeats)', repeated)
    .option('--about <name>', 'the subject of this publication: every part of the name counts (repeats)', repeated)
    .option('--pack <name>', 'add a bundled rule pack: private-details, hidden-content (repeats)', repeated)
    .option('--column <heading>', 'take the names from this column of a spreadsheet (repeats)', repeated)
    .option('--reveal', 'show the names found and the text around them; never use it in a public log');
}

export interface EngineFlags {
  engine?: EngineName[];
}

export function addEngineOption(command: Command): Command {
  const engines = (value: string, earlier?: string[]): string[] => {
    if (ENGINE_NAMES.some((name) => name === value)) return repeated(value, earlier);
    throw new InvalidArgumentError(`Choose from: ${ENGINE_NAMES.join(', ')}.`);
  };
  return command.option('--engine <name>', `also look for secrets with ${ENGINE_NAMES.join(', ')} (repeats)`, engines);
}

export function addTreeOptions(command: Command): Command {
  return command
    .option('--git <rev>', 'in place of paths: the tree of a commit, as git holds it')
    .option('--staged', 'in place of paths: what the next commit would hold');
}

export function addReadOptions(command: Command): Command {
  const history = 'also every file, message, author and ref name in a range of commits';
  return addExamineOptions(addTreeOptions(command).option('--history <range>', history));
}

export function addExamineOptions(command: Command): Command {
  return command
    .option('--exclude <glob>', 'leave out matching paths; printed with the verdict (repeats)', repeated)
    .option('--no-ocr', 'do not read text in pictures; printed with the verdict')
    .option('--threads <count>', 'the most threads to use (default: one for each core, up to 8)', wholeNumber);
}

/** The registry's sources, or nothing if none was given. */
export function registryOf({ rules, name, about, pack, column }: RegistryFlags): RegistrySources | undefined {
  const text = process.env.LEAK_SWEEP_RULES;
  return (rules ?? name ?? about ?? pack ?? text) === undefined
    ? undefined
    : { files: rules, text, names: name, about, packs: pack, column };
}

/** Names show when asked for, or in the text report on a terminal outside CI. */
export function mayReveal({ reveal, format, output }: RegistryFlags & ReportFlags): boolean {
  return reveal ?? (format === 'text' && output === undefined && isInteractive(process.stdout));
}

export type ScanFlags = ReportFlags & RegistryFlags & ReadFlags & EngineFlags;

export function scanOptionsOf(flags: ScanFlags): ScanOptions {
  return {
    ...flags,
    rules: registryOf(flags),
    engines: flags.engine,
    reveal: mayReveal(flags),
    onProgress: progressOf(flags),
  };
}
