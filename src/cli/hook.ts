import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { Source } from '../candidate/candidate.ts';
import { scan } from '../commands/scan.ts';
import {
  addEngineOption,
  addExamineOptions,
  addRegistryOptions,
  repeated,
  type ScanFlags,
  scanOptionsOf,
} from './options.ts';
import { removeOldReport } from './output.ts';
import { addReportOptions, deliver } from './program.ts';

const addOptions = (command: Command): Command =>
  addReportOptions(addEngineOption(addExamineOptions(addRegistryOptions(command)))).option(
    '--waivers <file>',
    'add the waivers of a file (repeats)',
    repeated,
  );

/** Scans a source. A string in its place is a message that says why there is nothing to scan. */
async function check(source: Source | string, flags: ScanFlags & { waivers?: string[] }): Promise<void> {
  if (typeof source === 'string') {
    if (flags.output) removeOldReport(flags.output);
    process.stdout.write(`${source}\n`);
    process.exitCode = 0;
    return;
  }
  await deliver({ tool: 'leak-sweep', candidate: [], flags }, async () => {
    const { inGitFolder } = await import('./hooks/paths.ts');
    const options = scanOptionsOf({
      ...flags,
      rules: flags.rules && (await Promise.all(flags.rules.map(inGitFolder))),
      config: flags.config && (await inGitFolder(flags.config)),
    });
    const waivers = flags.waivers && (await Promise.all(flags.waivers.map(inGitFolder)));
    // A hook without a registry is refused at once.
    return scan({ ...options, waivers, rules: options.rules ?? {}, ...source });
  });
}

/** Each hook takes the arguments that git gives it. */
export function defineHook(command: Command): void {
  command.description('run as a git hook');
  addOptions(command.command('pre-commit'))
    .description('check the files that a commit adds or changes')
    .action(async (flags: ScanFlags) => {
      const { changesOfIndex } = await import('../candidate/git/changes.ts');
      const hasChanges = (await changesOfIndex('.')).length > 0;
      await check(hasChanges ? { staged: 'changes' } : 'This commit adds nothing to check.', flags);
    });
  addOptions(command.command('commit-msg'))
    .description('check a commit message, as git will store it')
    .argument('<file>')
    .action(async (file: string, flags: ScanFlags) => {
      const { messageSource } = await import('./hooks/commit-msg.ts');
      await check(await messageSource(file, process.env), flags);
    });
  addOptions(command.command('pre-push'))
    .description('check what a push would publish')
    .argument('[remote]')
    .argument('[url]')
    .action(async (remote: string | undefined, url: string | undefined, flags: ScanFlags) => {
      const { pushSource } = await import('./hooks/pre-push.ts');
      const input = process.stdin.isTTY ? '' : await text(process.stdin);
      await check(
        (await pushSource({ input, remote, url }, process.env)) ?? 'This push sends nothing to check.',
        flags,
      );
    });
}
