import { type Command, Option } from 'commander';
import { INSPECTION_FORMATS, type InspectionFormat, renderInspection } from '../inspect/report/index.ts';
import { Refusal } from '../refusal.ts';
import { EXIT_CODE } from '../results/verdict.ts';
import { addReadOptions, addRegistryOptions, type ReadFlags, type RegistryFlags, registryOf } from './options.ts';
import { prepareOutput, writeOutput } from './output.ts';
import { progressOf } from './progress.ts';

interface InspectFlags extends ReadFlags, RegistryFlags {
  format: InspectionFormat;
  output?: string;
  quiet?: boolean;
  config?: string;
  all?: boolean;
}

const HELP = `
It exits 0 when everything was read, and 2 otherwise. It shows content, so in CI it needs --reveal.

Examples:
  leak-sweep inspect deck.pptx
  leak-sweep inspect site/ --format html --output ../review.html
  leak-sweep inspect --history origin/main..HEAD --rules ../names.txt`;

async function runInspect(paths: string[], flags: InspectFlags): Promise<void> {
  const { format, output, quiet } = flags;
  if (process.env.CI && !flags.reveal) {
    const remedy = 'Run it on your own machine, or add --reveal if this log and its files are private.';
    throw new Refusal('usage', 'inspect shows names and hidden text, and this is CI', remedy);
  }
  if (output) prepareOutput(output, paths);
  const inspection = await (await import('../commands/inspect.ts')).inspect({
    ...flags,
    paths,
    rules: registryOf(flags),
    thumbnails: format === 'html',
    excerpts: format === 'html',
    onProgress: progressOf(flags),
  });
  if (output) writeOutput(output, await renderInspection(inspection, format, flags));
  const text =
    output || quiet
      ? `${(await import('../inspect/report/words.ts')).summaryLine(inspection)}\n`
      : await renderInspection(inspection, format, flags);
  process.exitCode = inspection.complete ? 0 : EXIT_CODE.unavailable;
  process.stdout.write(text);
}

export function defineInspect(command: Command): void {
  command
    .description('show who and what the files name, and what they hide; needs no registry')
    .argument('[paths...]', 'the files and folders to look into');
  addReadOptions(addRegistryOptions(command))
    .option('--config <file>', 'standing options (default: leak-sweep.yaml, if it is here)')
    .addOption(new Option('--format <format>', 'the form of the report').choices(INSPECTION_FORMATS).default('text'))
    .option('--output <file>', 'write the report to a file, and print its last line')
    .option('--quiet', 'print the last line alone')
    .option('--all', 'in the text report, show whole lists and not only their tops')
    .addHelpText('after', HELP)
    .action(runInspect);
}
