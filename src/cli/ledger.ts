import { type Command, Option } from 'commander';
import type { LedgerOptions } from '../ledger/read.ts';
import { LEDGER } from './certificates.ts';
import {
  addRegistryOptions,
  addTreeOptions,
  type RegistryFlags,
  registryOf,
  repeated,
  wholeNumber,
} from './options.ts';
import { addReportOptions, deliver, type ReportFlags } from './program.ts';

export function defineGate(command: Command): void {
  command
    .description('scan nothing, and pass only if the ledger has a clean run over this tree (default: HEAD)')
    .argument('[paths...]')
    .option('--ledger <file>', LEDGER)
    .option('--exclude <glob>', 'as given to the scan (repeats)', repeated)
    .option('--waivers <file>', 'as given to the scan (repeats)', repeated)
    .option('--override <reason>', 'let this one tree pass unscanned, and write that in the ledger')
    .option('--hours <hours>', 'how long the override lasts (default and at most: 4)', Number);
  addReportOptions(addRegistryOptions(addTreeOptions(command))).action(
    (paths: string[], flags: ReportFlags & RegistryFlags) =>
      deliver({ tool: 'leak-sweep', candidate: paths, flags }, async () => {
        const { gate } = await import('../commands/gate.ts');
        return gate({ ...flags, paths, rules: registryOf(flags) ?? {} });
      }),
  );
}

export function defineLog(command: Command): void {
  command
    .description('summarise the ledger')
    .option('--ledger <file>', LEDGER)
    .option('--config <file>', 'the config that names the ledger (default: leak-sweep.yaml)')
    .option('--last <count>', 'how many of the latest lines to show', wholeNumber, 20)
    .addOption(new Option('--format <format>', 'json prints every line').choices(['text', 'json']).default('text'))
    .action(async (flags: LedgerOptions & { last: number; format: string }) => {
      const [{ readLedger }, { summarise }] = await Promise.all([
        import('../ledger/read.ts'),
        import('../ledger/summary.ts'),
      ]);
      const ledger = await readLedger(flags);
      process.stdout.write(
        flags.format === 'json' ? `${JSON.stringify(ledger, null, 2)}\n` : summarise(ledger, flags.last),
      );
      process.exitCode = 0;
    });
}
