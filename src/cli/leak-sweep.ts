#!/usr/bin/env node
import { Command } from 'commander';
import { VERSION } from '../package.ts';
import {
  addCertificateOptions,
  type CertificateFlags,
  defineKeygen,
  defineMerge,
  defineVerify,
  keyOf,
  withdrawAfterFailure,
} from './certificates.ts';
import { groupHelp } from './help.ts';
import { defineHook } from './hook.ts';
import { defineInspect } from './inspect.ts';
import { defineGate, defineLog } from './ledger.ts';
import {
  addEngineOption,
  addReadOptions,
  addRegistryOptions,
  type ScanFlags as Flags,
  mayReveal,
  registryOf,
  scanOptionsOf,
} from './options.ts';
import { addReportOptions, deliver, runProgram } from './program.ts';
import { progressOf } from './progress.ts';
import { addTriageOptions, scanForTriage } from './triage-options.ts';
import { tuneV8 } from './tune-v8.ts';

const tool = 'leak-sweep';

const HELP = `
Exit codes:
  0  clean        everything was read, and nothing was found
  1  findings     something must not be published
  2  unavailable  nothing was found, but the check could not do all its work

Examples:
  leak-sweep inspect deck.pptx
  leak-sweep report.pdf --name "Halvorsen Maritime"
  leak-sweep site/ --rules ../crm.csv --reveal --format html --output page.html
  leak-sweep site/ --rules ../names.txt --certificate site.cert.json
  leak-sweep verify site.cert.json site/
  leak-sweep --history origin/main..HEAD --rules ../names.txt

The registry is your list of names. Keep it secret: in CI, put its text in the
variable LEAK_SWEEP_RULES. "leak-sweep COMMAND --help" explains a command.`;

function defineScan(program: Command): void {
  program
    .description('Looks for withheld names in what you are about to publish, and proves that it looked.')
    .usage('PATH... --rules FILE [options]\n       leak-sweep COMMAND [options]')
    .argument('[paths...]');
  addCertificateOptions(addReadOptions(addRegistryOptions(program)));
  addEngineOption(program).option(
    '--secrets-only',
    'run --engine alone, with no names and no certificate, as for a fork',
  );
  addTriageOptions(addReportOptions(program))
    .helpCommand('help [command]', 'show the help of a command')
    .addHelpText('after', HELP)
    .action((paths: string[], flags: Flags & CertificateFlags) =>
      deliver({ tool, candidate: paths, flags }, () =>
        scanForTriage({ ...scanOptionsOf(flags), paths, key: keyOf(flags) }, flags),
      ),
    );
}

function defineExtract(command: Command): void {
  command
    .description('write out the texts that a scan searches')
    .argument('[paths...]')
    .requiredOption('--out <folder>', 'a new folder; it will hold all the text, unmasked');
  addReportOptions(addReadOptions(addRegistryOptions(command))).action(
    (paths: string[], flags: Flags & { out: string }) =>
      deliver({ tool, candidate: paths, flags }, async () => {
        const { writeScanTree } = await import('../commands/extract.ts');
        return writeScanTree({
          ...flags,
          paths,
          rules: registryOf(flags),
          reveal: mayReveal(flags),
          onProgress: progressOf(flags),
        });
      }),
  );
}

function defineDoctor(command: Command): void {
  command.description('test this installation, and your registry if you give one');
  addReportOptions(addEngineOption(addRegistryOptions(command))).action((flags: Flags) =>
    deliver({ tool, candidate: [], flags }, async () => {
      const [{ doctor }, { READERS }] = await Promise.all([
        import('../commands/doctor.ts'),
        import('../controls/canaries.ts'),
      ]);
      if (flags.format === 'text' && !flags.quiet) {
        console.log(`leak-sweep ${VERSION} on Node ${process.versions.node}, ${process.platform} ${process.arch}`);
        console.log(`Extractors: ${READERS.map(({ id }) => id).join(', ')}\n`);
      }
      return doctor({ config: flags.config, engines: flags.engine, rules: registryOf(flags) });
    }),
  );
}

function defineInit(command: Command): void {
  command.description('write a starter leak-sweep.yaml').action(async () => {
    process.stdout.write((await import('./init.ts')).init());
    process.exitCode = 0;
  });
}

tuneV8();
const program = new Command();
void runProgram(tool, program, () => {
  defineScan(program);
  defineInspect(program.command('inspect'));
  defineVerify(program.command('verify'));
  defineMerge(program.command('merge'));
  defineKeygen(program.command('keygen'));
  defineGate(program.command('gate'));
  defineLog(program.command('log'));
  defineExtract(program.command('extract'));
  defineDoctor(program.command('doctor'));
  defineHook(program.command('hook'));
  defineInit(program.command('init'));
  groupHelp(program);
}).then(() => (process.exitCode === 0 ? undefined : withdrawAfterFailure(program)));
