import { parseArgs } from 'node:util';
import { type Command, InvalidArgumentError } from 'commander';
import type { Shard } from '../candidate/select-files.ts';
import type { KeySource } from '../certificate/keys.ts';
import { realPath, refuseOutputInside } from '../io/write.ts';
import { Refusal } from '../refusal.ts';
import { addRegistryOptions, addTreeOptions, mayReveal, type RegistryFlags, registryOf, repeated } from './options.ts';
import { addReportOptions, deliver, type ReportFlags } from './program.ts';

export interface CertificateFlags {
  certificate?: string;
  key?: string;
}

const tool = 'leak-sweep';

const KEY = 'sign the certificate with this key (default: the text of LEAK_SWEEP_KEY)';
export const LEDGER = 'the record of runs (default: ledger in the config)';

function shardOf(value: string): Shard {
  const [, index, count] = /^(\d{1,4})\/(\d{1,4})$/.exec(value) ?? [];
  if (count === undefined) throw new InvalidArgumentError('It must be I/N, such as 1/4.');
  return { index: Number(index), count: Number(count) };
}

export function addCertificateOptions(command: Command): Command {
  return command
    .option('--certificate <file>', 'write a certificate if the verdict is clean')
    .option('--key <file>', KEY)
    .option('--since <certificate>', 'read only the files that have changed since this certificate')
    .option('--public-key <file>', 'accept --since only if this key signed it (default: that of --key)')
    .option('--shard <i/n>', 'read one part of the files; "merge" joins the certificates', shardOf)
    .option('--ledger <file>', LEDGER);
}

/** The key to sign with, if there is one and something to sign. */
export function keyOf({ certificate, key, output }: CertificateFlags & ReportFlags): KeySource | undefined {
  if (certificate !== undefined && output !== undefined && realPath(certificate) === realPath(output))
    throw new Refusal('usage', 'the report would replace the certificate', 'Give --output another path.');
  const text = process.env.LEAK_SWEEP_KEY;
  return key ?? (certificate === undefined || text === undefined ? undefined : { text });
}

export function defineVerify(command: Command): void {
  command
    .description('check that a certificate covers exactly these paths and bytes')
    .argument('<certificate>')
    .argument('[paths...]')
    .option('--public-key <file>', 'require that this key signed the certificate')
    .option('--exclude <glob>', 'leave out more than the certificate does (repeats)', repeated)
    .option('--waivers <file>', 'as given to the scan, should it have to be repeated (repeats)', repeated);
  addReportOptions(addRegistryOptions(addTreeOptions(command))).action(
    (certificate: string, paths: string[], flags: ReportFlags & RegistryFlags) =>
      deliver({ tool, candidate: paths, flags }, async () => {
        const { verify } = await import('../commands/verify.ts');
        return verify({ ...flags, certificate, paths, rules: registryOf(flags), reveal: mayReveal(flags) });
      }),
  );
}

export function defineMerge(command: Command): void {
  command
    .description('join the certificates of all shards into one for the whole tree')
    .argument('<certificates...>')
    .requiredOption('--certificate <file>', 'where to write it')
    .option('--key <file>', KEY)
    .option('--public-key <file>', 'require that this key signed every shard (default: that of --key)')
    .option('--ledger <file>', LEDGER);
  addReportOptions(command).action(
    (shards: string[], flags: ReportFlags & CertificateFlags & { certificate: string }) =>
      deliver({ tool, candidate: [], flags }, async () => {
        const { merge } = await import('../commands/merge.ts');
        return merge({ ...flags, shards, key: keyOf(flags) });
      }),
  );
}

export function defineKeygen(command: Command): void {
  command
    .description('write a new pair of keys for signing certificates')
    .requiredOption('--out <name>', 'writes NAME.key and NAME.pub')
    .action(async ({ out }: { out: string }) => {
      const id = (await import('../certificate/keys.ts')).generateKeys(out);
      process.stdout.write(
        `Wrote key ${id.slice(0, 16)}.\nKeep the .key file secret and out of git; in CI, put its text in LEAK_SWEEP_KEY.\nGive the .pub file to whoever runs "leak-sweep verify --public-key".\n`,
      );
      process.exitCode = 0;
    });
}

/**
 * After a scan or merge that did not end clean, removes the certificate at its path. The run does so itself, unless it
 * never began (bad usage) or failed after it had issued one (the report could not be written).
 */
export async function withdrawAfterFailure(program: Command): Promise<void> {
  const word = { type: 'string' } as const;
  const { values, positionals } = parseArgs({ options: { certificate: word, since: word }, strict: false });
  const { certificate, since } = values;
  const command = program.commands.find((known) => known.name() === process.argv[2])?.name();
  if (typeof certificate !== 'string' || (command ?? 'merge') !== 'merge') return;
  try {
    refuseOutputInside(certificate, program.processedArgs[0] ?? [], 'the certificate');
    const { withdrawCertificate } = await import('../certificate/store.ts');
    withdrawCertificate(certificate, command ? positionals : [since].filter((input) => typeof input === 'string'));
  } catch {
    // The file there is not our certificate, and the run has already failed.
  }
}
