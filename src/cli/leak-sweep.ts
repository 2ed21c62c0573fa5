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
  0  clean        everything was examined, every control was observed, nothing was found
  1  findings     something must not be published
  2  unavailable  nothing was found, but the check cannot vouch

Examples:
  leak-sweep inspect deck.pptx
  leak-sweep report.pdf --name "Halvorsen Maritime"
  leak-sweep site/ --rules ../names.txt --certificate site.cert.json
  leak-sweep verify site.cert.json site/
  leak-sweep --history origin/main..HEAD --rules ../names.txt

LEAK_SWEEP_RULES may hold the text of a registry, for a CI secret.`;

function defineScan(program: Command): void {
  program
    .description('Looks for withheld names in what you are about to publish, and proves that it looked.')
    .argument('[paths...]', 'the files and folders to be published');
  addCertificateOptions(addReadOptions(addRegistryOptions(program)));
  addEngineOption(program).option(
    '--secrets-only',
    'run the engines without a registry, as for a fork; no certificate',
  );
  addTriageOptions(addReportOptions(program))
    .helpCommand(true)
    .addHelpText('after', HELP)
    .action((paths: string[], flags: Flags & CertificateFlags) =>
      deliver({ tool, candidate: paths, flags }, () =>
        scanForTriage({ ...scanOptionsOf(flags), paths, key: keyOf(flags) }, flags),
      ),
    );
}

function defineExtract(command: Command): void {
  command
    .description('write the scan tree to a folder, to see what a scan reads')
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
  command.description('show versions, and run every control on this machine and your registry');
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
}).then(() => (process.exitCode === 0 ? undefined : withdrawAfterFailure(program)));
