import { parseArgs } from 'node:util';
import { type Command, CommanderError, Option } from 'commander';
import { VERSION } from '../package.ts';
import { Refusal } from '../refusal.ts';
import { REPORT_FORMATS, type ReportFormat, renderReport } from '../report/index.ts';
import { verdictLine } from '../report/words.ts';
import type { Report } from '../results/report.ts';
import { EXIT_CODE, reportOfError } from '../results/verdict.ts';
import { prepareOutput, removeOldReport, writeOutput } from './output.ts';

export interface ReportFlags {
  format: ReportFormat;
  output?: string;
  quiet?: boolean;
  config?: string;
  suggestWaivers?: boolean;
}

/** The options that both commands take. */
export function addReportOptions(command: Command): Command {
  return command
    .option('--config <file>', 'settings and waivers (default: leak-sweep.yaml, if it is here)')
    .addOption(new Option('--format <format>', 'the format of the report').choices(REPORT_FORMATS).default('text'))
    .option('--output <file>', 'write the report to a file, and print the verdict line')
    .option('--quiet', 'print the verdict line alone')
    .option('--suggest-waivers', 'print a waiver that accepts each finding and gap, ready to paste');
}

/** Runs a check and delivers its report, whatever the outcome: a refusal or a crash is a report too. */
export async function deliver(
  { tool, candidate, flags }: { tool: Report['tool']; candidate: readonly string[]; flags: ReportFlags },
  check: () => Promise<Report>,
): Promise<void> {
  if (flags.output) prepareOutput(flags.output, candidate);
  await print(await check().catch((error: unknown) => failed(tool, error)), flags);
}

async function print(report: Report, { format, output, quiet }: ReportFlags): Promise<void> {
  if (output) writeOutput(output, await renderReport(report, format));
  if (format === 'github' && !output && !quiet) {
    const { appendSummary, renderSummary } = await import('../report/github.ts');
    appendSummary(renderSummary(report));
  }
  process.exitCode = EXIT_CODE[report.verdict];
  const text = output || quiet ? `${verdictLine(report)}\n` : await renderReport(report, format);
  // Wait for the write, since its failure changes the exit code, which decides whether the certificate stays.
  await new Promise((written) => process.stdout.write(text, () => setImmediate(written)));
}

function failed(tool: Report['tool'], error: unknown): Report {
  if (process.env.LEAK_SWEEP_DEBUG) console.error(error);
  if (!(error instanceof CommanderError)) return reportOfError(tool, error);
  // Commander quotes the words it did not expect, and one of them may be a name. The names of our own options stay.
  const message = error.message
    .replace(/^error: /, '')
    .replace('(outputHelp)', 'a further command is needed')
    .replace(/argument '.*' is invalid/s, 'has an invalid value')
    .replace(/^(unknown (?:option|command)) '.*'/s, '$1')
    .replace(/^(too many arguments).*/s, '$1')
    .replace(/\s+/g, ' ');
  return reportOfError(tool, new Refusal('usage', message, `See ${tool} --help.`));
}

const isAboutOutput = (error: unknown): boolean => error instanceof Refusal && error.reason === 'output-in-candidate';

/** Removes the report of an earlier run, or one written before this run failed, since it shows a wrong verdict. */
function discardReport(file: string): void {
  try {
    removeOldReport(file);
  } catch {
    // The file there is not our report, and the run has already failed.
  }
}

const optionsOf = ({ options, commands }: Command): Option[] => [...options, ...commands.flatMap(optionsOf)];

/**
 * With an empty variable, `--name $CLIENT --quiet` would look for the name "--quiet" and find nothing. So one of our own
 * options is never taken for the value of another.
 */
function refuseMissingValue(program: Command, words: readonly string[]): void {
  const options = optionsOf(program);
  for (const [index, word] of words.entries()) {
    if (word === '--') return;
    const next = /^(--[\w-]+)(?:=\S*)?$/.exec(words[index + 1] ?? '')?.[1];
    if (
      next &&
      options.some(({ long, required }) => required && long === word) &&
      options.some(({ long }) => long === next)
    )
      throw new Refusal('usage', `${word} has no value before ${next}`, 'Check for a variable that is empty.');
  }
}

/** Parses the command line and runs it. Until something decides otherwise, the exit code is `unavailable`. */
export async function runProgram(tool: Report['tool'], program: Command, define: () => void): Promise<void> {
  process.exitCode = EXIT_CODE.unavailable;
  process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
    // A closed pipe, as with `| head`, keeps the exit code. Any other failure to print turns 0 into 2.
    if (code !== 'EPIPE') process.exitCode ||= EXIT_CODE.unavailable;
  });
  const fail = (error: unknown): Promise<void> => {
    const { values } = parseArgs({
      options: { format: { type: 'string' }, output: { type: 'string' } },
      strict: false,
    });
    if (typeof values.output === 'string' && !isAboutOutput(error)) discardReport(values.output);
    // A page that was meant for a file would bury the message on a terminal.
    const isPageForFile = values.format === 'html' && values.output !== undefined;
    const format = REPORT_FORMATS.find((known) => known === values.format && !isPageForFile) ?? 'text';
    return print(failed(tool, error), { format, quiet: values.quiet === true });
  };
  process.on('uncaughtException', (error) => fail(error).finally(() => process.exit(EXIT_CODE.unavailable)));

  program
    .name(tool)
    .version(VERSION, '-V, --version', 'show the version')
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError() {} });
  define();
  try {
    refuseMissingValue(program, process.argv.slice(2));
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) process.exitCode = 0;
    else await fail(error);
  }
}
